package hostnameoperator.proxy.envoy;

import hostnameoperator.cluster.Difference;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.HttpRouteAdapter;
import hostnameoperator.cluster.Pod;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.RouteEdit;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.Snapshot;
import hostnameoperator.net.Clients;
import hostnameoperator.proxy.spi.Answer;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.proxy.spi.GatewayImplementation;
import hostnameoperator.proxy.spi.GatewayRoute;
import hostnameoperator.proxy.spi.Limit;
import hostnameoperator.proxy.spi.NginxUnits;
import hostnameoperator.proxy.spi.PolicyExtension;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Envoy Gateway. Its rules, policies, names, labels and owner references are those that Akash's Go operator writes, so
 * either operator can take over from the other with no change. For that reason {@code release} leaves them in place.
 */
public final class EnvoyGateway implements GatewayImplementation {
    private static final Kind CONTROLLER_PODS = Kind.pods("control-plane=envoy-gateway");
    /** How long Envoy lets a stream be idle if no policy says otherwise. */
    private static final Duration DEFAULT_IDLE_TIMEOUT = Duration.ofMinutes(5);

    private static final String OWNING_GATEWAY = "gateway.envoyproxy.io/owning-gateway-";
    private static final Kind PROXY_PODS = Kind.pods(OWNING_GATEWAY + "name");

    @Override
    public String name() {
        return "envoy";
    }

    @Override
    public Optional<String> controllerDomain() {
        return Optional.of("gateway.envoyproxy.io");
    }

    @Override
    public Optional<Kind> controllerPods() {
        return Optional.of(CONTROLLER_PODS);
    }

    @Override
    public List<Kind> kinds() {
        return List.of(TrafficPolicy.KIND);
    }

    @Override
    public Kind proxyPods() {
        return PROXY_PODS;
    }

    /** By default, its proxies run in the controller's namespace, and a label names the Gateway's. */
    @Override
    public boolean isProxyOf(Ref gateway, Pod pod) {
        return pod.labels().get(OWNING_GATEWAY + "name").equals(gateway.name())
                && pod.labels()
                        .known()
                        .getOrDefault(OWNING_GATEWAY + "namespace", gateway.namespace())
                        .equals(gateway.namespace());
    }

    @Override
    public void enforce(GatewayRoute route, Enforcement.Builder plan) {
        var settings = EnvoySettings.of(route.options());
        settings.reportLimits(plan);
        plan.editRoute(
                route.frozen() == null ? EnvoyRules.of(settings.splitsByMethod()) : EnvoyRules.keep(route.current()));
        new EnvoyPlanner(route, plan).enforce(settings);
    }

    @Override
    public void remove(GatewayRoute route, Enforcement.Builder plan) {
        if (route.frozen() != null) {
            plan.editRoute(EnvoyRules.keep(route.current()));
        } else if (!route.isServedBy(this)
                && route.extensions().stream().anyMatch(extension -> owns(extension, route.ref()))) {
            plan.editRoute(HttpRouteAdapter::removeDisabledTimeout);
        }
        new EnvoyPlanner(route, plan).removeAll();
    }

    @Override
    public List<Kind> policyKinds() {
        return List.of(SecurityPolicy.KIND);
    }

    @Override
    public Function<PolicyField, Answer> enforcePolicy(GatewayRoute route, Enforcement.Builder plan) {
        return new EnvoyFields(route).enforce(plan);
    }

    @Override
    public void removePolicy(GatewayRoute route, Enforcement.Builder plan) {
        new SecurityPolicy(route).remove();
    }

    @Override
    public boolean restricts(Route route, Snapshot snapshot, Clients clients) {
        return PolicyExtension.mayHave(
                SecurityPolicy.KIND, route, snapshot, spec -> SecurityPolicy.restricts(spec, route.ref(), clients));
    }

    @Override
    public boolean owns(Extension extension, Ref route) {
        return TrafficPolicy.belongsTo(extension, route);
    }

    @Override
    public boolean isUsedBy(Route route, List<Extension> extensions) {
        return EnvoyRules.areOn(route) || extensions.stream().anyMatch(extension -> owns(extension, route.ref()));
    }

    /** When a route is deleted, Envoy loses its clusters first, and answers 503 until it has the new list of routes. */
    @Override
    public Optional<RouteEdit> drain() {
        return Optional.of(HttpRouteAdapter::drain);
    }

    /**
     * While two listeners have one hostname and port, Envoy Gateway takes that hostname's routes off both. A site that
     * restricts its clients answers 404 for that moment, rather than being open to all.
     */
    @Override
    public boolean takesHandoverRoute(Snapshot snapshot) {
        return !snapshot.capabilities().hidden(SecurityPolicy.KIND)
                && !snapshot.policy().clients().hasList()
                && snapshot.extensions().stream()
                        .noneMatch(extension -> extension.ref().kind() == SecurityPolicy.KIND);
    }

    /** Akash's upgrade writes the policies first, and changes the Gateway's class afterwards. */
    @Override
    public Duration migrationGrace() {
        return Duration.ofMinutes(30);
    }

    @Override
    public List<String> loweredLimits(Ref target, List<Difference> changes, Snapshot snapshot) {
        // The policy for idempotent methods has the same timeout, and would only repeat the phrase.
        return changes.stream()
                .filter(change -> target.name().equals(snapshot.hostname())
                        && change.path().equals("spec.timeout.http.streamIdleTimeout"))
                .flatMap(change -> Limit.READ_TIMEOUT
                        .lowered(
                                new Difference(change.path(), inOneUnit(change.from()), inOneUnit(change.to())),
                                NginxUnits.time(DEFAULT_IDLE_TIMEOUT.toMillis()))
                        .stream())
                .toList();
    }

    private static @Nullable String inOneUnit(@Nullable String duration) {
        return duration == null ? null : NginxUnits.time(Math.max(1, GatewayDurations.millis(duration)));
    }

    /** A second ClientTrafficPolicy would be Conflicted. */
    @Override
    public String trustedProxiesSetting() {
        return "clientIPDetection.xForwardedFor.trustedCIDRs of the Gateway's one ClientTrafficPolicy";
    }
}
