package hostnameoperator.release;

import static java.util.stream.Collectors.joining;

import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Program;
import hostnameoperator.text.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code mvn -Prelease}: turns the package into the files of a release, and can push them. */
public final class Release {
    private static final List<String> ARCHITECTURES = List.of("amd64", "arm64");
    private static final String VERSION = Build.CURRENT.version();

    private final Image image;
    private final Optional<Registry> registry;
    private final Path output;

    private Release(Image image, Optional<Registry> registry, Path output) {
        this.image = image;
        this.registry = registry;
        this.output = output;
    }

    /** The argument is a working folder, in which the folder {@code release} is replaced. */
    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        boolean plainHttp = Boolean.getBoolean("plainHttp");
        try {
            new Release(
                            new Image(
                                    option("base").orElse(Image.DEFAULT_BASE),
                                    Path.of("target/hostname-operator"),
                                    folder.resolve("layers"),
                                    plainHttp),
                            option("registry").map(prefix -> new Registry(prefix, plainHttp)),
                            folder.resolve("release"))
                    .run();
        } catch (RuntimeException e) {
            System.err.println(
                    "The release failed: " + String.valueOf(e.getMessage()).replaceAll("[\\w.]+Exception: ", ""));
            System.exit(1);
        }
    }

    private static Optional<String> option(String name) {
        return Optional.ofNullable(System.getProperty(name)).filter(value -> !value.isEmpty());
    }

    private void run() throws IOException {
        Io.deleteTree(Files.createDirectories(output));
        Files.createDirectories(output);
        String repository = registry.map(Registry::imageRepository).orElse(Build.NAME);

        Files.copy(Path.of("target/hostname-operator.tar.gz"), file(".tar.gz"));
        Files.writeString(file(".cdx.json"), Sbom.of(image.folder()).toPrettyString() + "\n");
        Path chart = packageChart();
        List<String> architectures = ARCHITECTURES.stream()
                .filter(each -> image.save(each, repository + ":" + VERSION, file("-image-" + each + ".tar")))
                .toList();
        if (architectures.isEmpty()) {
            throw new IllegalArgumentException("The base " + image.base() + " has no image for amd64 or arm64.");
        }
        System.out.println("Built the image for " + String.join(" and ", architectures));
        // The manifests name the image by its digest, so it is pushed first.
        Optional<String> digest = registry.map(target -> target.pushImage(image, architectures));
        writeManifests(chart, repository, digest.orElse(""));
        writeChecksums();
        System.out.println("Wrote " + output);

        registry.ifPresent(target -> {
            target.pushChart(chart);
            target.pushFiles(
                    list(output).stream()
                            .filter(file -> !file.toString().endsWith(".tar"))
                            .toList(),
                    image.cache());
            System.out.printf(
                    "Pushed %s:%s@%s, with its chart and its files%n", repository, VERSION, digest.orElseThrow());
        });
    }

    /** With a registry, the chart's default image is the one that is pushed there. */
    private Path packageChart() throws IOException {
        Path copy = output.resolve("chart");
        copyChart(copy, registry.map(Registry::imageRepository).orElse(""));
        helm("package", copy.toString(), "--version=" + VERSION, "--app-version=" + VERSION, "--destination=" + output);
        Io.deleteTree(copy);
        return Files.move(file(".tgz"), file("-chart.tgz"));
    }

    /** Copies the chart, with this default for its image. */
    public static void copyChart(Path copy, String repository) {
        Command.of("cp", "-R", "deploy/helm/hostname-operator", copy.toString())
                .run()
                .checked();
        Path values = copy.resolve("values.yaml");
        Io.get(() -> Files.writeString(
                values, Files.readString(values).replace("repository: \"\"", "repository: \"" + repository + '"')));
    }

    /** The CRDs have a file of their own, because they must outlast the rest when the operator is uninstalled. */
    private void writeManifests(Path chart, String repository, String digest) throws IOException {
        Files.writeString(
                file("-manifests.yaml"),
                helm(
                        "template",
                        Build.NAME,
                        chart.toString(),
                        "--namespace=akash-services",
                        "--set=crds.install=false,gatewayApi.enabled=true",
                        "--set-string=image.repository=" + repository + ",image.digest=" + digest));
        Files.writeString(
                file("-crds.yaml"),
                list(Path.of("deploy/crds")).stream()
                        .map(crd -> Io.get(() -> Files.readString(crd)))
                        .collect(joining("---\n")));
    }

    private void writeChecksums() throws IOException {
        Files.writeString(
                output.resolve("SHA256SUMS"),
                list(output).stream()
                        .map(file -> Sha256.of(file) + "  " + file.getFileName() + "\n")
                        .collect(joining()));
    }

    private Path file(String suffix) {
        return output.resolve(Build.NAME + "-" + VERSION + suffix);
    }

    private static List<Path> list(Path folder) {
        try (Stream<Path> files = Io.get(() -> Files.list(folder))) {
            return files.sorted().toList();
        }
    }

    private static String helm(String... words) {
        return Command.of(Program.HELM.path()).plus(words).run().checked();
    }
}
