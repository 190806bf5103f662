package hostnameoperator.status.advice;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.Condition;
import hostnameoperator.api.Reason;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.migration.MigrationPlanner;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.status.HostnameReport;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What to do about each reason of a hostname's conditions. */
record Remedies(Kubectl kubectl, ParentRemedies parents, DeletionHolds holds) {
    private static final String ONLY_THE_TENANT = "Only the tenant can fix this. ";

    static Remedies of(HostnameReport report, ClusterView cluster, String manifestNamespace) {
        var kubectl = new Kubectl(report, manifestNamespace);
        return new Remedies(kubectl, new ParentRemedies(kubectl, RouteParents.of(cluster)), cluster.deletionHolds());
    }

    /** Empty if the site is not down, or if {@code Ready} gives the cause. */
    Optional<Remedy> forBrokenLink() {
        return kubectl.report().serving().cause().flatMap(new ServingRemedies(kubectl, parents)::of);
    }

    Remedy of(Condition condition) {
        return Stream.of(Reason.values())
                .filter(condition.result()::hasReason)
                .findFirst()
                .map(reason -> of(reason, condition))
                .orElseGet(() -> condition.type().equals(Condition.CERTIFICATE_READY)
                        ? new DomainRemedies(kubectl).listenerRejected()
                        : parents.rejected(condition.reason()));
    }

    private Remedy of(Reason reason, Condition condition) {
        var domain = new DomainRemedies(kubectl);
        return switch (reason) {
            case INVALID_SPEC -> invalidSpec();
            case HOSTNAME_CONFLICT -> hostnameConflict();
            case MANIFEST_NOT_FOUND -> leaseMayBeClosed("the lease has no Manifest");
            case NAMESPACE_NOT_FOUND -> leaseMayBeClosed("the lease's namespace is missing or being deleted");
            case SERVICE_NOT_FOUND ->
                tenant("the Manifest has no such service", "They must deploy the service with a count above 0.");
            case PORT_NOT_EXPOSED ->
                tenant("the Manifest does not expose the port", "They must expose the port with global: true.");
            case MANIFEST_TOO_LARGE -> tenant("the Manifest is too large", "They must make the deployment smaller.");
            case INVALID_OPTION -> tenant("one of the tenant's options is invalid", "They must correct http_options.");
            case OBJECT_NOT_READ -> operator("the operator could not read an object that it needs");
            case NOT_WRITTEN -> operator("the operator has not written a change yet");
            case ROUTE_CONFLICT -> routeConflict();
            case REFUSED -> refused(condition);
            case REVERTED -> reverted();
            case PAUSED -> paused();
            case SUSPENDED -> suspended();
            case BLOCKED -> new PolicyRemedies(kubectl).blocked();
            case POLICY_NOT_ENFORCED ->
                new RemovalRemedies(kubectl, holds).ifHeld().orElseGet(new PolicyRemedies(kubectl)::notEnforced);
            case HOSTNAME_RESERVED -> domain.reserved();
            case OWNER_CHANGED -> domain.ownerChanged();
            case MIGRATION_BLOCKED -> migrationBlocked();
            case UNSUPPORTED -> unsupported(condition.type());
            case GATEWAY_NOT_FOUND, LISTENER_NOT_FOUND -> parents.missing(parents.gateway());
            case REMOVING, REMOVAL_STUCK -> new RemovalRemedies(kubectl, holds).of(condition.message());
            case NOT_ROUTED,
                    NOT_ADMITTED,
                    PROXY_DOWN,
                    SHADOWED,
                    SERVICE_MISSING,
                    NO_READY_ENDPOINTS,
                    BLOCKED_BY_NETWORK_POLICY,
                    PROBE_FAILED -> forBrokenLink().orElseGet(() -> seeCondition(condition));
            case NO_RECORD -> domain.wrongRecord("has no DNS record");
            case POINTS_ELSEWHERE -> domain.wrongRecord("does not point to this provider");
            case OWNER_NOT_AUTHORIZED ->
                new RemovalRemedies(kubectl, holds).ifHeld().orElseGet(domain::ownerNotAuthorized);
            case LOOKING_UP, LOOKUP_FAILED -> domain.unanswered();
            case WAITING_FOR_DNS -> domain.waitingForDns();
            case ISSUING -> domain.issuing();
            case ISSUANCE_FAILED -> domain.issuanceFailed();
            case LISTENER_NOT_ALLOWED -> domain.listenerNotAllowed();
            case CAA_FORBIDS -> domain.caaForbids();
            case EXPIRED -> domain.expired();
            case QUEUED -> domain.queued();
            default -> seeCondition(condition);
        };
    }

    /** A standby may show a stored reason without having found the same fault itself. */
    private Remedy seeCondition(Condition condition) {
        return new Remedy(
                "its condition " + condition.type() + " has the reason " + condition.reason(),
                "Read the message of that condition.",
                kubectl.listWorkload());
    }

    private Remedy tenant(String cause, String action) {
        return new Remedy(cause, ONLY_THE_TENANT + action, kubectl.describeProviderHost());
    }

