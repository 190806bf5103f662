package hostnameoperator.kube.client;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class YamlFilesTest {
    /** Each anchor's value is the template, with an alias of the anchor before it in place of each {@code @}. */
    private static String chain(int length, String template) {
        return IntStream.rangeClosed(1, length)
                .mapToObj(i -> "k%d: &a%1$d %s".formatted(i, template.replace("@", "*a" + (i - 1))))
                .collect(joining("\n", "k0: &a0 {a: b}\n", "\n"));
    }

    private static Arguments refused(String name, String text, String cause) {
        return Arguments.of(Named.of(name, text), cause);
    }

    static Stream<Arguments> unbounded() {
        return Stream.of(
                refused("a map in itself", "spec: &s {cors: *s}", "an alias of itself"),
                refused("a list in itself", "&s [*s]", "an alias of itself"),
                refused("a map merged into itself", "spec: &s {<<: *s}", "an alias of itself"),
                refused("a map in its own key", "spec: &s {[*s]: a}", "an alias of itself"),
                refused("lists that triple", chain(16, "[@, @, @]"), "repeat too much"),
                refused("keys that double", chain(24, "{[@, @]: a}"), "repeat too much"),
                refused("a long text", "[&t " + "x".repeat(50_000) + ", *t".repeat(50_000) + "]", "repeat too much"),
                refused("many documents", (chain(8, "[@, @]") + "---\n").repeat(200), "repeat too much"),
                refused("deep brackets", "[".repeat(20_000) + "]".repeat(20_000), "Nesting Depth"),
                refused("deep aliases", chain(45, "[".repeat(45) + "@" + "]".repeat(45)), "nested more than"),
                refused("a wrong tag", "spec: !!seq text", "does not fit its tag"));
    }

    @ParameterizedTest
    @MethodSource("unbounded")
    void whatCannotBecomeJsonIsRefusedInOneLine(String text, String cause) {
        assertThatThrownBy(() -> YamlFiles.parse(text))
                .isInstanceOf(IOException.class)
                .message()
                .contains(cause)
                .hasLineCount(1);
    }

    @Test
    void manyObjectsMayShareAnAnchor() throws IOException {
        String text = "kind: List\nitems:\n- spec: &office {allowFrom: [203.0.113.0/24]}\n"
                + "- spec: {<<: *office, hostnames: [a.example]}\n".repeat(499);

        assertThat(YamlFiles.parse(text))
                .hasSize(500)
                .allMatch(object -> object.at("/spec/allowFrom/0").asText().equals("203.0.113.0/24"));
    }
}
