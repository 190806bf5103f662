package hostnameoperator.sandbox;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A Kubernetes client for tests. It shares no code with the operator's client, so it cannot share its bugs. */
public final class Kube {
    private static final Map<String, String> GROUPS = new HashMap<>();

    static {
        group("api/v1", "Namespace Node Service ServiceAccount ConfigMap Pod ResourceQuota Event Secret");
        group("apis/apps/v1", "DaemonSet Deployment ReplicaSet");
        group("apis/batch/v1", "Job");
        group("apis/admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding");
        group("apis/monitoring.coreos.com/v1", "Prometheus");
        group("apis/coordination.k8s.io/v1", "Lease");
        group("apis/discovery.k8s.io/v1", "EndpointSlice");
        group("apis/networking.k8s.io/v1", "Ingress IngressClass NetworkPolicy");
        group("apis/rbac.authorization.k8s.io/v1", "Role RoleBinding ClusterRole ClusterRoleBinding");
        group("apis/apiextensions.k8s.io/v1", "CustomResourceDefinition");
        group("apis/admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration ValidatingWebhookConfiguration");
        group("apis/gateway.networking.k8s.io/v1", "GatewayClass Gateway HTTPRoute ListenerSet");
        group("apis/cert-manager.io/v1", "Certificate CertificateRequest ClusterIssuer");
        group("apis/acme.cert-manager.io/v1", "Challenge Order");
        group("apis/gateway.nginx.org/v1alpha1", "ClientSettingsPolicy ProxySettingsPolicy SnippetsFilter");
        group("apis/gateway.envoyproxy.io/v1alpha1", "BackendTrafficPolicy EnvoyProxy SecurityPolicy");
        group("apis/akash.network/v2beta2", "ProviderHost Manifest");
        group("apis/hostname.akash.network/v1alpha1", "HostnameBinding HostnameOperator HostnamePolicy HostnameRecord");
    }

    private final HttpClient http;
    private final String server;
    private final String token;

    /** The API server responded with an error. */
    public static final class Refusal extends RuntimeException {
        final int code;

        Refusal(int code, String message) {
            super(code + ": " + message);
            this.code = code;
        }
    }

    Kube(String server, String token, Pki pki) {
        this.server = server;
        this.token = token;
        this.http = HttpClient.newBuilder()
                .sslContext(pki.tls(false))
                .version(HttpClient.Version.HTTP_1_1)
                .build();
    }

    private static void group(String prefix, String kinds) {
        Stream.of(kinds.split(" ")).forEach(kind -> GROUPS.put(kind, prefix));
    }

    /** Returns the API path of an object. With an empty namespace or name, it is the path of a collection. */
    public static String path(String kind, String namespace, String name) {
        String lower = kind.toLowerCase(Locale.ROOT);
        String plural = lower.endsWith("s") ? lower + "es" : lower.replaceFirst("([cx])y$", "$1ie") + "s";
        return "/" + requireNonNull(GROUPS.get(kind), kind) + (namespace.isEmpty() ? "" : "/namespaces/" + namespace)
                + "/" + plural + (name.isEmpty() ? "" : "/" + name);
    }

    public static String path(JsonNode object) {
        return path(
                object.path("kind").asText(),
                object.at("/metadata/namespace").asText(),
                object.at("/metadata/name").asText());
    }

    /** Returns the object, or a missing node if it does not exist. */
    public JsonNode get(String path) {
        return unlessMissing("GET", path);
    }

    public boolean exists(String path) {
        return !get(path).isMissingNode();
    }

    public List<JsonNode> list(String path) {
        return get(path).path("items").valueStream().toList();
    }

    public void delete(String path) {
        unlessMissing("DELETE", path);
    }

    public JsonNode create(ObjectNode object) {
        String path = path(object);
        return send("POST", path.substring(0, path.lastIndexOf('/')), object);
    }

    /** Creates the object, or replaces it whole as the provider's daemon does. */
    public JsonNode put(ObjectNode object) {
        String path = path(object);
        return untilNoConflict(() -> exists(path) ? replace(path, object) : create(object));
    }

    private JsonNode replace(String path, ObjectNode object) {
        return edit(path, stored -> {
            JsonNode version = stored.at("/metadata/resourceVersion");
            stored.removeAll().setAll(object.deepCopy()).withObject("/metadata").set("resourceVersion", version);
        });
    }

    public JsonNode put(String yaml, Object... values) {
        return put(Yaml.object(yaml, values));
    }

    /** Reads, changes and updates an object. If the path ends in /status, it updates the status. */
    public JsonNode edit(String path, Consumer<ObjectNode> change) {
        return untilNoConflict(() -> {
            ObjectNode object = (ObjectNode) send("GET", path, null);
            change.accept(object);
            return send("PUT", path, object);
        });
    }

    private static JsonNode untilNoConflict(Supplier<JsonNode> write) {
        while (true) {
            try {
                return write.get();
            } catch (Refusal e) {
                if (e.code != 409) {
                    throw e;
                }
            }
        }
    }

    /** Runs writes that race with another writer, who may have deleted or replaced the object. */
    public static void unlessGone(Runnable writes) {
        try {
            writes.run();
        } catch (Refusal e) {
            if (e.code != 404 && e.code != 409) {
                throw e;
            }
        }
    }

    /** Sends a JSON merge patch, which is given as YAML. */
    public JsonNode patch(String path, String yaml, Object... values) {
        return send("PATCH", path, Yaml.object(yaml, values));
    }

    public JsonNode send(String method, String path, JsonNode body) {
        HttpRequest request = request(path)
                .timeout(Duration.ofSeconds(60))
                .header("Content-Type", method.equals("PATCH") ? "application/merge-patch+json" : "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body == null ? "" : body.toString()))
                .build();
        HttpResponse<String> response = Io.get(() -> http.send(request, HttpResponse.BodyHandlers.ofString()));
        if (response.statusCode() == 429) {
            // A new CRD's storage is still starting.
            return Await.patiently()
                    .pollDelay(Duration.ofMillis(150))
                    .until(() -> send(method, path, body), Objects::nonNull);
        }
        if (response.statusCode() >= 400) {
            throw new Refusal(response.statusCode(), response.body());
        }
        return response.body().startsWith("{")
                ? Yaml.json(response.body())
                : JsonNodeFactory.instance.textNode(response.body());
    }

    /** Records each version of each object in a collection, from now on. */
    public History watch(String collection) {
        JsonNode list = send("GET", collection, null);
        return new History(list, eventsAfter(list, collection));
    }

    /** Returns one line of JSON for each change to a collection since it was listed. */
    public InputStream eventsAfter(JsonNode list, String collection) {
        HttpRequest request = request(collection + "?watch=true&resourceVersion="
                        + list.at("/metadata/resourceVersion").asText())
                .build();
        return Io.get(() -> http.send(request, HttpResponse.BodyHandlers.ofInputStream()))
                .body();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(server + path)).header("Authorization", "Bearer " + token);
    }

    private JsonNode unlessMissing(String method, String path) {
        try {
            return send(method, path, null);
        } catch (Refusal e) {
            if (e.code == 404) {
                return JsonNodeFactory.instance.missingNode();
            }
            throw e;
        }
    }
}
