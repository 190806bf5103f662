package hostnameoperator.release;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.cloud.tools.jib.api.Containerizer;
import com.google.cloud.tools.jib.api.Jib;
import com.google.cloud.tools.jib.api.JibContainerBuilder;
import com.google.cloud.tools.jib.api.TarImage;
import com.google.cloud.tools.jib.api.buildplan.AbsoluteUnixPath;
import com.google.cloud.tools.jib.api.buildplan.FileEntriesLayer;
import com.google.cloud.tools.jib.api.buildplan.FilePermissions;
import com.google.cloud.tools.jib.api.buildplan.Platform;
import com.google.cloud.tools.jib.api.buildplan.Port;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.text.Build;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Builds the container image without a container engine. ImageIT compares it with that of deploy/Dockerfile.
 *
 * @param base an image with a Java runtime and a shell: a name in a registry, or {@code tar://} and a path
 * @param folder the package, as {@code mvn package} lays it out
 * @param cache where layers are kept between builds
 * @param plainHttp whether registries may be used without TLS
 */
public record Image(String base, Path folder, Path cache, boolean plainHttp) {
    public static final String DEFAULT_BASE = "eclipse-temurin:25-jre";
    public static final String USER = "65532";
    public static final String HOME = "/opt/hostname-operator";
    public static final String ENTRY_POINT = HOME + "/bin/hostname-operator";

    /** What Jib throws for a base of one other architecture, and for a list without this one. Neither is public. */
    private static final String NO_SUCH_PLATFORM =
            "PlatformNotFoundInBaseImageException|UnlistedPlatformInManifestListException";

    /** Writes a file for {@code docker load} or {@code podman load}, unless the base lacks the architecture. */
    public boolean save(String architecture, String name, Path file) {
        try {
            Io.get(() -> build(
                    List.of(architecture), Containerizer.to(TarImage.at(file).named(name))));
        } catch (RuntimeException e) {
            if (Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
                    .anyMatch(cause -> cause.getClass().getSimpleName().matches(NO_SUCH_PLATFORM))) {
                return false;
            }
            throw e;
        }
        // Asked for amd64, Jib accepts a base of any one architecture.
        JsonNode config = Yaml.json(
                Command.of("tar", "-xOf", file.toString(), "config.json").run().checked());
        if (!config.path("architecture").asText().equals(architecture)) {
            Io.get(() -> Files.deleteIfExists(file));
        }
        return Files.exists(file);
    }

    /** Pushes one image for each architecture and a list of them. Returns the digest of the list. */
    String push(List<String> architectures, Containerizer target) {
        return Io.get(() -> build(architectures, target));
    }

    private String build(List<String> architectures, Containerizer target) throws Exception {
        JibContainerBuilder image =
                base.startsWith(Jib.TAR_IMAGE_PREFIX) ? Jib.from(base) : Jib.from(Registry.image(base));
        return image.setPlatforms(new LinkedHashSet<>(architectures.stream()
                        .map(architecture -> new Platform(architecture, "linux"))
                        .toList()))
                .addFileEntriesLayer(FileEntriesLayer.builder()
                        .setName("package")
                        .addEntryRecursive(
                                folder,
                                AbsoluteUnixPath.get(HOME),
                                Image::permissions,
                                (file, inImage) -> modified(file))
                        .build())
                // A pod that sets `command: [provider-services, ...]` finds the program as in the Go provider's image.
                .addEnvironmentVariable("PATH", HOME + "/bin:/opt/java/openjdk/bin:/usr/local/bin:/usr/bin:/bin")
                .setUser(USER + ":" + USER)
                .addExposedPort(Port.tcp(8080))
                .setEntrypoint(ENTRY_POINT)
                .setCreationTime(modified(folder))
                .addLabel("org.opencontainers.image.title", Build.NAME)
                .addLabel("org.opencontainers.image.version", Build.CURRENT.version())
                .addLabel("org.opencontainers.image.revision", Build.CURRENT.commit())
                .containerize(target.setAllowInsecureRegistries(plainHttp)
                        .setBaseImageLayersCache(cache)
                        .setApplicationLayersCache(cache))
                .getDigest()
                .toString();
    }

    /** The modes on the builder's disk depend on its umask, so they are not used. */
    private static FilePermissions permissions(Path file, AbsoluteUnixPath inImage) {
        boolean executable = Files.isDirectory(file) || inImage.toString().startsWith(HOME + "/bin/");
        return FilePermissions.fromOctalString(executable ? "755" : "644");
    }

    /** Jib's default is the same time in every release, so a browser would keep the previous one's style sheet. */
    private static Instant modified(Path file) {
        return Io.get(() -> Files.getLastModifiedTime(file).toInstant());
    }
}
