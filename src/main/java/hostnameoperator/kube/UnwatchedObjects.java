package hostnameoperator.kube;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Json;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import java.util.List;
import java.util.Optional;

/** Reads and writes objects of the kinds that no informer watches, by their paths on the API server. */
public record UnwatchedObjects(RestClient client) {
    public static String path(String apiVersion, String namespace, String plural) {
        return (apiVersion.contains("/") ? "apis/" : "api/") + apiVersion
                + (namespace.isEmpty() ? "" : "/namespaces/" + namespace) + "/" + plural;
    }

    public Optional<JsonNode> find(String path) throws RequestFailedException {
        return client.find(client.url(path));
    }

    /** The path may end in a query. The result is empty if the API server does not serve the kind. */
    public List<JsonNode> list(String path) throws RequestFailedException {
        String[] parts = path.split("\\?", 2);
        try {
            return client.get(client.url(parts[0]).query(parts.length > 1 ? parts[1] : null))
                    .path("items")
                    .valueStream()
                    .toList();
        } catch (RequestFailedException e) {
            if (e.notFound()) {
                return List.of();
            }
            throw e;
        }
    }

    /** Applies the object in Helm's name, so that Helm can later change any of its fields without a conflict. */
    public void applyAsHelm(String path, JsonNode object) throws RequestFailedException {
        client.apply(client.url(path).query("fieldManager=helm&force=true"), object.toString());
    }

    public void annotate(String path, String key, String value) throws RequestFailedException {
        ObjectNode patch = Json.object();
        patch.withObject("/metadata/annotations").put(key, value);
        client.send("PATCH", client.url(path), patch.toString());
    }

    /** The object stays until those that it owns have gone. */
    public void deleteInForeground(String path) throws RequestFailedException {
        client.send("DELETE", client.url(path), "{\"propagationPolicy\": \"Foreground\"}");
    }

    public void delete(String path, boolean dryRun) throws RequestFailedException {
        client.send("DELETE", client.url(path), dryRun ? "{\"dryRun\": [\"All\"]}" : "{}");
    }
}
