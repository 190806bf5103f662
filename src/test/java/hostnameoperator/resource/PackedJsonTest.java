package hostnameoperator.resource;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackedJsonTest {
    /** Random text is the worst case, because it does not shrink. */
    private static String randomText(int characters) {
        int[] points = new Random(characters)
                .ints(0, 0x11000)
                .filter(point -> Character.getType(point) != Character.SURROGATE)
                .limit(characters)
                .toArray();
        return new String(points, 0, points.length);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 100, 4096, 70_000, 1_000_000})
    void anyTextComesBackWhole(int characters) {
        String text = randomText(characters);
        for (List<?> shape : List.of(List.of("shared"), List.of(characters))) {
            var packed = new PackedJson(text, shape);
            assertThat(packed.toString()).isEqualTo(text);
        }
    }

    @Test
    void threadsGetTheirOwnTextsBack() {
        assertThat(IntStream.range(0, 2000)
                        .parallel()
                        .filter(size -> !new PackedJson(randomText(size), List.of(size % 3))
                                .toString()
                                .equals(randomText(size))))
                .isEmpty();
    }

    @Test
    void equalityIsThatOfTheTextWhateverTheDictionary() {
        assertThat(new PackedJson("{\"a\":1}", List.of("one")))
                .isEqualTo(new PackedJson("{\"a\":1}", List.of("other")))
                .isNotEqualTo(new PackedJson("{\"a\":2}", List.of("one")));
    }
}
