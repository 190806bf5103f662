package hostnameoperator.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.cloud.tools.jib.api.Containerizer;
import com.google.cloud.tools.jib.api.Jib;
import com.google.cloud.tools.jib.api.RegistryImage;
import com.google.cloud.tools.jib.api.buildplan.Platform;
import hostnameoperator.release.Release;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Daemon;
import hostnameoperator.sandbox.Ports;
import hostnameoperator.sandbox.Program;
import hostnameoperator.sandbox.Web;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.text.Build;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Makes a release and pushes it to a registry on loopback. Its base images are empty, because none is run here. */
class PublishIT {
    private static final String VERSION = Build.CURRENT.version();
    private static final String PREFIX = "hostname-operator-" + VERSION;
    private static final Web REGISTRY = new Web(Ports.free());
    private static final String HOST = "127.0.0.1:" + REGISTRY.port();

    @TempDir
    static Path folder;

    private static Daemon registry;
    private static Path release;

    @BeforeAll
    static void publish() throws Exception {
        Path config =
                Files.writeString(folder.resolve("registry.yaml"), """
                version: 0.1
                storage: {filesystem: {rootdirectory: "%s"}}
                http: {addr: "%s"}
                """.formatted(folder.resolve("storage"), HOST));
        registry = Command.of(OptionalPrograms.find("docker-registry").toString(), "serve", config.toString())
                .start(folder.resolve("registry.log"))
                .until(() -> REGISTRY.get("/v2/").status() == 200);
        pushBase("both", Set.of(new Platform("amd64", "linux"), new Platform("arm64", "linux")));
        pushBase("amd64", Set.of(new Platform("amd64", "linux")));
        pushBase("s390x", Set.of(new Platform("s390x", "linux")));
        pushBase("arm64", Set.of(new Platform("arm64", "linux")));

        release(folder, "both", HOST + "/akash").checked();
        release = folder.resolve("release");
    }

    private static void pushBase(String tag, Set<Platform> platforms) throws Exception {
        Jib.fromScratch()
                .setPlatforms(platforms)
                .addEnvironmentVariable("JAVA_HOME", "/from/the/base")
                .containerize(Containerizer.to(RegistryImage.named(HOST + "/base:" + tag))
                        .setAllowInsecureRegistries(true)
                        .setBaseImageLayersCache(folder)
                        .setApplicationLayersCache(folder));
    }

    private static Command.Result release(Path workingFolder, String base, String target) {
        return Command.java(Release.class)
                .plus(workingFolder.toString())
                .with(
                        "JDK_JAVA_OPTIONS",
                        "-Dbase=%s/base:%s -Dregistry=%s -DplainHttp=true".formatted(HOST, base, target))
                .with("DOCKER_CONFIG", folder.toString())
                .run();
    }

    @AfterAll
    static void stop() {
        if (registry != null) {
            registry.close();
        }
    }

    @Test
    void theChecksumsCoverEveryFile() {
        assertThat(Command.of("sha256sum", "--check", "SHA256SUMS")
                        .in(release)
                        .run()
                        .checked()
                        .lines())
                .containsExactlyInAnyOrderElementsOf(Stream.of(
                                "-image-amd64.tar",
                                "-image-arm64.tar",
                                "-chart.tgz",
                                "-crds.yaml",
                                "-manifests.yaml",
                                ".tar.gz",
                                ".cdx.json")
                        .map(suffix -> PREFIX + suffix + ": OK")
                        .toList());
    }

    @Test
    void thePushedImagesAreThoseInTheFilesAndTheManifestsNameThemByDigest() {
        Web.Answer list = manifest("hostname-operator", VERSION);

        assertThat(list.json().findValuesAsText("architecture")).containsExactlyInAnyOrder("amd64", "arm64");
        for (JsonNode entry : list.json().get("manifests")) {
            String architecture = entry.at("/platform/architecture").asText();
            JsonNode image =
                    manifest("hostname-operator", entry.get("digest").asText()).json();
            JsonNode config =
                    REGISTRY.get(blob("hostname-operator", image.get("config"))).json();
            assertThat(config.get("architecture").asText()).isEqualTo(architecture);
            assertThat(config.at("/config/Env")).map(JsonNode::asText).contains("JAVA_HOME=/from/the/base");
            assertThat(config)
                    .isEqualTo(Yaml.json(
                            tar("-xOf", release.resolve(PREFIX + "-image-" + architecture + ".tar"), "config.json")));
        }
        assertThat(Yaml.read(release.resolve(PREFIX + "-manifests.yaml")))
                .flatMap(object -> object.findValuesAsText("image"))
                .containsExactly(
                        HOST + "/akash/hostname-operator@" + list.headers().get("Docker-Content-Digest"));
        assertThat(Yaml.read(release.resolve(PREFIX + "-crds.yaml"))).hasSize(4);
    }

