package hostnameoperator.tls;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Parsed;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.core.Dependent;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.text.Digests;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A Certificate or a ListenerSet, as it is in the cluster or as it is about to be made. */
public final class TlsResource implements Parsed {
    /** On an object in a Gateway's namespace whose hostname is gone: since when. */
    static final String UNUSED_SINCE = "hostname.akash.network/unused-since";

    private static final int LISTENER_HASH_BYTES = 12;

    private final Document document;
    private final ObjectNode tree;

    public TlsResource(Document document) {
        this.document = document;
        this.tree = JsonTrees.parse(document);
    }

    /** All that we own of a Certificate but its issuer. */
    static Dependent.Shape certificate(ResolvedHostname host, Location location) {
        return object -> {
            String hostname = host.declaration().hostname();
            // No commonName: it holds only 64 characters.
            own(object, host, location, host.routes())
                    .put("secretName", RouteTls.secretName(hostname))
                    .putArray("dnsNames")
                    .add(hostname);
        };
    }

    static Dependent.Shape issuer(HostnameOperator.IssuerRef given) {
        HostnameOperator.IssuerRef issuer = withDefaults(given);
        return object -> object.withObject("/spec")
                .putObject("issuerRef")
                .put("name", issuer.name())
                .put("kind", issuer.kind())
                .put("group", issuer.group());
    }

    static HostnameOperator.IssuerRef withDefaults(HostnameOperator.IssuerRef issuer) {
        return new HostnameOperator.IssuerRef(
                issuer.name(),
                requireNonNullElse(issuer.kind(), ClusterIssuer.KIND.toString()),
                requireNonNullElse(issuer.group(), Kind.CERTIFICATE.group()));
    }

    /** A null value removes the annotation. */
    static Dependent.Shape annotation(String key, @Nullable Object value) {
        return object -> {
            if (value == null) {
                object.withObject("/metadata/annotations").remove(key);
            } else {
                object.withObject("/metadata/annotations").put(key, value.toString());
            }
        };
    }

    /** Fields that the API server defaults are written out, so that they never look like a difference. */
    static Dependent.Shape listenerSet(ResolvedHostname host, Location location, Route route, Ref gateway, int port) {
        return object -> {
            String hostname = host.declaration().hostname();
            ObjectNode spec = own(object, host, location, List.of(route));
            spec.putObject("parentRef")
                    .put("group", Kind.GATEWAY.group())
                    .put("kind", Kind.GATEWAY.toString())
                    .put("namespace", gateway.namespace())
                    .put("name", gateway.name());
            ObjectNode listener = JsonTrees.only(spec, "listeners", any -> true)
                    .put("name", listenerName(location.namespace(), hostname))
                    .put("hostname", hostname)
                    .put("port", port)
                    .put("protocol", "HTTPS");
            // A list of namespaces would have to change in step with a move, and requests would fail in between.
            listener.withObject("/allowedRoutes/namespaces").put("from", location.inLease() ? "Same" : "All");
            listener.withObject("/tls")
                    .put("mode", "Terminate")
                    .putArray("certificateRefs")
                    .addObject()
                    .put("group", "")
                    .put("kind", "Secret")
                    .put("name", RouteTls.secretName(hostname));
        };
    }

    /**
     * Some controllers drop every route of a Gateway that has two listeners of one name, across all its ListenerSets.
     * The namespace is part of the name, because a hostname has two ListenerSets while it moves.
     */
    private static String listenerName(String namespace, String hostname) {
        return "https-"
                + HexFormat.of().formatHex(Digests.of("SHA-256", namespace + "/" + hostname), 0, LISTENER_HASH_BYTES);
    }

    /** Returns the spec. No owner is a controller, or cert-manager would take the Certificate for one of its own. */
    private static ObjectNode own(ObjectNode object, ResolvedHostname host, Location location, List<Route> routes) {
        JsonTrees.label(object, host.declaration().lease());
        ObjectNode annotations = object.withObject("/metadata/annotations")
                .put(TlsMarks.HOSTNAME, host.declaration().hostname());
        if (location.inLease()) {
            routes.forEach(
                    route -> JsonTrees.own(object, route.ref(), route.meta().uid()));
        } else {
            annotations
                    .put(TlsMarks.MANIFEST_NAMESPACE, host.snapshot().flags().manifestNamespace())
                    .remove(UNUSED_SINCE);
        }
        return object.withObject("/spec");
    }

    @Override
    public Document document() {
        return document;
    }

    public boolean isOursFor(String hostname) {
        return meta().name().equals(Hostnames.childName(hostname))
                && tree.at("/metadata/annotations")
                        .path(TlsMarks.HOSTNAME)
                        .asText()
                        .equals(hostname)
                && tree.at("/metadata/ownerReferences")
                        .valueStream()
                        .noneMatch(owner -> owner.path("controller").asBoolean());
    }

    /** Its hostname, if the installation with this manifest namespace has placed it in a Gateway's namespace. */
    Optional<String> placedFor(String manifestNamespace) {
        return annotation(TlsMarks.HOSTNAME)
                .filter(hostname -> annotation(TlsMarks.MANIFEST_NAMESPACE).equals(Optional.of(manifestNamespace))
                        && isOursFor(hostname));
    }

    Optional<String> annotation(String key) {
        return Optional.ofNullable(tree.at("/metadata/annotations").path(key).textValue());
    }

    Optional<Instant> timeOf(String annotation) {
        return time(tree.at("/metadata/annotations").path(annotation));
    }

    @Override
    public ObjectNode json() {
        return tree;
    }

    /** Whether it has the name or the Secret that ours would, or is a Certificate for this hostname. */
    boolean concerns(String hostname) {
        return meta().name().equals(Hostnames.childName(hostname))
                || tree.at("/spec/secretName").asText().equals(RouteTls.secretName(hostname))
                || RouteTls.covers(tree.at("/spec/dnsNames"), hostname);
    }

    boolean ownedBy(Meta route) {
        return tree.at("/metadata/ownerReferences")
                .valueStream()
                .anyMatch(owner -> owner.path("uid").asText().equals(route.uid()));
    }

    /** Its controller's condition for the current generation. It is Unknown if there is none. */
    public ConditionResult condition(String type) {
        JsonNode condition = JsonTrees.condition(tree.path("status"), type);
        return JsonTrees.result(JsonTrees.isCurrent(condition, meta()) ? condition : tree.missingNode());
    }

    /** When the certificate in its Secret expires. */
    public Optional<Instant> expiry() {
        return time(tree.at("/status/notAfter"));
    }

    Optional<Instant> validFrom() {
        return time(tree.at("/status/notBefore"));
    }

    String owner() {
        return tree.at("/metadata/labels").path(LeaseId.OWNER_LABEL).asText();
    }

    static Optional<Instant> time(JsonNode value) {
        return Json.time(value.asText());
    }
}
