package hostnameoperator.dns;

import hostnameoperator.api.DnsReason;
import hostnameoperator.remedy.Command;
import hostnameoperator.remedy.Kubectl;
import hostnameoperator.remedy.Remedy;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What to do about a domain's DNS records. */
public record DnsRemedies(Kubectl kubectl) {
    /** {@code ownDomain} is the provider's own, if the fault lies in its records. */
    public Optional<Remedy> of(DnsReason reason, String message, @Nullable String ownDomain) {
        return Optional.ofNullable(
                switch (reason) {
                    case NO_RECORD -> wrongRecord("has no DNS record", ownDomain);
                    case POINTS_ELSEWHERE -> wrongRecord("does not point to this provider", ownDomain);
                    case LOOKUP_FAILED -> ownDomain == null ? failed(LookupFault.in(message)) : ownFailed(ownDomain);
                    case LOOKING_UP, WAITING_FOR_DNS, NO_PUBLIC_ADDRESS ->
                        Remedy.of(reason, lookUp("", kubectl.hostname()));
                    case OWNER_NOT_AUTHORIZED, OWNER_CHANGED ->
                        Remedy.of(reason, lookUp("TXT ", "_akash-owner." + kubectl.hostname()));
                    case CAA_FORBIDS -> Remedy.of(reason, lookUp("CAA ", kubectl.hostname()));
                    default -> null;
                });
    }

    private Remedy wrongRecord(String fault, @Nullable String ownDomain) {
        return ownDomain == null
                ? new Remedy(
                        "the hostname " + fault,
                        "Only the tenant can fix this. They must create the record that the DNSReady condition gives.",
                        lookUp("", kubectl.hostname()))
                : new Remedy(
                        "the provider's own *." + ownDomain + " " + fault,
                        "Correct the provider's wildcard record. This affects every hostname under that domain, and "
                                + "no tenant can fix it.",
                        lookUp("", kubectl.hostname()));
    }

    private Remedy failed(LookupFault fault) {
        Command records = lookUp("", kubectl.hostname());
        var trace = new Command("Ask the domain's own name servers", "dig +trace " + kubectl.hostname(), "");
        return switch (fault) {
            case ALIAS_LOOP ->
                new Remedy(
                        "the domain's CNAME records form a loop, or too long a chain",
                        "Only the tenant can fix this. They must correct the CNAME records.",
                        records);
            case TOO_MANY_RECORDS ->
                new Remedy(
                        "the domain has too many DNS records",
                        "Only the tenant can fix this. They must delete the records that are not needed.",
                        records);
            case SERVER_FAILURE ->
                new Remedy(
                        "look-ups of the domain fail with SERVFAIL",
                        "The tenant must check the domain's name servers, DNSSEC and CNAME records. If many domains "
                                + "fail in this way, check the operator's resolver, which the flag dns-server sets.",
                        trace);
            case NO_ANSWER ->
                new Remedy(
                        "the operator's resolver gives no answer for the domain",
                        "Check the resolver, which the flag dns-server sets. If it answers for other domains, tell "
                                + "the tenant to check the domain's name servers.",
                        records,
                        trace);
        };
    }

    private Remedy ownFailed(String ownDomain) {
        if (ownDomain.equals(FailedLookup.RESOLVER)) {
            return new Remedy(
                    "the operator's resolver is down",
                    "Repair the resolver, or name another with the flag dns-server. No tenant can fix this.",
                    kubectl.operatorLog());
        }
        return new Remedy(
                "the provider's own names in " + ownDomain + " cannot be looked up",
                "Check the provider's DNS zone, and the resolver that the flag dns-server sets. No tenant can fix "
                        + "this.",
                lookUp("", kubectl.hostname()));
    }

    private static Command lookUp(String type, String name) {
        return new Command("Look up the " + type + "records", "dig +noall +answer " + type + name, "");
    }
}
