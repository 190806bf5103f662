package hostnameoperator.proxy.envoy;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.HttpRouteAdapter;
import hostnameoperator.core.Action;
import hostnameoperator.core.PolicyField;
import hostnameoperator.proxy.spi.GatewayRoute;
import hostnameoperator.proxy.spi.OptionStatus;
import hostnameoperator.proxy.spi.OptionsPlan;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Plans the BackendTrafficPolicies of one HTTPRoute. */
record EnvoyPlanner(GatewayRoute route, OptionsPlan plan) {
    private static final String UNREPORTED = "the Gateway has not reported on the BackendTrafficPolicy yet";

    void enforce(EnvoySettings settings) {
        Optional<Extension> byStaff = staffPolicy();
        if (byStaff.isPresent()) {
            // Our policy for one rule would beat theirs for the whole route, so we write neither.
            cannotWrite(byStaff.get().ref() + " applies to the route, and is not ours");
            removeAll();
            return;
        }
        boolean merge = gatewayHas(TrafficPolicy.KIND, route);
        List<TrafficPolicy> wanted = settings.splitsByMethod()
                ? List.of(
                        new TrafficPolicy(route.ref(), false, settings.safeForAnyMethod(), merge),
                        new TrafficPolicy(route.ref(), true, settings, merge))
                : List.of(new TrafficPolicy(route.ref(), false, settings, merge));
        wanted.forEach(this::write);
        removeAllBut(wanted.stream().map(TrafficPolicy::ref).toList());
    }

    void removeAll() {
        removeAllBut(List.of());
    }

    private void removeAllBut(List<Ref> wanted) {
        ours().filter(policy -> !wanted.contains(policy.ref()))
                .forEach(policy -> route.delete(policy).ifPresent(plan::afterRoute));
    }

    private void write(TrafficPolicy wanted) {
        Ref ref = wanted.ref();
        Optional<Extension> existing = route.extension(ref.kind(), ref.name());
        if (existing.isPresent() && !TrafficPolicy.belongsTo(existing.get(), route.ref())) {
            cannotWrite(ref + " has the name that we need, and is not ours");
            return;
        }
        Optional<Extension> kept = existing.filter(route::isReusable);
        Optional<Action> write = route.write(ref, kept, policy -> {
            route.adopt(policy).put("controller", true);
            wanted.applyTo(policy);
            if (route.policy().h2c() || !route.policy().unknown()) {
                TrafficPolicy.setH2c(policy, route.policy().h2c());
            }
        });
        Optional<String> hold = write.flatMap(needed -> route.hold(ref));
        if (hold.isPresent()) {
            cannotWrite(hold.get());
            return;
        }
        if (existing.equals(kept)) {
            write.ifPresent(this::schedule);
        } else {
            route.delete(existing.orElseThrow()).ifPresent(delete -> {
                schedule(delete);
                write.ifPresent(this::schedule);
            });
        }
        reportStatus(kept);
    }

    /**
     * A rule must never have a backend before it has its policy. A policy that comes later changes the rule's Envoy
     * cluster. Envoy then loads no other cluster for up to 15 s, and every tenant's new hostname answers 503. A new
     * route must still come first, because it is the owner, so it is created as a placeholder.
     */
    private void schedule(Action action) {
        if (route.current() == null) {
            plan.createAsPlaceholder(HttpRouteAdapter::makePlaceholder);
            plan.afterRoute(action);
        } else {
            plan.beforeRoute(action);
        }
    }

    private void reportStatus(Optional<Extension> policy) {
        Optional<ConditionResult> accepted =
                policy.filter(Extension::acknowledged).flatMap(Extension::acceptance);
        if (accepted.filter(ConditionResult::isFalse).isPresent()) {
            // This matters even if no option is custom, because Envoy answers 500 for a route with an invalid policy.
            plan.cannotEnforce(
                    EnvoySettings.IN_POLICY.stream()
                            .filter(option -> HttpOption.BASIC.contains(option)
                                    || route.options().isCustom(option))
                            .toList(),
                    "the Gateway rejected %s (%s: %s)"
                            .formatted(
                                    policy.orElseThrow().ref(),
                                    accepted.get().reason(),
                                    accepted.get().message()));
        } else if (accepted.filter(ConditionResult::isTrue).isEmpty()) {
            plan.awaiting(customOptions(), UNREPORTED);
            plan.cannotWrite(EnvoySettings.IN_POLICY, OptionStatus.Standing.UNKNOWN, UNREPORTED);
        }
    }

    /** Someone else's policy on this route. The older of two wins, so a newer one than ours has no effect. */
    private Optional<Extension> staffPolicy() {
        return route.extensions().stream()
                .filter(policy -> policy.meta().kind() == TrafficPolicy.KIND
                        && !policy.meta().deleting()
                        && policy.targets(route.ref())
                        && !TrafficPolicy.belongsTo(policy, route.ref()))
                .filter(policy -> ours().allMatch(own -> Meta.OLDEST_FIRST.compare(policy.meta(), own.meta()) < 0))
                .findFirst();
    }

    /** Any selector for Gateways counts, because merging with a policy that does not apply changes nothing. */
    static boolean gatewayHas(Kind kind, GatewayRoute route) {
        return route.gatewayExtensions().stream()
                .filter(policy -> policy.meta().kind() == kind)
                .anyMatch(policy -> policy.targets(route.gateway().ref())
                        || policy.json()
                                .at("/spec/targetSelectors")
                                .valueStream()
                                .anyMatch(selector ->
                                        selector.path("kind").asText().equals(Kind.GATEWAY.toString())));
    }

    /** The route's own BackendTrafficPolicy carries {@code backendProtocol}, since a gRPC call is a POST. */
    static void reportProtocol(GatewayRoute route) {
        Optional<Extension> policy = route.extension(
                        TrafficPolicy.KIND, route.ref().name())
                .filter(found -> TrafficPolicy.isH2c(found.json()));
        Optional<ConditionResult> accepted =
                policy.filter(Extension::acknowledged).flatMap(Extension::acceptance);
        if (policy.isEmpty() && route.current() != null) {
            route.policy().cannotEnforce(PolicyField.BACKEND_PROTOCOL, "its BackendTrafficPolicy cannot be written");
        } else if (accepted.filter(ConditionResult::isFalse).isPresent()) {
            route.policy().cannotEnforce(PolicyField.BACKEND_PROTOCOL, "the Gateway rejected its BackendTrafficPolicy");
        } else if (accepted.filter(ConditionResult::isTrue).isEmpty()) {
            route.policy().awaiting(PolicyField.BACKEND_PROTOCOL, UNREPORTED);
        }
    }

    private Stream<Extension> ours() {
        return route.extensions().stream().filter(policy -> TrafficPolicy.belongsTo(policy, route.ref()));
    }

    private void cannotWrite(String why) {
        plan.cannotEnforce(customOptions(), why);
        plan.cannotWrite(EnvoySettings.IN_POLICY, OptionStatus.Standing.NOT_IN_FORCE, why);
    }

    private Set<HttpOption> customOptions() {
        return route.options().customAmong(EnvoySettings.IN_POLICY);
    }
}