    @Test
    void thePushedChartNeedsNoValues() {
        assertThat(Command.of(Program.HELM.path(), "template", "oci://" + HOST + "/akash/charts/hostname-operator")
                        .plus("--version=" + VERSION, "--plain-http", "--namespace=akash-services")
                        .with("HELM_CACHE_HOME", folder.resolve("helm").toString())
                        .with("DOCKER_CONFIG", folder.toString())
                        .run()
                        .checked())
                .contains("image: \"" + HOST + "/akash/hostname-operator:" + VERSION + "\"");
    }

    @Test
    void theOtherFilesArePushedWithTheirChecksums(@TempDir Path pulled) throws IOException {
        JsonNode layer = manifest("hostname-operator-files", VERSION).json().at("/layers/0");
        try (InputStream in = URI.create(REGISTRY.url() + blob("hostname-operator-files", layer))
                .toURL()
                .openStream()) {
            Files.copy(in, pulled.resolve("layer"));
        }
        tar("-xzf", pulled.resolve("layer"), "-C" + pulled);

        assertThat(Command.of("sha256sum", "--check", "--ignore-missing", "SHA256SUMS")
                        .in(pulled.resolve("release"))
                        .run()
                        .checked())
                .hasLineCount(5);
    }

    @Test
    void theSbomListsExactlyTheJarsOfTheArchive() throws IOException {
        JsonNode sbom = Yaml.json(Files.readString(release.resolve(PREFIX + ".cdx.json")));
        List<String> jars = tar("-tzf", release.resolve(PREFIX + ".tar.gz"), "hostname-operator")
                .lines()
                .filter(name -> name.endsWith(".jar"))
                .toList();

        assertThat(sbom.findValuesAsText("location"))
                .map(location -> "hostname-operator/" + location)
                .containsExactlyInAnyOrderElementsOf(jars);
        assertThat(sbom.findValuesAsText("purl"))
                .anyMatch(purl -> purl.matches("pkg:maven/io.openliberty/openliberty-runtime@[\\d.]+\\?type=zip"))
                .anyMatch(purl -> purl.matches("pkg:maven/io.smallrye.config/smallrye-config-core@[\\d.]+"));
        assertThat(sbom.get("components"))
                .filteredOn(component -> component.has("purl"))
                .allMatch(component -> component.has("licenses"));
    }

    @ParameterizedTest
    @CsvSource({
        "both, /Upper, It must be a host",
        "missing, /refused, base:missing",
        "s390x, /refused, has no image for amd64 or arm64"
    })
    void aBadOptionEndsTheReleaseBeforeAnythingIsPushed(String base, String path, String words, @TempDir Path working) {
        Command.Result result = release(working, base, HOST + path);

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.output()).contains(words).doesNotContain("\tat ");
        assertThat(REGISTRY.get("/v2/_catalog").body()).doesNotContain("refused");
    }

    @ParameterizedTest
    @ValueSource(strings = {"amd64", "arm64"})
    void aBaseOfOneArchitectureGivesAReleaseForThatOne(String architecture, @TempDir Path working) {
        assertThat(release(working, architecture, HOST + "/" + architecture).checked())
                .contains("Built the image for " + architecture + "\n", "Pushed");
        assertThat(working.resolve("release").toFile().list())
                .filteredOn(name -> name.endsWith(".tar"))
                .singleElement()
                .asString()
                .endsWith(architecture + ".tar");
    }

    private static Web.Answer manifest(String repository, String reference) {
        String types = "application/vnd.docker.distribution.manifest.%sv2+json";
        return REGISTRY.with("Accept", types.formatted("list.") + ", " + types.formatted(""))
                .get("/v2/akash/" + repository + "/manifests/" + reference);
    }

    private static String blob(String repository, JsonNode descriptor) {
        return "/v2/akash/" + repository + "/blobs/" + descriptor.get("digest").asText();
    }

    private static String tar(String action, Path file, String argument) {
        return Command.of("tar", action, file.toString(), argument).run().checked();
    }
}
