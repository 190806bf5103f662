package hostnameoperator.config;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import hostnameoperator.net.Hostnames;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the text of settings, or throws {@link InvalidConfigException}. */
record ValueParser(SettingValues values) {
    private static final Pattern SIZE = Pattern.compile("([0-9]{1,9})([kKmM]?)");
    private static final Pattern DURATION_PART =
            Pattern.compile("([0-9]+\\.?[0-9]*|\\.[0-9]+)(ns|us|\u00b5s|ms|s|m|h)");
    private static final Map<String, Long> NANOS = Map.of(
            "ns",
            1L,
            "us",
            1_000L,
            "\u00b5s",
            1_000L,
            "ms",
            1_000_000L,
            "s",
            1_000_000_000L,
            "m",
            60_000_000_000L,
            "h",
            3_600_000_000_000L);

    String text(Flag flag) {
        return values.get(flag).text();
    }

    String name(Flag flag) {
        require(flag, Hostnames.isDnsName(text(flag)), "a Kubernetes name: lower-case letters, digits, '-' and '.'");
        return text(flag);
    }

    String namespace(Flag flag) {
        require(flag, text(flag).matches(Hostnames.LABEL), "a namespace name: lower-case letters, digits and '-'");
        return text(flag);
    }

    int count(Flag flag, int max) {
        int count = text(flag).matches("[0-9]{1,9}") ? Integer.parseInt(text(flag)) : 0;
        require(flag, count >= 1 && count <= max, "a whole number from 1 to " + max);
        return count;
    }

    /** One of {@link Flag#choices()}. */
    String choice(Flag flag) {
        return oneOf(flag, flag.choices());
    }

    <T> T oneOf(Flag flag, List<T> choices) {
        return choices.stream()
                .filter(choice -> choice.toString().equalsIgnoreCase(text(flag)))
                .findFirst()
                .orElseThrow(() -> new InvalidConfigException(
                        flag,
                        values.get(flag),
                        "one of " + choices.stream().map(Object::toString).collect(joining(", "))));
    }

    /** A size in nginx's notation, such as 16k, as a number of bytes. */
    long size(Flag flag) {
        Matcher parts = SIZE.matcher(text(flag));
        long bytes = 0;
        if (parts.matches()) {
            bytes = Long.parseLong(parts.group(1))
                    << (parts.group(2).isEmpty() ? 0 : parts.group(2).equalsIgnoreCase("k") ? 10 : 20);
        }
        require(flag, bytes >= 1 << 10 && bytes <= 64 << 20, "a size from 1k to 64m");
        return bytes;
    }

    /** Empty if unset. The host is not looked up here. */
    Optional<InetSocketAddress> server(Flag flag, String example) {
        if (text(flag).isEmpty()) {
            return Optional.empty();
        }
        Matcher parts = Hostnames.HOST_AND_PORT.matcher(text(flag));
        String host = parts.matches() ? requireNonNullElse(parts.group(1), parts.group(2)) : "";
        int port = !host.isEmpty() && parts.group(3).length() <= 5 ? Integer.parseInt(parts.group(3)) : 0;
        require(
                flag,
                port >= 1 && port <= 65_535 && Hostnames.isHostnameOrAddress(host),
                "host:port, such as " + example);
        return Optional.of(InetSocketAddress.createUnresolved(host, port));
    }

    /** A duration in Go's notation, such as 1h30m. */
    Duration duration(Flag flag) {
        Matcher parts = DURATION_PART.matcher(text(flag));
        BigDecimal nanos = parts.results()
                .map(part -> new BigDecimal(part.group(1))
                        .multiply(BigDecimal.valueOf(NANOS.getOrDefault(part.group(2), 0L))))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        boolean inRange = nanos.compareTo(BigDecimal.valueOf(1_000_000)) >= 0
                && nanos.toBigInteger().bitLength() < Long.SIZE;
        require(
                flag,
                parts.replaceAll("").isEmpty() && inRange,
                "a duration of at least 1ms with its unit, such as 600s or 1h30m");
        return Duration.ofNanos(nanos.longValue());
    }

    void require(Flag flag, boolean valid, String expected) {
        if (!valid) {
            throw new InvalidConfigException(flag, values.get(flag), expected);
        }
    }
}
