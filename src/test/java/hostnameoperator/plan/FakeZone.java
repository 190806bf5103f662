package hostnameoperator.plan;

import hostnameoperator.dns.DnsRecord;
import hostnameoperator.dns.Lookup;
import hostnameoperator.dns.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Plays the DNS cache. It has no answers until the first name is set, and then one for every name. */
public final class FakeZone {
    private final Map<String, List<String>> lines = new HashMap<>();

    /** Whether the cache is empty, as after a restart. */
    public boolean pending = true;

    public Resolver resolver = Resolver.HEALTHY;

    /** The last two answer that there is no record, with no SOA. */
    public enum Resolver {
        HEALTHY,
        FAILS,
        DROPS_TXT,
        DENIES_EVERY_NAME
    }

    /**
     * Replaces the records of a name. Each is its type and its data, and the strings of a TXT record are separated by
     * {@code ^}. {@code FAIL} makes each look-up fail, with the words that follow it if there are any, and
     * {@code PENDING} leaves it unanswered.
     */
    public FakeZone set(String name, String... records) {
        lines.put(name, List.of(records));
        pending = false;
        return this;
    }

    public Optional<Lookup> lookUp(Query query) {
        if (resolver == Resolver.HEALTHY || (resolver == Resolver.DROPS_TXT && query.type() != Query.Type.TXT)) {
            return fromZone(query);
        }
        return Optional.of(
                        resolver == Resolver.FAILS
                                ? Lookup.failed("SERVFAIL")
                                : new Lookup(List.of(), List.of(), null, true, null))
                .filter(unused -> !pending);
    }

    private Optional<Lookup> fromZone(Query query) {
        List<String> aliases = new ArrayList<>();
        List<String> found = lines.getOrDefault(query.name(), List.of());
        while (!found.isEmpty() && found.get(0).startsWith("CNAME ")) {
            aliases.add(found.get(0).substring("CNAME ".length()));
            found = lines.getOrDefault(aliases.get(aliases.size() - 1), List.of());
        }
        if (pending || found.contains("PENDING")) {
            return Optional.empty();
        }
        Optional<String> failure = found.stream()
                .filter(line -> line.startsWith("FAIL"))
                .map(line -> line.equals("FAIL") ? "the name server did not answer" : line.substring("FAIL ".length()))
                .findFirst();
        return Optional.of(
                failure.isPresent()
                        ? new Lookup(aliases, List.of(), failure.get())
                        : new Lookup(
                                aliases,
                                found.stream()
                                        .flatMap(line -> parse(line, query.type()))
                                        .toList(),
                                null));
    }

    private static Stream<DnsRecord> parse(String line, Query.Type type) {
        String[] parts = line.split(" ", 2);
        if (!parts[0].replaceAll("^A+$", "ADDRESS").equals(type.name())) {
            return Stream.empty();
        }
        return Stream.of(
                switch (type) {
                    case CONTROL -> throw new IllegalArgumentException(line);
                    case ADDRESS -> new DnsRecord.Address(parts[1]);
                    case TXT -> new DnsRecord.Txt(List.of(parts[1].split("\\^")));
                    case CAA -> {
                        String[] caa = parts[1].split(" ", 3);
                        yield new DnsRecord.Caa(Integer.parseInt(caa[0]), caa[1], caa[2].replace("\"", ""));
                    }
                });
    }
}
