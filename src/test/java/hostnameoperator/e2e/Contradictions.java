package hostnameoperator.e2e;

import static java.util.stream.Collectors.joining;

import hostnameoperator.e2e.Timeline.Sample;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** The benchmark's figure: for how long a binding's verdict contradicted the requests. The samples are in order. */
record Contradictions(List<Sample> samples) {
    static final Predicate<Sample> UP_BUT_FAILING = sample -> sample.verdict().isUp() && !sample.succeeded();
    static final Predicate<Sample> DOWN_BUT_WORKING = sample -> sample.verdict().isDown() && sample.succeeded();

    String table() {
        return """
                | Scenario | True while requests failed | False while they succeeded | Held down on purpose | Target |
                |---|---|---|---|---|
                """
                + samples.stream()
                        .map(Sample::scenario)
                        .distinct()
                        .sorted()
                        .map(this::row)
                        .collect(joining());
    }

    private String row(Scenario scenario) {
        boolean damped = scenario.evidence == Scenario.Evidence.DAMPED;
        String down = seconds(longest(scenario, DOWN_BUT_WORKING));
        return "| %s | %s | %s | %s | %d s |\n"
                .formatted(
                        scenario.title,
                        seconds(longest(scenario, UP_BUT_FAILING)),
                        damped ? "" : down,
                        damped ? down : "",
                        scenario.evidence.target);
    }

    /** A stretch lasts from a site's first such sample to its next other one, and counts where it began. */
    Duration longest(Scenario scenario, Predicate<Sample> contradicts) {
        Duration longest = Duration.ZERO;
        Map<String, Sample> open = new HashMap<>();
        for (Sample sample : samples) {
            Sample first = open.get(sample.host());
            if (first != null && first.scenario() == scenario) {
                Duration length = Duration.between(first.time(), sample.time());
                longest = length.compareTo(longest) > 0 ? length : longest;
            }
            if (contradicts.test(sample)) {
                open.putIfAbsent(sample.host(), sample);
            } else {
                open.remove(sample.host());
            }
        }
        return longest;
    }

    /** One line for each change of a site's scenario, verdict or answer. */
    String changes() {
        Map<String, String> last = new HashMap<>();
        var text = new StringBuilder();
        for (Sample sample : samples) {
            String state = "%s | %s | %s".formatted(sample.scenario(), sample.verdict(), sample.answer());
            if (!state.equals(last.put(sample.host(), state))) {
                text.append("%s %s | %s\n".formatted(sample.time(), sample.host(), state));
            }
        }
        return text.toString();
    }

    private static String seconds(Duration duration) {
        return String.format(Locale.ROOT, "%.1f s", duration.toMillis() / 1000.0);
    }
}
