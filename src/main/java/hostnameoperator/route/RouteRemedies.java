package hostnameoperator.route;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.ResolutionReason;
import hostnameoperator.api.RouteReason;
import hostnameoperator.cluster.Failure;
import hostnameoperator.cluster.Route;
import hostnameoperator.remedy.Kubectl;
import hostnameoperator.remedy.Remedy;
import hostnameoperator.resource.Ref;
import java.util.Optional;

/** What to do about a route that the operator cannot or may not write. */
public record RouteRemedies(Kubectl kubectl) {
    public Optional<Remedy> of(ResolutionReason reason) {
        return Optional.ofNullable(
                switch (reason) {
                    case INVALID_SPEC ->
                        Remedy.of(
                                reason,
                                kubectl.describeProviderHost(),
                                kubectl.deleteProviderHost("its lease is closed"));
                    case HOSTNAME_CONFLICT -> hostnameConflict();
                    case MANIFEST_NOT_FOUND -> leaseMayBeClosed("the lease has no Manifest");
                    case OBJECT_NOT_READ -> Remedy.of(reason, kubectl.operatorLog());
                    default -> null;
                });
    }

    public Optional<Remedy> of(RouteReason reason) {
        return Optional.ofNullable(
                switch (reason) {
                    case NAMESPACE_NOT_FOUND -> leaseMayBeClosed("the lease's namespace is missing or being deleted");
                    case ROUTE_CONFLICT -> routeConflict();
                    case REVERTED -> reverted();
                    case PAUSED -> paused();
                    default -> null;
                });
    }

    public Remedy refused(String message) {
        if (Failure.refusesServiceName(message)) {
            return new Remedy(
                    "Kubernetes does not allow the name of the tenant's service",
                    "Only the tenant can fix this. They must give it a name that starts with a letter, and has only "
                            + "lower-case letters, digits and '-'.",
                    kubectl.describeProviderHost());
        }
        return new RefusalRemedies(kubectl)
                .of(message)
                .orElseGet(() -> Remedy.of(CommonReason.REFUSED, kubectl.describeOperator()));
    }

    public Remedy suspended() {
        return new Remedy(
                "HostnameOperator " + kubectl.config().operator() + " is suspended",
                "Ask whoever suspended it, and resume it when their work is done.",
                kubectl.describeOperator(),
                kubectl.resume());
    }

    private Remedy hostnameConflict() {
        return Remedy.of(
                ResolutionReason.HOSTNAME_CONFLICT,
                kubectl.inManifestNamespace(
                        "List the ProviderHosts with their hostnames",
                        "get providerhosts -o custom-columns=NAME:.metadata.name,HOSTNAME:.spec.hostname"),
                Kubectl.change(
                        "Delete this ProviderHost",
                        kubectl.manifestNamespace(),
                        "delete providerhost " + kubectl.providerHost(),
                        "The other ProviderHost keeps the hostname and its route."));
    }

    private Remedy leaseMayBeClosed(String cause) {
        return new Remedy(
                cause,
                kubectl.routes().isEmpty()
                        ? "If the lease has just started, wait. If it is closed, delete its ProviderHost."
                        : "Find out whether the lease is open. If it is, ask the tenant to send the Manifest again, "
                                + "and do not delete the ProviderHost, because that takes the site down.",
                kubectl.inLease("See whether the tenant's workload is still there", "get pods,services"),
                kubectl.deleteProviderHost("its lease is closed"));
    }

    private Remedy routeConflict() {
        return Remedy.of(
                RouteReason.ROUTE_CONFLICT,
                kubectl.config().mode().kinds().stream()
                        .map(kind -> Kubectl.describe(new Ref(kind, kubectl.leaseNamespace(), kubectl.hostname())))
                        .toList());
    }

    private Remedy reverted() {
        return Remedy.of(
                RouteReason.REVERTED,
                kubectl.forEachRoute(route -> Kubectl.read(
                        "See who writes each field of the " + route.kind(),
                        route.namespace(),
                        "get " + Kubectl.name(route) + " -o yaml --show-managed-fields")));
    }

    private Remedy paused() {
        return Remedy.of(
                RouteReason.PAUSED,
                kubectl.forEachRoute(route -> Kubectl.change(
                        "Unpause the " + route.kind(),
                        route.namespace(),
                        "annotate " + Kubectl.name(route) + " " + Route.PAUSED + "-",
                        "The operator then undoes the manual edits. A site that they took offline comes back.")));
    }
}
