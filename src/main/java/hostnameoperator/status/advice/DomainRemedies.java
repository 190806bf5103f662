package hostnameoperator.status.advice;

import hostnameoperator.api.Condition;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Kind;
import hostnameoperator.tls.TlsInputs;

/** What to do about a hostname's DNS records and its certificate. */
record DomainRemedies(Kubectl kubectl) {

    Remedy wrongRecord(String fault) {
        String ownDomain = kubectl.report().sharedCauses().get(Condition.DNS_READY);
        return ownDomain == null
                ? new Remedy(
                        "the hostname " + fault,
                        "Only the tenant can fix this. They must create the record that the DNSReady condition gives.",
                        lookUp("", hostname()))
                : new Remedy(
                        "the provider's own *." + ownDomain + " " + fault,
                        "Correct the provider's wildcard record. This affects every hostname under that domain, and "
                                + "no tenant can fix it.",
                        lookUp("", hostname()));
    }

    Remedy ownerNotAuthorized() {
        return new Remedy(
                "the domain's TXT record does not list the lease's owner",
                "If the tenant owns the domain, they must add the record that the Routed condition gives. If they do "
                        + "not, the hostname is rightly refused. The refusal is stored, so without the record only "
                        + "ownership: \"off\" in the HostnameOperator ends it.",
                lookUp("TXT ", "_akash-owner." + hostname()));
    }

    Remedy reserved() {
        return new Remedy(
                "the hostname is reserved for the provider",
                (kubectl.routes().isEmpty()
                                ? "The tenant must use another hostname."
                                : "The tenant's route stays until you block the hostname.")
                        + " Leave any route of the provider's own as it is. If this tenant should have the hostname, "
                        + "create a HostnamePolicy for it with allowReserved: true.",
                kubectl.describeProviderHost());
    }

    Remedy ownerChanged() {
        return new Remedy(
                "it has no HTTPS, since another owner had the domain lately",
                "Only the domain's holder can fix this, with the record that the CertificateReady condition gives. "
                        + "If the tenant is not its holder, block the hostname.",
                lookUp("TXT ", "_akash-owner." + hostname()));
    }

    Remedy unanswered() {
        return new Remedy(
                "a DNS look-up has no answer yet",
                "The operator tries again by itself. If this lasts, check the domain's name servers, and the flag "
                        + "dns-server.",
                lookUp("", hostname()));
    }

    Remedy waitingForDns() {
        return new Remedy(
                "its certificate waits for DNS",
                "The certificate is requested once the hostname points here. See the DNSReady condition.",
                lookUp("", hostname()));
    }

    Remedy issuing() {
        return new Remedy(
                "its certificate is still being issued",
                "Wait a few minutes. If this lasts, read the reason of the pending Challenge. If there is none, "
                        + "the HostnameOperator's BackendReady condition names what is missing.",
                describeCertificate(),
                listChallenges(),
                kubectl.describeOperator());
    }

    Remedy issuanceFailed() {
        return new Remedy(
                "its certificate could not be issued",
                "Fix the cause that cert-manager gives. The order is then tried again by itself.",
                describeCertificate(),
                listChallenges(),
                retryStuckOrder());
    }

    Remedy caaForbids() {
        return new Remedy(
                "the domain's CAA records exclude the certificate's issuer",
                "Only the tenant can fix this. They must add the CAA record that the CertificateReady condition gives.",
                lookUp("CAA ", hostname()));
    }

    Remedy expired() {
        return new Remedy(
                "its certificate has expired",
                "Browsers refuse HTTPS until it is renewed. Find out why the renewal fails, and fix that.",
                describeCertificate(),
                listChallenges(),
                retryStuckOrder());
    }

    Remedy queued() {
        return new Remedy(
                "its certificate waits for other orders to finish",
                "Wait. An order that is stuck gives up its place within an hour.",
                Kubectl.read("List the pending Challenges of the whole cluster", "", "get challenges -A -o wide"));
    }

    Remedy listenerNotAllowed() {
        return new Remedy(
                "the Gateway does not allow its HTTPS listener",
                "Set spec.allowedListeners on the Gateway, so that it accepts the operator's ListenerSets.",
                kubectl.describeOperator(),
                kubectl.editGateway("Set allowedListeners"));
    }

    Remedy listenerRejected() {
        return new Remedy(
                "the Gateway does not serve its certificate",
                "Read the explanation of the Gateway's controller in the status of the ListenerSet.",
                Kubectl.read("Inspect the ListenerSets", tlsNamespace(), "describe listenersets"));
    }

    private Command retryStuckOrder() {
        return Kubectl.change(
                "If the order has given up its place, try it again now",
                tlsNamespace(),
                "annotate certificate %s %s-".formatted(Hostnames.childName(hostname()), TlsMarks.STUCK_AT),
                "The new order counts against the issuer's rate limits.");
    }

    private Command describeCertificate() {
        return Kubectl.read(
                "Inspect the Certificate and its Events",
                tlsNamespace(),
                "describe certificate " + Hostnames.childName(hostname()));
    }

    private Command listChallenges() {
        return Kubectl.read("List the Challenges with their reasons", tlsNamespace(), "get challenges -o wide");
    }

    private String tlsNamespace() {
        RoutingConfig config = kubectl.report().config();
        return TlsInputs.atGateway(config) && config.mode() != Mode.INGRESS
                ? config.parentRef(Kind.HTTP_ROUTE).ref().namespace()
                : kubectl.leaseNamespace();
    }

    private String hostname() {
        return kubectl.report().hostname();
    }

    private static Command lookUp(String type, String name) {
        return new Command("Look up the " + type + "records", "dig +noall +answer " + type + name, "");
    }
}
