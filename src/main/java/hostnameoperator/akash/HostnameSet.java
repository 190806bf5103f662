package hostnameoperator.akash;

import hostnameoperator.text.Digests;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The hostnames that a Manifest lists for one port, as a hash of 8 bytes for each. A collision could only make a
 * tenant's hostname take the options of another port of that tenant.
 */
public final class HostnameSet {
    private static final HostnameSet EMPTY = new HostnameSet(new long[0]);

    private final long[] sortedHashes;

    private HostnameSet(long[] sortedHashes) {
        this.sortedHashes = sortedHashes;
    }

    public static HostnameSet of(Collection<String> normalized) {
        return normalized.isEmpty()
                ? EMPTY
                : new HostnameSet(normalized.stream()
                        .mapToLong(HostnameSet::hash)
                        .sorted()
                        .toArray());
    }

    public static HostnameSet union(Stream<HostnameSet> sets) {
        return new HostnameSet(sets.flatMapToLong(set -> Arrays.stream(set.sortedHashes))
                .sorted()
                .distinct()
                .toArray());
    }

    boolean overlaps(HostnameSet other) {
        return size() > other.size()
                ? other.overlaps(this)
                : Arrays.stream(sortedHashes).anyMatch(hash -> Arrays.binarySearch(other.sortedHashes, hash) >= 0);
    }

    public boolean contains(String hostname) {
        return Arrays.binarySearch(sortedHashes, hash(hostname)) >= 0;
    }

    public int size() {
        return sortedHashes.length;
    }

    private static long hash(String hostname) {
        return ByteBuffer.wrap(Digests.of("SHA-256", hostname)).getLong();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HostnameSet set && Arrays.equals(sortedHashes, set.sortedHashes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(sortedHashes);
    }

    @Override
    public String toString() {
        return sortedHashes.length + " hostnames";
    }
}
