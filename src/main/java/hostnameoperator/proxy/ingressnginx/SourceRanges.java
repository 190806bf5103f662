package hostnameoperator.proxy.ingressnginx;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.Route;
import hostnameoperator.net.Cidr;
import hostnameoperator.net.Clients;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The annotations with which ingress-nginx lets clients in or keeps them out. */
public final class SourceRanges {
    /** Every version reads the second key. The first is newer, and beats it. */
    static final List<String> ALLOW = List.of(
            IngressOptionsPlanner.PREFIX + "allowlist-source-range",
            IngressOptionsPlanner.PREFIX + "whitelist-source-range");

    private static final String DENY = IngressOptionsPlanner.PREFIX + "denylist-source-range";

    /** With {@code any}, a password does in place of an address. */
    private static final String SATISFY = IngressOptionsPlanner.PREFIX + "satisfy";

    /** About 30 IPv4 addresses can be left out of this many, and they fit into an annotation. */
    private static final int MAX_RANGES = 1024;

    /** An empty annotation would allow everyone. */
    private static final String NO_CLIENT = "0.0.0.0/32";

    private SourceRanges() {}

    static Map<String, String> annotations(Clients clients, JsonNode existing) {
        Map<String, String> annotations = new TreeMap<>();
        // Traefik and older versions ignore the deny-list, so the allow-list leaves the denied addresses out too.
        Optional.of(clients)
                .filter(unused -> !clients.deny().isEmpty())
                .flatMap(both -> both.asAllowList(MAX_RANGES))
                .map(ranges -> ranges.isEmpty() ? List.of(NO_CLIENT) : ranges)
                .or(() -> Optional.ofNullable(clients.allow()))
                .ifPresent(ranges ->
                        allowKeys(existing).forEach(key -> annotations.put(key, String.join(",", ranges))));
        if (!clients.deny().isEmpty()) {
            annotations.put(DENY, String.join(",", clients.deny()));
        }
        if (existing.has(SATISFY)) {
            annotations.put(SATISFY, "all");
        }
        return annotations;
    }

    /** Narrows the lists that are written by those that they take the place of. */
    static Clients narrowed(Clients clients, Map<String, String> byStaff, boolean replacesAllowList) {
        Optional<String> allowed = ALLOW.stream()
                .filter(key -> !replacesAllowList)
                .flatMap(key -> Stream.ofNullable(byStaff.get(key)))
                .filter(text -> !text.isBlank())
                .findFirst();
        return clients.and(new Clients(
                allowed.map(SourceRanges::valid).orElse(null),
                clients.deny().isEmpty() ? List.of() : valid(byStaff.getOrDefault(DENY, ""))));
    }

    /** Whether an Ingress serves no other clients than these. */
    public static boolean restrict(JsonNode route, Clients clients) {
        JsonNode existing = route.at("/metadata/annotations");
        List<String> denied = valid(existing.path(DENY).asText());
        return existing.path(SATISFY).asText("all").equals("all")
                && allowKeys(existing)
                        .map(key -> existing.path(key).asText())
                        // A value that is empty or invalid may be ignored.
                        .map(text -> Optional.of(valid(text))
                                .filter(ranges -> ranges.size() == text.split(",", -1).length)
                                .orElse(Clients.ALL_ADDRESSES))
                        .map(allowed -> allowed.stream()
                                .filter(range -> !range.equals(NO_CLIENT))
                                .toList())
                        .allMatch(allowed -> new Clients(allowed, denied).isWithin(clients));
    }

    /** The ranges that staff have allowed by hand. It is empty if a password lets other clients in. */
    public static List<String> allowedByHand(Route ingress) {
        JsonNode annotations = PolicyAnnotations.withoutPolicy(ingress.json()).at("/metadata/annotations");
        return ALLOW.stream()
                .filter(key -> annotations.has(key)
                        && !ingress.annotationsFromTheSpec().contains(key))
                .filter(key -> !annotations.path(SATISFY).asText().equals("any"))
                .limit(1)
                .flatMap(key -> entries(annotations.path(key).asText()))
                .toList();
    }

    /** The newer key counts only on an Ingress that has it. */
    private static Stream<String> allowKeys(JsonNode existing) {
        return ALLOW.stream().filter(key -> existing.has(key) || key.equals(ALLOW.get(1)));
    }

    private static List<String> valid(String text) {
        return entries(text).flatMap(range -> Cidr.typed(range).stream()).toList();
    }

    private static Stream<String> entries(String text) {
        return Stream.of(text.split(",")).map(String::strip);
    }
}
