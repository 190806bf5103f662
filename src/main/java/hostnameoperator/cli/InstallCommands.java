package hostnameoperator.cli;

import static hostnameoperator.cli.Commands.EXIT_CODES;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cli.Commands.Executable;
import hostnameoperator.cluster.CrdFields;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.install.CrdUpgrade;
import hostnameoperator.kube.UnwatchedObjects;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.plan.Planner;
import hostnameoperator.resource.Kind;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that come before an install, run during one, or end one, with their help. */
final class InstallCommands {
    private InstallCommands() {}

    @Command(
            name = "check",
            description = {
                "Check what routing, the probe, DNS, HTTPS and monitoring need, and show the command for each fix.",
                "With --output values, it prints the chart's values for the best state that the cluster allows.",
                "It writes nothing, and needs nothing of this operator to be installed."
            },
            exitCodeListHeading = EXIT_CODES,
            exitCodeList = {
                "0:Nothing is to be fixed, or the values were printed.",
                "1:The cluster cannot be read. With --output values, also if the chart cannot be installed.",
                "3:Something is to be fixed."
            })
    static final class Check implements Executable {
        @Override
        public List<String> formats() {
            return List.of(Invocation.TEXT, Invocation.JSON, Invocation.VALUES);
        }

        @Override
        public int execute(Invocation invocation) throws ClusterAccessException {
            return new CheckCommand(CliContext.open(invocation), invocation).run();
        }
    }

    @Command(
            name = "hand-back",
            description = {
                "Stop this operator, clean up after it, and then let the Go operator start. helm uninstall runs this.",
                "It changes nothing if a hostname would lose something. It is safe to run it again."
            },
            exitCodeListHeading = EXIT_CODES,
            exitCodeList = {"0:It is done, or a dry run has shown its preview.", "1:It refused, or it failed."})
    static final class HandBack implements Executable {
        @Option(names = "--dry-run", description = "Show what would be lost and the changes, and change nothing.")
        private boolean dryRun;

        @Option(names = "--accept-loss", description = "Go ahead even if hostnames lose something.")
        private boolean acceptLoss;

        @Override
        public int execute(Invocation invocation) throws ClusterAccessException {
            return new HandBackCommand(CliContext.open(invocation), invocation.out()).run(dryRun, acceptLoss);
        }
    }

    @Command(
            name = "release",
            description = {
                "Clean up after the operator has been stopped for good.",
                "It removes the operator's finalizers, HostnameBindings and ListenerSets, and its policies and filters "
                        + "for NGINX Gateway Fabric. Routes, Certificates and Envoy Gateway's BackendTrafficPolicies "
                        + "stay.",
                "It changes nothing while the operator holds its Lease, or if a hostname would lose something."
            },
            exitCodeListHeading = EXIT_CODES,
            exitCodeList = {"0:It is done, or a dry run has shown its preview.", "1:It refused, or it failed."})
    static final class Release implements Executable {
        @Option(
                names = "--dry-run",
                description = "Show the changes and what would be lost, and change nothing. It works while the "
                        + "operator runs.")
        private boolean dryRun;

        @Option(names = "--accept-loss", description = "Go ahead even if hostnames lose something.")
        private boolean acceptLoss;

        @Option(
                names = "--rollback",
                description = "The Go operator takes over next. Count what it would remove from routes as lost too: "
                        + "annotations, spec.tls, filters and further parents. HTTPRoutes with no backend are "
                        + "deleted, because the Go operator routes nothing while one exists. Any other route that "
                        + "it cannot list gets a line that starts with !.")
        private boolean rollback;

        @Override
        public int execute(Invocation invocation) throws ClusterAccessException {
            var options = new ReleaseCommand.Options(dryRun, acceptLoss, rollback);
            return new ReleaseCommand(CliContext.open(invocation), options, invocation.out()).run();
        }
    }

    @Command(
            name = "check-mode",
            hidden = true,
            description = "Fail if ingress-mode would move a provider off Ingresses. The chart runs this.")
    static final class CheckMode implements Executable {
        @Override
        public int execute(Invocation invocation) throws ClusterAccessException {
            new CheckModeCommand(CliContext.load(invocation)).run();
            String fits = "The mode fits the routes in the cluster.";
            invocation.out().println(invocation.logsJson() ? ConsoleLog.json(new LogRecord(Level.INFO, fits)) : fits);
            return ExitCode.OK;
        }
    }

    @Command(
            name = "upgrade-crds",
            hidden = true,
            description = "Replace these CRDs with this version's, unless they are newer. The chart runs this.")
    static final class UpgradeCrds implements Executable {
        @Parameters(paramLabel = "CRD")
        private List<String> names = new ArrayList<>();

        @Override
        public int execute(Invocation invocation) throws ClusterAccessException {
            var upgrade = new CrdUpgrade(new UnwatchedObjects(CliContext.connect(invocation)));
            for (Kind kind : Planner.watchedKinds()) {
                try {
                    if (CrdFields.isOurs(kind) && names.contains(kind.resource())) {
                        invocation.out().println(upgrade.upgrade(kind));
                    }
                } catch (RequestFailedException e) {
                    throw new ClusterAccessException("Cannot upgrade " + kind.resource() + ": " + e.getMessage());
                }
            }
            return ExitCode.OK;
        }
    }

    @Command(
            name = "restore",
            hidden = true,
            description = "Apply these HostnameOperators and HostnamePolicies after a rollback. The chart runs this.")
    static final class Restore implements Executable {
        @Parameters(paramLabel = "BASE64")
        private List<String> encoded = new ArrayList<>();

        @Override
        public int execute(Invocation invocation) throws ClusterAccessException {
            var objects = new UnwatchedObjects(CliContext.connect(invocation));
            for (String each : encoded) {
                JsonNode object = JsonTrees.parse(new String(Base64.getDecoder().decode(each), UTF_8));
                Kind kind = object.path("kind").asText().equals(Kind.POLICY.toString()) ? Kind.POLICY : Kind.OPERATOR;
                String name = kind.plural() + "/" + object.at("/metadata/name").asText();
                String namespace = object.at("/metadata/namespace").asText();
                try {
                    objects.applyAsHelm(UnwatchedObjects.path(kind.apiVersion(), namespace, name), object);
                } catch (RequestFailedException e) {
                    throw new ClusterAccessException("Cannot restore " + name + ": " + e.getMessage());
                }
                invocation.out().println("Restored " + name + ".");
            }
            return ExitCode.OK;
        }
    }
}
