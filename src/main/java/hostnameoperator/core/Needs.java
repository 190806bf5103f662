package hostnameoperator.core;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The needs of one hostname.
 *
 * @param answers each need in the order of asking, with the answer that the hostname was planned with
 * @param wrong those whose answer someone has to correct, and which may therefore be fetched again sooner
 */
public record Needs(Map<Need<?>, Optional<?>> answers, Set<Need<?>> wrong) {
    public static final Needs NONE = new Needs(Map.of(), Set.of());

    public Needs {
        answers = answers.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(answers));
        wrong = Set.copyOf(wrong);
    }

    public <N extends Need<?>> List<N> of(Class<N> type) {
        return answers.keySet().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    /** Where both have a need, the earlier answer counts, so that a newer one leads to another plan. */
    public Needs and(Needs later) {
        if (later.answers.isEmpty() || answers.isEmpty()) {
            return answers.isEmpty() ? later : this;
        }
        Map<Need<?>, Optional<?>> both = new LinkedHashMap<>(answers);
        later.answers.forEach(both::putIfAbsent);
        return new Needs(
                both, Stream.concat(wrong.stream(), later.wrong.stream()).collect(Collectors.toSet()));
    }
}
