package hostnameoperator.cli;

import hostnameoperator.api.HostnameBinding;
import hostnameoperator.cluster.Failure;
import hostnameoperator.config.Flag;
import hostnameoperator.core.Action;
import hostnameoperator.core.Snapshot;
import hostnameoperator.handover.ReleasePlan;
import hostnameoperator.install.HandBack;
import hostnameoperator.install.Installation;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.store.LiveCluster;
import hostnameoperator.plan.Inputs;
import hostnameoperator.plan.Snapshots;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.tls.RouteTls;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * {@code release}: removes what the operator added to the cluster, except for what the Go operator can take over. It is
 * safe to run again after a failure.
 */
final class ReleaseCommand {
    private static final Duration GATEWAY_TIMEOUT = Duration.ofSeconds(15);
    private static final int MAX_TRIES = 3;

    private final CliContext cli;
    private final Options options;
    private final Snapshots snapshots;
    private final ClusterSession cluster;
    private final LiveCluster cache;
    private final PrintWriter out;
    private int changes;
    private boolean deletedRoutes;

    /** {@code rollback} is whether the Go operator takes over, so that what it would drop is a loss too. */
    record Options(boolean dryRun, boolean acceptLoss, boolean rollback) {}

    ReleaseCommand(CliContext cli, Options options, PrintWriter out) {
        this.cli = cli;
        this.options = options;
        this.cluster = cli.cluster();
        this.cache = cluster.cache();
        this.snapshots = cli.snapshots();
        this.out = out;
    }

    int run() throws ClusterAccessException {
        new SettingsReport(cli).print(out, List.of());
        ReleasePreview preview = preview();
        Optional<String> running = runningOperator(preview.writeCount() > 0);
        if (options.dryRun) {
            preview.printDryRun(out, running);
            return ExitCode.OK;
        }
        if (running.isPresent()) {
            throw new ClusterAccessException("Nothing was changed. " + running.get());
        }
        preview.printEffects(out);
        if (preview.losesAnything() && !options.acceptLoss) {
            throw new ClusterAccessException("Nothing was changed, because the hostnames marked with ! would lose "
                    + "something. To go ahead, run release again with --accept-loss.");
        }
        release();
        allowAkashsChart();
        return ExitCode.OK;
    }

    ReleasePreview preview() throws ClusterAccessException {
        requireInputs();
        var preview = new ReleasePreview(options.rollback);
        for (String hostname : cache.hostnames()) {
            preview.add(hostname, releasePlan(hostname));
        }
        cache.policies().forEach(preview::add);
        cache.operators().forEach(preview::add);
        if (cli.mayHaveUnseen(Kind.POLICY)) {
            preview.addUnseenPolicies();
        }
        bindings().forEach(preview::addDelete);
        return preview;
    }

    private List<Ref> bindings() {
        return cache.bindings().stream().map(binding -> binding.meta().ref()).toList();
    }

    /** Under the name of Akash's release, our chart refuses Akash's objects. Helm's own error names what is left. */
    private void allowAkashsChart() throws ClusterAccessException {
        try {
            new HandBack(cli.installation(), this::report).liftHold(Installation.AKASH_RELEASE);
        } catch (RequestFailedException e) {
            if (!e.forbidden()) {
                throw new ClusterAccessException("Cannot let Akash's chart in. Run release again: " + e.getMessage());
            }
        }
    }

    private void requireInputs() throws ClusterAccessException {
        cli.requireListable(Stream.concat(
                        Stream.of(Kind.BINDING, Kind.HTTP_ROUTE),
                        GatewayImplementations.all().stream().flatMap(each -> each.releasedKinds().stream()))
                .toList());
        cli.refuseMistypedNamespace();
        Set<String> elsewhere = cache.bindings().isEmpty() && !cli.declaresHostnames()
                ? cluster.reader().namespacesWith(Kind.BINDING)
                : Set.of();
        if (!elsewhere.isEmpty()) {
            throw new ClusterAccessException(
                    "The namespace %s has no bindings, but there are some in %s. Check --k8s-manifest-ns."
                            .formatted(cli.flags().manifestNamespace(), String.join(", ", elsewhere)));
        }
    }

    /** Sentences that say why an operator is running, or may be. */
    Optional<String> runningOperator(boolean hasWrites) throws ClusterAccessException {
        try {
            return cli.leaderCheck()
                    .leader(Instant.now())
                    .map(holder -> "The operator is running: " + holder + ". Stop it first.");
        } catch (RequestFailedException e) {
            if (!e.forbidden()) {
                throw new ClusterAccessException("Cannot tell whether the operator is running: " + e.getMessage());
            }
            return Optional.of("The operator may be running, and you may not read its Lease. "
                            + "Set --pod-namespace, or stop the operator and add --leader-elect=false.")
                    .filter(unused -> hasWrites
                            && !cli.values().get(Flag.LEADER_ELECT).text().equalsIgnoreCase("false"));
        }
    }

