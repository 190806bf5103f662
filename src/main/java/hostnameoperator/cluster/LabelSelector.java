package hostnameoperator.cluster;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** A Kubernetes label selector. With no requirements it selects everything. */
public record LabelSelector(List<Requirement> requirements) {

    /** {@code operator} is In, NotIn, Exists or DoesNotExist. An entry of {@code matchLabels} is In with one value. */
    public record Requirement(String key, String operator, Set<String> values) {
        public boolean matches(Map<String, String> labels) {
            String value = labels.get(key);
            return switch (operator) {
                case "In" -> value != null && values.contains(value);
                case "NotIn" -> value == null || !values.contains(value);
                case "Exists" -> value != null;
                case "DoesNotExist" -> value == null;
                default -> false;
            };
        }
    }
}
