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
    public Optional<Remedy> of(DnsReason reason, @Nullable String ownDomain) {
        return Optional.ofNullable(
                switch (reason) {
                    case NO_RECORD -> wrongRecord("has no DNS record", ownDomain);
                    case POINTS_ELSEWHERE -> wrongRecord("does not point to this provider", ownDomain);
                    case LOOKING_UP, LOOKUP_FAILED, WAITING_FOR_DNS ->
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

    private static Command lookUp(String type, String name) {
        return new Command("Look up the " + type + "records", "dig +noall +answer " + type + name, "");
    }
}
