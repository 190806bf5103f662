package hostnameoperator.net;

import hostnameoperator.text.Digests;
import java.net.IDN;
import java.net.URL;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Normalizes hostnames, and derives object names from them. */
public final class Hostnames {
    /** Its groups are a host in brackets, any other host, and the port. */
    public static final Pattern HOST_AND_PORT = Pattern.compile("(?:\\[(.*)]|([^:]*)):([0-9]+)");

    public static final String LABEL = "[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?";
    public static final String DNS_NAME = "^" + LABEL + "(\\." + LABEL + ")*$";
    public static final int MAX_LENGTH = 253;

    private static final int MAX_CHILD_NAME = 63;
    private static final int HASH_LENGTH = 10;
    private static final Pattern VALID = Pattern.compile(DNS_NAME);
    private static final Pattern URL = Pattern.compile("(?i)(?:[a-z]+://)?(?:[^/?#@]*@)?([^/:?#|]*).*");

    /** The quotes, brackets and punctuation that come along when a name is copied from a mail or a chat. */
    private static final String WRAPPING = " \t\r\n\u00a0<>()[]\"'`\u2018\u2019\u201c\u201d,;!";

    private static final Pattern NUMERIC_END = Pattern.compile("(^|\\.)[0-9]+$");

    /** The JDK maps these as IDNA 2003 does, which names another domain than the one that a browser asks for. */
    private static final Pattern AMBIGUOUS = Pattern.compile("[\\u00df\\u03c2\\u200c\\u200d]");

    private Hostnames() {}

    /**
     * Trims, converts to lower case, drops a final dot and converts to ASCII.
     *
     * @throws IllegalArgumentException if the result is not a DNS name, with the cause as the end of a sentence
     */
    public static String normalize(String typed) {
        String name = typed.strip();
        // The conversion to ASCII takes quadratic time, so text that is far too long does not get there.
        if (name.length() > 4 * MAX_LENGTH) {
            throw new IllegalArgumentException("is not a DNS name");
        }
        if (AMBIGUOUS.matcher(name).find()) {
            throw new IllegalArgumentException("has two possible ASCII forms, so give its xn-- form");
        }
        try {
            name = IDN.toASCII(name, IDN.ALLOW_UNASSIGNED).toLowerCase(Locale.ROOT);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("is not a DNS name", e);
        }
        name = name.endsWith(".") ? name.substring(0, name.length() - 1) : name;
        if (!isHostname(name)) {
            throw new IllegalArgumentException("is not a DNS name");
        }
        return name;
    }

    /** The hostname in a URL, or in what someone typed. Other text is returned unchanged. */
    public static String fromUrl(String typed) {
        // Abuse reports write a[.]org, so that nobody clicks it.
        Matcher url = URL.matcher(unwrap(typed).replace("[.]", "."));
        try {
            return normalize(url.matches() ? url.group(1) : typed);
        } catch (IllegalArgumentException e) {
            return typed;
        }
    }

    /** Pasted text without the quotes, brackets and punctuation around it. */
    public static String unwrap(String pasted) {
        int start = 0;
        int end = pasted.length();
        while (start < end && WRAPPING.indexOf(pasted.charAt(start)) >= 0) {
            start++;
        }
        while (start < end && (WRAPPING + ".").indexOf(pasted.charAt(end - 1)) >= 0) {
            end--;
        }
        return pasted.substring(start, end);
    }

    /** A DNS name that cannot be mistaken for an IP address. */
    public static boolean isHostname(String name) {
        return isDnsName(name) && !NUMERIC_END.matcher(name).find();
    }

    public static boolean isHostnameOrAddress(String text) {
        return isHostname(text) || Addresses.parse(text).isPresent();
    }

    public static boolean isDnsName(String name) {
        return name.length() <= MAX_LENGTH && VALID.matcher(name).matches();
    }

    /**
     * The name of the other objects that we make for a hostname. It goes into a file name in the proxy, so it is kept
     * short.
     */
    public static String childName(String hostname) {
        if (hostname.length() <= MAX_CHILD_NAME) {
            return hostname;
        }
        String head = hostname.substring(0, MAX_CHILD_NAME - HASH_LENGTH - 1).replaceAll("[.-]+$", "");
        return head + "-" + HexFormat.of().formatHex(Digests.of("SHA-256", hostname), 0, HASH_LENGTH / 2);
    }
}
