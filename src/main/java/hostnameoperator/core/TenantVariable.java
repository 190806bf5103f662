package hostnameoperator.core;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import hostnameoperator.akash.TenantSettings;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.PolicySpecs;
import hostnameoperator.net.Cidr;
import hostnameoperator.net.Hostnames;
import hostnameoperator.text.Text;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The variables with which a tenant sets a {@link PolicyField}. A secret may be pasted into any, so none is echoed. */
public enum TenantVariable {
    ALLOW_FROM(PolicyField.ALLOW_FROM),
    DENY_FROM(PolicyField.DENY_FROM),
    HTTPS_REDIRECT(PolicyField.HTTPS_REDIRECT),
    RATE_LIMIT(PolicyField.RATE_LIMIT),
    CORS_ORIGINS(PolicyField.CORS),
    BACKEND_PROTOCOL(PolicyField.BACKEND_PROTOCOL);

    public static final String PREFIX = "HOSTNAME_OPERATOR_";
    static final int MAX_LENGTH = 4096;
    static final int MAX_RANGES = 64;
    private static final int MAX_UNKNOWN = 3;

    /** The name ends before anything that could be a value, even where the equals sign is missing. */
    private static final Pattern ENTRY = Pattern.compile(
            "\\s*+(" + PREFIX + "[A-Z_]{0,32}+[-.0-9]?+)\\s*+(?:=(.*)|.*)", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    /** In an SDL's list, quotes and brackets after the equals sign are part of the value. */
    private static final Pattern SEPARATORS = Pattern.compile("[,\\s\"'\\[\\]]+", Pattern.UNICODE_CHARACTER_CLASS);

    private final PolicyField field;

    TenantVariable(PolicyField field) {
        this.field = field;
    }

    public PolicyField field() {
        return field;
    }

    @Override
    public String toString() {
        return PREFIX + name();
    }

    /** Reads a service's {@code env}, and keeps nothing of its other entries. Of two with one name, the last counts. */
    public static TenantSettings readAll(Stream<String> env) {
        Map<TenantVariable, String> given = new EnumMap<>(TenantVariable.class);
        List<String> unknown = new ArrayList<>();
        env.map(ENTRY::matcher)
                .filter(Matcher::matches)
                .forEach(entry -> Stream.of(values())
                        .filter(known -> known.toString().equals(entry.group(1)))
                        .findFirst()
                        .ifPresentOrElse(
                                known -> given.compute(
                                        known,
                                        (key, earlier) ->
                                                requireNonNullElse(entry.group(2), requireNonNullElse(earlier, ""))),
                                () -> unknown.add(entry.group(1))));
        if (given.isEmpty() && unknown.isEmpty()) {
            return TenantSettings.NONE;
        }
        List<String> problems = new ArrayList<>();
        Map<String, @Nullable Object> fields = new HashMap<>();
        given.forEach((variable, text) -> fields.put(
                variable.field.toString(),
                variable.read(text, problem -> problems.add(variable + " " + problem + "." + variable.consequence()))));
        if (!unknown.isEmpty()) {
            problems.add("There is no setting named %s. After %s comes one of %s."
                    .formatted(
                            unknown.stream()
                                    .distinct()
                                    .limit(MAX_UNKNOWN)
                                    .map(Text::quote)
                                    .collect(joining(" or ")),
                            PREFIX,
                            Stream.of(values()).map(Enum::name).collect(joining(", "))));
        }
        return new TenantSettings(PolicySpecs.of(fields::get), List.copyOf(problems));
    }

    private String consequence() {
        return switch (this) {
            case ALLOW_FROM -> " Separate entries with commas.";
            case DENY_FROM, CORS_ORIGINS -> " Only its valid entries count. Separate them with commas.";
            default -> " It is ignored.";
        };
    }

    private @Nullable Object read(String text, Consumer<String> problem) {
        List<String> words = text.length() > MAX_LENGTH
                ? List.of()
                : SEPARATORS
                        .splitAsStream(text.toLowerCase(Locale.ROOT))
                        .filter(word -> !word.isEmpty())
                        .toList();
        if (words.isEmpty()) {
            problem.accept(text.length() > MAX_LENGTH ? "has more than " + MAX_LENGTH + " characters" : "has no value");
            return this == ALLOW_FROM ? List.of() : null;
        }
        return new Value(words, problem).as(this);
    }

    private record Value(List<String> words, Consumer<String> problem) {
        private static final String RANGE = "an address or a CIDR such as 203.0.113.0/24";

        /** An allow-list with a bad entry has nobody. The other lists keep their good entries. */
        @Nullable
        Object as(TenantVariable variable) {
            return switch (variable) {
                case ALLOW_FROM ->
                    Optional.of(list(MAX_RANGES, RANGE, Cidr::typed))
                            .filter(valid -> valid.size() == words.size())
                            .map(Value::distinct)
                            .orElse(List.of());
                case DENY_FROM -> some(list(MAX_RANGES, RANGE, Cidr::typed)).orElse(null);
                case HTTPS_REDIRECT ->
                    word("true|false", "true or false").map(Boolean::valueOf).orElse(null);
                case RATE_LIMIT ->
                    word(
                                    "[1-9][0-9]{0,5}|" + HostnamePolicy.MAX_LIMIT,
                                    "a whole number from 1 to " + HostnamePolicy.MAX_LIMIT)
                            .map(number -> new HostnamePolicy.RateLimit(Integer.parseInt(number)))
                            .orElse(null);
                case CORS_ORIGINS ->
                    some(list(
                                    HostnamePolicy.MAX_CORS_ITEMS,
                                    "* or an origin such as https://app.example.com",
                                    Value::origin))
                            .map(origins -> new HostnamePolicy.Cors(origins, null, null, null))
                            .orElse(null);
                case BACKEND_PROTOCOL ->
                    word("http|h2c", "http or h2c")
                            .map(name -> HostnamePolicy.BackendProtocol.valueOf(name.toUpperCase(Locale.ROOT)))
                            .orElse(null);
            };
        }

        private Optional<String> word(String pattern, String expected) {
            Optional<String> word = Optional.of(String.join(" ", words)).filter(text -> text.matches(pattern));
            if (word.isEmpty()) {
                problem.accept("must be " + expected);
            }
            return word;
        }

        private List<String> list(int most, String expected, Function<String, Optional<String>> parser) {
            List<Optional<String>> parsed = words.stream()
                    .limit(most)
                    .map(word -> Optional.of(word)
                            .filter(text -> text.length() <= Hostnames.MAX_LENGTH)
                            .flatMap(parser))
                    .toList();
            if (words.size() > most) {
                problem.accept("has more than " + most + " entries");
            } else if (parsed.contains(Optional.empty())) {
                problem.accept("has an entry, number %d, that is not %s"
                        .formatted(parsed.indexOf(Optional.empty()) + 1, expected));
            }
            return parsed.stream().flatMap(Optional::stream).toList();
        }

        /** An address bar adds the slash, and a browser sends no default port. */
        private static Optional<String> origin(String word) {
            return Optional.of(word.replaceFirst("/$", "").replaceFirst("^(https://.*):443$|^(http://.*):80$", "$1$2"))
                    .filter(PolicyField::isOrigin);
        }

        private static Optional<List<String>> some(List<String> valid) {
            return Optional.of(distinct(valid)).filter(list -> !list.isEmpty());
        }

        private static List<String> distinct(List<String> list) {
            return list.stream().distinct().toList();
        }
    }
}
