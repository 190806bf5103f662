package hostnameoperator.cli;

import hostnameoperator.config.SettingValues;
import hostnameoperator.config.Settings;
import hostnameoperator.sandbox.Command;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/** Runs the command line in the test's JVM. This is for every command except {@code run}. */
public final class InProcessCommand {
    /** A home folder that does not exist, so that no test can find the developer's own cluster. */
    private static final Map<String, String> ENVIRONMENT = Map.of("HOME", "/nonexistent");

    private InProcessCommand() {}

    public static Command.Result run(String... args) {
        return run(List.of(args), ENVIRONMENT);
    }

    public static Command.Result run(List<String> args, Map<String, String> environment) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Main.run(args, environment, new PrintWriter(out), new PrintWriter(err));
        return new Command.Result(status, out.toString(), out.toString() + err);
    }

    /** The settings that the operator would have with these flags and no environment variables. */
    public static Settings settings(List<String> flags) {
        return settings(flags, Map.of());
    }

    public static Settings settings(List<String> args, Map<String, String> environment) {
        return Settings.of(values(args, environment));
    }

    static SettingValues values(List<String> args, Map<String, String> environment) {
        var out = new PrintWriter(Writer.nullWriter());
        return CommandParser.invocation(
                        CommandParser.create(environment, out).parseArgs(args.toArray(String[]::new)),
                        environment,
                        out,
                        out)
                .settings();
    }
}
