package hostnameoperator.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The committed files that are generated from the code. With {@code -Dregenerate} they are written and not compared.
 */
public final class Generated {
    public static final String HEADER = "# Generated. Do not edit: see docs/contributing.md.\n";

    private Generated() {}

    public static void check(String file, String expected) throws IOException {
        Path path = Path.of(file);
        if (Boolean.getBoolean("regenerate")) {
            Files.createDirectories(path.getParent());
            Files.writeString(path, expected);
        }
        assertThat(Files.readString(path).replace("\r\n", "\n"))
                .as("%s is stale. Run mvn verify -Dregenerate", file)
                .isEqualTo(expected);
    }
}
