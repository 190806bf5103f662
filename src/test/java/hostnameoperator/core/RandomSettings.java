package hostnameoperator.core;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Tenants' variables, without their prefix. Most are valid, and the others are valid ones with a few changes. */
public record RandomSettings(Random random) {
    private static final List<String> NOISE = List.of(
            ";", "}", "{", "$host", "\"", "'", "\\", "\n", "\r", "\0", " ", ",", "#", "%s", "*", "/", ":", "::", ".",
            "-", "0", "9", "=", "all", "%eth0", "\u00a0", "\u0663", "\u212a", "\ud83d");

    public String[] next() {
        return Stream.of(TenantVariable.values())
                .filter(unused -> random.nextBoolean())
                .map(variable ->
                        variable.name() + "=" + (random.nextInt(4) == 0 ? mutated(valid(variable)) : valid(variable)))
                .toArray(String[]::new);
    }

    String valid(TenantVariable variable) {
        return switch (variable) {
            case ALLOW_FROM, DENY_FROM ->
                Stream.generate(this::range).limit(1 + random.nextInt(4)).collect(joining(any(",", " ", ", ")));
            case HTTPS_REDIRECT -> any("true", "false", "TRUE");
            case RATE_LIMIT -> any("1", "50", "1000000");
            case CORS_ORIGINS -> any("*", "https://app.example.com", "http://*.example.com:8080 https://a.org/");
            case BACKEND_PROTOCOL -> any("http", "h2c");
        };
    }

    private String range() {
        return switch (random.nextInt(4)) {
            case 0 -> "10.0.0." + random.nextInt(4);
            case 1 -> "10.0." + random.nextInt(2) + ".1/" + random.nextInt(33);
            case 2 -> any("2001:DB8::1", "::1", "::", "::10.0.0.1", "255.255.255.255", "0.0.0.0");
            default -> "2001:db8::" + random.nextInt(4) + "/" + random.nextInt(129);
        };
    }

    private String mutated(String text) {
        var changed = new StringBuilder(text);
        for (int i = random.nextInt(3); i >= 0; i--) {
            int at = random.nextInt(changed.length() + 1);
            changed.replace(at, at + random.nextInt(2), NOISE.get(random.nextInt(NOISE.size())));
        }
        return changed.toString();
    }

    private String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
