package hostnameoperator.cli;

import static hostnameoperator.text.Text.quote;
import static java.util.Objects.requireNonNullElse;

import hostnameoperator.api.Mode;
import hostnameoperator.config.Flag;
import hostnameoperator.handover.GatewaySwitchPlanner;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.proxy.spi.GatewayImplementation;
import hostnameoperator.text.Build;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The tree of commands, with their help. {@link CommandParser} adds the flags that are settings. */
final class Commands {
    static final String EXIT_CODES = "%nExit codes:%n";

    private Commands() {}

    /** A command that can be run. The others only group subcommands. */
    interface Executable {
        int execute(Invocation invocation) throws ClusterAccessException;

        /** The values of {@code --output} that it takes. */
        default List<String> formats() {
            return List.of();
        }
    }

    /** A command that can also print JSON. */
    interface Reporting extends Executable {
        @Override
        default List<String> formats() {
            return List.of(Invocation.TEXT, Invocation.JSON);
        }
    }

    /** The values of {@code plan --mode}. */
    static final class Modes implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Flag.INGRESS_MODE.choices().iterator();
        }
    }

    /** The values of {@code migrate gateway --to}: the implementations that a GatewayClass can name. */
    static final class Targets implements Iterable<String> {
        static Stream<GatewayImplementation> all() {
            return GatewayImplementations.all().stream()
                    .filter(each -> each.controllerDomain().isPresent());
        }

        @Override
        public Iterator<String> iterator() {
            return all().map(GatewayImplementation::name).iterator();
        }
    }

    @Command(
            name = Build.NAME,
            exitCodeOnInvalidInput = ExitCode.BAD_USAGE,
            customSynopsis = Build.NAME + " [COMMAND] [flags]",
            description = {
                "Turns an Akash provider's ProviderHosts into Ingresses and HTTPRoutes.",
                "Without a command, it runs the operator. For help on one command, use COMMAND --help."
            },
            subcommands = {
                Run.class,
                InstallCommands.Check.class,
                Plan.class,
                Explain.class,
                ListHostnames.class,
                Migrate.class,
                InstallCommands.HandBack.class,
                InstallCommands.Release.class,
                InstallCommands.CheckMode.class,
                InstallCommands.UpgradeCrds.class,
                InstallCommands.Restore.class,
                Completion.class,
                Version.class,
                HelpCommand.class,
                OlderRun.class,
                ProviderServices.class
            })
    static final class Root implements Executable {
        @Override
        public int execute(Invocation invocation) throws ClusterAccessException {
            return new Run().execute(invocation);
        }
    }

    @Command(
            name = "run",
            description = {
                "Run the operator in the foreground. This is the default.",
                "It waits for a cluster that is down, and stops on SIGTERM with exit code 0."
            })
    static class Run implements Executable {
        @Override
        public int execute(Invocation invocation) throws ClusterAccessException {
            return new RunCommand(invocation).run();
        }
    }

    @Command(
            name = "plan",
            description = {
                "Show what the operator would create, change and delete.",
                "It writes nothing, and needs no running operator."
            },
            exitCodeListHeading = EXIT_CODES,
            exitCodeList = {
                "0:Nothing would change.",
                "1:The cluster cannot be read.",
                "3:Something would change. With --mode, also if a hostname is blocked.",
                "4:With --fail-on-loss, something would be lost."
            })
    static final class Plan implements Reporting {
        @Option(
                names = {"-f", "--filename"},
                paramLabel = "PATH",
                description = "Plan as if the HostnameOperators and HostnamePolicies in this file were applied. A "
                        + "folder gives the YAML and JSON files in and below it, and - is standard input. It may be "
                        + "repeated.")
        private List<Path> files = new ArrayList<>();

        @Option(
                names = {"-n", "--namespace"},
                paramLabel = "NAMESPACE",
                description = "Where an object in those files goes if it names no namespace, as for kubectl apply. "
                        + "Default: that of the kubeconfig's context.")
        private @Nullable String namespace;

        @Option(
                names = "--prune",
                description = "Count the HostnameOperators and HostnamePolicies that are not in the files as deleted.")
        private boolean prune;

        @Option(names = "--fail-on-loss", description = "Exit with 4 if any line starts with !.")
        private boolean failOnLoss;

        @Option(
                names = "--mode",
                paramLabel = "MODE",
                completionCandidates = Modes.class,
                description = "Preview a migration: plan as if every HostnameOperator had this mode, and list the "
                        + "hostnames that would not get there. ingress, gateway-api or both.")
        private @Nullable String mode;

        @Override
        public int execute(Invocation invocation) throws ClusterAccessException {
            Optional<Mode> target = Optional.ofNullable(mode).map(Plan::parseMode);
            if (prune && files.isEmpty()) {
                throw new UsageException("--prune needs the files to compare with. Give them with -f.");
            }
            var options = new PlanCommand.Options(files, Optional.ofNullable(namespace), prune, target, failOnLoss);
            return new PlanCommand(CliContext.open(invocation), options, invocation.out()).run(invocation.json());
        }

        private static Mode parseMode(String name) {
            return Stream.of(Mode.values())
                    .filter(each -> each.toString().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new UsageException(
                            "--mode is " + quote(name) + ", but must be ingress, gateway-api or both."));
        }
    }

    @Command(
            name = "explain",
            description = {
                "Show whether a site works, and why not.",
                "It lists the objects from the ProviderHost to the route, with the conditions. It writes nothing, and "
                        + "needs no running operator."
            },
            exitCodeListHeading = EXIT_CODES,
            exitCodeList = {
                "0:Each hostname is Ready.",
                "1:One is not Ready, none was found, or the cluster cannot be read."
            })
    static final class Explain implements Reporting {
        @Parameters(
                paramLabel = "HOSTNAME",
                description = "A hostname, or a URL that contains it. "
                        + "A dseq, an owner's address or a lease's ID gives all its hostnames.")
        private String term = "";

        @Override
        public int execute(Invocation invocation) throws ClusterAccessException {
            return ExplainCommand.run(invocation, term);
        }
    }

    @Command(
            name = "list",
            description = {
                "List the hostnames that need attention, with the cause of each.",
                "Sites that are down come first. It writes nothing, and needs no running operator."
            },
            exitCodeListHeading = EXIT_CODES,
            exitCodeList = {
                "0:No hostname needs attention.",
                "1:The cluster cannot be read.",
                "3:A hostname needs attention."
            })
    static final class ListHostnames implements Reporting {
        @Option(
                names = {"-A", "--all"},
                description = "List the other hostnames too.")
        private boolean all;

        @Override
        public int execute(Invocation invocation) throws ClusterAccessException {
            return new ListCommand(CliContext.open(invocation), invocation.out()).run(all, invocation.json());
        }
    }

    @Command(
            name = "migrate",
            description = "Rewrite the routes for another Gateway implementation: migrate gateway --to NAME.",
            subcommands = MigrateGateway.class,
            exitCodeOnInvalidInput = ExitCode.FAILED)
    static final class Migrate {}

    /** Its flags and exit codes are those of the Go command, which exits with 1 for a bad flag too. */
    @Command(
            name = "gateway",
            description = {
                "Rewrite each hostname's HTTPRoute, with its policies and filters, for a Gateway implementation.",
                "Run it before you change the Gateway's class to Envoy Gateway, and after you change it back to NGINX "
                        + "Gateway Fabric. It is safe to run it again.",
                "This operator may keep running if its gateway-provider is auto."
            },
            exitCodeOnInvalidInput = ExitCode.FAILED,
            exitCodeListHeading = EXIT_CODES,
            exitCodeList = {"0:Every route is migrated, or a dry run has shown its preview.", "1:Anything else."})
    static final class MigrateGateway implements Executable {
        @Option(
                names = "--to",
                paramLabel = "NAME",
                completionCandidates = Targets.class,
                description = "One of ${COMPLETION-CANDIDATES}. Required.")
        private String to = "";

        @Option(
                names = "--dry-run",
                description = "Show the first writes for each route, and change nothing. It exits with 0 even if a "
                        + "route would fail, and with 1 if the target's CRDs are not installed. AP_DRY_RUN also "
                        + "sets it.")
        private boolean dryRun;

        @Option(
                names = "--concurrency",
                paramLabel = "COUNT",
                description = "The number of hostnames that are migrated in parallel, at most 256. "
                        + "AP_CONCURRENCY also sets it. Default: 16.")
        private int concurrency = 16;

        @Option(
                names = "--wait",
                paramLabel = "SECONDS",
                description = "How long to wait for NGINX Gateway Fabric after the last write. "
                        + "The Go command does not have this flag. Default: 15 for envoy, 60 for nginx.")
        private @Nullable Integer waitSeconds;

        @Override
        public int execute(Invocation invocation) throws ClusterAccessException {
            GatewayImplementation target = Targets.all()
                    .filter(each -> each.name().equals(to))
                    .findFirst()
                    .orElseThrow(() -> new UsageException("--to is %s, but must be one of %s."
                            .formatted(to.isEmpty() ? "missing" : quote(to), String.join(", ", new Targets()))));
            int seconds = requireNonNullElse(waitSeconds, GatewaySwitchPlanner.precedesClassChange(target) ? 15 : 60);
            if (seconds < 0) {
                throw new UsageException("--wait is " + seconds + ", but must be 0 or more.");
            }
            var options = new MigrateGatewayCommand.Options(
                    target, dryRun, Math.max(1, Math.min(256, concurrency)), Duration.ofSeconds(seconds));
            return new MigrateGatewayCommand(CliContext.open(invocation), options, invocation.out()).run();
        }
    }

    @Command(
            name = "completion",
            description = {
                "Print a script that completes commands and flags in bash and zsh.",
                "Add this line to your shell's start-up file: source <(" + Build.NAME + " completion)"
            })
    static final class Completion implements Executable {
        @Parameters(paramLabel = "SHELL", arity = "0..1", description = "bash or zsh. One script serves both.")
        private String shell = "bash";

        @Override
        public int execute(Invocation invocation) {
            if (!shell.matches("bash|zsh")) {
                throw new UsageException("The shell is " + quote(shell) + ", but must be bash or zsh.");
            }
            invocation
                    .out()
                    .print(AutoComplete.bash(
                            Build.NAME, CommandParser.create(invocation.environment(), invocation.out())));
            return ExitCode.OK;
        }
    }

    @Command(name = "version", description = "Show the version.")
    static final class Version implements Executable {
        static String text() {
            return "%s %s (%s)".formatted(Build.NAME, Build.CURRENT.version(), Build.CURRENT.commit());
        }

        @Override
        public int execute(Invocation invocation) {
            invocation.out().println(text());
            return ExitCode.OK;
        }
    }

    @Command(
            name = "provider-services",
            hidden = true,
            description = "Accepts the command lines of the Go provider's image.",
            subcommands = {Operator.class, Migrate.class, OlderRun.class})
    static final class ProviderServices {}

    @Command(name = "operator", description = "Run an operator.", subcommands = OperatorHostname.class)
    static final class Operator {}

    @Command(name = "hostname", description = "Run the hostname operator. This is the same as run.")
    static final class OperatorHostname extends Run {}

    @Command(
            name = Build.NAME,
            hidden = true,
            description = "Run the operator, as run does, but listen on port 8085 by default.")
    static final class OlderRun extends Run {}
}
