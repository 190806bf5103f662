package hostnameoperator.tls;

import hostnameoperator.api.Mode;
import hostnameoperator.api.TlsReason;
import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.net.Hostnames;
import hostnameoperator.remedy.Command;
import hostnameoperator.remedy.Kubectl;
import hostnameoperator.remedy.Remedy;
import hostnameoperator.resource.Kind;
import java.util.Optional;

/** What to do about a hostname's certificate. */
public record TlsRemedies(Kubectl kubectl) {
    public Optional<Remedy> of(TlsReason reason) {
        return Optional.ofNullable(
                switch (reason) {
                    case ISSUING ->
                        Remedy.of(reason, describeCertificate(), listChallenges(), kubectl.describeOperator());
                    case SOLVER_NOT_FOUND -> Remedy.of(reason, kubectl.describeOperator());
                    case ISSUANCE_FAILED, EXPIRING, EXPIRED ->
                        Remedy.of(reason, describeCertificate(), listChallenges(), retryStuckOrder());
                    case QUEUED ->
                        Remedy.of(
                                reason,
                                Kubectl.read(
                                        "List the pending Challenges of the whole cluster",
                                        "",
                                        "get challenges -A -o wide"));
                    case LISTENER_NOT_ALLOWED ->
                        Remedy.of(reason, kubectl.describeOperator(), kubectl.editGateway("Set allowedListeners"));
                    default -> null;
                });
    }

    public Remedy unsupported() {
        return new Remedy(
                "the operator cannot request certificates",
                "Install the CRD that is missing, or set rbac.tls=true in the chart.",
                kubectl.describeOperator());
    }

    public Remedy listenerRejected() {
        return new Remedy(
                "the Gateway does not serve its certificate",
                "Read the explanation of the Gateway's controller in the status of the ListenerSet.",
                Kubectl.read("Inspect the ListenerSets", tlsNamespace(), "describe listenersets"));
    }

    private Command retryStuckOrder() {
        return Kubectl.change(
                "If the order has failed or was stuck, try it again now",
                tlsNamespace(),
                "annotate certificate %s %s-".formatted(Hostnames.childName(kubectl.hostname()), TlsMarks.STUCK_AT),
                "The new order counts against the issuer's rate limits.");
    }

    private Command describeCertificate() {
        return Kubectl.read(
                "Inspect the Certificate and its Events",
                tlsNamespace(),
                "describe certificate " + Hostnames.childName(kubectl.hostname()));
    }

    private Command listChallenges() {
        return Kubectl.read("List the Challenges with their reasons", tlsNamespace(), "get challenges -o wide");
    }

    private String tlsNamespace() {
        RoutingConfig config = kubectl.config();
        return TlsInputs.atGateway(config) && config.mode() != Mode.INGRESS
                ? config.parentRef(Kind.HTTP_ROUTE).ref().namespace()
                : kubectl.leaseNamespace();
    }
}
