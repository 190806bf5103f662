package hostnameoperator.tls;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.resource.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * One of an ACME issuer's ways to prove control of a domain.
 *
 * @param ingress the class that an Ingress solver names, or empty
 * @param parents those of the route of a Gateway solver
 */
public record Solver(Type type, Selector selector, String ingress, List<Parent> parents) {
    private static final int MAX_ITEMS = 256;

    public enum Type {
        INGRESS,
        /** It adds its path to one Ingress of a fixed name, which no lease's namespace has. */
        NAMED_INGRESS,
        GATEWAY,
        DNS,
        /** It writes its record at the end of the challenge's CNAMEs. */
        FOLLOWING_DNS
    }

    /** An empty namespace means that of the Certificate. The port is 0 if it is not given. */
    public record Parent(String kind, String namespace, String name, String listener, int port) {}

    public record Selector(List<String> names, List<String> zones, Map<String, String> labels) {
        boolean matches(String hostname, Map<String, String> given) {
            return given.entrySet().containsAll(labels.entrySet())
                    && (names.isEmpty() || names.contains(hostname))
                    && (zones.isEmpty() || depth(hostname) > 0);
        }

        /** The length of the longest zone that has the hostname. */
        private int depth(String hostname) {
            return zones.stream()
                    .filter(zone -> ("." + hostname).endsWith("." + zone))
                    .mapToInt(String::length)
                    .max()
                    .orElse(0);
        }
    }

    /**
     * The one that cert-manager chooses: by name, then by the longest zone, then by most labels, and else the first.
     */
    static Optional<Solver> chosen(List<Solver> solvers, String hostname, Map<String, String> labels) {
        return solvers.stream()
                .filter(solver -> solver.selector.matches(hostname, labels))
                .min(comparing((Solver solver) -> solver.selector.names.isEmpty())
                        .thenComparing(solver -> -solver.selector.depth(hostname))
                        .thenComparing(solver -> -solver.selector.labels.size()));
    }

    static List<Solver> decodeAll(JsonNode solvers) {
        return solvers.valueStream().limit(MAX_ITEMS).map(Solver::decode).toList();
    }

    private static Solver decode(JsonNode solver) {
        JsonNode selector = solver.path("selector");
        return new Solver(
                typeOf(solver),
                new Selector(
                        domains(selector.path("dnsNames")),
                        domains(selector.path("dnsZones")),
                        Decoders.labels(selector.path("matchLabels"))),
                Decoders.name(solver.at("/http01/ingress/ingressClassName")),
                solver.at("/http01/gatewayHTTPRoute/parentRefs")
                        .valueStream()
                        .limit(MAX_ITEMS)
                        .map(parent -> new Parent(
                                parent.has("kind") ? Decoders.name(parent.get("kind")) : Kind.GATEWAY.toString(),
                                Decoders.name(parent.path("namespace")),
                                Decoders.name(parent.path("name")),
                                Decoders.name(parent.path("sectionName")),
                                parent.path("port").asInt()))
                        .toList());
    }

    private static Type typeOf(JsonNode solver) {
        if (solver.path("http01").has("ingress")) {
            return solver.at("/http01/ingress/name").asText().isEmpty() ? Type.INGRESS : Type.NAMED_INGRESS;
        }
        if (solver.has("http01")) {
            return Type.GATEWAY;
        }
        return solver.at("/dns01/cnameStrategy").asText().equals("Follow") ? Type.FOLLOWING_DNS : Type.DNS;
    }

    private static List<String> domains(JsonNode list) {
        return list.valueStream()
                .limit(MAX_ITEMS)
                .map(name -> Decoders.name(name).toLowerCase(Locale.ROOT).replaceFirst("\\.$", ""))
                .toList();
    }
}
