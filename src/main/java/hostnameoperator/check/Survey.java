package hostnameoperator.check;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Gateway;
import hostnameoperator.cluster.Store;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.core.RoutingFlags;
import hostnameoperator.dns.Lookup;
import hostnameoperator.install.Installation;
import hostnameoperator.kube.UnwatchedObjects;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.operator.RoutingConfigs;
import hostnameoperator.serving.Probing;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What the checks can look at.
 *
 * @param pods has the proxies' pods
 * @param resolver looks up the addresses of a name
 */
public record Survey(
        ClusterView cluster,
        Store pods,
        RoutingFlags flags,
        Probing probing,
        RoutingConfigs configs,
        Installation installation,
        Function<String, Lookup> resolver) {

    /** That of the HostnameOperator {@code default}, or of the flags. */
    RoutingConfig config() {
        return configs.of("");
    }

    /** The Gateway of that configuration, if it exists and HTTPRoutes are written. */
    Optional<Gateway> gateway() {
        return configs.parents().gateway(config().routes().gateway()).filter(unused -> config().mode() != Mode.INGRESS);
    }

    /** The objects of a kind, in all namespaces. */
    List<JsonNode> list(String apiVersion, String pluralAndQuery) throws RequestFailedException {
        return installation.objects().list(UnwatchedObjects.path(apiVersion, "", pluralAndQuery));
    }

    static String nameOf(JsonNode object) {
        return object.at("/metadata/name").asText();
    }

    static String namespaceOf(JsonNode object) {
        return object.at("/metadata/namespace").asText();
    }
}
