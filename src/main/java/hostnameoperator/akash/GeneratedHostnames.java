package hostnameoperator.akash;

import hostnameoperator.text.Digests;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** The form of the hostname that the provider's daemon makes for each service of a lease. */
public final class GeneratedHostnames {
    private static final int LABEL_LENGTH = 26;
    private static final Pattern FORM = Pattern.compile("[0-9a-z]{" + LABEL_LENGTH + "}\\..+");

    /** The name space for DNS names in RFC 9562. */
    private static final byte[] UUID_NAME_SPACE = HexFormat.of().parseHex("6ba7b8109dad11d180b400c04fd430c8");

    private GeneratedHostnames() {}

    /** A tenant can choose such a name too, so the form alone proves nothing. */
    public static boolean hasForm(String hostname) {
        return FORM.matcher(hostname).matches();
    }

    /** The domain whose wildcard record covers one of the provider's hostnames. */
    public static String domainOf(String hostname) {
        return hostname.substring(hostname.indexOf('.') + 1);
    }

    /** The first label that the daemon gives to this service: a UUID of version 5, in base32hex. */
    public static String labelOf(LeaseId lease, String service) {
        byte[] name = (lease + service).getBytes(StandardCharsets.UTF_8);
        byte[] input = ByteBuffer.allocate(UUID_NAME_SPACE.length + name.length)
                .put(UUID_NAME_SPACE)
                .put(name)
                .array();
        byte[] uuid = Arrays.copyOf(Digests.of("SHA-1", input), UUID_NAME_SPACE.length);
        uuid[6] = (byte) ((uuid[6] & 0x0f) | 0x50);
        uuid[8] = (byte) ((uuid[8] & 0x3f) | 0x80);
        // Two zero bits fill the last digit.
        String digits = new BigInteger(1, uuid).shiftLeft(2).toString(32);
        return "0".repeat(LABEL_LENGTH - digits.length()) + digits;
    }
}
