package hostnameoperator.interop;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The folder named by INTEROP_DIR. It holds other projects' programs, and their CRDs under {@code crds/}. */
public final class InteropFolder {
    private static final String ADVICE = "See docs/contributing.md for what to put in the folder.";

    private InteropFolder() {}

    /** The absolute path of a program in the folder. */
    public static String program(String name) {
        Path program = root().resolve(name);
        if (!Files.isRegularFile(program) || !Files.isExecutable(program)) {
            throw new IllegalStateException("%s is missing or is not executable. %s".formatted(program, ADVICE));
        }
        return program.toString();
    }

    /** The absolute path of a file or a folder in the folder. */
    public static Path file(String name) {
        Path file = root().resolve(name);
        if (!Files.exists(file)) {
            throw new IllegalStateException("%s is missing. %s".formatted(file, ADVICE));
        }
        return file;
    }

    /** Installs the CRDs in the YAML files of {@code crds/PROJECT}, and waits until they are served. */
    static void installCrds(Kube kube, String project) {
        Path folder = root().resolve("crds").resolve(project);
        List<ObjectNode> crds = Files.isDirectory(folder) ? readCrds(folder) : List.of();
        if (crds.isEmpty()) {
            throw new IllegalStateException("%s is missing or holds no CRD. %s".formatted(folder, ADVICE));
        }
        if (project.equals("akash")) {
            crds.forEach(crd -> crd.findValues("http_options").forEach(InteropFolder::addProxyOptions));
        }
        crds.forEach(kube::put);
        crds.forEach(crd -> Definitions.awaitServed(kube, crd));
    }

    private static List<ObjectNode> readCrds(Path folder) {
        try (Stream<Path> files = Io.get(() -> Files.list(folder))) {
            return files.filter(file -> file.toString().endsWith(".yaml"))
                    .flatMap(file -> Yaml.read(file).stream())
                    .filter(object -> object.path("kind").asText().equals("CustomResourceDefinition"))
                    .toList();
        }
    }

    /** With a Manifest CRD that is older than these options, the API server would drop them. */
    private static void addProxyOptions(JsonNode schema) {
        ObjectNode properties = schema.withObject("/properties");
        properties.putIfAbsent("proxy_buffering_disable", Yaml.object("{type: boolean}"));
        Stream.of("buffer_size", "buffers_number", "buffers_size", "busy_buffers_size", "connect_timeout")
                .forEach(name -> properties.putIfAbsent("proxy_" + name, Yaml.object("{type: integer}")));
    }

    static Path root() {
        String folder = System.getenv().getOrDefault("INTEROP_DIR", "");
        if (folder.isEmpty() || !Files.isDirectory(Path.of(folder))) {
            throw new IllegalStateException(
                    "INTEROP_DIR must name a folder, but it is \"%s\". %s".formatted(folder, ADVICE));
        }
        return Path.of(folder).toAbsolutePath();
    }
}
