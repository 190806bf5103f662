package hostnameoperator.release;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.text.Build;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/**
 * Lists each jar of the package in CycloneDX format. Maven's list of dependencies would be wrong: it has no Open
 * Liberty, and does not know which libraries the package adds or leaves out.
 */
final class Sbom {
    private Sbom() {}

    static JsonNode of(Path folder) throws IOException {
        ObjectNode sbom = Yaml.object("""
                bomFormat: CycloneDX
                specVersion: "1.6"
                version: 1
                metadata:
                  component: {type: application, name: %s, version: "%s", licenses: [{license: {id: Apache-2.0}}]}
                """, Build.NAME, Build.CURRENT.version());
        ObjectNode liberty = liberty(folder);
        ArrayNode components = sbom.putArray("components").add(liberty);
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path jar : files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList()) {
                Path location = folder.relativize(jar);
                boolean inLiberty = location.startsWith("wlp") && !location.startsWith("wlp/usr");
                ObjectNode component = inLiberty ? bundle(jar) : library(jar);
                component.putArray("hashes").addObject().put("alg", "SHA-256").put("content", Sha256.of(jar));
                component.withArray("/evidence/occurrences").addObject().put("location", location.toString());
                (inLiberty ? liberty.withArray("/components") : components).add(component);
            }
        }
        return sbom;
    }

    private static ObjectNode liberty(Path folder) throws IOException {
        var product = new Properties();
        try (InputStream in = Files.newInputStream(folder.resolve("wlp/lib/versions/openliberty.properties"))) {
            product.load(in);
        }
        return Yaml.object("""
                type: framework
                group: io.openliberty
                name: openliberty-runtime
                version: "%1$s"
                purl: "pkg:maven/io.openliberty/openliberty-runtime@%1$s?type=zip"
                licenses: [{license: {id: EPL-2.0}}]
                """, product.getProperty("com.ibm.websphere.productVersion"));
    }

    /** One of Open Liberty's jars. Most are OSGi bundles, which state their version. */
    private static ObjectNode bundle(Path jar) throws IOException {
        ObjectNode component = component(jar.getFileName().toString().replaceFirst("(_[\\d.]+)?\\.jar$", ""));
        try (var file = new JarFile(jar.toFile())) {
            Optional.ofNullable(file.getManifest())
                    .map(manifest -> manifest.getMainAttributes().getValue("Bundle-Version"))
                    .ifPresent(version -> component.put("version", version));
        }
        return component;
    }

    private static ObjectNode library(Path jar) {
        String name = jar.getFileName().toString();
        if (isOurs(jar)) {
            return component(name).put("version", Build.CURRENT.version());
        }
        Pom pom = Pom.ofJar(name)
                .orElseThrow(() -> new IllegalStateException(
                        "The SBOM cannot name " + jar + ", because it is not one of the project's dependencies."));
        ObjectNode component = component(pom.artifact())
                .put("group", pom.group())
                .put("version", pom.version())
                .put("purl", "pkg:maven/%s/%s@%s".formatted(pom.group(), pom.artifact(), pom.version()));
        pom.licenses()
                .forEach(license -> component
                        .withArray("/licenses")
                        .addObject()
                        .putObject("license")
                        .put("name", license));
        return component;
    }

    private static boolean isOurs(Path jar) {
        return Io.get(() -> {
            try (var file = new JarFile(jar.toFile())) {
                return file.stream().anyMatch(entry -> entry.getName().startsWith("hostnameoperator/"));
            }
        });
    }

    private static ObjectNode component(String name) {
        return Yaml.MAPPER.createObjectNode().put("type", "library").put("name", name);
    }
}
