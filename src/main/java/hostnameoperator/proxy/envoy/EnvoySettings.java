package hostnameoperator.proxy.envoy;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.proxy.spi.Answer;
import hostnameoperator.proxy.spi.Enforcement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A tenant's options in Envoy's terms.
 *
 * @param triggers the failures after which the tenant wants a retry
 * @param statusCodes the codes for the trigger {@code retriable-status-codes}
 */
record EnvoySettings(HttpOptions options, List<String> triggers, List<Integer> statusCodes) {

    /** The options that a BackendTrafficPolicy carries. */
    static final Set<HttpOption> IN_POLICY = Set.of(
            HttpOption.READ_TIMEOUT,
            HttpOption.SEND_TIMEOUT,
            HttpOption.PROXY_CONNECT_TIMEOUT,
            HttpOption.NEXT_TRIES,
            HttpOption.NEXT_CASES);

    private static final long DEFAULT_TIMEOUT = Duration.ofSeconds(60).toMillis();
    private static final long LONGEST_TIMEOUT = Duration.ofHours(24).toMillis();
    private static final int MOST_TRIES = 10;
    private static final String CONNECT_FAILURE = "connect-failure";

    static EnvoySettings of(HttpOptions options) {
        List<String> cases = options.nextCases().isEmpty() ? List.of("error") : options.nextCases();
        if (cases.contains("off")) {
            return new EnvoySettings(options, List.of(), List.of());
        }
        List<Integer> codes = cases.stream()
                .filter(word -> Character.isDigit(word.charAt(0)))
                .map(Integer::valueOf)
                .sorted()
                .toList();
        List<String> triggers =
                new ArrayList<>(cases.contains("error") ? List.of(CONNECT_FAILURE, "reset") : List.of());
        if (!codes.isEmpty()) {
            triggers.add("retriable-status-codes");
        }
        return new EnvoySettings(options, triggers, codes);
    }

    /** Envoy retries any method. nginx does not repeat a POST that reached the backend, unless the tenant allows it. */
    boolean splitsByMethod() {
        return !triggers.isEmpty() && !options.nextCases().contains("non_idempotent");
    }

    /** The same settings, with only the retries that are safe for any method: the backend has not seen the request. */
    EnvoySettings safeForAnyMethod() {
        return new EnvoySettings(
                options,
                triggers.contains(CONNECT_FAILURE) ? List.of(CONNECT_FAILURE, "reset-before-request") : List.of(),
                List.of());
    }

    long connectTimeout() {
        return (timeout(HttpOption.PROXY_CONNECT_TIMEOUT) + 999) / 1000 * 1000;
    }

    /** Envoy has one idle timeout for both directions. */
    long idleTimeout() {
        return Math.max(timeout(HttpOption.READ_TIMEOUT), timeout(HttpOption.SEND_TIMEOUT));
    }

    /** In nginx, 0 tries means no limit. Envoy always needs one. */
    int retries() {
        long tries = options.get(HttpOption.NEXT_TRIES);
        return triggers.isEmpty() ? 0 : (int) (tries == 0 ? MOST_TRIES : Math.min(tries, MOST_TRIES)) - 1;
    }

    private long timeout(HttpOption option) {
        long millis = options.get(option);
        return millis == 0 || millis > LONGEST_TIMEOUT ? DEFAULT_TIMEOUT : millis;
    }

    /** Names each custom option that Envoy cannot enforce as the tenant gave it. */
    void reportLimits(Enforcement.Builder plan) {
        plan.answer(IN_POLICY, Answer.IN_FORCE);
        // Envoy never buffers a response, which is what this option asks for.
        plan.answer(Set.of(HttpOption.PROXY_BUFFERING_DISABLE), Answer.IN_FORCE);
        Stream.of(HttpOption.READ_TIMEOUT, HttpOption.SEND_TIMEOUT)
                .forEach(option ->
                        plan.applies(option, idleTimeout(), "Envoy has one idle timeout for both directions"));
        plan.applies(HttpOption.PROXY_CONNECT_TIMEOUT, connectTimeout(), "the connect timeout is set in whole seconds");
        plan.applies(
                HttpOption.NEXT_TRIES,
                retries() + 1L,
                triggers.isEmpty()
                        ? "next_cases allows no retry on Envoy"
                        : "Envoy is given at most " + MOST_TRIES + " tries");
        for (HttpOption option : options.custom()) {
            limit(option).ifPresent(why -> plan.answer(Set.of(option), Answer.cannot(why)));
        }
    }

    private Optional<String> limit(HttpOption option) {
        long value = options.get(option);
        return switch (option) {
            case MAX_BODY_SIZE ->
                Optional.of("Envoy can limit a body only by buffering it, "
                        + "which breaks WebSockets and streaming uploads");
            case READ_TIMEOUT, SEND_TIMEOUT, PROXY_CONNECT_TIMEOUT -> timeoutLimit(option, value);
            case NEXT_TIMEOUT -> Optional.of("Envoy has no time limit for all tries together");
            case NEXT_TRIES -> when(value > MOST_TRIES, "Envoy is given at most " + MOST_TRIES + " tries");
            case NEXT_CASES ->
                when(
                        !options.nextCases().contains("off")
                                && !Collections.disjoint(options.nextCases(), Set.of("timeout", "invalid_header")),
                        "Envoy cannot retry on timeout or invalid_header, so only the other cases apply");
            case PROXY_BUFFERING_DISABLE -> Optional.empty();
            case PROVIDER_BUFFER_SIZE,
                    PROXY_BUFFER_SIZE,
                    PROXY_BUFFERS_NUMBER,
                    PROXY_BUFFERS_SIZE,
                    PROXY_BUSY_BUFFERS_SIZE -> Optional.of("Envoy has no such buffers");
        };
    }

    private Optional<String> timeoutLimit(HttpOption option, long value) {
        return when(value > LONGEST_TIMEOUT, "on Envoy a timeout of over 24 hours counts as 60 s")
                .or(() -> when(
                        option != HttpOption.PROXY_CONNECT_TIMEOUT && value < idleTimeout(),
                        "Envoy has one idle timeout, so the larger of read_timeout and send_timeout applies, which is "
                                + idleTimeout() + " ms"));
    }

    private static Optional<String> when(boolean condition, String why) {
        return condition ? Optional.of(why) : Optional.empty();
    }
}
