package hostnameoperator.api;

import static hostnameoperator.api.ReasonEntry.on;

import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.api.ReasonEntry.Course;
import hostnameoperator.api.ReasonEntry.Place;
import hostnameoperator.api.ReasonEntry.Trait;

/** The reasons that follow from a domain's DNS records. */
@SuppressWarnings("ImmutableEnumChecker") // An entry has only unmodifiable lists.
public enum DnsReason implements Reason {
    POINTS_HERE(on(Place.DNS_READY)
            .means("The hostname points to this provider.")
            .is(Course.NO_EFFECT, Severity.GOOD, Actor.NOBODY)
            .nothingToDo()),

    LOOKING_UP(on(Place.ROUTED, Place.DNS_READY, Place.CERTIFICATE_READY)
            .means("The first answer has not arrived. On `Routed`, a new hostname waits for the records that say "
                    + "who may use it. On `CertificateReady`, the order waits for the CAA records.")
            .is(Course.WAITING, Severity.BAD, Actor.NOBODY)
            .advice(
                    "a DNS look-up has no answer yet",
                    "The operator tries again by itself. If this lasts, check the domain's name servers, and the "
                            + "flag dns-server.")
            .with(Trait.PLACEHOLDER, Trait.WITHHOLDS_ROUTE)),

    LOOKUP_FAILED(on(Place.ROUTED, Place.DNS_READY, Place.CERTIFICATE_READY)
            .means("The look-up of the TXT, address or CAA records failed, so a new route or an order waits. A loop "
                    + "of CNAMEs has this effect too. The hostname needs attention, although the status is Unknown.")
            .is(Course.WAITING, Severity.BAD, Actor.TENANT)
            .fix("The tenant must fix a loop or a SERVFAIL. If the resolver does not answer, or the provider's own "
                    + "names fail too, check the flag `dns-server` and the provider's zone.")
            .with(Trait.WITHHOLDS_ROUTE, Trait.NEEDS_ATTENTION)),

    NO_RECORD(on(Place.DNS_READY)
            .means("The hostname has no A or AAAA record.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.TENANT)
            .fix("The tenant must create the DNS record that the message gives. If the hostname is under the "
                    + "provider's own domain, correct the provider's wildcard record.")),

    POINTS_ELSEWHERE(on(Place.DNS_READY)
            .means("The hostname has an address that is not this provider's.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.TENANT)
            .fix("The tenant must create the DNS record that the message gives. If the hostname is under the "
                    + "provider's own domain, correct the provider's wildcard record.")),

    NO_PUBLIC_ADDRESS(on(Place.DNS_READY)
            .means("The operator sees only private addresses for `dns.expect`, so it cannot judge the hostname. The "
                    + "tenant is told nothing. The hostname needs attention, although the status is Unknown.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .advice(
                    "the provider's public address is not known",
                    "Add the address at which the internet reaches the proxy to dns.expect in the HostnameOperator.")
            .with(Trait.NEEDS_ATTENTION)),
    PROXIED(on(Place.DNS_READY, Place.POLICY_ENFORCED)
            .means("The hostname is an alias of a well-known CDN, or all its addresses lie in `dns.proxies`. It still "
                    + "gets a certificate. An allow-list works only if your proxy takes the "
                    + "client's address from the CDN.")
            .is(Course.NO_EFFECT, Severity.PENDING, Actor.NOBODY)
            .nothingToDo()),

    OWNER_NOT_AUTHORIZED(on(Place.ROUTED)
            .means("The domain's TXT records do not list the lease's owner, so the hostname gets no route.")
            .is(Course.FAILED, Severity.BAD, Actor.TENANT)
            .advice(
                    "the domain's TXT record does not list the lease's owner",
                    "If the tenant owns the domain, they must add the record that the Routed condition gives. If "
                            + "they do not, the hostname is rightly refused. The refusal is stored, so without the "
                            + "record only ownership: \"off\" in the HostnameOperator ends it.")
            .with(Trait.WITHHOLDS_ROUTE, Trait.NO_OUTAGE)),

    OWNER_CHANGED(on(Place.CERTIFICATE_READY, Place.HISTORY)
            .means("Another owner had the domain, so a certificate needs a DNS record, and the tenant has an Event "
                    + "that says so. In the history, another owner declared the hostname, and the ProviderHost "
                    + "gets a Warning Event.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.TENANT)
            .advice(
                    "it has no HTTPS, since another owner had the domain lately",
                    "Only the domain's holder can fix this, with the record that the CertificateReady condition "
                            + "gives. If the tenant is not its holder, block the hostname.")),

    WAITING_FOR_DNS(on(Place.CERTIFICATE_READY)
            .means("No certificate is ordered until the DNS checks have passed.")
            .is(Course.NO_EFFECT, Severity.PENDING, Actor.TENANT)
            .advice(
                    "its certificate waits for DNS",
                    "The certificate is requested once the hostname points here. See the DNSReady condition.")
            .follows(Place.DNS_READY)),

    CAA_FORBIDS(on(Place.CERTIFICATE_READY)
            .means("The domain's CAA records exclude the issuer. The tenant has an Event that says so.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.TENANT)
            .advice(
                    "the domain's CAA records exclude the certificate's issuer",
                    "Only the tenant can fix this. They must add the CAA record that the CertificateReady condition "
                            + "gives."));

    private final String word = Reason.camelCase(name());
    private final ReasonEntry entry;

    DnsReason(ReasonEntry entry) {
        this.entry = entry;
    }

    @Override
    public ReasonEntry entry() {
        return entry;
    }

    @Override
    public String toString() {
        return word;
    }
}
