package hostnameoperator.release;

import com.google.cloud.tools.jib.api.Containerizer;
import com.google.cloud.tools.jib.api.Jib;
import com.google.cloud.tools.jib.api.JibContainerBuilder;
import com.google.cloud.tools.jib.api.TarImage;
import com.google.cloud.tools.jib.api.buildplan.AbsoluteUnixPath;
import com.google.cloud.tools.jib.api.buildplan.FileEntriesLayer;
import com.google.cloud.tools.jib.api.buildplan.FilePermissions;
import com.google.cloud.tools.jib.api.buildplan.Platform;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Io;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A base image made from this machine's own Java runtime, shell and libraries, so that a test needs no registry. */
public final class MachineBase {
    public static final String NAME = "localhost/hostname-operator-test-base";
    public static final String ARCHITECTURE = System.getProperty("os.arch").replace("aarch64", "arm64");
    /** The Java version of the default base image. */
    public static final String JAVA = Image.DEFAULT_BASE.replaceFirst(".*:(\\d+).*", "$1");

    private static final String JAVA_HOME = "/opt/java/openjdk";
    private static final List<String> PROGRAMS =
            List.of("/bin/sh", "/bin/cat", "/usr/bin/dirname", "/usr/bin/readlink");
    private static final Pattern LIBRARY = Pattern.compile("(/\\S+) \\(0x");

    private MachineBase() {}

    /** Writes the image into this folder and returns its name, if the machine has the right version of Java. */
    public static Optional<String> create(Path folder) {
        Path tar = folder.resolve("base.tar");
        return builder()
                .map(image -> Io.get(() -> {
                    image.containerize(Containerizer.to(TarImage.at(tar).named(NAME))
                            .setBaseImageLayersCache(folder)
                            .setApplicationLayersCache(folder));
                    return Jib.TAR_IMAGE_PREFIX + tar;
                }));
    }

    /** The image, if the machine has the right version of Java. */
    public static Optional<JibContainerBuilder> builder() {
        return findJava().map(java -> imageOf(files(java)).addEnvironmentVariable("JAVA_HOME", JAVA_HOME));
    }

    /** An image of this machine's files, each given by its path in the image. */
    public static JibContainerBuilder imageOf(Map<String, Path> files) {
        var layer = FileEntriesLayer.builder();
        files.forEach((name, file) ->
                layer.addEntry(file, AbsoluteUnixPath.get(name), FilePermissions.fromOctalString("755")));
        return Jib.fromScratch()
                .setPlatforms(Set.of(new Platform(ARCHITECTURE, "linux")))
                .addFileEntriesLayer(layer.build());
    }

    /** The shared libraries that these programs load. A static program has none. */
    public static Stream<String> librariesOf(Stream<String> programs) {
        return LIBRARY.matcher(Command.of("ldd")
                        .plus(programs.toArray(String[]::new))
                        .run()
                        .out())
                .results()
                .map(found -> found.group(1));
    }

    private static Optional<Path> findJava() {
        Path installed = Path.of("/usr/lib/jvm");
        try (Stream<Path> homes = Files.isDirectory(installed) ? Io.get(() -> Files.list(installed)) : Stream.empty()) {
            return Stream.concat(Stream.of(Path.of(System.getProperty("java.home"))), homes.sorted())
                    .filter(home -> Files.exists(home.resolve("release")))
                    .filter(home -> Io.get(() -> Files.readString(home.resolve("release")))
                            .contains("JAVA_VERSION=\"" + JAVA))
                    .findFirst()
                    .map(home -> Io.get(home::toRealPath));
        }
    }

    /** Each file by its path in the image. */
    private static Map<String, Path> files(Path java) {
        Map<String, Path> files = new TreeMap<>();
        try (Stream<Path> all = Io.get(() -> Files.walk(java, FileVisitOption.FOLLOW_LINKS))) {
            all.filter(Files::isRegularFile)
                    .filter(file -> java.relativize(file).toString().matches("release|bin/java|(conf|lib)/.*"))
                    .filter(file -> !file.toString().matches(".*(src\\.zip|ct\\.sym|nocoops.*\\.jsa)"))
                    .forEach(file -> files.put(JAVA_HOME + "/" + java.relativize(file), file));
        }
        Stream<String> runtime = Stream.of("bin/java", "lib/server/libjvm.so", "lib/libzip.so", "lib/libnet.so")
                .map(file -> java.resolve(file).toString());
        Stream.concat(PROGRAMS.stream(), librariesOf(Stream.concat(PROGRAMS.stream(), runtime)))
                .filter(name -> !Path.of(name).startsWith(java))
                .forEach(name -> files.put(name, Path.of(name)));
        return files;
    }
}
