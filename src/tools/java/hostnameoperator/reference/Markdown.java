package hostnameoperator.reference;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** The little Markdown that the reference needs. */
final class Markdown {
    private Markdown() {}

    /** {@code header} is the names of the columns, with {@code " | "} between them. */
    static String table(String header, Stream<String> rows) {
        return row(header) + "|---".repeat(header.split("\\|").length) + "|\n" + rows.collect(joining());
    }

    static String row(String... cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    /** Escapes text that was written for a terminal. */
    static String text(String... sentences) {
        return String.join(" ", sentences).replaceAll("[<*|]", "\\\\$0");
    }

    static String code(Object value) {
        return value.toString().isEmpty() ? "" : "`" + value + "`";
    }

    static String codes(List<?> values) {
        return values.stream().map(Markdown::code).collect(joining(", "));
    }
}
