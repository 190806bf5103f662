package hostnameoperator.dns;

import static java.util.concurrent.CompletableFuture.completedFuture;

import hostnameoperator.net.Addresses;
import hostnameoperator.runtime.Timings;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.AAAARecord;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.CAARecord;
import org.xbill.DNS.CNAMERecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.ExtendedResolver;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.Resolver;
import org.xbill.DNS.SOARecord;
import org.xbill.DNS.Section;
import org.xbill.DNS.SimpleResolver;
import org.xbill.DNS.TXTRecord;
import org.xbill.DNS.TextParseException;
import org.xbill.DNS.Type;

/** Asks {@code dns-server}, or the system's resolvers, for a name's records. No search domain applies. */
public final class NameServer {
    /** A whole look-up, with its retries and aliases, may take as long as this many queries. */
    private static final int QUERIES_PER_LOOKUP = 4;

    private static final int MAX_ALIASES = 8;

    /** A larger answer fails. Cutting it short could drop the one record that matters. */
    private static final int MAX_RECORDS = 100;

    private static final int MAX_BYTES = 4096;
    private static final String NO_RESPONSE = "the name server did not answer";

    static final String ALIAS_LOOP = "its CNAME records form a loop, or a chain of over " + MAX_ALIASES;
    static final String ANSWERED = "the name server answered ";
    static final String TOO_LARGE = "it has over " + MAX_RECORDS + " records, or over " + MAX_BYTES + " bytes in them";

    private final Optional<InetSocketAddress> address;
    private final Executor executor;
    private final Duration queryTimeout;
    private @Nullable Resolver resolver;

    /** {@code ttl} is the shortest TTL of the records that the answer is made from. */
    public record Answer(Lookup lookup, Duration ttl) {
        static Answer failed(String why) {
            return new Answer(Lookup.failed(why), Duration.ZERO);
        }
    }

    /** Nothing is read or opened until the first look-up. */
    public NameServer(Optional<InetSocketAddress> address, Executor executor) {
        this(address, executor, Timings.DEFAULT.dns().queryTimeout());
    }

    public NameServer(Optional<InetSocketAddress> address, Executor executor, Duration queryTimeout) {
        this.queryTimeout = queryTimeout;
        this.address = address;
        this.executor = executor;
    }

    /** It always completes normally, and within a time limit. */
    public CompletableFuture<Answer> lookUp(Query query) {
        return CompletableFuture.supplyAsync(() -> List.of(absolute(query.name())), executor)
                .thenCompose(asked -> switch (query.type()) {
                    case ADDRESS -> ask(asked, Type.A).thenCombine(ask(asked, Type.AAAA), NameServer::merge);
                    case TXT -> ask(asked, Type.TXT);
                    case CAA -> ask(asked, Type.CAA);
                    case CONTROL -> ask(asked, Type.SOA).thenApply(answer -> new Answer(answer.lookup, Duration.ZERO));
                })
                .exceptionally(unused -> Answer.failed(NO_RESPONSE));
    }

    private CompletableFuture<Answer> ask(List<Name> asked, int type) {
        return follow(asked, type, Long.MAX_VALUE)
                .exceptionally(unused -> Answer.failed(NO_RESPONSE))
                .completeOnTimeout(
                        Answer.failed(NO_RESPONSE),
                        QUERIES_PER_LOOKUP * queryTimeout.toMillis(),
                        TimeUnit.MILLISECONDS);
    }

    /** {@code chain} is the name that was asked for, and then each alias so far. */
    private CompletableFuture<Answer> follow(List<Name> chain, int type, long ttl) {
        Message query = Message.newQuery(Record.newRecord(last(chain), type, DClass.IN));
        return resolver()
                .sendAsync(query, executor)
                .toCompletableFuture()
                .thenCompose(response -> read(response, chain, type, ttl));
    }

    private CompletableFuture<Answer> read(Message response, List<Name> asked, int type, long ttlSoFar) {
        List<Record> records = response.getSection(Section.ANSWER);
        List<Name> chain = new ArrayList<>(asked);
        for (var alias = aliasOf(last(chain), records); alias.isPresent(); alias = aliasOf(last(chain), records)) {
            if (chain.contains(alias.get()) || chain.size() > MAX_ALIASES) {
                return completedFuture(Answer.failed(ALIAS_LOOP));
            }
            chain.add(alias.get());
        }
        List<String> aliases = chain.stream()
                .skip(1)
                .map(name -> name.canonicalize().toString(true))
                .toList();
        List<Record> found = records.stream()
                .filter(record -> record.getType() == type && record.getName().equals(last(chain)))
                .sorted()
                .toList();
        Optional<String> failure = failure(response, found);
        if (failure.isPresent()) {
            return completedFuture(new Answer(new Lookup(aliases, List.of(), failure.get()), Duration.ZERO));
        }
        long ttl = Stream.concat(records.stream(), response.getSection(Section.AUTHORITY).stream())
                .map(record ->
                        record instanceof SOARecord zone ? Math.min(zone.getTTL(), zone.getMinimum()) : record.getTTL())
                .reduce(ttlSoFar, Math::min);
        // A server that does not recurse stops at the edge of its zone.
        if (found.isEmpty() && response.getRcode() == Rcode.NOERROR && chain.size() > asked.size()) {
            return follow(chain, type, ttl);
        }
        boolean unproven = found.isEmpty()
                && response.getSection(Section.AUTHORITY).stream().noneMatch(SOARecord.class::isInstance);
        var lookup =
                new Lookup(aliases, found.stream().flatMap(NameServer::decode).toList(), null, unproven, null);
        // Only an SOA record says how long the absence of a record lasts (RFC 2308, section 5).
        return completedFuture(new Answer(lookup, unproven ? Duration.ZERO : Duration.ofSeconds(ttl)));
    }

