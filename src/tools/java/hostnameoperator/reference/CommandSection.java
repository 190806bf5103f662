package hostnameoperator.reference;

import static hostnameoperator.reference.Markdown.code;
import static hostnameoperator.reference.Markdown.codes;
import static hostnameoperator.reference.Markdown.row;
import static hostnameoperator.reference.Markdown.table;
import static hostnameoperator.reference.Markdown.text;
import static java.util.stream.Collectors.joining;

import hostnameoperator.cli.CommandTree;
import hostnameoperator.config.Flag;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The commands, from their help. */
final class CommandSection {
    private CommandSection() {}

    static String markdown() {
        List<CommandSpec> commands =
                leaves(CommandTree.root()).filter(each -> !each.helpCommand()).toList();
        return """
                ## Commands

                Run each command as `hostname-operator COMMAND`. It takes its own options and the [flags](#flags), and
                `--help` lists those that it uses. A bad flag or value exits with 2, and a cluster that cannot be used
                exits with 1. `migrate gateway` exits with 1 for both.

                %s
                ### Other spellings

                These are for the Go provider's command lines and for the chart, and the help does not list them.
                `provider-services` works as the first argument, and as a program in `bin/`.

                %s""".formatted(
                        commands.stream()
                                .filter(each -> !hidden(each))
                                .map(CommandSection::command)
                                .collect(joining("\n")),
                        table(
                                "Command | Meaning",
                                commands.stream()
                                        .filter(CommandSection::hidden)
                                        .map(each -> row(
                                                code(name(each)),
                                                text(each.usageMessage().description()[0])))));
    }

    private static Stream<CommandSpec> leaves(CommandSpec command) {
        return command.subcommands().isEmpty()
                ? Stream.of(command)
                : command.subcommands().values().stream().flatMap(each -> leaves(each.getCommandSpec()));
    }

    private static boolean hidden(CommandSpec command) {
        return Stream.iterate(command, Objects::nonNull, CommandSpec::parent)
                .anyMatch(each -> each.usageMessage().hidden());
    }

    private static String name(CommandSpec command) {
        return command.qualifiedName().split(" ", 2)[1];
    }

    private static String command(CommandSpec command) {
        List<String> options = command.args().stream()
                .filter(CommandSection::isOwn)
                .map(each -> row(usage(each), text(each.description())))
                .toList();
        String exits = command.usageMessage().exitCodeList().entrySet().stream()
                .map(exit -> "- Exit code %s: %s\n".formatted(exit.getKey(), text(exit.getValue())))
                .collect(joining());
        return Stream.of(
                        "### " + name(command) + "\n",
                        text(command.usageMessage().description()) + "\n",
                        options.isEmpty() ? "" : table("Option | Meaning", options.stream()),
                        exits)
                .filter(part -> !part.isEmpty())
                .collect(joining("\n"));
    }

    private static boolean isOwn(ArgSpec argument) {
        if (!(argument instanceof OptionSpec option)) {
            return true;
        }
        return !(option.hidden() || option.usageHelp() || option.versionHelp())
                && Stream.of(Flag.values())
                        .noneMatch(flag ->
                                flag.names().contains(option.longestName().substring(2)));
    }

    private static String usage(ArgSpec argument) {
        if (!(argument instanceof OptionSpec option)) {
            return code(argument.paramLabel());
        }
        String value = option.arity().max() == 0 ? "" : " " + option.paramLabel();
        return codes(Stream.of(option.names()).map(name -> name + value).toList());
    }
}
