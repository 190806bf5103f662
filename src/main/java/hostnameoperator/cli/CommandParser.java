package hostnameoperator.cli;

import static hostnameoperator.text.Text.quote;

import hostnameoperator.config.CommandLineFlags;
import hostnameoperator.config.Flag;
import hostnameoperator.text.Text;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Sets picocli up for {@link Commands}, and turns its results and errors into ours. */
final class CommandParser {
    private static final String OUTPUT = "--output";
    private static final List<String> MIGRATE_VARIABLES = List.of("--dry-run", "--concurrency");
    private static final List<Flag> CLUSTER_FLAGS =
            List.of(Flag.KUBECONFIG, Flag.CONTEXT, Flag.DNS_SERVER, Flag.KUBE_API_QPS, Flag.KUBE_API_BURST);

    private CommandParser() {}

    static CommandLine create(Map<String, String> environment, PrintWriter out) {
        var commandLine = new CommandLine(new Commands.Root());
        addFlags(commandLine.getCommandSpec());
        return commandLine
                .setOut(out)
                .setDefaultValueProvider(argument -> fromEnvironment(argument, environment))
                .setColorScheme(CommandLine.Help.defaultColorScheme(Ansi.OFF))
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setPosixClusteredShortOptionsAllowed(false)
                // A namespace or a pod may have the name of a command.
                .setAllowSubcommandsAsOptionParameters(true);
    }

