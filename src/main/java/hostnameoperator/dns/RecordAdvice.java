package hostnameoperator.dns;

import static java.util.stream.Collectors.joining;

import hostnameoperator.net.Addresses;
import hostnameoperator.net.RegisteredDomains;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Writes out the address records that were found, and those to create. */
final class RecordAdvice {
    private static final int ADDRESSES_SHOWN = 4;

    private RecordAdvice() {}

    /**
     * The record to create at this name, or empty if there is no safe one. An apex can have no CNAME, and elsewhere a
     * CNAME would displace the name's other records.
     */
    static Optional<String> toCreate(String name, List<String> targets, List<String> addresses) {
        Optional<String> byAddress =
                Optional.of(addressRecords(name, addresses)).filter(text -> !text.isEmpty());
        Optional<String> target = targets.stream().findFirst();
        if (RegisteredDomains.isApex(name)) {
            return byAddress.or(() -> target.map(
                    found -> name + " ALIAS " + found + " (some DNS services call it ANAME, or a flattened CNAME)"));
        }
        return target.map(found -> name + " CNAME " + found
                        + byAddress
                                .map(records -> " (or, if the name has other records such as MX: " + records + ")")
                                .orElse(""))
                .or(() -> byAddress);
    }

    /**
     * A warning to follow a new record below this hostname, or nothing. Such a record makes the hostname exist, so a
     * wildcard stops covering it (RFC 4592). A wildcard shows in that it answers for the new name too.
     */
    static String ifItHidesAWildcard(String hostname, Lookup addressesOfNewName) {
        return addressesOfNewName.addresses().isEmpty()
                ? ""
                : " (before that, give " + hostname + " a record of its own with its present value, "
                        + "because this one stops a wildcard from covering it)";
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
