package hostnameoperator.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An Ingress or HTTPRoute as it is in the cluster. */
public final class Route {
    public static final String PAUSED = "hostname.akash.network/paused";

    private static final ManagedAnnotations FROM_THE_SPEC =
            new ManagedAnnotations("hostname.akash.network/managed-annotations");

    private final Document document;
    private final ObjectNode tree;
    private final RouteAdapter adapter;
    private final Optional<LeaseId> lease;
    private final Optional<ParentRef> parentRef;

    public Route(Document document) {
        this.document = document;
        this.tree = JsonTrees.parse(document);
        this.adapter = RouteAdapter.of(document.meta().kind());
        this.lease = LeaseId.fromLabels(JsonTrees.labels(tree));
        this.parentRef = adapter.parentRef(tree);
    }

    /** The JSON of a new route. */
    public static String create(Ref ref, Map<String, String> inherited, RouteSpec spec) {
        ObjectNode route = JsonTrees.blank(ref);
        inherited.forEach(route.withObject("/metadata/annotations")::put);
        return shape(route, RouteAdapter.of(ref.kind()), spec).toString();
    }

    /** The JSON to replace this route with, unless it is up to date. */
    public Optional<String> update(RouteSpec spec) {
        return JsonTrees.edited(tree, route -> shape(route, adapter, spec));
    }

    /** The JSON after just these edits, unless they change nothing. */
    public Optional<String> edited(List<RouteEdit> edits) {
        return JsonTrees.edited(tree, route -> edits.forEach(edit -> edit.applyTo(route)));
    }

    private static ObjectNode shape(ObjectNode route, RouteAdapter adapter, RouteSpec spec) {
        JsonTrees.label(route, spec.declaration().lease());
        if (spec.annotations() != null) {
            FROM_THE_SPEC.replace(route, spec.annotations());
        }
        adapter.shape(route, spec);
        spec.edits().forEach(edit -> edit.applyTo(route));
        if (route.at("/metadata/annotations").isEmpty()) {
            // The API server stores no empty map, so one would always look like a difference.
            route.withObject("/metadata").remove("annotations");
        }
        return route;
    }

    public Document document() {
        return document;
    }

    /** The whole object. It must not be changed. */
    public JsonNode json() {
        return tree;
    }

    public int contentHash() {
        return JsonTrees.contentHash(json());
    }

    public Meta meta() {
        return document.meta();
    }

    public Ref ref() {
        return meta().ref();
    }

    /** The lease that its labels name, if it has our labels. */
    public Optional<LeaseId> lease() {
        return lease;
    }

    public boolean paused() {
        return tree.at("/metadata/annotations").path(PAUSED).asText().equals("true");
    }

    /** The keys of the annotations that came from a HostnameOperator. */
    public Set<String> annotationsFromTheSpec() {
        return FROM_THE_SPEC.keys(tree);
    }

    public boolean servesOnlyItsName() {
        return !document.partial()
                && adapter.hostnames(tree).stream().allMatch(host -> host.isEmpty() || host.equals(meta().name()));
    }

    /** False only if it names other hostnames. One with a wildcard, or with no name, may take them. */
    public boolean takesRequestsFor(String hostname) {
        List<String> hosts = adapter.hostnames(tree);
        return hosts.isEmpty() || hosts.stream().anyMatch(host -> Listener.matches(host, hostname));
    }

    public Optional<ParentRef> parentRef() {
        return parentRef;
    }

    /** False for a placeholder, which serves no request even once it is admitted. */
    public boolean hasBackend() {
        return hasBackend(tree);
    }

    public static boolean hasBackend(JsonNode route) {
        return !route.at("/spec/rules/0/backendRefs").isEmpty()
                || route.at("/spec/rules/0").has("http");
    }

    public boolean everAdmitted() {
        return adapter.everAdmitted(tree);
    }

    /** What its own status says. If {@code controller} is known, only its reports count. */
    public ConditionResult admission(Optional<String> controller) {
        return adapter.admission(tree, meta(), controller);
    }

    /** The names and addresses that an Ingress's controller reports. */
    List<String> addresses() {
        return tree.at("/status/loadBalancer/ingress")
                .valueStream()
                .flatMap(entry -> Stream.of(entry.path("hostname"), entry.path("ip")))
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .toList();
    }

    /** Whether a Gateway says that a policy of this kind applies to it. */
    public boolean isAffectedBy(String policyKind) {
        return tree.at("/status/parents")
                .valueStream()
                .anyMatch(parent -> JsonTrees.result(JsonTrees.condition(parent, policyKind + "Affected"))
                        .isTrue());
    }

    /** Whether a Gateway has ever reported on it. */
    public boolean reported() {
        return !HttpRouteAdapter.lastReport(tree).isMissingNode();
    }

    /** When it was created, or its Gateway first reported on a later change. Empty while that report is to come. */
    Optional<Instant> lastSeenChanging() {
        JsonNode report = HttpRouteAdapter.lastReport(tree);
        return JsonTrees.isCurrent(report, meta())
                ? Stream.of(meta().created(), JsonTrees.transitionTime(report)).max(Instant::compareTo)
                : Optional.empty();
    }

    boolean hasListenerSet() {
        return tree.at("/spec/parentRefs").findValuesAsText("kind").contains(Kind.LISTENER_SET.toString());
    }

    /** Whether its Gateway may still be serving an earlier generation. */
    public boolean awaitsGateway() {
        return reported() && !JsonTrees.isCurrent(HttpRouteAdapter.lastReport(tree), meta());
    }
}
