package hostnameoperator.dns;

import hostnameoperator.api.HostnameOperator;
import hostnameoperator.core.Effects;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.net.Hostnames;
import hostnameoperator.text.Digests;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * Whether a tenant has pointed the name of the DNS-01 challenge into the provider's zone, so that a certificate can be
 * ordered wherever the hostname points.
 *
 * @param advice the record that would do so, with what it replaces. It is empty unless the state is {@code ABSENT}.
 */
public record Delegation(State state, Optional<String> advice) {
    public static final Delegation OFF = new Delegation(State.ABSENT, Optional.empty());

    private static final int ID_BYTES = 16;

    public enum State {
        PRESENT,
        ABSENT,
        LOOKING_UP,
        /** The tenant's record is right, but a CNAME in the provider's zone leads on from it. */
        ASTRAY,
        UNKNOWN
    }

    private Delegation(State state) {
        this(state, Optional.empty());
    }

    /** The owner is part of the name, so that a record which was made for one owner lets no other order. */
    public static String target(String owner, String hostname, String domain) {
        return HexFormat.of().formatHex(Digests.of("SHA-256", owner + "/" + hostname), 0, ID_BYTES) + "." + domain;
    }

    /** {@code offered} is whether its issuer is known to work, so that a tenant may be told the record. */
    static Delegation check(ResolvedHostname host, Effects.Builder effects, boolean offered) {
        HostnameOperator.TlsSpec tls = host.config().tls();
        String hostname = host.declaration().hostname();
        Query query = query(hostname);
        if (tls == null
                || tls.delegation() == null
                || host.generated()
                || query.name().length() > Hostnames.MAX_LENGTH) {
            return OFF;
        }
        String target = target(
                host.declaration().lease().owner(), hostname, tls.delegation().domain());
        Lookup found = effects.ask(query).orElse(null);
        if (found == null) {
            return new Delegation(State.LOOKING_UP);
        }
        if (found.failure() == null && found.aliases().contains(target)) {
            // cert-manager writes its TXT record at the end of the chain.
            return new Delegation(found.canonicalName(query.name()).equals(target) ? State.PRESENT : State.ASTRAY);
        }
        if (found.failure() != null || (found.unproven() && found.aliases().isEmpty())) {
            return new Delegation(State.UNKNOWN);
        }
        return offered
                ? effects.ask(Query.addresses(query.name()))
                        .map(addresses -> new Delegation(
                                State.ABSENT,
                                Optional.of(query.name() + " CNAME " + target + caution(hostname, found, addresses))))
                        .orElse(new Delegation(State.LOOKING_UP))
                : OFF;
    }

    private static String caution(String hostname, Lookup texts, Lookup addresses) {
        Optional<String> misdirected = texts.aliases().stream()
                .findFirst()
                .filter(alias -> alias.matches("[0-9a-f]{" + 2 * ID_BYTES + "}\\..*"));
        if (misdirected.isPresent()) {
            return " (it points to " + misdirected.get()
                    + " now, but each hostname and account has a target of its own)";
        }
        boolean taken = !texts.aliases().isEmpty() || !texts.records().isEmpty();
        return taken && addresses.addresses().isEmpty()
                ? " (it replaces a record by which your present host may renew its certificate)"
                : RecordAdvice.ifItHidesAWildcard(hostname, addresses);
    }

    public boolean isPresent() {
        return state == State.PRESENT;
    }

    /** What a tenant whose site is elsewhere should do before it changes this name, as the start of a sentence. */
    Optional<String> beforeMoving(String name) {
        String wait = "Once HTTPS is ready for " + name + " and for any alias of it, ";
        return state == State.PRESENT || state == State.ASTRAY
                ? Optional.of(wait)
                : advice.map(record -> "To move with no gap in HTTPS, first create: " + record + ". " + wait);
    }

    /** Has the record looked up often, because the tenant has been told to create it. */
    public static void await(ResolvedHostname host, Effects.Builder effects) {
        effects.markWrong(List.of(query(host.declaration().hostname())));
    }

    private static Query query(String hostname) {
        return new Query("_acme-challenge." + hostname, Query.Type.TXT);
    }
}
