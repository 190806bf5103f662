package hostnameoperator.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One field in which two versions of an object differ.
 *
 * @param from null if it is added
 * @param to null if it is removed
 */
public record Difference(
        String path, @Nullable String from, @Nullable String to) {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z]+");

    /** What a new object says, apart from its type, labels and owner. */
    public static List<Difference> ofNew(String json) {
        return between("{}", json).stream()
                .filter(field -> field.path.matches("(spec|metadata\\.annotations).*"))
                .toList();
    }

    public static List<Difference> between(String before, String after) {
        Map<String, String> from = leaves(before);
        Map<String, String> to = leaves(after);
        return Stream.concat(from.keySet().stream(), to.keySet().stream())
                .distinct()
                .filter(path -> !Objects.equals(from.get(path), to.get(path)))
                .map(path -> new Difference(path, from.get(path), to.get(path)))
                .toList();
    }

    private static Map<String, String> leaves(String json) {
        Map<String, String> leaves = new LinkedHashMap<>();
        collect(JsonTrees.parse(json), "", leaves);
        return leaves;
    }

    private static void collect(JsonNode node, String path, Map<String, String> leaves) {
        if (node.isValueNode()) {
            leaves.put(path.substring(1), node.asText());
        }
        node.forEachEntry((key, value) ->
                collect(value, path + (PLAIN.matcher(key).matches() ? "." + key : "[" + key + "]"), leaves));
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            collect(node.get(i), path + "[" + i + "]", leaves);
        }
    }
}
