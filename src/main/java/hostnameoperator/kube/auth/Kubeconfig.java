package hostnameoperator.kube.auth;

import static hostnameoperator.text.Text.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Json;
import hostnameoperator.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.reader.ReaderException;

/** The cluster and the user of one context. Their paths are absolute, and their empty fields are left out. */
record Kubeconfig(HttpUrl server, ObjectNode cluster, ObjectNode user, String namespace) {
    private static final List<String> FILE_FIELDS =
            List.of("certificate-authority", "client-certificate", "client-key", "tokenFile");

    private record Loaded(Path file, JsonNode config) {}

    /**
     * Merges files as kubectl does. The first to set a name or the current context wins, and a path is relative to the
     * file that holds it.
     */
    static Kubeconfig read(ConfigLocation location, String contextName) throws ClusterAccessException {
        List<Loaded> files = new ArrayList<>();
        for (Path path : location.files()) {
            files.add(new Loaded(path.toAbsolutePath(), parse(path)));
        }
        String name = !contextName.isEmpty()
                ? contextName
                : files.stream()
                        .map(loaded -> loaded.config.path("current-context").asText(""))
                        .filter(current -> !current.isEmpty())
                        .findFirst()
                        .orElseThrow(() -> invalid(location, "it sets no current-context, and --context is not given"));
        ObjectNode context =
                section(files, "context", name).orElseThrow(() -> missing(location, files, "context", name));
        String clusterName = context.path("cluster").asText();
        ObjectNode cluster = section(files, "cluster", clusterName)
                .orElseThrow(() -> missing(location, files, "cluster", clusterName));
        String userName = context.path("user").asText();
        Optional<ObjectNode> user = section(files, "user", userName);
        HttpUrl server = server(location, cluster, user.orElseGet(Json::object));
        // Plain HTTP, as to `kubectl proxy`, needs no user.
        if (user.isEmpty() && !userName.isEmpty() && server.isHttps()) {
            throw missing(location, files, "user", userName);
        }
        ObjectNode fields = user.orElseGet(Json::object);
        // Like kubectl, we send no credentials without TLS.
        return new Kubeconfig(
                server,
                cluster,
                server.isHttps() ? fields : fields.retain("as", "as-uid", "as-groups", "as-user-extra"),
                context.path("namespace").asText("default"));
    }

    static Kubeconfig ofServiceAccount(Map<String, String> environment, Path folder) throws ClusterAccessException {
        String host = environment.getOrDefault("KUBERNETES_SERVICE_HOST", "");
        String address = (host.contains(":") ? "[" + host + "]" : host) + ":"
                + environment.getOrDefault("KUBERNETES_SERVICE_PORT", "443");
        HttpUrl server = HttpUrl.parse("https://" + address);
        if (server == null) {
            throw new ClusterAccessException(
                    "KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT give " + quote(address) + ", not an address.");
        }
        return new Kubeconfig(
                server,
                Json.object()
                        .put("certificate-authority", folder.resolve("ca.crt").toString()),
                Json.object().put("tokenFile", folder.resolve("token").toString()),
                namespaceIn(folder));
    }

    private static String namespaceIn(Path serviceAccount) {
        try {
            return Files.readString(serviceAccount.resolve("namespace")).strip();
        } catch (IOException e) {
            return "default";
        }
    }

    /** Whether a field is given, either as a file or inline with the suffix {@code -data}. */
    static boolean has(JsonNode section, String field) {
        return section.has(field) || section.has(field + "-data");
    }

    /** The content of such a field, with one character for each byte. It is empty if the field is not given. */
    static String content(JsonNode section, String field) throws IOException {
        if (section.has(field + "-data")) {
            try {
                return new String(
                        Base64.getMimeDecoder()
                                .decode(section.get(field + "-data").asText()),
                        ISO_8859_1);
            } catch (IllegalArgumentException e) {
                throw new IOException(field + "-data is not base64", e);
            }
        }
        try {
            return section.has(field)
                    ? Files.readString(Path.of(section.get(field).asText()), ISO_8859_1)
                    : "";
        } catch (IOException e) {
            throw new IOException(field + " is " + section.get(field).asText() + ", which cannot be read", e);
        }
    }

