package hostnameoperator.dns;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a {@link Query}.
 *
 * @param aliases the targets of the CNAMEs that were followed, in order
 * @param records those of the last name, in an order that does not depend on the name server
 * @param failure why there is no answer, in words that a tenant may read, or null if there is one
 * @param unproven whether it says that there are no records, and lacks the zone's SOA record to show who says so. A
 *     filter or a broken resolver answers in this way.
 * @param failedType {@code A} or {@code AAAA} if only that query failed, and the other gave addresses
 */
public record Lookup(
        List<String> aliases,
        List<DnsRecord> records,
        @Nullable String failure,
        boolean unproven,
        @Nullable String failedType) {
    public Lookup(List<String> aliases, List<DnsRecord> records, @Nullable String failure) {
        this(aliases, records, failure, false, null);
    }

    public static Lookup failed(String why) {
        return new Lookup(List.of(), List.of(), why);
    }

    public <T extends DnsRecord> List<T> records(Class<T> type) {
        return records.stream().filter(type::isInstance).map(type::cast).toList();
    }

    public List<String> addresses() {
        return records(DnsRecord.Address.class).stream()
                .map(DnsRecord.Address::address)
                .toList();
    }

    boolean isComplete() {
        return failure == null && failedType == null;
    }

    /** The name that has the records. */
    String canonicalName(String asked) {
        return aliases.isEmpty() ? asked : aliases.get(aliases.size() - 1);
    }
}
