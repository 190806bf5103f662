package hostnameoperator.release;

import com.google.cloud.tools.jib.api.Containerizer;
import com.google.cloud.tools.jib.api.ImageReference;
import com.google.cloud.tools.jib.api.InvalidImageReferenceException;
import com.google.cloud.tools.jib.api.Jib;
import com.google.cloud.tools.jib.api.RegistryImage;
import com.google.cloud.tools.jib.api.buildplan.AbsoluteUnixPath;
import com.google.cloud.tools.jib.frontend.CredentialRetrieverFactory;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Program;
import hostnameoperator.text.Build;
import java.nio.file.Path;
import java.util.List;

/**
 * Where a release is pushed to.
 *
 * @param prefix a host and an optional path, such as {@code registry.example.com/akash}
 * @param plainHttp whether the registry has no TLS
 */
record Registry(String prefix, boolean plainHttp) {
    Registry {
        // Without a host, the name would mean Docker Hub.
        if (!prefix.matches("(localhost|[^/]*[.:][^/]*)(/.*)?") || !isRepository(prefix + "/" + Build.NAME)) {
            throw new IllegalArgumentException("registry is \"" + prefix
                    + "\". It must be a host and an optional path in lower case, such as registry.example.com/akash.");
        }
    }

    private static boolean isRepository(String name) {
        try {
            return ImageReference.parse(name).getRepository().endsWith(Build.NAME);
        } catch (InvalidImageReferenceException e) {
            return false;
        }
    }

    /** An image in any registry, with the credentials that {@code docker login} has stored for it. */
    static RegistryImage image(String name) throws InvalidImageReferenceException {
        String folder = System.getenv().getOrDefault("DOCKER_CONFIG", System.getProperty("user.home") + "/.docker");
        return RegistryImage.named(name)
                .addCredentialRetriever(CredentialRetrieverFactory.forImage(ImageReference.parse(name), event -> {})
                        .dockerConfig(Path.of(folder, "config.json")));
    }

    String imageRepository() {
        return prefix + "/" + Build.NAME;
    }

    /** Returns the digest. */
    String pushImage(Image image, List<String> architectures) {
        return image.push(architectures, target(imageRepository()));
    }

    void pushChart(Path chart) {
        Command.of(Program.HELM.path(), "push", chart.toString(), "oci://" + prefix + "/charts")
                .plus("--plain-http=" + plainHttp)
                .run()
                .checked();
    }

    /** Pushes an image that holds only these files, because every registry and client can handle an image. */
    void pushFiles(List<Path> files, Path cache) {
        Io.get(() -> Jib.fromScratch()
                .addLayer(files, AbsoluteUnixPath.get("/release"))
                .containerize(target(imageRepository() + "-files")
                        .setBaseImageLayersCache(cache)
                        .setApplicationLayersCache(cache)));
    }

    private Containerizer target(String repository) {
        return Containerizer.to(Io.get(() -> image(repository + ":" + Build.CURRENT.version())))
                .setAllowInsecureRegistries(plainHttp);
    }
}
