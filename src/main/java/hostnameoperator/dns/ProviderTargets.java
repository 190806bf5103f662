package hostnameoperator.dns;

import hostnameoperator.core.DnsConfig;
import hostnameoperator.net.Addresses;
import hostnameoperator.net.Hostnames;
import hostnameoperator.net.RegisteredDomains;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The names and addresses that a hostname should point to.
 *
 * @param answers for each name, in order
 * @param configured whether they are from {@code dns.expect}, and not from the route's controller
 */
record ProviderTargets(List<String> literal, Map<String, Lookup> answers, boolean configured) {

    /** Empty until all the names among {@code expected} have been looked up. */
    static Optional<ProviderTargets> of(
            List<String> expected, boolean configured, Function<Query, Optional<Lookup>> lookups) {
        List<String> names =
                expected.stream().filter(Hostnames::isHostname).distinct().toList();
        Map<String, Lookup> answers = new LinkedHashMap<>();
        names.forEach(name -> lookups.apply(Query.addresses(name)).ifPresent(answer -> answers.put(name, answer)));
        List<String> literal = expected.stream()
                .flatMap(text -> Addresses.parse(text).stream())
                .toList();
        return answers.size() < names.size()
                ? Optional.empty()
                : Optional.of(new ProviderTargets(literal, answers, configured));
    }

    List<String> names() {
        return List.copyOf(answers.keySet());
    }

    List<String> addresses() {
        return Stream.concat(literal.stream(), answers.values().stream().flatMap(answer -> answer.addresses().stream()))
                .distinct()
                .toList();
    }

    boolean isEmpty() {
        return literal.isEmpty() && answers.isEmpty();
    }

    /** The first name that gave no address, or may lack one that this answer has. */
    Optional<String> unresolved(Lookup other) {
        return answers.entrySet().stream()
                .filter(entry -> entry.getValue().addresses().isEmpty()
                        || other.addresses().stream()
                                .map(Addresses::recordType)
                                .anyMatch(type -> type.equals(entry.getValue().failedType())))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** Whether the internet may see an address that we do not, as when a cluster has its own view of the zone. */
    boolean hidesPublicAddress() {
        return addresses().stream().noneMatch(Addresses::isPublic);
    }

    /**
     * Those that a record may hold. A CDN's or a cloud's address is not the provider's to give away, and may change.
     */
    List<String> ownPublicAddresses(DnsConfig config) {
        Stream<String> resolved = answers.entrySet().stream()
                .filter(entry -> RegisteredDomains.of(entry.getValue().canonicalName(entry.getKey()))
                        .equals(RegisteredDomains.of(entry.getKey())))
                .filter(entry -> configured)
                .flatMap(entry -> entry.getValue().addresses().stream());
        return Stream.concat(literal.stream(), resolved)
                .filter(address -> Addresses.isPublic(address) && !config.isProxy(address))
                .distinct()
                .toList();
    }

    /** If even the provider's names cannot be looked up, the fault is probably in our resolver. */
    boolean allFailed() {
        return !answers.isEmpty() && answers.values().stream().allMatch(answer -> answer.failure() != null);
    }

    /** Those that someone may be told to point a record at. One that the internet cannot reach would break a site. */
    ProviderTargets usable() {
        if (configured) {
            return this;
        }
        Map<String, Lookup> reachable = new LinkedHashMap<>(answers);
        reachable.remove("localhost");
        reachable
                .values()
                .removeIf(answer -> !answer.addresses().isEmpty()
                        && answer.addresses().stream().noneMatch(Addresses::isPublic));
        return new ProviderTargets(literal.stream().filter(Addresses::isPublic).toList(), reachable, false);
    }
}