    /** The flags of {@code migrate gateway} are not settings, but the Go command reads them from variables too. */
    private static @Nullable String fromEnvironment(ArgSpec argument, Map<String, String> environment) {
        if (!(argument instanceof OptionSpec option)
                || !(option.command().userObject() instanceof Commands.MigrateGateway)
                || !MIGRATE_VARIABLES.contains(option.longestName())) {
            return null;
        }
        return Flag.variablesOf(option.longestName().substring(2))
                .map(variable -> environment.getOrDefault(variable, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse(null);
    }

    /** Every command accepts every setting, so a flag may come before or after it. Help lists only those it uses. */
    private static void addFlags(CommandSpec command) {
        Object type = command.userObject();
        command.addOption(OptionSpec.builder("-o", OUTPUT)
                .type(String.class)
                .paramLabel("FORMAT")
                .description(alternatives(formats(type)) + ". Default: text.")
                .completionCandidates(formats(type))
                .hidden(formats(type).isEmpty())
                .build());
        for (Flag flag : Flag.values()) {
            String description = flag.description()
                    + (flag.defaultValue().isEmpty() ? "" : " Default: " + flag.defaultValue() + ".");
            for (String name : flag.names()) {
                command.addOption(OptionSpec.builder("--" + name)
                        .type(String.class)
                        .paramLabel(flag.label())
                        .completionCandidates(flag.choices().isEmpty() ? null : flag.choices())
                        .description(
                                name.equals(flag.toString())
                                        ? description
                                        : "The older name of " + flag + ". Here nginx means auto.")
                        .hidden(!uses(type, flag))
                        .build());
            }
        }
        if (!command.helpCommand()) {
            command.mixinStandardHelpOptions(true).version(Commands.Version.text());
        }
        command.usageMessage()
                .width(110)
                .longOptionsMaxWidth(36)
                .sortOptions(false)
                .abbreviateSynopsis(true)
                .descriptionHeading("%n")
                .parameterListHeading("%n")
                .optionListHeading("%nFlags:%n")
                .commandListHeading("%nCommands:%n");
        if (uses(type, Flag.KUBECONFIG)) {
            command.usageMessage()
                    .footer("%nEach setting is also an environment variable with the prefix AP_ or AKASH_, such as "
                            + "AP_K8S_MANIFEST_NS. A flag overrides a variable. Durations use Go's notation: 600s, "
                            + "1h30m.");
        }
        command.subcommands().values().forEach(subcommand -> addFlags(subcommand.getCommandSpec()));
    }

    private static boolean uses(Object command, Flag flag) {
        if (command instanceof Commands.Root || command instanceof Commands.Run) {
            return true;
        }
        boolean readsCluster = command instanceof Commands.Executable
                && !(command instanceof Commands.Version || command instanceof Commands.Completion);
        return switch (flag) {
            case PROBE_ADDRESS -> command instanceof Commands.Explain;
            case POD_NAMESPACE, LEADER_ELECT -> command instanceof InstallCommands.Release;
            default -> readsCluster && (CLUSTER_FLAGS.contains(flag) || SettingsReport.FLAGS.contains(flag));
        };
    }

    /** The last command on the line. */
    static Commands.Executable command(ParseResult parsed) {
        CommandLine last = last(parsed);
        if (last.getCommand() instanceof Commands.Executable executable) {
            return executable;
        }
        throw new UsageException(
                last.getCommandName() + " needs a subcommand: " + String.join(", ", listed(last)) + ".");
    }

    static Invocation invocation(
            ParseResult parsed, Map<String, String> environment, PrintWriter out, PrintWriter err) {
        Map<String, String> flags = flags(last(parsed));
        Object command = last(parsed).getCommand();
        String output = flags.remove(OUTPUT.substring(2));
        List<String> formats = formats(command);
        if (output != null && formats.isEmpty()) {
            throw new UsageException(OUTPUT + " is only for plan, explain, list and check.");
        }
        if (output != null && !formats.contains(output)) {
            throw new UsageException(OUTPUT + " is " + quote(output) + ", but must be " + alternatives(formats) + ".");
        }
        return new Invocation(
                new CommandLineFlags(Map.copyOf(flags), command instanceof Commands.OlderRun),
                Objects.requireNonNullElse(output, Invocation.TEXT),
                environment,
                out,
                err);
    }

    /** The flags of this command and those before it, as far as they could be parsed. The last of a name wins. */
    static Map<String, String> flags(CommandLine command) {
        Map<String, String> flags = new HashMap<>();
        for (CommandLine level = command; level != null; level = level.getParent()) {
            for (OptionSpec option : level.getParseResult().matchedOptions()) {
                flags.putIfAbsent(option.longestName().substring(2), Objects.toString(option.getValue()));
            }
        }
        return flags;
    }

    private static List<String> formats(Object command) {
        return command instanceof Commands.Executable executable ? executable.formats() : List.of();
    }

    private static String alternatives(List<String> words) {
        return String.join(", ", words).replaceFirst(", (\\w+)$", " or $1");
    }

    /** One line that says what is wrong with a command line. */
    static String describe(ParameterException error) {
        CommandLine command = error.getCommandLine();
        List<String> unmatched = error instanceof UnmatchedArgumentException e ? e.getUnmatched() : List.of();
        if (!unmatched.isEmpty() && unmatched.get(0).startsWith("-")) {
            String typed = unmatched.get(0).split("=", 2)[0];
            List<String> known = command.getCommandSpec().options().stream()
                    .map(OptionSpec::longestName)
                    .toList();
            return "There is no flag " + Text.line(typed, 80) + "." + Suggestion.of(typed, known);
        }
        boolean noHostname = error instanceof MissingParameterException missing
                && missing.getMissing().stream().anyMatch(ArgSpec::isPositional);
        if (command.getCommand() instanceof Commands.Explain && (noHostname || !unmatched.isEmpty())) {
            return "explain takes one hostname, dseq or owner.";
        }
        if (unmatched.isEmpty()) {
            return Text.line(String.valueOf(error.getMessage()), 300);
        }
        String path = command.getCommandSpec().qualifiedName().replaceFirst("^\\S+", "");
        if (command.getSubcommands().isEmpty()) {
            return "%s does not take the argument %s.%s"
                    .formatted(
                            path.strip(),
                            quote(unmatched.get(0)),
                            command.getCommand() instanceof Commands.ListHostnames
                                    ? " For one hostname, use explain."
                                    : "");
        }
        return "There is no command " + quote((path + " " + String.join(" ", unmatched)).strip()) + "."
                + Suggestion.of(unmatched.get(0), listed(command));
    }

    private static List<String> listed(CommandLine command) {
        return List.copyOf(command.getHelp().subcommands().keySet());
    }

    static CommandLine last(ParseResult parsed) {
        List<CommandLine> commands = parsed.asCommandLineList();
        return commands.get(commands.size() - 1);
    }
}
