package hostnameoperator.serving;

import hostnameoperator.api.OperatorReason;
import hostnameoperator.api.Reason;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.remedy.Kubectl;
import hostnameoperator.remedy.Remedy;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;

/** What to do about the IngressClass or Gateway that a route attaches to, and about its proxy. */
public record ParentRemedies(Kubectl kubectl, RouteParents parents) {

    /** A hostname has the same reason whether its Gateway or only the listener is missing. */
    public Remedy missing(Ref parent) {
        if (parent.kind() == Kind.INGRESS_CLASS) {
            return new Remedy(
                    parent + " does not exist",
                    "Install the ingress controller with this class, or name a class that exists.",
                    Kubectl.read("List the classes", "", "get ingressclasses"),
                    kubectl.editOperator("Set spec.ingressClassName"));
        }
        ParentRef wanted = kubectl.config().parentRef(Kind.HTTP_ROUTE);
        if (parents.exists(wanted).hasReason(OperatorReason.LISTENER_NOT_FOUND)) {
            return new Remedy(
                    wanted.ref() + " has no listener " + wanted.listener(),
                    "Name one of the Gateway's listeners in spec.gateway.sectionName, or add this one to the Gateway.",
                    Kubectl.describe(wanted.ref()),
                    kubectl.editOperator("Set spec.gateway.sectionName"),
                    kubectl.editGateway("Add the listener"));
        }
        return new Remedy(
                parent + " does not exist",
                "Create the Gateway, or name one that exists.",
                Kubectl.read("List the Gateways", "", "get gateways -A"),
                kubectl.editOperator("Set spec.gateway"));
    }

    /** For a reason of {@code GatewayReady}. */
    public Remedy defective(Reason reason) {
        return Remedy.of(reason, Kubectl.describe(kubectl.gateway()));
    }

    Remedy notAdmitted(Ref parent) {
        return new Remedy(
                "no controller has admitted the route",
                "Check that the controller of " + parent + " is running, and read its log.",
                Kubectl.describe(parent),
                kubectl.describeRoutes());
    }

    Remedy proxyDown(Ref parent) {
        return new Remedy(
                "the proxy of " + parent + " has no ready pod",
                "Bring the proxy's pods back. Every site behind this proxy is down, and no tenant can fix it.",
                Kubectl.read(
                        "List the pods that are not ready", "", "get pods -A | grep -Ev ' ([0-9]+)/\\1 | Completed '"),
                Kubectl.describe(parent));
    }

    /** For a reason that the Gateway API defines, and that a Gateway's controller has reported. */
    public Remedy rejected(String reason) {
        return switch (reason) {
            case "NotAllowedByListeners" ->
                new Remedy(
                        "the Gateway's listeners do not allow routes from the lease's namespace",
                        "Set allowedRoutes.namespaces.from to All on the Gateway's listeners, or give them a selector "
                                + "that matches the leases' namespaces.",
                        Kubectl.describe(kubectl.gateway()),
                        kubectl.editGateway("Change allowedRoutes"));
            case "NoMatchingListenerHostname" ->
                new Remedy(
                        "no listener of the Gateway matches the hostname",
                        "Add a listener without a hostname to the Gateway, so that it accepts tenants' domains.",
                        Kubectl.describe(kubectl.gateway()),
                        kubectl.editGateway("Add the listener"));
            case "NoMatchingParent" -> missing(kubectl.gateway());
            case "BackendNotFound" ->
                new Remedy(
                        "the Gateway finds no such Service in the lease",
                        "Read the log of the provider's daemon, which creates the Service from the Manifest.",
                        kubectl.listWorkload());
            default ->
                new Remedy(
                        "the Gateway does not accept the route",
                        "Read the explanation of the Gateway's controller, in the status of the route and the Gateway.",
                        kubectl.describeRoutes(),
                        Kubectl.describe(kubectl.gateway()));
        };
    }
}
