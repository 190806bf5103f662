package hostnameoperator.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.e2e.Timeline.Sample;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContradictionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TTTFFT | yyynny | 0 | 0
            TTTTFF | ynnnnn | 3 | 0
            TTTTTT | nynnyn | 2 | 0
            FFFFTT | nnyyyy | 0 | 2
            ------ | nnyynn | 0 | 0
            TTTTTT | yynnnn | 3 | 0
            """)
    void theFigureIsTheLongestStretch(String verdicts, String answers, int upButFailing, int downButWorking) {
        var found = new Contradictions(site("a", Scenario.HEALTHY, verdicts, answers));

        assertThat(found.longest(Scenario.HEALTHY, Contradictions.UP_BUT_FAILING))
                .hasSeconds(upButFailing);
        assertThat(found.longest(Scenario.HEALTHY, Contradictions.DOWN_BUT_WORKING))
                .hasSeconds(downButWorking);
    }

    @Test
    void sitesAreMeasuredApartAndDampingHasItsOwnColumn() {
        List<Sample> samples = Stream.of(
                        site("a", Scenario.ROLL_OUT, "TTTTT", "nnyyy"),
                        site("b", Scenario.ROLL_OUT, "TTTTT", "yynyy"),
                        site("c", Scenario.LATE_CRASH, "FFFFF", "nyyyn"))
                .flatMap(List::stream)
                .sorted(Comparator.comparing(Sample::time))
                .toList();

        assertThat(new Contradictions(samples).table().lines().skip(2))
                .containsExactly(
                        "| A crash after 20 s | 0.0 s |  | 3.0 s | 10 s |", "| A roll-out | 2.0 s | 0.0 s |  | 10 s |");
    }

    /** Each letter is one second. */
    private static List<Sample> site(String host, Scenario scenario, String verdicts, String answers) {
        return IntStream.range(0, verdicts.length())
                .mapToObj(second -> new Sample(
                        Instant.ofEpochSecond(second),
                        host,
                        scenario,
                        switch (verdicts.charAt(second)) {
                            case 'T' -> Verdict.WORKS;
                            case 'F' -> Verdict.down("ProbeFailed");
                            default -> Verdict.NONE;
                        },
                        answers.charAt(second) == 'y' ? "Hello" : "503"))
                .toList();
    }
}
