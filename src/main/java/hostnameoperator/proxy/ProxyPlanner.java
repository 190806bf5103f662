package hostnameoperator.proxy;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Difference;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.core.RouteRelease;
import hostnameoperator.core.Snapshot;
import hostnameoperator.proxy.ingressnginx.IngressOptionsPlanner;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.proxy.spi.SiteSettings;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Lets the proxy of each route enforce the hostname's settings. */
public final class ProxyPlanner {

    private ProxyPlanner() {}

    public static ProxyPlan plan(SiteSettings settings) {
        ResolvedHostname host = settings.host();
        ProxyPlan gateway = host.target(Kind.HTTP_ROUTE)
                .map(target -> GatewayPlanner.plan(settings, target))
                .orElse(ProxyPlan.NONE);
        Map<Kind, Enforcement> routes = new HashMap<>(gateway.routes());
        host.target(Kind.INGRESS)
                .ifPresent(target -> routes.put(Kind.INGRESS, IngressOptionsPlanner.plan(settings, target)));
        return new ProxyPlan(
                Map.copyOf(routes),
                gateway.drain(),
                Stream.concat(IngressOptionsPlanner.losses(host).stream(), gateway.losses().stream())
                        .toList(),
                gateway.activeExtensionUids(),
                gateway.verdicts(),
                gateway.effects());
    }

    /** For the {@code plan} command: one phrase for each limit that these changes to an object would lower. */
    public static List<String> loweredLimits(Ref target, List<Difference> changes, Snapshot snapshot) {
        return target.kind() == Kind.INGRESS
                ? IngressOptionsPlanner.loweredLimits(changes)
                : GatewayPlanner.loweredLimits(target, changes, snapshot);
    }

    /** The options of a HostnamePolicy that would keep the limits, raised by hand, which this change lowers. */
    public static Map<HttpOption, Long> limitsToKeep(Difference change, HttpOptions wanted) {
        Map<HttpOption, Long> options = new TreeMap<>(IngressOptionsPlanner.limitsToKeep(change));
        GatewayImplementations.all().forEach(each -> options.putAll(each.limitsToKeep(change, wanted)));
        return options;
    }

    /** Says what the {@code release} command takes off this route, and which of its objects it deletes. */
    public static void release(Route route, ClusterView cluster, RouteRelease release) {
        if (route.ref().kind() == Kind.HTTP_ROUTE) {
            List<Extension> extensions = Extension.in(cluster, route.ref().namespace());
            GatewayImplementations.all().forEach(each -> each.release(route, extensions, release));
        }
    }
}
