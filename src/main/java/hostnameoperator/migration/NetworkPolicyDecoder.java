package hostnameoperator.migration;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Interner;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.LabelSelector;
import hostnameoperator.cluster.NetworkPolicy;
import hostnameoperator.net.Cidr;
import hostnameoperator.resource.Meta;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps of a NetworkPolicy only what decides whether a proxy can reach a lease's pod. */
public final class NetworkPolicyDecoder {

    private static final LabelSelector ALL_PODS = new LabelSelector(List.of());

    /** Most rules are the same in every lease. */
    private static final Interner<NetworkPolicy.Rule> RULES = Interner.newWeakInterner();

    private NetworkPolicyDecoder() {}

    public static NetworkPolicy decode(Meta meta, ObjectNode object) {
        JsonNode spec = object.path("spec");
        JsonNode types = spec.path("policyTypes");
        boolean restrictsIngress = types.isEmpty()
                || types.valueStream().anyMatch(type -> type.asText().equals("Ingress"));
        if (!restrictsIngress || !LeaseId.isNamespace(meta.namespace())) {
            return new NetworkPolicy(meta, ALL_PODS, null);
        }
        if (spec.path("podSelector").toString().length()
                        + spec.path("ingress").toString().length()
                > NetworkPolicy.MAX_SIZE) {
            return new NetworkPolicy(meta, ALL_PODS, List.of(), true);
        }
        return new NetworkPolicy(
                meta,
                selector(spec.path("podSelector")),
                spec.path("ingress")
                        .valueStream()
                        .map(NetworkPolicyDecoder::rule)
                        .map(RULES::intern)
                        .toList());
    }

    private static NetworkPolicy.Rule rule(JsonNode rule) {
        return new NetworkPolicy.Rule(
                rule.path("from").valueStream().map(NetworkPolicyDecoder::peer).toList(),
                rule.path("ports").isEmpty()
                        ? null
                        : Decoders.tcp(rule.path("ports"))
                                .map(NetworkPolicyDecoder::port)
                                .toList());
    }

    private static NetworkPolicy.Peer peer(JsonNode peer) {
        if (peer.has("ipBlock")) {
            return new NetworkPolicy.IpBlock(
                    Cidr.parse(peer.at("/ipBlock/cidr").asText()).orElse(null),
                    Decoders.strings(peer.at("/ipBlock/except")).stream()
                            .flatMap(range -> Cidr.parse(range).stream())
                            .toList());
        }
        return new NetworkPolicy.Pods(
                peer.has("namespaceSelector") ? selector(peer.get("namespaceSelector")) : null,
                selector(peer.path("podSelector")));
    }

    private static NetworkPolicy.Port port(JsonNode entry) {
        JsonNode port = entry.path("port");
        if (port.isTextual()) {
            return new NetworkPolicy.Port(0, 0, port.asText());
        }
        return port.isInt()
                ? new NetworkPolicy.Port(port.asInt(), entry.path("endPort").asInt(port.asInt()), "")
                : NetworkPolicy.Port.ALL;
    }

    private static LabelSelector selector(JsonNode selector) {
        return selector.isEmpty()
                ? ALL_PODS
                : new LabelSelector(Stream.concat(
                                selector.path("matchLabels")
                                        .propertyStream()
                                        .map(label -> new LabelSelector.Requirement(
                                                label.getKey().intern(),
                                                "In",
                                                Set.of(label.getValue().asText().intern()))),
                                selector.path("matchExpressions")
                                        .valueStream()
                                        .map(expression -> new LabelSelector.Requirement(
                                                expression.path("key").asText(),
                                                expression.path("operator").asText(),
                                                expression
                                                        .path("values")
                                                        .valueStream()
                                                        .map(JsonNode::asText)
                                                        .collect(Collectors.toUnmodifiableSet()))))
                        .toList());
    }
}
