package hostnameoperator.cli;

import hostnameoperator.api.Mode;
import hostnameoperator.config.Flag;
import hostnameoperator.install.HandBack;
import hostnameoperator.install.Installation;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.operator.RoutingConfigs;
import hostnameoperator.text.Build;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * {@code hand-back}: stops our release's operator, does what {@code release} does, and only then lets the Go operator
 * start. In any other order, NGINX Gateway Fabric could get the same directive from both.
 */
record HandBackCommand(CliContext cli, PrintWriter out) {

    int run(boolean dryRun, boolean acceptLoss) throws ClusterAccessException {
        try {
            return handBack(cli.installation(), dryRun, acceptLoss);
        } catch (RequestFailedException e) {
            throw new ClusterAccessException("Stopped. Fix this error, and run hand-back again: " + e.getMessage());
        }
    }

    private int handBack(Installation installation, boolean dryRun, boolean acceptLoss)
            throws ClusterAccessException, RequestFailedException {
        Installation.Occupant occupant = installation.occupant();
        boolean installed = installation.hasOurRelease();
        // Bindings beside a pod of Akash's Deployment mean that it may run our image, which holds no Lease there.
        if (!installed
                && (occupant == Installation.Occupant.OUR_CHART
                        || (!cli.cluster().cache().bindings().isEmpty()
                                && !installation.otherOperators().isEmpty()))) {
            throw new ClusterAccessException("This operator has no release of its own. Follow \"Going back under "
                    + "Akash's name\" in docs/install.md.");
        }
        boolean toGoOperator = occupant == Installation.Occupant.GO_OPERATOR;
        Optional<Mode> mode = toGoOperator ? goOperatorsMode(installation) : Optional.empty();
        CliContext context = mode.map(cli::withMode).orElse(cli);
        var options = new ReleaseCommand.Options(dryRun, acceptLoss, toGoOperator);
        ReleasePreview preview = new ReleaseCommand(context, options, out).preview();
        mode.flatMap(this::wrongMode).ifPresent(preview::addBlocker);
        var steps = new HandBack(installation, out::println);
        if (dryRun) {
            preview.printDryRun(out, Optional.empty());
            return ExitCode.OK;
        }
        if (installed || preview.writeCount() > 0) {
            preview.printEffects(out);
            requireConsent(preview, acceptLoss, "Nothing was changed");
            steps.stopOurs();
            release(context.reload(), options);
            steps.liftHold(Installation.OUR_NAME);
        }
        steps.startTheGoOperator();
        out.println(
                toGoOperator
                        ? "The Go operator has the routes again."
                        : "Akash's release is not installed, so no operator has the routes now.");
        return ExitCode.OK;
    }

    /** The cluster is read again, because the operator went on writing until it stopped. */
    private void release(CliContext context, ReleaseCommand.Options options) throws ClusterAccessException {
        var release = new ReleaseCommand(context, options, out);
        Optional<String> running = release.runningOperator(true);
        if (running.isPresent()) {
            throw new ClusterAccessException(running.get());
        }
        requireConsent(release.preview(), options.acceptLoss(), "No operator is running now, and nothing was released");
        release.release();
    }

    private static void requireConsent(ReleasePreview preview, boolean accepted, String state)
            throws ClusterAccessException {
        if (preview.losesAnything() && !accepted) {
            throw new ClusterAccessException(state + ", because something would be lost. To go ahead, run: "
                    + Build.NAME + " hand-back --accept-loss");
        }
    }

    /** Akash's upgrade resets its release's values, which nobody notices while the Go operator is held off. */
    private Optional<String> wrongMode(Mode theirs) {
        Mode ours =
                new RoutingConfigs(cli.cluster().cache(), cli.flags()).of("").mode();
        if (ours.kinds().containsAll(theirs.kinds())) {
            return Optional.empty();
        }
        String command = "helm upgrade %1$s akash/%1$s -n %2$s --reuse-values --set gatewayApi.enabled=%3$s"
                .formatted(Installation.AKASH_RELEASE, Installation.AKASH_NAMESPACE, ours != Mode.INGRESS);
        return Optional.of("The Go operator would run in mode " + theirs + ", and not " + ours
                + ", so new hostnames would get routes for another proxy. To correct that: " + command);
    }

    private Optional<Mode> goOperatorsMode(Installation installation) throws RequestFailedException {
        String mode = cli.cluster()
                .reader()
                .configMap(installation.namespace(), Installation.AKASH_NAME)
                .get(Flag.INGRESS_MODE.toString());
        return Stream.of(Mode.values())
                .filter(each -> each.toString().equals(mode))
                .findFirst();
    }
}
