package hostnameoperator.dns;

import static java.util.stream.Collectors.joining;

import hostnameoperator.net.Addresses;
import java.util.List;
import java.util.stream.IntStream;

/** Writes out the address records that were found, and those to create. */
final class RecordAdvice {
    private static final int ADDRESSES_SHOWN = 4;

    private RecordAdvice() {}

    /** What was found comes last, so that a long message still says what to do when it is cut. */
    static String forTenant(String hostname, Lookup found, ProviderTargets targets) {
        String byAddress = addressRecords(hostname, targets.addresses());
        String wanted = targets.names().isEmpty()
                ? byAddress
                : hostname + " CNAME " + targets.names().get(0)
                        + (byAddress.isEmpty() ? "" : " (at a zone's apex: " + byAddress + ")");
        String records = found(hostname, found);
        return records.isEmpty()
                ? "Create: " + wanted + "."
                : "In place of its A, AAAA and CNAME records, create: " + wanted + ". Found: " + records + ".";
    }

    /** The wildcard record of one of the provider's domains. A CNAME to a name that it covers would be a loop. */
    static String wildcard(String domain, ProviderTargets targets) {
        String wildcard = "*." + domain;
        return targets.names().stream()
                .filter(name -> !name.endsWith("." + domain))
                .findFirst()
                .map(name -> wildcard + " CNAME " + name)
                .orElseGet(() -> targets.addresses().isEmpty()
                        ? "an A record for " + wildcard + " with the proxy's public address"
                        : addressRecords(wildcard, targets.addresses()));
    }

    /**
     * Addresses behind a CNAME are left out. A CDN may change them with each look-up, which would cause a status write.
     */
    static String found(String hostname, Lookup found) {
        List<String> aliases = found.aliases();
        return aliases.isEmpty()
                ? addressRecords(hostname, found.addresses())
                : IntStream.range(0, aliases.size())
                        .mapToObj(i -> (i == 0 ? hostname : aliases.get(i - 1)) + " CNAME " + aliases.get(i))
                        .collect(joining(", "));
    }

    private static String addressRecords(String name, List<String> addresses) {
        return addresses.stream()
                .limit(ADDRESSES_SHOWN)
                .map(address -> name + " " + Addresses.recordType(address) + " " + address)
                .collect(joining(", "));
    }
}
