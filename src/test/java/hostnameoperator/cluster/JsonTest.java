package hostnameoperator.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.Date;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        "2026-01-31T10:00:00Z"        | 2026-01-31T10:00:00Z
        "2026-01-31T12:00:00.5+02:00" | 2026-01-31T10:00:00.500Z
        "yesterday"                   |
        ""                            |
        null                          |
        {"a": 1}                      |
        """)
    void aTimeIsReadOnlyFromItsText(String json, Instant time) {
        assertThat(Decoders.typed(JsonTrees.parse("{\"time\": " + json + "}").get("time"), Instant.class)
                        .orElse(null))
                .isEqualTo(time);
    }

    @Test
    void aDateFromAYamlFileStaysText() {
        assertThat(Json.MAPPER.valueToTree(Date.from(Instant.EPOCH)).asText()).startsWith("1970-01-01T");
    }

    @Test
    void namesWithOneHashCodeAreParsed() {
        ObjectNode object = Json.object();
        IntStream.range(1024, 2048)
                .forEach(i ->
                        object.put(Integer.toBinaryString(i).replace("0", "Ab").replace("1", "BA"), i));

        assertThat(JsonTrees.parse(object.toString())).isEqualTo(object);
    }
}
