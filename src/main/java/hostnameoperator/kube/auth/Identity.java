package hostnameoperator.kube.auth;

import java.io.IOException;
import java.time.Instant;

/**
 * What a client signs in with. A part that it does not have is empty.
 *
 * @param authorization the value of the header
 * @param certificate in PEM, as is {@code key}
 */
record Identity(String authorization, String certificate, String key, Instant expiry) {
    /** The message of its exception is for the user, and holds no secret. */
    interface Source {
        Identity fetch() throws IOException;
    }

    /** A token from a file or a program may end in a newline, which no header can hold. */
    static String bearer(String token) {
        return token.isBlank() ? "" : "Bearer " + token.strip();
    }

    @Override
    public String toString() {
        return "credentials that expire at " + expiry;
    }
}
