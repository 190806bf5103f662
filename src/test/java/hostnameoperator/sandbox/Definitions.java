package hostnameoperator.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Groups of CRDs. Other projects' CRDs are read from the folder SANDBOX_CRDS, or replaced by small stand-ins. */
public enum Definitions {
    AKASH("akash"),
    GATEWAY_API("gateway-api"),
    NGINX("nginx-gateway-fabric"),
    ENVOY("envoy-gateway"),
    CERT_MANAGER("cert-manager"),
    OURS("");

    private final String folder;

    Definitions(String folder) {
        this.folder = folder;
    }

    public List<ObjectNode> crds() {
        if (this == OURS) {
            return readFolder(Path.of("deploy/crds"));
        }
        JsonNode kinds = Yaml.read(Path.of("src/test/resources/stand-in-crds.yaml"))
                .get(0)
                .required(folder);
        String published = System.getenv().getOrDefault("SANDBOX_CRDS", "");
        if (published.isEmpty()) {
            return kinds.valueStream().map(Definitions::standIn).toList();
        }
        // The other kinds in a folder are left out, because their large schemas take seconds to install.
        List<JsonNode> wanted = kinds.findValues("plural");
        List<ObjectNode> crds = readFolder(Path.of(published, folder)).stream()
                .filter(crd -> wanted.contains(crd.at("/spec/names/plural")))
                .toList();
        if (this == AKASH) {
            crds.forEach(Definitions::addProxyOptions);
        }
        return crds;
    }

    private static List<ObjectNode> readFolder(Path folder) {
        try (Stream<Path> files = Io.get(() -> Files.list(folder))) {
            return files.filter(file -> file.toString().endsWith(".yaml"))
                    .flatMap(file -> Yaml.read(file).stream())
                    .toList();
        }
    }

    /** A Manifest schema that is older than the six proxy options would make the API server drop them. */
    private static void addProxyOptions(ObjectNode crd) {
        ObjectNode options = Yaml.object("""
                proxy_buffering_disable: {type: boolean}
                proxy_buffer_size: {type: integer}
                proxy_buffers_number: {type: integer}
                proxy_buffers_size: {type: integer}
                proxy_busy_buffers_size: {type: integer}
                proxy_connect_timeout: {type: integer}
                """);
        crd.findValues("http_options")
                .forEach(schema -> options.forEachEntry(schema.withObject("/properties")::putIfAbsent));
    }

    private static ObjectNode standIn(JsonNode kind) {
        return Yaml.object(
                """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata:
                  name: %1$s.%2$s
                  annotations: {api-approved.kubernetes.io: "unapproved, a stand-in for tests"}
                spec:
                  group: %2$s
                  scope: %3$s
                  names: {kind: %4$s, plural: %1$s}
                  versions:
                    - name: %5$s
                      served: true
                      storage: true
                      subresources: %6$s
                      schema:
                        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {spec: %7$s}}
                """,
                kind.path("plural").asText(),
                kind.path("group").asText(),
                kind.path("scope").asText("Namespaced"),
                kind.path("kind").asText(),
                kind.path("version").asText(),
                kind.path("status").asBoolean(true) ? "{status: {}}" : "{}",
                kind.has("spec") ? kind.get("spec") : "{type: object, x-kubernetes-preserve-unknown-fields: true}");
    }

    /** Installs the CRD of one more kind, which is given as an entry of stand-in-crds.yaml. */
    public static void installStandIn(Kube kube, String kind) {
        awaitServed(kube, kube.put(standIn(Yaml.object(kind))));
    }

    public void install(Kube kube) {
        List<ObjectNode> crds = crds();
        crds.forEach(kube::put);
        crds.forEach(crd -> awaitServed(kube, crd));
    }

    public static void awaitServed(Kube kube, JsonNode crd) {
        String version = crd.at("/spec/versions")
                .valueStream()
                .filter(each -> each.path("storage").asBoolean())
                .findFirst()
                .orElseThrow()
                .path("name")
                .asText();
        Await.patiently()
                .until(() -> kube.exists("/apis/%s/%s/%s"
                        .formatted(
                                crd.at("/spec/group").asText(),
                                version,
                                crd.at("/spec/names/plural").asText())));
    }

    public void remove(Kube kube) {
        List<String> paths = crds().stream().map(Kube::path).toList();
        paths.forEach(kube::delete);
        Await.patiently().until(() -> paths.stream().noneMatch(kube::exists));
    }
}
