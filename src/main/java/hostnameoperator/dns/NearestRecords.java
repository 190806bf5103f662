package hostnameoperator.dns;

import hostnameoperator.core.Effects;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The result of a search from a hostname up through its parent domains, for the first that has certain records. */
sealed interface NearestRecords {
    /** A tenant chooses the hostname, and could otherwise cause over a hundred queries with one. */
    int MAX_PARENT_LABELS = 8;

    /** An answer that could change the result has not arrived. */
    record Pending() implements NearestRecords {}

    record Failed(Query query, String why) implements NearestRecords {}

    record Found(Query query, Lookup answer) implements NearestRecords {
        /** The name that has the records, which differs from the query's if that is a CNAME. */
        String holder() {
            return answer.canonicalName(query.name());
        }
    }

    record None() implements NearestRecords {}

    /** The hostname, and then its parents from the nearest to the top-level domain. */
    static List<String> domains(String hostname) {
        List<String> labels = List.of(hostname.split("\\.", -1));
        List<String> domains = new ArrayList<>(List.of(hostname));
        for (int count = Math.min(labels.size() - 1, MAX_PARENT_LABELS); count > 0; count--) {
            domains.add(String.join(".", labels.subList(labels.size() - count, labels.size())));
        }
        return domains;
    }

    /** The queries beyond a missing answer are made at the same time, and dropped if they prove to be unneeded. */
    static NearestRecords search(Effects.Builder effects, List<Query> queries, Predicate<Lookup> hasRecords) {
        boolean pending = false;
        for (Query query : queries) {
            Optional<Lookup> answer = effects.ask(query);
            String failure = answer.map(Lookup::failure).orElse(null);
            if (answer.isEmpty()) {
                pending = true;
            } else if (failure != null) {
                return pending ? new Pending() : new Failed(query, failure);
            } else if (hasRecords.test(answer.get())) {
                return pending ? new Pending() : new Found(query, answer.get());
            }
        }
        return pending ? new Pending() : new None();
    }
}
