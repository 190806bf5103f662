package hostnameoperator.net;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A range of IP addresses.
 *
 * @param bytes the length of an address: 4 or 16
 * @param hostBits how many bits of an address follow the prefix
 */
public record Cidr(int bytes, int hostBits, BigInteger prefix) {
    private static final Pattern SYNTAX = Pattern.compile("([^/]+)(?:/([0-9]{1,3}))?");

    /** Empty if the text is not a range. An address alone is a range of one. */
    public static Optional<Cidr> parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        return Addresses.bytes(parts.group(1)).flatMap(address -> {
            int bits = Byte.SIZE * address.length;
            int hostBits = parts.group(2) == null ? 0 : bits - Integer.parseInt(parts.group(2));
            return hostBits < 0 ? Optional.empty() : Optional.of(of(address, hostBits));
        });
    }

    /** A range as proxies take it, with the bits after its prefix cleared. The text must have a prefix length. */
    public static Optional<String> canonical(String text) {
        // An IPv4-mapped address is refused, because its prefix could count either 32 bits or 128.
        return parse(text)
                .filter(range -> text.matches(".*/(0|[1-9][0-9]*)") && text.contains(":") == (range.bytes > 4))
                .map(Cidr::toString)
                // nginx takes this address for an error, and would then load no configuration at all.
                .filter(range -> !range.equals("255.255.255.255/32"));
    }

    /** The same for a range as people type it, in which an address may stand alone. */
    public static Optional<String> typed(String text) {
        return canonical(text.contains("/") ? text : text + (text.contains(":") ? "/128" : "/32"));
    }

    /** For ranges that are known to be valid, separated by white space. */
    public static List<Cidr> listOf(String ranges) {
        return Stream.of(ranges.strip().split("\\s+"))
                .map(range -> parse(range).orElseThrow())
                .toList();
    }

    private static Cidr of(byte[] address, int hostBits) {
        return new Cidr(address.length, hostBits, new BigInteger(1, address).shiftRight(hostBits));
    }

    public boolean contains(String address) {
        return Addresses.bytes(address)
                .filter(found -> of(found, hostBits).equals(this))
                .isPresent();
    }

    public boolean covers(Cidr other) {
        return bytes == other.bytes
                && hostBits >= other.hostBits
                && other.prefix.shiftRight(hostBits - other.hostBits).equals(prefix);
    }

    /** The fewest ranges that have its addresses, apart from those of the holes. */
    Stream<Cidr> without(List<Cidr> holes) {
        List<Cidr> inside = holes.stream().filter(this::covers).toList();
        if (holes.stream().anyMatch(hole -> hole.covers(this))) {
            return Stream.empty();
        }
        return inside.isEmpty()
                ? Stream.of(this)
                : Stream.of(prefix.shiftLeft(1), prefix.shiftLeft(1).setBit(0))
                        .flatMap(half -> new Cidr(bytes, hostBits - 1, half).without(inside));
    }

    @Override
    public String toString() {
        // The leading 1 keeps the address's leading zeros in the array.
        byte[] marked = prefix.shiftLeft(hostBits).setBit(Byte.SIZE * bytes).toByteArray();
        try {
            InetAddress first = InetAddress.getByAddress(Arrays.copyOfRange(marked, 1, marked.length));
            return Addresses.spell(first) + "/" + (Byte.SIZE * bytes - hostBits);
        } catch (UnknownHostException e) {
            throw new IllegalStateException("An address has " + bytes + " bytes", e);
        }
    }
}
