package hostnameoperator.cli;

import hostnameoperator.config.CommandLineFlags;
import hostnameoperator.config.InvalidConfigException;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.text.Build;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The entry point of {@code bin/hostname-operator}. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        // The commands report their own errors. Only the server has a log, and it turns logging on again.
        Logger.getLogger("").setLevel(Level.OFF);
        var out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        var err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        System.exit(run(List.of(args), System.getenv(), out, err));
    }

    /** Runs a command line, and returns its exit code. Only {@code run} changes the state of the JVM. */
    public static int run(List<String> args, Map<String, String> environment, PrintWriter out, PrintWriter err) {
        // It is the root until the line is parsed, and then the last command that was recognized.
        CommandLine command = CommandParser.create(environment, out);
        String error;
        int status;
        try {
            ParseResult parsed = command.parseArgs(args.toArray(String[]::new));
            command = CommandParser.last(parsed);
            if (CommandLine.printHelpIfRequested(parsed)) {
                return ExitCode.OK;
            }
            Commands.Executable executable = CommandParser.command(parsed);
            try (Invocation invocation = CommandParser.invocation(parsed, environment, out, err)) {
                return executable.execute(invocation);
            }
        } catch (ParameterException e) {
            command = e.getCommandLine();
            error = withHint(CommandParser.describe(e));
            status = command.getCommandSpec().exitCodeOnInvalidInput();
        } catch (UsageException | InvalidConfigException e) {
            error = withHint(String.valueOf(e.getMessage()));
            status = command.getCommandSpec().exitCodeOnInvalidInput();
        } catch (ClusterAccessException e) {
            error = e.getMessage();
            status = ExitCode.FAILED;
        } finally {
            out.flush();
        }
        var given = new Invocation(
                new CommandLineFlags(CommandParser.flags(command), false), Invocation.TEXT, environment, out, err);
        err.println(given.logsJson() ? ConsoleLog.json(new LogRecord(Level.SEVERE, error)) : Build.NAME + ": " + error);
        err.flush();
        return status;
    }

    /** The message may end with a library's or the API server's text, which has no full stop. */
    private static String withHint(String message) {
        return message + (message.endsWith(".") || message.endsWith("?") ? "" : ".") + " See --help.";
    }
}
