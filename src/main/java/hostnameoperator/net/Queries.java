package hostnameoperator.net;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The DNS queries that one hostname depends on.
 *
 * @param tenant the owner whose share of the look-ups they count against
 * @param answers each query, with the answer that the hostname was planned with
 * @param wrong those whose answer someone has to correct, and which are therefore repeated sooner
 */
public record Queries(String tenant, Map<Query, Optional<Lookup>> answers, Set<Query> wrong) {
    public static final Queries NONE = new Queries("", Map.of(), Set.of());

    public Set<Query> all() {
        return answers.keySet();
    }

    /** Where both have a query, the earlier answer counts, so that a newer one leads to another plan. */
    public Queries and(Queries later) {
        if (later.answers.isEmpty() || answers.isEmpty()) {
            return answers.isEmpty() ? later : this;
        }
        Map<Query, Optional<Lookup>> both = new HashMap<>(later.answers);
        both.putAll(answers);
        return new Queries(
                tenant,
                Map.copyOf(both),
                Stream.concat(wrong.stream(), later.wrong.stream()).collect(Collectors.toUnmodifiableSet()));
    }
}
