package hostnameoperator.cli;

import java.io.PrintWriter;
import java.io.Writer;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;

/** Shows the commands to the reference, which is outside this package. */
public final class CommandTree {
    private CommandTree() {}

    public static CommandSpec root() {
        return CommandParser.create(Map.of(), new PrintWriter(Writer.nullWriter()))
                .getCommandSpec();
    }
}
