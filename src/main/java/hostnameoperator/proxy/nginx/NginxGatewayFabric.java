package hostnameoperator.proxy.nginx;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.Difference;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.HttpRouteAdapter;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.RouteRelease;
import hostnameoperator.core.Snapshot;
import hostnameoperator.net.Clients;
import hostnameoperator.proxy.spi.Answer;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.proxy.spi.GatewayImplementation;
import hostnameoperator.proxy.spi.GatewayRoute;
import hostnameoperator.proxy.spi.PolicyExtension;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** NGINX Gateway Fabric. An option goes into a policy where one can carry it, and otherwise into a SnippetsFilter. */
public final class NginxGatewayFabric implements GatewayImplementation {
    private static final Kind CONTROLLER_PODS = Kind.pods("app.kubernetes.io/name=nginx-gateway-fabric");
    /** Before 2.5.1, a hostname of this length overflows nginx's table of server names, and its reload fails. */
    private static final int LONG_HOSTNAME = 239;

    @Override
    public String name() {
        return "nginx";
    }

    @Override
    public Optional<String> controllerDomain() {
        return Optional.of("gateway.nginx.org");
    }

    @Override
    public Optional<Kind> controllerPods() {
        return Optional.of(CONTROLLER_PODS);
    }

    @Override
    public List<Kind> kinds() {
        return NginxKinds.ALL;
    }

    @Override
    public void enforce(GatewayRoute route, Enforcement.Builder plan) {
        refuseLongHostname(route, plan);
        if (route.frozen() == null && route.isServedBy(this)) {
            // It has no request timeout to turn off, and warns about the field. Other controllers may need it.
            plan.editRoute(HttpRouteAdapter::removeDisabledTimeout);
        }
        new NginxPlanner(route, plan).enforce(NginxOption.wanted(route.options()));
    }

    @Override
    public void remove(GatewayRoute route, Enforcement.Builder plan) {
        refuseLongHostname(route, plan);
        if (hasOtherController(route)) {
            new NginxPlanner(route, plan).removeAtOnce();
        } else {
            new NginxPlanner(route, plan).enforce(Map.of());
        }
    }

    @Override
    public Function<PolicyField, Answer> enforcePolicy(GatewayRoute route, Enforcement.Builder plan) {
        return new NginxFields(route, new PolicyFilter(route, plan)).enforce(plan);
    }

    @Override
    public void removePolicy(GatewayRoute route, Enforcement.Builder plan) {
        new PolicyFilter(route, plan).remove();
    }

    @Override
    public boolean restricts(Route route, Snapshot snapshot, Clients clients) {
        return FilterRefs.isOnEveryRule(route, PolicyExtension.nameFor(route.ref()))
                && PolicyExtension.mayHave(
                        NginxKinds.SNIPPETS_FILTER,
                        route,
                        snapshot,
                        spec -> NginxFields.served(spec).isWithin(clients));
    }

    private boolean hasOtherController(GatewayRoute route) {
        return route.controllerName().isPresent() && !route.isServedBy(this);
    }

    /** Its CRDs are all that tells the version, and they tell only 2.6 from earlier ones. A route that exists stays. */
    private void refuseLongHostname(GatewayRoute route, Enforcement.Builder plan) {
        Capabilities capabilities = route.capabilities();
        boolean installed = route.controllerName().isPresent()
                || Stream.of(NginxKinds.CLIENT_POLICY, NginxKinds.SNIPPETS_FILTER)
                        .noneMatch(capabilities::notInstalled);
        if (route.current() == null
                && route.ref().name().length() >= LONG_HOSTNAME
                && installed
                && !hasOtherController(route)
                && !capabilities.recentCrds().contains(NginxKinds.PROXY_POLICY)) {
            plan.refuseRoute(("The HTTPRoute is not created, because its hostname has %d characters. "
                            + "Before NGINX Gateway Fabric 2.5.1, %d or more stop nginx from reloading "
                            + "for every tenant, and the installed "
                            + "CRDs are older than 2.6. Upgrade to 2.6.3 or later, "
                            + "or ask the tenant for a shorter hostname.")
                    .formatted(route.ref().name().length(), LONG_HOSTNAME));
        }
    }

    @Override
    public boolean owns(Extension extension, Ref route) {
        return NginxResource.belongsTo(extension, route);
    }

    /**
     * Other controllers ignore its policies, but they cannot serve a route that refers to a filter. The allow-list's
     * filter does not count, because it must stay for as long as nginx serves the route.
     */
    @Override
    public boolean isUsedBy(Route route, List<Extension> extensions) {
        return FilterRefs.of(route).stream().anyMatch(name -> !name.equals(PolicyExtension.nameFor(route.ref())));
    }

    @Override
    public List<Kind> releasedKinds() {
        return kinds();
    }

    @Override
    public void release(Route route, List<Extension> extensions, RouteRelease release) {
        List<Meta> ours = extensions.stream()
                .filter(extension ->
                        owns(extension, route.ref()) && extension.hasLeaseLabels() && !madeByTheGoOperator(extension))
                .map(Extension::meta)
                .toList();
        Set<String> filters = ours.stream()
                .filter(meta -> meta.kind() == NginxKinds.SNIPPETS_FILTER)
                .map(Meta::name)
                .collect(toSet());
        release.edit(FilterRefs.edit(Set.of(), filters));
        ours.forEach(release::deleteAfter);
        if (!ours.isEmpty()) {
            release.lose(ours.stream()
                    .map(meta -> meta.kind().toString())
                    .sorted()
                    .collect(joining(", ", "the tenant's HTTP options in its ", "")));
        }
        if (!filters.isEmpty() && route.awaitsGateway()) {
            release.awaitGateway();
        }
    }

    /** It makes the route the controlling owner of its filter. We never do. */
    private static boolean madeByTheGoOperator(Extension extension) {
        return extension
                .json()
                .at("/metadata/ownerReferences")
                .valueStream()
                .anyMatch(owner -> owner.path("controller").asBoolean());
    }

    @Override
    public List<String> addedByHand(Extension extension) {
        return extension.json().at("/spec/snippets").findValuesAsText("value").stream()
                .flatMap(snippet -> Stream.of(snippet.replaceAll("#.*", "").split(";")))
                .map(directive -> directive.strip().replaceAll("\\s+", " "))
                .filter(directive -> !directive.isEmpty() && !NginxOption.isOne(directive))
                .toList();
    }

    @Override
    public Map<HttpOption, Long> limitsToKeep(Difference change, HttpOptions wanted) {
        Map<HttpOption, Long> options = new EnumMap<>(HttpOption.class);
        NginxLimit.ALL.forEach(limit -> options.putAll(limit.toKeep(change, wanted)));
        return options;
    }

    @Override
    public List<String> loweredLimits(Ref target, List<Difference> changes, Snapshot snapshot) {
        return NginxLimit.ALL.stream()
                .flatMap(limit -> changes.stream().flatMap(change -> limit.lowered(change, snapshot).stream()))
                .toList();
    }

    @Override
    public String trustedProxiesSetting() {
        return "rewriteClientIP.trustedAddresses of the NginxProxy, with the mode XForwardedFor";
    }
}