    void release() throws ClusterAccessException {
        List<Ref> bindings = bindings();
        try {
            for (String hostname : cache.hostnames()) {
                retryOnConflict(hostname, () -> delete(releasePlan(hostname).listenerSets()));
                retryOnConflict(hostname, () -> detach(hostname));
            }
            Instant deadline = MonotonicClock.SYSTEM.now().plus(GATEWAY_TIMEOUT);
            for (String hostname : cache.hostnames()) {
                awaitGateway(hostname, deadline);
                retryOnConflict(hostname, () -> delete(releasePlan(hostname).children()));
                retryOnConflict(hostname, () -> resume(hostname));
                retryOnConflict(hostname, () -> deletePlaceholders(hostname));
            }
            // The bindings go last, because some routes are known to be ours only through them.
            for (Ref binding : bindings) {
                retryOnConflict(binding.name(), () -> release(binding));
            }
            requireGone(bindings);
        } catch (RequestFailedException e) {
            throw new ClusterAccessException(
                    "Stopped after " + changes + " changes. Fix this error, and run this again: " + e.getMessage());
        }
        String kept = deletedRoutes ? "Every route that has a backend" : "Every route";
        out.println(changes == 0 ? "There was nothing to release." : "Released. " + kept + " is left in place.");
        keptKinds()
                .filter(kind -> cache.documents(kind).stream().anyMatch(Document::hasLeaseLabels))
                .forEach(kind -> out.println("Each " + kind + " is left in place, so tenants' options stay in force."));
    }

    private static Stream<Kind> keptKinds() {
        return GatewayImplementations.all().stream()
                .flatMap(each -> each.kinds().stream()
                        .filter(kind -> !each.releasedKinds().contains(kind)));
    }

    private interface Step {
        void run() throws RequestFailedException, ClusterAccessException;
    }

    /** Controllers keep writing status while this runs, which causes conflicts. */
    private void retryOnConflict(String hostname, Step step) throws RequestFailedException, ClusterAccessException {
        for (int tries = 1; ; tries++) {
            try {
                step.run();
                return;
            } catch (RequestFailedException e) {
                if (e.failure().type() != Failure.Type.STALE || tries == MAX_TRIES) {
                    throw e;
                }
                refresh(hostname);
            }
        }
    }

    private void detach(String hostname) throws RequestFailedException, ClusterAccessException {
        for (Action.Update detachment : releasePlan(hostname).detachments()) {
            cluster.writer().update(detachment.target(), detachment.json());
            report("Removed our references from " + detachment.target());
        }
    }

    private void resume(String hostname) throws RequestFailedException, ClusterAccessException {
        for (Action.Update resumption : releasePlan(hostname).resumptions()) {
            cluster.writer().update(resumption.target(), resumption.json());
            report("Restored the issuer of " + resumption.target());
        }
    }

    private void deletePlaceholders(String hostname) throws RequestFailedException, ClusterAccessException {
        List<Meta> placeholders = options.rollback ? releasePlan(hostname).placeholders() : List.of();
        delete(placeholders);
        deletedRoutes |= !placeholders.isEmpty();
        for (Meta route : placeholders) {
            if (cache.routes(hostname).stream()
                    .anyMatch(left -> left.meta().uid().equals(route.uid()))) {
                out.println("! %s waits for its finalizers. The Go operator routes nothing until it is gone."
                        .formatted(route.ref()));
            }
        }
    }

    private void awaitGateway(String hostname, Instant deadline) throws RequestFailedException, ClusterAccessException {
        while (releasePlan(hostname).unsettled() && MonotonicClock.SYSTEM.now().isBefore(deadline)) {
            LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
            refresh(hostname);
        }
    }

    private void delete(List<Meta> objects) throws RequestFailedException {
        for (Meta object : objects) {
            cluster.writer().delete(object);
            report("Deleted " + object.ref());
        }
    }

    private void release(Ref ref) throws RequestFailedException {
        Optional<HostnameBinding> binding = cache.binding(ref.name());
        if (binding.isPresent()) {
            cluster.writer().release(binding.get());
            report("Deleted " + ref);
        }
    }

    private void requireGone(List<Ref> bindings) throws RequestFailedException, ClusterAccessException {
        for (Ref ref : bindings) {
            cache.store().refresh(ref);
            if (cache.binding(ref.name())
                    .filter(binding -> binding.finalizers().contains(HostnameBinding.FINALIZER))
                    .isPresent()) {
                throw new ClusterAccessException(
                        ref + " was created again, so the operator is still running. Stop it, and run this again.");
            }
        }
    }

    private void refresh(String hostname) throws RequestFailedException, ClusterAccessException {
        List<Meta> objects = new ArrayList<>(releasePlan(hostname).children());
        objects.addAll(releasePlan(hostname).listenerSets());
        releasePlan(hostname)
                .resumptions()
                .forEach(update -> objects.add(update.before().meta()));
        cache.routes(hostname).forEach(route -> objects.add(route.meta()));
        cache.binding(hostname).ifPresent(binding -> objects.add(binding.meta()));
        for (Meta object : objects) {
            cache.store().refresh(object.ref());
        }
    }

    private ReleasePlan releasePlan(String hostname) throws ClusterAccessException {
        Inputs inputs = snapshots.of(hostname);
        Snapshot snapshot = inputs.snapshot();
        Optional<String> obstacle = ReleasePlan.obstacle(snapshot, cache);
        if (obstacle.isPresent()) {
            throw new ClusterAccessException("Stopped after %d changes, because %s cannot be checked. %s"
                    .formatted(changes, hostname, obstacle.get()));
        }
        if (snapshot.routes().stream()
                .anyMatch(route -> route.ref().kind() == Kind.HTTP_ROUTE && RouteTls.isOn(route))) {
            cli.requireListable(List.of(Kind.LISTENER_SET));
        }
        return ReleasePlan.of(inputs, cache);
    }

    private void report(String change) {
        changes++;
        out.println(change);
    }
}
