package hostnameoperator.it;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Programs that the sandbox cannot install. Without one, its tests are skipped, or fail if CI is set. */
public final class OptionalPrograms {
    private OptionalPrograms() {}

    /** The first of these names that is on PATH. */
    static Path find(String... names) {
        return require(lookUp(names), "This test needs " + names[0] + " on PATH.");
    }

    public static Optional<Path> lookUp(String... names) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }

    static <T> T require(Optional<T> found, String missing) {
        assumeTrue(found.isPresent() || System.getenv("CI") != null, missing);
        return found.orElseThrow(() -> new IllegalStateException(missing));
    }
}
