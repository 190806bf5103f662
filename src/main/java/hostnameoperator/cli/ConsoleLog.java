package hostnameoperator.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Json;
import hostnameoperator.config.Settings;
import hostnameoperator.text.Text;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/**
 * Writes the operator's log, one line for each record. Open Liberty's console would mix it with start-up messages.
 */
final class ConsoleLog extends Handler {
    /** A logger that nothing refers to is garbage collected together with its handler, so this field keeps it. */
    private static final Logger OPERATOR_LOGGER = Logger.getLogger("hostnameoperator");

    private static final int MAX_LINE = 4000;

    /** This bypasses System.out, which Open Liberty replaces. */
    private final PrintWriter out =
            new PrintWriter(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);

    private final boolean json;

    private ConsoleLog(boolean json) {
        this.json = json;
    }

    static ConsoleLog install(Settings.Log settings) {
        Logger.getLogger("").setLevel(Level.INFO);
        var handler = new ConsoleLog(settings.json());
        handler.setLevel(settings.level());
        OPERATOR_LOGGER.setLevel(settings.level());
        OPERATOR_LOGGER.setUseParentHandlers(false);
        OPERATOR_LOGGER.addHandler(handler);
        return handler;
    }

    /** For the shutdown hook. The JVM may have removed the loggers' handlers by then. */
    void warn(String message) {
        publish(new LogRecord(Level.WARNING, message));
    }

    @Override
    public void publish(LogRecord record) {
        if (isLoggable(record)) {
            out.println(json ? json(record) : text(record));
        }
    }

    static String json(LogRecord record) {
        ObjectNode line = JsonNodeFactory.instance
                .objectNode()
                .put("time", time(record))
                .put("level", Settings.Log.name(record.getLevel()))
                .put("message", record.getMessage());
        if (record.getParameters() != null
                && record.getParameters().length == 1
                && record.getParameters()[0] instanceof Map<?, ?> fields) {
            fields.forEach((name, value) -> line.set(name.toString(), Json.MAPPER.valueToTree(value)));
        }
        return (record.getThrown() == null ? line : line.put("stack", stack(record))).toString();
    }

    private static String text(LogRecord record) {
        return (padded(time(record), 24)
                        + padded(Settings.Log.name(record.getLevel()).toUpperCase(Locale.ROOT), 5)
                        + Text.line(record.getMessage(), MAX_LINE)
                        + System.lineSeparator()
                        + stack(record))
                .strip();
    }

    private static String time(LogRecord record) {
        return record.getInstant().truncatedTo(ChronoUnit.MILLIS).toString();
    }

    private static String stack(LogRecord record) {
        var trace = new StringWriter();
        if (record.getThrown() != null) {
            record.getThrown().printStackTrace(new PrintWriter(trace));
        }
        return trace.toString();
    }

    private static String padded(String column, int width) {
        return column + " ".repeat(Math.max(0, width - column.length()) + 1);
    }

    @Override
    public void flush() {
        out.flush();
    }

    @Override
    public void close() {
        flush();
    }
}
