package hostnameoperator.kube.client;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.Json;
import hostnameoperator.kube.auth.BoundedYaml;
import hostnameoperator.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

    /** The same for text that comes from elsewhere. */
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
