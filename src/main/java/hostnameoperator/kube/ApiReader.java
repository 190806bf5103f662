package hostnameoperator.kube;

import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.resource.Kind;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Reads objects that no informer caches, directly from the API server. */
public final class ApiReader {
    private final RestClient client;

    public ApiReader(RestClient client) {
        this.client = client;
    }

    /** Whether a namespace exists and is not terminating. Empty if the request fails. */
    public Optional<Boolean> namespaceExists(String name) {
        try {
            return Optional.of(client.find(client.url("api/v1/namespaces").addPathSegment(name))
                    .filter(namespace -> !namespace.path("metadata").has("deletionTimestamp"))
                    .isPresent());
        } catch (RequestFailedException e) {
            return Optional.empty();
        }
    }

    /** The namespaces that have objects of a kind. Empty if we may not list them in all namespaces. */
    public Set<String> namespacesWith(Kind kind) throws ClusterAccessException {
        Set<String> namespaces = new TreeSet<>();
        try {
            client.list(
                    kind,
                    "",
                    object -> namespaces.add(object.at("/metadata/namespace").asText()));
            return namespaces;
        } catch (RequestFailedException e) {
            if (e.forbidden() || e.notFound()) {
                return Set.of();
            }
            throw new ClusterAccessException(
                    "Cannot look for " + kind.resource() + " in other namespaces: " + e.getMessage());
        }
    }

    /** The data of a ConfigMap. Empty if the ConfigMap does not exist. */
    public Map<String, String> configMap(String namespace, String name) throws RequestFailedException {
        return client
                .find(client.url("api/v1/namespaces")
                        .addPathSegment(namespace)
                        .addPathSegment("configmaps")
                        .addPathSegment(name))
                .stream()
                .flatMap(configMap -> configMap.path("data").propertyStream())
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().asText()));
    }
}
