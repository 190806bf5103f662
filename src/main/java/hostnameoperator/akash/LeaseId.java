package hostnameoperator.akash;

import hostnameoperator.runtime.Memo;
import hostnameoperator.text.Digests;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Names a lease.
 *
 * @param dseq an unsigned 64-bit number
 * @param namespace is derived from the other fields. It is stored because each plan needs it many times.
 */
public record LeaseId(String owner, BigInteger dseq, long gseq, long oseq, String provider, String namespace) {
    public static final String MANAGED = "akash.network";
    private static final String PREFIX = "akash.network/lease.id.";
    public static final String OWNER_LABEL = PREFIX + "owner";
    public static final String DSEQ_LABEL = PREFIX + "dseq";
    private static final Pattern NAMESPACE = Pattern.compile("[0-9a-v]{45}");
    private static final int DIGEST_DIGITS = 45;
    private static final Memo<String, String> NAMESPACES = new Memo<>(id -> hash(id).intern());

    public LeaseId(String owner, BigInteger dseq, long gseq, long oseq, String provider) {
        this(
                owner.intern(),
                dseq,
                gseq,
                oseq,
                provider.intern(),
                NAMESPACES.get(path(owner, dseq, gseq, oseq, provider)));
    }

    /** The lease that an object's labels name, if it has the whole set. */
    public static Optional<LeaseId> fromLabels(Map<String, String> labels) {
        try {
            var lease = new LeaseId(
                    labels.getOrDefault(OWNER_LABEL, ""),
                    new BigInteger(labels.getOrDefault(PREFIX + "dseq", "")),
                    Long.parseLong(labels.getOrDefault(PREFIX + "gseq", "")),
                    Long.parseLong(labels.getOrDefault(PREFIX + "oseq", "")),
                    labels.getOrDefault(PREFIX + "provider", ""));
            return Optional.of(lease)
                    .filter(id -> labels.entrySet().containsAll(id.labels().entrySet()));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    /** The lease whose {@link #toString} this is, if there is one. */
    public static Optional<LeaseId> parse(String text) {
        String[] parts = text.split("/", -1);
        try {
            return parts.length == 5
                    ? Optional.of(new LeaseId(
                            parts[0],
                            new BigInteger(parts[1]),
                            Long.parseLong(parts[2]),
                            Long.parseLong(parts[3]),
                            parts[4]))
                    : Optional.empty();
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    public Map<String, String> labels() {
        Map<String, String> labels = new LinkedHashMap<>();
        labels.put(MANAGED, "true");
        labels.put(DSEQ_LABEL, dseq.toString());
        labels.put(PREFIX + "gseq", Long.toString(gseq));
        labels.put(PREFIX + "oseq", Long.toString(oseq));
        labels.put(OWNER_LABEL, owner);
        labels.put(PREFIX + "provider", provider);
        return labels;
    }

    /** SHA-224 of the id in base32hex, whose digits are Java's for radix 32. One zero bit fills the last digit. */
    private static String hash(String id) {
        String digits =
                new BigInteger(1, Digests.of("SHA-224", id)).shiftLeft(1).toString(32);
        return "0".repeat(DIGEST_DIGITS - digits.length()) + digits;
    }

    @Override
    public String toString() {
        return path(owner, dseq, gseq, oseq, provider);
    }

    private static String path(String owner, BigInteger dseq, long gseq, long oseq, String provider) {
        return owner + "/" + dseq + "/" + gseq + "/" + oseq + "/" + provider;
    }

    /** Whether a name has the form of a lease's namespace. */
    public static boolean isNamespace(String name) {
        return NAMESPACE.matcher(name).matches();
    }
}
