package hostnameoperator.serving;

import hostnameoperator.api.RouteReason;
import hostnameoperator.remedy.Command;
import hostnameoperator.remedy.Kubectl;
import hostnameoperator.remedy.Remedy;
import hostnameoperator.resource.Ref;
import java.util.Optional;

/** What to do about a broken link between the proxy and the tenant's pods. */
public record ServingRemedies(Kubectl kubectl, ParentRemedies parents) {

    /** Empty where {@code Ready} gives the cause. */
    public Optional<Remedy> of(Cause cause) {
        Ref subject = cause.subject();
        return Optional.ofNullable(
                switch (cause.fault()) {
                    case NO_ROUTE, ROUTE_REJECTED -> null;
                    case WRONG_HOST -> wrongHost(subject);
                    case PARENT_MISSING -> parents.missing(subject);
                    case ADMISSION_OVERDUE -> parents.notAdmitted(subject);
                    case NOT_PROGRAMMED -> parents.defective(RouteReason.GATEWAY_NOT_PROGRAMMED);
                    case PROXY_DOWN, NO_REPLICAS -> parents.proxyDown(subject);
                    case PROXY_MISSING -> proxyMissing(subject);
                    case CONTROLLER_DOWN -> controllerDown(subject);
                    case SHADOWED -> shadowed(subject);
                    case SERVICE_MISSING -> serviceMissing("the lease has no Service of that name");
                    case PORT_MISSING -> serviceMissing("the Service lacks the port that the route names");
                    case CONTAINER_FAILING -> containerFailing();
                    case IMAGE_NOT_PULLED -> imageNotPulled();
                    case STORAGE_EXCEEDED -> storageExceeded();
                    case POD_NOT_RUNNING -> podNotRunning();
                    case NO_PODS -> noPods(subject);
                    case NO_ENDPOINTS -> noEndpoints();
                    case BLOCKED -> blocked();
                    case PROBE_FAILED -> probeFailed();
                    case PROBE_UNEXPLAINED -> probeUnexplained();
                });
    }

    private static Remedy wrongHost(Ref route) {
        return new Remedy(
                "its route no longer names the hostname",
                "Put the hostname back. If the route is paused, you can also remove that annotation.",
                Kubectl.describe(route));
    }

    private static Remedy proxyMissing(Ref parent) {
        return new Remedy(
                "the proxy of " + parent + " has no pod",
                "Check whether the proxy's workload is missing or scaled to zero, or whether its pods are "
                        + "refused. If its pods only have other labels now, set probe-address.",
                Kubectl.read("List the workloads", "", "get deployments,daemonsets -A -l '!akash.network'"),
                Kubectl.describe(parent));
    }

    private static Remedy controllerDown(Ref gateway) {
        return new Remedy(
                "the controller of " + gateway + " is not running",
                "Bring the controller back. Until then, each site goes down when its pods are replaced.",
                Kubectl.read("List the Deployments", "", "get deployments -A -l '!akash.network'"),
                Kubectl.describe(gateway));
    }

    private Remedy shadowed(Ref older) {
        return new Remedy(
                "an older route answers for the hostname",
                "Find out who created " + older + ". Remove the hostname from it, or delete it.",
                Kubectl.describe(older),
                Kubectl.change(
                        "Remove the hostname from the older route",
                        older.namespace(),
                        "edit " + Kubectl.name(older),
                        "The hostname's visitors then reach this lease, and no longer that route's backend."));
    }

    private Remedy serviceMissing(String cause) {
        return new Remedy(
                cause,
                "The provider's daemon creates the Service from the Manifest. Read the daemon's log for this lease, "
                        + "or ask the tenant to send the Manifest again.",
                kubectl.inLease("List the lease's Services and their ports", "get services"));
    }

    private Remedy containerFailing() {
        return new Remedy(
                "the tenant's containers are failing",
                "Only the tenant can fix this, by updating the deployment. Tell them the pods' reason.",
                kubectl.describePods(),
                kubectl.inLease(
                        "Read the log of the containers that ended last",
                        "logs -l akash.network=true --previous --prefix --tail=50"));
    }

    private Remedy imageNotPulled() {
        return new Remedy(
                "the tenant's image cannot be pulled",
                "The pods' Events give the registry's answer. The tenant must correct the image's name, tag or "
                        + "credentials. If many tenants have this at once, check that the nodes reach the registry.",
                kubectl.describePods());
    }

    private Remedy storageExceeded() {
        return new Remedy(
                "the tenant's pods exceed their own storage limit",
                "Only the tenant can fix this, by writing less to disk or by deploying again with more storage.",
                kubectl.describePods());
    }

    private Remedy podNotRunning() {
        return new Remedy(
                "the cluster is not running the tenant's pods",
                "The tenant cannot fix this. Read the pods' Events, and check the nodes and their free capacity.",
                kubectl.describePods(),
                Kubectl.read("Check the nodes", "", "get nodes"));
    }

    private Remedy noPods(Ref service) {
        return new Remedy(
                "the Service selects no pod",
                "A roll-out ends this by itself. Otherwise check whether the workload is missing or scaled to zero, or "
                        + "whether its pods are being refused.",
                kubectl.inLease("Inspect the workload and its Events", "describe deployments,statefulsets,replicasets"),
                Kubectl.describe(service));
    }

    private Remedy noEndpoints() {
        return new Remedy(
                "the Service has no ready endpoint",
                "Check that the tenant's pods are ready, and that the Service selects them.",
                kubectl.listWorkload(),
                kubectl.describePods());
    }

    private Remedy blocked() {
        return new Remedy(
                "a NetworkPolicy keeps the proxy from the tenant's pods",
                "Allow the proxy's namespace to reach the target port. The provider's daemon writes a lease's "
                        + "NetworkPolicies, so first check that it runs in the same ingress mode as this operator.",
                kubectl.inLease("Inspect the lease's NetworkPolicies", "describe networkpolicies"));
    }

    private Remedy probeFailed() {
        return new Remedy(
                "requests through the proxy fail",
                "The tenant's program must answer on the target port, and on all addresses. It may still be starting. "
                        + "If many sites have this at once, check the network between the proxy and the pods.",
                readLogs(),
                kubectl.listWorkload());
    }

    private Remedy probeUnexplained() {
        return new Remedy(
                "requests through the proxy get no answer from the pods",
                "Read the proxy's log, and check the network between its node and the pods. If the request arrives, "
                        + "the tenant's program is hanging or slow, and only the tenant can fix that.",
                readLogs(),
                kubectl.listWorkload());
    }

    private Command readLogs() {
        return kubectl.inLease("Read the log of the tenant's pods", "logs -l akash.network=true --prefix --tail=50");
    }
}