    private static HttpUrl server(ConfigLocation location, JsonNode cluster, JsonNode user)
            throws ClusterAccessException {
        String text = cluster.path("server").asText();
        boolean tls = has(cluster, "certificate-authority")
                || has(user, "client-certificate")
                || cluster.path("insecure-skip-tls-verify").asBoolean();
        HttpUrl server = HttpUrl.parse(text.contains("://") ? text : (tls ? "https://" : "http://") + text);
        if (server == null) {
            throw invalid(location, "the server of its cluster is " + quote(text) + ", not an http or https URL");
        }
        return server;
    }

    private static JsonNode parse(Path file) throws ClusterAccessException {
        try (InputStream in = Files.newInputStream(file)) {
            Iterator<Object> documents = BoundedYaml.forKubeconfig().loadAll(in).iterator();
            Object config = documents.hasNext() ? documents.next() : null;
            if (config != null && !(config instanceof Map)) {
                throw invalid(file, "it is not a kubeconfig");
            }
            return config == null ? Json.object() : Json.MAPPER.valueToTree(config);
        } catch (MarkedYAMLException e) {
            // Its own message quotes the line, which may hold a key.
            throw invalid(
                    file, "line " + (e.getProblemMark().getLine() + 1) + " is not valid YAML (" + e.getProblem() + ")");
        } catch (IllegalArgumentException e) {
            throw invalid(file, "it contains a key or a value that is not valid in a kubeconfig");
        } catch (IOException | YAMLException e) {
            if (e instanceof YAMLException && e.getCause() == null && !(e instanceof ReaderException)) {
                throw invalid(file, "it is not valid YAML, or is too large or too deeply nested");
            }
            throw invalid(file, Files.isReadable(file) ? "it cannot be read as text" : "permission denied");
        }
    }

    private static Optional<ObjectNode> section(List<Loaded> files, String type, String name)
            throws ClusterAccessException {
        for (Loaded loaded : files) {
            for (JsonNode entry : loaded.config.path(type + "s")) {
                if (entry.path("name").asText().equals(name)) {
                    try {
                        return Optional.of(
                                entry.path(type) instanceof ObjectNode fields
                                        ? resolve(fields, loaded.file)
                                        : Json.object());
                    } catch (InvalidPathException e) {
                        throw invalid(loaded.file, quote(e.getInput()) + " is not a valid path in this locale");
                    }
                }
            }
        }
        return Optional.empty();
    }

    private static ObjectNode resolve(ObjectNode fields, Path file) throws ClusterAccessException {
        fields.removeIf(
                value -> value.isNull() || (value.isTextual() && value.asText().isEmpty()));
        for (String field : FILE_FIELDS) {
            if (fields.has(field) && !fields.has(field + "-data")) {
                Path path = file.resolveSibling(fields.get(field).asText());
                if (!Files.isReadable(path)) {
                    throw invalid(file, "its " + field + " is " + path + ", which cannot be read");
                }
                fields.put(field, path.toString());
            }
        }
        String command = fields.at("/exec/command").asText();
        if (command.contains("/")) {
            fields.withObject("/exec")
                    .put("command", file.resolveSibling(command).toString());
        }
        return fields;
    }

    private static ClusterAccessException missing(
            ConfigLocation location, List<Loaded> files, String type, String name) {
        List<String> names = files.stream()
                .flatMap(loaded -> loaded.config.path(type + "s").valueStream())
                .map(entry -> entry.path("name").asText())
                .distinct()
                .toList();
        return invalid(
                location,
                "it has no " + type + " named " + quote(name)
                        + (names.isEmpty() ? "" : ", only " + Text.line(String.join(", ", names), 300)));
    }

    private static ClusterAccessException invalid(Object file, String why) {
        return new ClusterAccessException("Cannot use the kubeconfig " + file + ": " + why + ".");
    }
}
