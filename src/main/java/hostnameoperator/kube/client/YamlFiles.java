package hostnameoperator.kube.client;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.Json;
import hostnameoperator.kube.auth.BoundedYaml;
import hostnameoperator.text.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;

/** Reads Kubernetes objects from a YAML or JSON file, as {@code kubectl --filename} does. */
public final class YamlFiles {
    private YamlFiles() {}

    /** The documents in the file, with each List replaced by its items. The error's message names the cause. */
    public static List<JsonNode> read(Path file) throws IOException {
        try {
            return parse(Files.readString(file));
        } catch (NoSuchFileException e) {
            throw new IOException("it does not exist", e);
        }
    }

    /** The path itself, or the YAML and JSON files in and below a folder, apart from hidden ones and kustomize's. */
    public static List<Path> in(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> files = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(file -> !Files.isDirectory(file))
                    .filter(file -> path.relativize(file).toString().matches("(?is)(?!(.*/)?\\.).*\\.(ya?ml|json)"))
                    .filter(file -> !file.getFileName().toString().startsWith("kustomization."))
                    .sorted()
                    .toList();
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    public static String format(JsonNode value) {
        var options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        return new Yaml(options).dump(Json.MAPPER.convertValue(value, Object.class));
    }

    /** The documents in a text that comes from elsewhere. */
    public static List<JsonNode> parse(String text) throws IOException {
        List<JsonNode> objects = new ArrayList<>();
        try {
            for (Object document : BoundedYaml.forObjects().loadAll(text)) {
                if (document != null) {
                    JsonNode object = Json.MAPPER.valueToTree(document);
                    boolean list = object.path("kind").asText().equals("List");
                    objects.addAll(list ? object.path("items").valueStream().toList() : List.of(object));
                }
            }
        } catch (YAMLException | IllegalArgumentException e) {
            throw new IOException(
                    "it is not valid YAML: "
                            + Text.line(String.valueOf(e.getMessage()).replaceAll("\\s+", " "), 300),
                    e);
        }
        return objects;
    }
}
