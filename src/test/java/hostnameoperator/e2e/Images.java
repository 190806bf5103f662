package hostnameoperator.e2e;

import com.google.cloud.tools.jib.api.Containerizer;
import com.google.cloud.tools.jib.api.JibContainerBuilder;
import com.google.cloud.tools.jib.api.RegistryImage;
import com.google.cloud.tools.jib.api.buildplan.AbsoluteUnixPath;
import com.google.cloud.tools.jib.api.buildplan.FileEntriesLayer;
import com.google.cloud.tools.jib.api.buildplan.FilePermissions;
import hostnameoperator.it.OptionalPrograms;
import hostnameoperator.release.MachineBase;
import hostnameoperator.release.Release;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Program;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Web;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The node's registry. Its images are made from this machine's own programs. */
final class Images {
    static final String REGISTRY = "localhost:5000";
    static final String MISSING = REGISTRY + "/missing:1";

    private static final FilePermissions EXECUTABLE = FilePermissions.fromOctalString("755");
    private static final Path LAYERS = Path.of("target/e2e-layers").toAbsolutePath();

    private final Path folder;

    Images(Sandbox sandbox) {
        folder = sandbox.folder();
        sandbox.run(
                        "registry",
                        Command.of(
                                "docker-registry",
                                "serve",
                                Node.FILES.resolve("registry.yaml").toString()))
                .until(() -> new Web(5000).get("/v2/").status() == 200);
    }

    /** Pushes the image of every tenant. Its command makes it each pod's pause container too. */
    void pushBusybox() {
        Path busybox = OptionalPrograms.lookUp("busybox").orElseThrow();
        push("busybox", imageOf("busybox", busybox).setEntrypoint("busybox", "sleep", "2147483647"));
    }

    /** Pushes {@code NAME:1}, which runs the program. */
    void pushProgram(String name, String program) {
        push(name, imageOf(name, Path.of(program)).setEntrypoint(name));
    }

    /** Pushes {@code provider:1}, in which {@code provider-services} is this program or script, beside these files. */
    void pushProvider(Path program, Map<String, Path> files) {
        var more = FileEntriesLayer.builder();
        files.forEach((path, file) -> more.addEntry(file, AbsoluteUnixPath.get(path), EXECUTABLE));
        more.addEntry(program, AbsoluteUnixPath.get("/usr/local/bin/provider-services"), EXECUTABLE);
        push("provider", imageOf("kubectl", Path.of(Program.KUBECTL.path())).addFileEntriesLayer(more.build()));
    }

    private JibContainerBuilder imageOf(String name, Path program) {
        Map<String, Path> files = new TreeMap<>(Map.of("/usr/local/bin/" + name, program));
        // The shell brings the dynamic loader, which ldd does not list for a Go program that needs nothing else.
        MachineBase.librariesOf(Stream.of(program.toString(), "/bin/sh"))
                .forEach(file -> files.put(file, Path.of(file)));
        var writable = FileEntriesLayer.builder();
        // Envoy Gateway keeps a cache in the second.
        Stream.of("/tmp", "/var/lib/eg")
                .forEach(path ->
                        writable.addEntry(folder, AbsoluteUnixPath.get(path), FilePermissions.fromOctalString("777")));
        return MachineBase.imageOf(files)
                .addFileEntriesLayer(writable.build())
                .addEnvironmentVariable("PATH", "/usr/local/bin");
    }

    /** Makes a release from the package, and pushes it. */
    void pushRelease() {
        push("java", MachineBase.builder().orElseThrow());
        Command.java(Release.class)
                .plus(folder.toString())
                .with("JDK_JAVA_OPTIONS", "-Dbase=%s/java:1 -Dregistry=%1$s -DplainHttp=true".formatted(REGISTRY))
                .with("DOCKER_CONFIG", folder.toString())
                .run()
                .checked();
    }

    private static void push(String name, JibContainerBuilder image) {
        Io.get(() -> image.containerize(Containerizer.to(RegistryImage.named(REGISTRY + "/" + name + ":1"))
                .setAllowInsecureRegistries(true)
                .setBaseImageLayersCache(LAYERS)
                .setApplicationLayersCache(LAYERS)));
    }
}
