package hostnameoperator.dns;

import hostnameoperator.core.Effects;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.net.Hostnames;
import java.util.List;
import java.util.Optional;

/** The search for the TXT records that say who may use a hostname. */
record OwnerSearch(ResolvedHostname host, Effects.Builder effects, List<Query> queries, NearestRecords nearest) {
    private static final String LABEL = "_akash-owner.";

    /** A name that is too long for DNS can have no record, and no tenant has a say over a top-level domain. */
    static OwnerSearch run(ResolvedHostname host, Effects.Builder effects) {
        String hostname = host.declaration().hostname();
        List<Query> queries = NearestRecords.domains(hostname).stream()
                .filter(domain -> domain.contains(".") || domain.equals(hostname))
                .map(domain -> new Query(LABEL + domain, Query.Type.TXT))
                .filter(query -> query.name().length() <= Hostnames.MAX_LENGTH)
                .toList();
        return new OwnerSearch(
                host,
                effects,
                queries,
                NearestRecords.search(
                        effects,
                        queries,
                        answer -> !OwnerRecords.in(answer).records().isEmpty()));
    }

    boolean listsOwner() {
        return nearest instanceof NearestRecords.Found found
                && OwnerRecords.in(found.answer()).list(owner());
    }

    /** Whether each name that was passed over is known to have no record. */
    boolean isProven() {
        return queries.stream()
                .takeWhile(query -> !(nearest instanceof NearestRecords.Found found
                        && found.query().equals(query)))
                .allMatch(query ->
                        effects.ask(query).filter(answer -> !answer.unproven()).isPresent());
    }

    /** The record that would allow the lease's owner. It is empty if the hostname is too long to have one. */
    Optional<String> recordToAdd() {
        Optional<String> name = nearest instanceof NearestRecords.Found found
                ? Optional.of(found.holder())
                : queries.stream().findFirst().map(Query::name);
        return name.map(holder -> holder + " TXT \"" + owner() + "\""
                + (nearest instanceof NearestRecords.Found
                        ? ""
                        : effects.ask(Query.addresses(holder))
                                .map(found -> RecordAdvice.ifItHidesAWildcard(
                                        host.declaration().hostname(), found))
                                .orElse("")));
    }

    private String owner() {
        return host.declaration().lease().owner();
    }
}
