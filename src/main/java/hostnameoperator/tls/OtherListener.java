package hostnameoperator.tls;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.Gateway;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a listener that staff have made for one hostname. A second one of ours would conflict with it. */
final class OtherListener {
    private OtherListener() {}

    static String indexKey(String hostname) {
        return ":listens for " + hostname;
    }

    /** Empty unless it is someone else's ListenerSet. */
    static Stream<String> hostnamesOf(Document document) {
        return document.meta().kind() != Kind.LISTENER_SET || document.hasLeaseLabels()
                ? Stream.empty()
                : listenersOf(document)
                        .map(listener -> listener.path("hostname").asText());
    }

    /** The object that has it. A Gateway prefers its own listeners, and then the oldest ListenerSet. */
    static Optional<Ref> of(TlsState tls) {
        String hostname = tls.host().declaration().hostname();
        List<Location> ours = tls.locations().stream()
                .filter(location -> location.listenerSet().isPresent())
                .toList();
        return tls.gateway()
                .filter(unused -> ours.stream().noneMatch(Location::listens))
                .flatMap(parent -> tls.host().snapshot().parents().gateway(parent))
                .flatMap(gateway -> gateway.listeners().stream()
                                .anyMatch(listener -> listener.port() == gateway.httpsPort()
                                        && listener.hostname().equals(hostname))
                        ? Optional.of(gateway.meta())
                        : tls.inputs().otherListenerSets().stream()
                                .filter(other -> competes(other, gateway, hostname))
                                .map(Document::meta)
                                .filter(other -> ours.stream()
                                        .flatMap(location -> location.listenerSet().stream())
                                        .allMatch(own -> Meta.OLDEST_FIRST.compare(other, own.meta()) < 0))
                                .min(Meta.OLDEST_FIRST))
                .map(Meta::ref);
    }

    private static boolean competes(Document listenerSet, Gateway gateway, String hostname) {
        return parentOf(listenerSet).equals(gateway.meta().ref())
                && gateway.allowsListenersFrom(
                        listenerSet.meta().namespace().equals(gateway.meta().namespace()))
                && listenersOf(listenerSet)
                        .anyMatch(listener -> listener.path("port").asInt() == gateway.httpsPort()
                                && listener.path("hostname").asText().equals(hostname));
    }

    private static Stream<JsonNode> listenersOf(Document listenerSet) {
        return JsonTrees.parse(listenerSet).at("/spec/listeners").valueStream();
    }

    private static Ref parentOf(Document listenerSet) {
        JsonNode parent = JsonTrees.parse(listenerSet).at("/spec/parentRef");
        return new Ref(
                Kind.GATEWAY,
                parent.path("namespace").asText(listenerSet.meta().namespace()),
                parent.path("name").asText());
    }
}
