package hostnameoperator.release;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import hostnameoperator.sandbox.Io;
import java.nio.file.Path;

/** A file's checksum, in hexadecimal. */
final class Sha256 {
    private Sha256() {}

    static String of(Path file) {
        return Io.get(() -> MoreFiles.asByteSource(file).hash(Hashing.sha256()).toString());
    }
}