    private Remedy operator(String cause) {
        return new Remedy(
                cause,
                "A running operator tries again by itself. If this lasts, check that one is running, and read its log.",
                kubectl.operatorLog());
    }

    private Remedy invalidSpec() {
        return new Remedy(
                "its ProviderHost is invalid",
                "If the invalid field is the hostname, the tenant must correct accept in the deployment. "
                        + "Otherwise correct the ProviderHost.",
                kubectl.describeProviderHost(),
                kubectl.deleteProviderHost("its lease is closed"));
    }

    private Remedy hostnameConflict() {
        return new Remedy(
                "another ProviderHost has the same hostname",
                "Find out which of the two is wanted, and delete the other.",
                kubectl.inManifestNamespace(
                        "List the ProviderHosts with their hostnames",
                        "get providerhosts -o custom-columns=NAME:.metadata.name,HOSTNAME:.spec.hostname"),
                Kubectl.change(
                        "Delete this ProviderHost",
                        kubectl.manifestNamespace(),
                        "delete providerhost " + kubectl.report().name(),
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
        return new Remedy(
                "another object has the route's name",
                "Find out who created that object, and delete it if it is not needed. If it is already being "
                        + "deleted, check its finalizers.",
                kubectl.report().config().mode().kinds().stream()
                        .map(kind -> Kubectl.describe(new Ref(
                                kind, kubectl.leaseNamespace(), kubectl.report().hostname())))
                        .toList());
    }

    private Remedy refused(Condition condition) {
        ProviderHost.Declaration declared = kubectl.report().declaration();
        if (declared != null && !declared.serviceName().matches("(?=[a-z])" + Hostnames.LABEL)) {
            return tenant(
                    "Kubernetes does not allow the name of the tenant's service",
                    "They must give it a name that starts with a letter, and has only lower-case letters, digits "
                            + "and '-'.");
        }
        return new RefusalRemedies(kubectl)
                .of(condition.message())
                .orElseGet(() -> new Remedy(
                        "the operator could not write an object that it needs",
                        "Fix what the error names. If a CRD or an RBAC permission is missing, the HostnameOperator's "
                                + "BackendReady condition says which.",
                        kubectl.describeOperator()));
    }

    private Remedy reverted() {
        return new Remedy(
                "another writer keeps undoing the operator's writes",
                "Find that controller or script, and make it leave the object alone.",
                forEachRoute(route -> Kubectl.read(
                        "See who writes each field of the " + route.kind(),
                        route.namespace(),
                        "get " + Kubectl.name(route) + " -o yaml --show-managed-fields")));
    }

    private Remedy paused() {
        return new Remedy(
                "its route is paused, and differs from what the operator would write",
                "Ask whoever paused the route, and unpause it when their work is done. If it was paused to keep the "
                        + "site offline, block the hostname instead.",
                forEachRoute(route -> Kubectl.change(
                        "Unpause the " + route.kind(),
                        route.namespace(),
                        "annotate " + Kubectl.name(route) + " " + Route.PAUSED + "-",
                        "The operator then undoes the manual edits. A site that they took offline comes back.")));
    }

    private Remedy suspended() {
        return new Remedy(
                "HostnameOperator " + kubectl.report().config().operator() + " is suspended",
                "Ask whoever suspended it, and resume it when their work is done.",
                kubectl.describeOperator(),
                kubectl.resume());
    }

    Remedy migrationBlocked() {
        return new Remedy(
                "a change of mode would lose something",
                "The Routed condition names the loss. Provide the same on the new kind of route, or accept the loss.",
                forEachRoute(route -> Kubectl.change(
                        "Accept the loss of the " + route.kind(),
                        route.namespace(),
                        "annotate " + Kubectl.name(route) + " " + MigrationPlanner.ACCEPT_LOSS + "=true",
                        "The old route is then deleted, with any access restriction or HTTPS that only it has.")));
    }

    private Remedy unsupported(String type) {
        return switch (type) {
            case Condition.OPTIONS_ENFORCED ->
                new Remedy(
                        "an option is not in force",
                        "The OptionsEnforced condition names the option, and what keeps the proxy from enforcing it.",
                        kubectl.describeRoutes());
            case Condition.CERTIFICATE_READY ->
                new Remedy(
                        "the operator cannot request certificates",
                        "Install the CRD that is missing, or set rbac.tls=true in the chart.",
                        kubectl.describeOperator());
            default ->
                new Remedy(
                        "this version of the proxy cannot take the route safely",
                        "Upgrade the proxy with its CRDs, or ask the tenant for a shorter hostname.",
                        Kubectl.describe(kubectl.report()
                                .config()
                                .parentRef(Kind.HTTP_ROUTE)
                                .ref()));
        };
    }

    private List<Command> forEachRoute(Function<Ref, Command> command) {
        return Stream.concat(
                        Stream.of(kubectl.describeRoutes()),
                        kubectl.routes().stream().map(command))
                .toList();
    }
}
