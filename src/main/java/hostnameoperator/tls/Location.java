package hostnameoperator.tls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Snapshot;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A namespace that holds a hostname's Certificate and ListenerSet, or is meant to. It is the lease's or a Gateway's.
 *
 * @param foreign the objects there that are in the way of ours
 */
record Location(String namespace, String hostname, boolean inLease, List<TlsResource> ours, List<TlsResource> foreign) {

    static Location of(Snapshot snapshot, TlsInputs inputs, String namespace, boolean inLease) {
        String hostname = snapshot.hostname();
        Predicate<TlsResource> isOurs = object -> inLease
                ? object.isOursFor(hostname)
                : object.placedFor(snapshot.flags().manifestNamespace()).isPresent();
        List<TlsResource> all = inputs.objects().stream()
                .filter(object -> object.meta().namespace().equals(namespace))
                .toList();
        return new Location(
                namespace,
                hostname,
                inLease,
                all.stream().filter(isOurs).toList(),
                all.stream().filter(isOurs.negate()).toList());
    }

    Ref ref(Kind kind) {
        return new Ref(kind, namespace, Hostnames.childName(hostname));
    }

    Optional<TlsResource> certificate() {
        return first(ours, Kind.CERTIFICATE);
    }

    Optional<TlsResource> listenerSet() {
        return first(ours, Kind.LISTENER_SET);
    }

    Optional<TlsResource> foreign(Kind kind) {
        return first(foreign, kind);
    }

    private static Optional<TlsResource> first(List<TlsResource> objects, Kind kind) {
        return objects.stream().filter(object -> object.meta().kind() == kind).findFirst();
    }

    /** Attaches the route with this spec to its ListenerSet. */
    void addAsParent(ObjectNode spec) {
        spec.withArray("/parentRefs")
                .addObject()
                .put("group", Kind.LISTENER_SET.group())
                .put("kind", Kind.LISTENER_SET.toString())
                .put("namespace", namespace)
                .put("name", ref(Kind.LISTENER_SET).name());
    }

    boolean isUsedBy(Route route) {
        return RouteTls.namespacesUsed(route).contains(namespace);
    }

    /** Whether the Gateway has accepted and programmed the ListenerSet as it is now. */
    boolean listens() {
        return listenerSet().isPresent() && listenerConditions().allMatch(ConditionResult::isTrue);
    }

    /** The condition with which the Gateway has refused the ListenerSet. */
    Optional<ConditionResult> listenerRefusal() {
        return listenerConditions().filter(ConditionResult::isFalse).findFirst();
    }

    private Stream<ConditionResult> listenerConditions() {
        return listenerSet().stream()
                .flatMap(found -> Stream.of(Condition.ACCEPTED, "Programmed").map(found::condition));
    }

    /** Whether the Gateway objects to nothing but an older listener for the same hostname. */
    boolean waitsForOlderListener() {
        return listenerSet()
                .filter(found -> {
                    JsonNode listener = found.json().at("/status/listeners/0");
                    JsonNode conflict = JsonTrees.condition(listener, "Conflicted");
                    return JsonTrees.isCurrent(conflict, found.meta())
                            && JsonTrees.result(conflict).isTrue()
                            && conflict.path("reason").asText().equals("HostnameConflict")
                            && !JsonTrees.result(JsonTrees.condition(listener, "ResolvedRefs"))
                                    .isFalse();
                })
                .isPresent();
    }
}
