package hostnameoperator.proxy.envoy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.HttpOption;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.HttpRouteAdapter;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.core.Action;
import hostnameoperator.core.Dependent;
import hostnameoperator.proxy.spi.Answer;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.proxy.spi.GatewayRoute;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Plans the BackendTrafficPolicies of one HTTPRoute. */
record EnvoyPlanner(GatewayRoute route, Enforcement.Builder plan) {
    static final String UNREPORTED = "the Gateway has not reported on the BackendTrafficPolicy yet";

    void enforce(EnvoySettings settings) {
        Optional<Extension> byStaff = staffPolicy();
        if (byStaff.isPresent()) {
            // Our policy for one rule would beat theirs for the whole route, so we write neither.
            answerForAll(Answer.cannot(byStaff.get().ref() + " applies to the route, and is not ours"));
            removeAll();
            return;
        }
        boolean merge = onGateway(TrafficPolicy.KIND, route).findAny().isPresent();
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
        Dependent<Extension> policy =
                route.dependent(ref, found -> TrafficPolicy.belongsTo(found, route.ref()), json -> {
                    // The Go operator makes the route the controlling owner.
                    json.withArray("/metadata/ownerReferences")
                            .valueStream()
                            .filter(owner -> JsonTrees.names(owner, route.ref()))
                            .limit(1)
                            .forEach(owner -> ((ObjectNode) owner).put("controller", true));
                    wanted.applyTo(json);
                    new EnvoyFields(route).applyTo(json);
                });
        Optional<Action> write = policy.write();
        Optional<String> hold = policy.conflict().or(() -> write.flatMap(needed -> route.hold(ref)));
        if (hold.isPresent()) {
            answerForAll(Answer.cannot(hold.get()));
            return;
        }
        if (policy.stale().isEmpty()) {
            write.ifPresent(this::schedule);
        } else {
            route.delete(policy.stale().get()).ifPresent(delete -> {
                schedule(delete);
                write.ifPresent(this::schedule);
            });
        }
        policy.kept()
                .filter(found -> awaitsEndpoints(found, write))
                .ifPresent(found -> plan.editRoute(EnvoyRules::raiseWeight));
        reportStatus(policy.kept());
    }

    /**
     * When a cluster changes, Envoy waits up to 15 s for its endpoints and loads no other cluster, but Envoy Gateway
     * sends endpoints only when they change. So the backend has another weight until the controller has reported on the
     * policy.
     */
    private boolean awaitsEndpoints(Extension policy, Optional<Action> write) {
        if (write.orElse(null) instanceof Action.Update update
                && TrafficPolicy.changesCluster(policy.json(), JsonTrees.parse(update.json()))) {
            return true;
        }
        return !policy.acknowledged() && route.current() != null && EnvoyRules.hasRaisedWeight(route.current());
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
        Optional<ConditionResult> accepted = policy.flatMap(Extension::currentAcceptance);
        if (accepted.filter(ConditionResult::isFalse).isPresent()) {
            // This matters even if no option is custom, because Envoy answers 500 for a route with an invalid policy.
            plan.answer(
                    EnvoySettings.IN_POLICY.stream()
                            .filter(option -> HttpOption.BASIC.contains(option)
                                    || route.options().isCustom(option))
                            .toList(),
                    Answer.cannot("the Gateway rejected %s (%s: %s)"
                            .formatted(
                                    policy.orElseThrow().ref(),
                                    accepted.get().reason(),
                                    accepted.get().message())));
        } else if (accepted.filter(ConditionResult::isTrue).isEmpty()) {
            answerForAll(Answer.awaiting(UNREPORTED));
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
    static Stream<Extension> onGateway(Kind kind, GatewayRoute route) {
        return route.gatewayExtensions().stream()
                .filter(policy -> policy.meta().kind() == kind)
                .filter(policy -> policy.targets(route.gateway().ref())
                        || policy.json()
                                .at("/spec/targetSelectors")
                                .valueStream()
                                .anyMatch(selector ->
                                        selector.path("kind").asText().equals(Kind.GATEWAY.toString())));
    }

    private Stream<Extension> ours() {
        return route.extensions().stream().filter(policy -> TrafficPolicy.belongsTo(policy, route.ref()));
    }

    /** Only the options that someone has set change the condition. */
    private void answerForAll(Answer answer) {
        plan.answer(route.options().customAmong(EnvoySettings.IN_POLICY), answer);
        plan.answer(EnvoySettings.IN_POLICY, answer.quietly());
    }
}
