package hostnameoperator.akash;

import static hostnameoperator.text.Text.quote;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import hostnameoperator.text.Text;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A tenant's {@code http_options}. It holds only validated numbers and known words, so any value is safe to put in a
 * proxy's configuration.
 *
 * @param numbers the values that are not 0
 * @param custom the options that are set to something other than 0 or their default
 * @param buffers null unless a buffer option is custom
 * @param discarded the tenant's values that are not valid
 * @param overridden the tenant's values, each with its unit, that a policy has replaced
 */
public record HttpOptions(
        Map<HttpOption, Long> numbers,
        List<String> nextCases,
        Set<HttpOption> custom,
        @Nullable ProxyBuffers buffers,
        Map<HttpOption, Discarded> discarded,
        Map<HttpOption, String> overridden) {

    /**
     * A value with its unit, which is not used.
     *
     * @param why a phrase that follows "because"
     * @param problems phrases that tell the tenant what to correct
     */
    public record Discarded(String asked, String why, List<String> problems) {}

    /** The options of an expose that has none. */
    public static final HttpOptions DEFAULTS = new HttpOptions(
            Stream.of(HttpOption.values())
                    .filter(option -> option.fallback() != 0)
                    .collect(Collectors.toUnmodifiableMap(option -> option, HttpOption::fallback)),
            List.of("error", "timeout"),
            Set.of(),
            null,
            Map.of(),
            Map.of());

    private static final BigDecimal LARGEST = BigDecimal.valueOf(0xffff_ffffL);
    private static final String NO_BODY_SIZE = "the tenant has not set max_body_size";
    private static final int MAX_CASES_NAMED = 5;
    private static final int MAX_NUMBER_LENGTH = 40;
    private static final int MAX_CASES_LENGTH = 120;

    /** The words that {@code next_cases} may contain. */
    public static final Set<String> CASES =
            Set.of("error timeout invalid_header non_idempotent off 403 404 429 500 502 503 504".split(" "));

    /**
     * Applies defaults and limits. Like the Go operator, it ignores every option if {@code max_body_size} is 0.
     *
     * @param fields gives the value of a field: 0 if it is absent, and 1 for {@code true}
     */
    public static HttpOptions of(Function<String, BigDecimal> fields, List<String> cases) {
        if (fields.apply(HttpOption.MAX_BODY_SIZE.toString()).signum() == 0) {
            return defaultsInPlaceOf(fields, cases);
        }
        Map<HttpOption, Discarded> discarded = new EnumMap<>(HttpOption.class);
        Map<HttpOption, Long> numbers = new EnumMap<>(HttpOption.class);
        for (HttpOption option : HttpOption.values()) {
            numbers.put(option, read(option, fields, discarded));
        }
        ProxyBuffers buffers = readBuffers(numbers, discarded);
        numbers.values().removeIf(value -> value == 0);
        List<String> nextCases = readCases(cases, discarded);
        Set<HttpOption> custom = EnumSet.copyOf(numbers.keySet());
        custom.removeIf(option -> numbers.getOrDefault(option, 0L) == option.sdlDefault());
        if (!nextCases.isEmpty() && !Set.copyOf(nextCases).equals(Set.copyOf(DEFAULTS.nextCases))) {
            custom.add(HttpOption.NEXT_CASES);
        }
        return new HttpOptions(
                Map.copyOf(numbers), nextCases, Set.copyOf(custom), buffers, Map.copyOf(discarded), Map.of());
    }

    /** The defaults, with a record of each other value that the tenant has asked for in vain. */
    private static HttpOptions defaultsInPlaceOf(Function<String, BigDecimal> fields, List<String> cases) {
        Map<HttpOption, Discarded> discarded = new EnumMap<>(HttpOption.class);
        for (HttpOption option :
                EnumSet.complementOf(EnumSet.of(HttpOption.NEXT_CASES, HttpOption.PROVIDER_BUFFER_SIZE))) {
            BigDecimal value = fields.apply(option.toString());
            if (value.signum() != 0 && value.compareTo(BigDecimal.valueOf(option.fallback())) != 0) {
                discarded.put(option, new Discarded(describe(option, value), NO_BODY_SIZE, List.of()));
            }
        }
        if (!cases.isEmpty() && !Set.copyOf(cases).equals(Set.copyOf(DEFAULTS.nextCases))) {
            discarded.put(HttpOption.NEXT_CASES, new Discarded(describe(cases), NO_BODY_SIZE, List.of()));
        }
        if (discarded.isEmpty()) {
            return DEFAULTS;
        }
        return new HttpOptions(DEFAULTS.numbers, DEFAULTS.nextCases, Set.of(), null, Map.copyOf(discarded), Map.of());
    }

    private static long read(
            HttpOption option, Function<String, BigDecimal> fields, Map<HttpOption, Discarded> discarded) {
        if (option == HttpOption.NEXT_CASES || option == HttpOption.PROVIDER_BUFFER_SIZE) {
            return option.fallback();
        }
        BigDecimal value = fields.apply(option.toString());
        if (value.signum() < 0 || value.compareTo(LARGEST) > 0) {
            String problem = "%s is %s, outside 0 to %s, so %s"
                    .formatted(
                            option,
                            Text.line(value.toString(), MAX_NUMBER_LENGTH),
                            LARGEST,
                            option.fallback() == 0 ? "it is ignored" : option.fallback() + " is used");
            discarded.put(
                    option, new Discarded(describe(option, value), "it is outside 0 to " + LARGEST, List.of(problem)));
            return option.fallback();
        }
        boolean needsValue = option == HttpOption.READ_TIMEOUT || option == HttpOption.SEND_TIMEOUT;
        return value.longValue() == 0 && needsValue ? option.fallback() : value.longValue();
    }

    /** Takes the four buffer options out of {@code numbers} if they do not fit together. */
    private static @Nullable ProxyBuffers readBuffers(
            Map<HttpOption, Long> numbers, Map<HttpOption, Discarded> discarded) {
        if (HttpOption.BUFFERS.stream().allMatch(option -> numbers.getOrDefault(option, 0L) == 0)) {
            return null;
        }
        try {
            return ProxyBuffers.of(
                    numbers.getOrDefault(HttpOption.PROXY_BUFFER_SIZE, 0L),
                    numbers.getOrDefault(HttpOption.PROXY_BUFFERS_NUMBER, 0L),
                    numbers.getOrDefault(HttpOption.PROXY_BUFFERS_SIZE, 0L),
                    numbers.getOrDefault(HttpOption.PROXY_BUSY_BUFFERS_SIZE, 0L));
        } catch (IllegalArgumentException e) {
            List<String> problems = List.of(e.getMessage() + ", so all buffer sizes are ignored");
            for (HttpOption option : HttpOption.BUFFERS) {
                long asked = requireNonNullElse(numbers.remove(option), 0L);
                if (asked != 0) {
                    discarded.put(
                            option,
                            new Discarded(
                                    option.describe(Long.toString(asked)), requireNonNull(e.getMessage()), problems));
                }
            }
            return null;
        }
    }

    private static List<String> readCases(List<String> cases, Map<HttpOption, Discarded> discarded) {
        List<String> problems = cases.stream()
                .filter(word -> !CASES.contains(word))
                .distinct()
                .limit(MAX_CASES_NAMED)
                .map(word -> "next_cases contains " + quote(word) + ", which is not a valid case and is ignored")
                .toList();
        if (!problems.isEmpty()) {
            discarded.put(
                    HttpOption.NEXT_CASES,
                    new Discarded(describe(cases), "some of these cases are not valid", problems));
        }
        return cases.stream().filter(CASES::contains).distinct().toList();
    }

    /** Adds the flag {@code proxy-buffer-size}, unless the tenant has set buffer sizes. */
    public HttpOptions withProviderBufferSize(long bytes) {
        HttpOption option = HttpOption.PROVIDER_BUFFER_SIZE;
        if (buffers != null || bytes == option.sdlDefault()) {
            return this;
        }
        Map<HttpOption, Long> moreNumbers = new HashMap<>(numbers);
        moreNumbers.put(option, bytes);
        Set<HttpOption> moreCustom = new HashSet<>(custom);
        moreCustom.add(option);
        return new HttpOptions(
                Map.copyOf(moreNumbers),
                nextCases,
                Set.copyOf(moreCustom),
                ProxyBuffers.ofOneSize(bytes),
                discarded,
                overridden);
    }

    /**
     * These options with staff's values in their place. A value counts as custom even if it is the default, so that it
     * also replaces the proxy's own setting.
     *
     * @param given if it has any buffer option, they must fit together, and they replace all of the tenant's
     */
    public HttpOptions overriddenBy(Map<HttpOption, Long> given, @Nullable List<String> cases) {
        boolean newBuffers = HttpOption.BUFFERS.stream().anyMatch(given::containsKey);
        Map<HttpOption, Long> merged = new HashMap<>(numbers);
        Set<HttpOption> mergedCustom = new HashSet<>(custom);
        if (newBuffers) {
            merged.keySet().removeAll(HttpOption.BUFFERS);
            mergedCustom.removeAll(HttpOption.BUFFERS);
        }
        merged.putAll(given);
        merged.values().removeIf(value -> value == 0);
        mergedCustom.addAll(given.keySet());
        mergedCustom.removeIf(option -> option != HttpOption.NEXT_CASES && !merged.containsKey(option));
        if (cases != null) {
            mergedCustom.add(HttpOption.NEXT_CASES);
        }
        Map<HttpOption, Discarded> stillDiscarded = new HashMap<>(discarded);
        Map<HttpOption, String> replaced = new HashMap<>();
        for (HttpOption option : replacedBy(given.keySet(), cases != null)) {
            Discarded invalid = stillDiscarded.remove(option);
            if (invalid != null || isCustom(option)) {
                replaced.put(option, invalid == null ? describe(option) : invalid.asked);
            }
        }
        return new HttpOptions(
                Map.copyOf(merged),
                cases == null ? nextCases : cases,
                Set.copyOf(mergedCustom),
                newBuffers ? ProxyBuffers.fitting(given) : buffers,
                Map.copyOf(stillDiscarded),
                Map.copyOf(replaced));
    }

    private static Set<HttpOption> replacedBy(Set<HttpOption> given, boolean cases) {
        Set<HttpOption> replaced = new HashSet<>(given);
        if (HttpOption.BUFFERS.stream().anyMatch(given::contains)) {
            replaced.addAll(HttpOption.BUFFERS);
        }
        if (cases) {
            replaced.add(HttpOption.NEXT_CASES);
        }
        return replaced;
    }

    /** One phrase for each thing that the tenant must correct. */
    public List<String> problems() {
        Map<HttpOption, Discarded> inOrder = new TreeMap<>(discarded);
        String ignored = inOrder.entrySet().stream()
                .filter(entry -> entry.getValue().why.equals(NO_BODY_SIZE))
                .map(entry -> entry.getKey().toString())
                .collect(joining(", "));
        return ignored.isEmpty()
                ? inOrder.values().stream()
                        .flatMap(value -> value.problems.stream())
                        .distinct()
                        .toList()
                : List.of("set max_body_size, because without it these options are ignored: " + ignored);
    }

    public long get(HttpOption option) {
        return numbers.getOrDefault(option, 0L);
    }

    public boolean isCustom(HttpOption option) {
        return custom.contains(option);
    }

    /** Those of the given options that are custom. */
    public Set<HttpOption> customAmong(Collection<HttpOption> options) {
        return options.stream().filter(custom::contains).collect(Collectors.toUnmodifiableSet());
    }

    /** The value with its unit, for a reader. */
    public String describe(HttpOption option) {
        return option.unit() == HttpOption.Unit.WORDS
                ? describe(nextCases)
                : option.describe(Long.toString(get(option)));
    }

    private static String describe(HttpOption option, BigDecimal value) {
        return option.describe(Text.line(value.toString(), MAX_NUMBER_LENGTH));
    }

    private static String describe(List<String> cases) {
        return cases.isEmpty() ? "none" : Text.line(String.join(", ", cases), MAX_CASES_LENGTH);
    }
}
