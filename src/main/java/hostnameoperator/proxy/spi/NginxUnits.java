package hostnameoperator.proxy.spi;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Values as nginx spells them. Sizes and times get at most four digits and a unit, which is all that policies take. */
public final class NginxUnits {
    private static final long LARGEST = 9999;
    private static final List<Unit> SIZES =
            List.of(new Unit("", 1), new Unit("k", 1L << 10), new Unit("m", 1L << 20), new Unit("g", 1L << 30));
    private static final List<Unit> TIMES =
            List.of(new Unit("ms", 1), new Unit("s", 1000), new Unit("m", 60_000), new Unit("h", 3_600_000));
    private static final Pattern AMOUNT = Pattern.compile("([0-9]{1,18})([a-z]*)");

    private record Unit(String suffix, long factor) {}

    private NginxUnits() {}

    public static String size(long bytes) {
        return roundUp(bytes, SIZES);
    }

    public static String time(long millis) {
        return roundUp(millis, TIMES);
    }

    public static OptionalLong bytes(String size) {
        return parse(size, SIZES, "");
    }

    /** In nginx a bare number is seconds. */
    public static OptionalLong millis(String time) {
        return parse(time, TIMES, "s");
    }

    /** The value of {@code proxy_next_upstream}. */
    public static String nextUpstream(List<String> cases) {
        return cases.stream()
                .map(word -> Character.isDigit(word.charAt(0)) ? "http_" + word : word)
                .collect(joining(" "));
    }

    /** The nearest amount that fits and is no smaller, in the largest unit that says it exactly. */
    private static String roundUp(long amount, List<Unit> units) {
        long nearest = units.stream()
                .filter(unit -> amount <= LARGEST * unit.factor)
                .mapToLong(unit -> (amount + unit.factor - 1) / unit.factor * unit.factor)
                .min()
                .orElseThrow();
        Unit unit = units.stream()
                .filter(candidate -> nearest % candidate.factor == 0)
                .max(Comparator.comparingLong(Unit::factor))
                .orElseThrow();
        return nearest / unit.factor + unit.suffix;
    }

    private static OptionalLong parse(String text, List<Unit> units, String bare) {
        Matcher parts = AMOUNT.matcher(text.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return OptionalLong.empty();
        }
        String suffix = parts.group(2).isEmpty() ? bare : parts.group(2);
        return units.stream()
                .filter(unit -> unit.suffix.equals(suffix))
                .mapToLong(unit -> Math.min(Long.parseLong(parts.group(1)), Long.MAX_VALUE / unit.factor) * unit.factor)
                .findFirst();
    }
}