    private static Optional<String> failure(Message response, List<Record> found) {
        int code = response.getRcode();
        if (code != Rcode.NOERROR && code != Rcode.NXDOMAIN) {
            return Optional.of(ANSWERED + Rcode.string(code));
        }
        if (code == Rcode.NOERROR && isReferral(response)) {
            return Optional.of("the name server only referred to other name servers");
        }
        int bytes = found.stream()
                .mapToInt(record -> record.rdataToWireCanonical().length)
                .sum();
        return found.size() > MAX_RECORDS || bytes > MAX_BYTES ? Optional.of(TOO_LARGE) : Optional.empty();
    }

    /** A referral has no answer, but does not say that there is none (RFC 2308, section 2.2). */
    private static boolean isReferral(Message response) {
        List<Integer> authority = response.getSection(Section.AUTHORITY).stream()
                .map(Record::getType)
                .toList();
        return response.getSection(Section.ANSWER).isEmpty()
                && !response.getHeader().getFlag(Flags.AA)
                && authority.contains(Type.NS)
                && !authority.contains(Type.SOA);
    }

    private static Optional<Name> aliasOf(Name name, List<Record> records) {
        return records.stream()
                .filter(record ->
                        record instanceof CNAMERecord && record.getName().equals(name))
                .map(record -> ((CNAMERecord) record).getTarget())
                .findFirst();
    }

    private static Stream<DnsRecord> decode(Record record) {
        if (record instanceof ARecord v4) {
            return Stream.of(new DnsRecord.Address(Addresses.spell(v4.getAddress())));
        }
        if (record instanceof AAAARecord v6) {
            return Stream.of(new DnsRecord.Address(Addresses.spell(v6.getAddress())));
        }
        if (record instanceof TXTRecord txt) {
            return Stream.of(new DnsRecord.Txt(txt.getStringsAsByteArrays().stream()
                    .filter(bytes -> bytes.length > 0)
                    .map(bytes -> new String(bytes, StandardCharsets.UTF_8))
                    .toList()));
        }
        return record instanceof CAARecord caa
                ? Stream.of(new DnsRecord.Caa(caa.getFlags(), caa.getTag(), caa.getValue()))
                : Stream.empty();
    }

    /** One kind of address is enough, as it is for browsers and for Let's Encrypt. */
    private static Answer merge(Answer v4, Answer v6) {
        if (v4.lookup.failure() != null) {
            return withOneFailed(v4, "A", v6);
        }
        if (v6.lookup.failure() != null) {
            return withOneFailed(v6, "AAAA", v4);
        }
        List<DnsRecord> addresses = Stream.of(v4, v6)
                .flatMap(answer -> answer.lookup.addresses().stream().sorted())
                .distinct()
                .<DnsRecord>map(DnsRecord.Address::new)
                .toList();
        return new Answer(new Lookup(v4.lookup.aliases(), addresses, null), Collections.min(List.of(v4.ttl, v6.ttl)));
    }

    private static Answer withOneFailed(Answer failed, String type, Answer other) {
        Lookup found = other.lookup;
        return found.addresses().isEmpty()
                ? failed
                : new Answer(new Lookup(found.aliases(), found.records(), null, false, type), Duration.ZERO);
    }

    private synchronized Resolver resolver() {
        if (resolver == null) {
            ExtendedResolver servers = address.map(NameServer::only).orElseGet(ExtendedResolver::new);
            Stream.of(servers.getResolvers()).forEach(server -> server.setTimeout(queryTimeout));
            servers.setRetries(2);
            resolver = servers;
        }
        return resolver;
    }

    private static ExtendedResolver only(InetSocketAddress server) {
        try {
            var resolved = new InetSocketAddress(InetAddress.getByName(server.getHostString()), server.getPort());
            return new ExtendedResolver(List.of(new SimpleResolver(resolved)));
        } catch (UnknownHostException e) {
            throw new CompletionException(e);
        }
    }

    private static Name absolute(String name) {
        try {
            return Name.fromString(name, Name.root);
        } catch (TextParseException e) {
            throw new CompletionException(e);
        }
    }

    private static Name last(List<Name> chain) {
        return chain.get(chain.size() - 1);
    }
}
