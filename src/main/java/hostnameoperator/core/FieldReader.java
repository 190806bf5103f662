package hostnameoperator.core;

import static hostnameoperator.text.Text.quote;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.akash.OptionRange;
import hostnameoperator.net.Hostnames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a HostnamePolicy by their paths. It leaves out each value that is not valid, and says why. */
public final class FieldReader {
    private static final int MAX_PROBLEMS = 5;

    private final JsonNode object;
    private final List<String> problems = new ArrayList<>();

    public FieldReader(JsonNode object) {
        this.object = object;
    }

    /** One phrase for each value that was left out. It starts with the field's path. */
    public List<String> problems() {
        return List.copyOf(problems);
    }

    /** A null counts as missing, as it does for the API server. */
    public JsonNode at(String path) {
        JsonNode value = object.at("/" + path.replace('.', '/'));
        return value.isNull() ? value.path("") : value;
    }

    public boolean has(String path) {
        return !at(path).isMissingNode();
    }

    /**
     * A value of several fields, which is null if any of them is invalid. A default could allow more than was meant.
     */
    <T> @Nullable T allOrNothing(String path, Function<FieldReader, T> read) {
        if (!has(path)) {
            return null;
        }
        var own = new FieldReader(object);
        T value = read.apply(own);
        own.problems.forEach(this::problem);
        return own.problems.isEmpty() ? value : null;
    }

    /** One of the constants, given as its {@code toString} spells it. */
    public <E extends Enum<E>> @Nullable E oneOf(String path, E[] constants) {
        Optional<E> found = Stream.of(constants)
                .filter(known -> known.toString().equals(at(path).asText()))
                .findFirst();
        if (found.isEmpty() && has(path)) {
            invalid(path, at(path), Stream.of(constants).map(E::toString).collect(joining(" or ")));
        }
        return found.orElse(null);
    }

    public Optional<Long> number(String path, OptionRange range) {
        JsonNode value = at(path);
        if (value.canConvertToExactIntegral() && value.canConvertToLong() && range.contains(value.longValue())) {
            return Optional.of(value.longValue());
        }
        if (!value.isMissingNode()) {
            invalid(path, value, "a whole number from " + range.min() + " to " + range.max());
        }
        return Optional.empty();
    }

    public @Nullable Boolean flag(String path) {
        JsonNode value = at(path);
        if (!value.isBoolean() && !value.isMissingNode()) {
            invalid(path, value, "true or false");
        }
        return value.isBoolean() ? value.booleanValue() : null;
    }

    /** The valid entries, or null if the field is not set. */
    public @Nullable List<String> list(
            String path, int most, String expected, Function<String, Optional<String>> parser) {
        JsonNode values = at(path);
        if (values.isMissingNode()) {
            return null;
        }
        if (!values.isArray()) {
            invalid(path, values, "a list");
            return List.of();
        }
        if (values.size() > most) {
            problem(path + " has more than " + most + " entries");
        }
        List<String> valid = new ArrayList<>();
        for (int i = 0; i < Math.min(most, values.size()); i++) {
            Optional<String> parsed = Optional.ofNullable(values.get(i).textValue())
                    .filter(text -> text.length() <= Hostnames.MAX_LENGTH)
                    .flatMap(parser);
            parsed.ifPresent(valid::add);
            if (parsed.isEmpty()) {
                invalid(path + "[" + i + "]", values.get(i), expected);
            }
        }
        return valid.stream().distinct().toList();
    }

    public static Function<String, Optional<String>> where(Predicate<String> valid) {
        return text -> Optional.of(text).filter(valid);
    }

    private void invalid(String path, JsonNode value, String expected) {
        problem("%s is %s, which is not %s"
                .formatted(path, quote(value.isTextual() ? value.asText() : value.toString()), expected));
    }

    public void problem(String phrase) {
        if (problems.size() < MAX_PROBLEMS) {
            problems.add(phrase);
        }
    }
}
