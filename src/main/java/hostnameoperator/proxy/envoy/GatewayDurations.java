package hostnameoperator.proxy.envoy;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Durations as the Gateway API spells them, such as {@code 1m30s}. */
final class GatewayDurations {
    private static final List<Map.Entry<String, Long>> UNITS =
            List.of(Map.entry("h", 3_600_000L), Map.entry("m", 60_000L), Map.entry("s", 1000L), Map.entry("ms", 1L));
    private static final Pattern PART = Pattern.compile("([0-9]{1,5})(h|ms|m|s)");

    /** No duration that we compare is longer than this, which is the most that an option can hold. */
    private static final long LONGEST = 0xffff_ffffL;

    private GatewayDurations() {}

    static String format(long millis) {
        var text = new StringBuilder();
        long rest = millis;
        for (Map.Entry<String, Long> unit : UNITS) {
            if (rest >= unit.getValue()) {
                text.append(rest / unit.getValue()).append(unit.getKey());
                rest %= unit.getValue();
            }
        }
        return text.toString();
    }

    static long millis(String duration) {
        long sum = PART.matcher(duration)
                .results()
                .flatMap(part -> UNITS.stream()
                        .filter(unit -> unit.getKey().equals(part.group(2)))
                        .map(unit -> Long.parseLong(part.group(1)) * unit.getValue()))
                .reduce(0L, Long::sum);
        return Math.min(sum, LONGEST);
    }
}
