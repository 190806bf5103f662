package hostnameoperator.core;

import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.cluster.Route;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;

/**
 * The input of most steps: a hostname whose ProviderHost is valid and matches its Manifest.
 *
 * @param options the tenant's, unless a HostnamePolicy replaces them
 * @param routes our routes in the lease's namespace, unless they are being deleted
 * @param targets the routes to create or keep up to date
 */
public record ResolvedHostname(
        Snapshot snapshot,
        PlanContext context,
        WriteGate gate,
        ProviderHost.Declaration declaration,
        Manifest.Expose expose,
        HttpOptions options,
        List<Route> routes,
        List<RouteTarget> targets) {

    public Ownership ownership() {
        return new Ownership(snapshot, context.state());
    }

    public RoutingConfig config() {
        return snapshot.config();
    }

    public EffectivePolicy policy() {
        return snapshot.policy();
    }

    /** Whether the provider's daemon made the hostname, so that it is not the tenant's domain. */
    public boolean generated() {
        return snapshot.tenure().generated();
    }

    public boolean isGeneratedForItsLease(String other) {
        return snapshot.tenure().mayBeGeneratedInLease().stream()
                .anyMatch(found -> found.hostname().equals(other)
                        && !Sites.mayBeListed(
                                found, snapshot.manifest(found.lease().namespace())));
    }

    /** The condition of this type that was last reported. It outlasts a restart. */
    public Optional<ConditionResult> previous(String type) {
        return snapshot.previousStatus(snapshot.claims().get(0).meta().name(), context.state())
                .flatMap(status -> Condition.find(status.conditions(), type))
                .map(Condition::result);
    }

    /** The name of its route of this kind, whether that exists or not. */
    public Ref ref(Kind route) {
        return new Ref(route, declaration.lease().namespace(), declaration.hostname());
    }

    /** Our route of this kind, if it exists. */
    public Optional<Route> route(Kind kind) {
        return routes.stream().filter(route -> route.ref().kind() == kind).findFirst();
    }

    /** The route of this kind to plan for, unless there is none or someone else's object has its name. */
    public Optional<RouteTarget> target(Kind kind) {
        return targets.stream()
                .filter(target -> target.ref().kind() == kind && target.conflict() == null)
                .findFirst();
    }
}
