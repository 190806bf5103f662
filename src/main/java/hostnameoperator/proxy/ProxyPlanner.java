package hostnameoperator.proxy;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.Reason;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Difference;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Effects;
import hostnameoperator.core.Loss;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.core.RouteEdits;
import hostnameoperator.core.RouteRelease;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.Verdict;
import hostnameoperator.core.Verdicts;
import hostnameoperator.proxy.ingressnginx.IngressOptionsPlanner;
import hostnameoperator.proxy.spi.Access;
import hostnameoperator.proxy.spi.OptionsPlan;
import hostnameoperator.proxy.spi.PolicyEnforcement;
import hostnameoperator.proxy.spi.UnenforcedField;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Lets the proxy of each route enforce the hostname's settings. */
public final class ProxyPlanner {
    public static final List<Kind> KINDS = GatewayImplementations.all().stream()
            .flatMap(each -> Stream.concat(each.kinds().stream(), each.policyKinds().stream()))
            .toList();

    private ProxyPlanner() {}

    public static ProxyPlan plan(ResolvedHostname host, Access access) {
        var effects = new Effects.Builder(host.context());
        Map<Kind, OptionsPlan> options = new HashMap<>();
        RouteEdits edits = RouteEdits.NONE;
        RouteEdits restrictions = RouteEdits.NONE;
        Verdicts verdicts = Verdicts.NONE;
        List<UnenforcedField> unenforced = new ArrayList<>();
        List<Loss> losses = new ArrayList<>(IngressOptionsPlanner.losses(host));
        Optional<GatewayPlanner.Result> gateway = Optional.empty();
        for (Kind kind : Kind.ROUTES) {
            RouteTarget target = host.target(kind).orElse(null);
            if (target != null) {
                var policy = new PolicyEnforcement(host, kind, access, effects);
                gateway = kind == Kind.HTTP_ROUTE
                        ? Optional.of(GatewayPlanner.plan(host, target, policy, effects))
                        : gateway;
                OptionsPlan plan = gateway.map(GatewayPlanner.Result::options)
                        .orElseGet(() -> IngressOptionsPlanner.plan(host, target, policy));
                options.put(kind, plan);
                edits = edits.and(kind, plan.routeEdits()).and(kind, policy.edits());
                restrictions = restrictions.and(kind, policy.restrictions());
                unenforced.addAll(policy.unenforced());
                if (plan.routeRefusal().isPresent()) {
                    verdicts = verdicts.and(
                            target.ref(),
                            new Verdict.Withhold(ConditionResult.ofFalse(
                                    Reason.UNSUPPORTED, plan.routeRefusal().get())));
                }
            }
        }
        gateway.map(GatewayPlanner.Result::losses).ifPresent(losses::addAll);
        return new ProxyPlan(
                options,
                edits,
                restrictions,
                unenforced,
                gateway.flatMap(GatewayPlanner.Result::drain),
                losses,
                gateway.map(GatewayPlanner.Result::activeExtensionUids).orElse(Set.of()),
                verdicts,
                effects.build());
    }

    /** For the {@code plan} command: one phrase for each limit that these changes to an object would lower. */
    public static List<String> loweredLimits(Ref target, List<Difference> changes, Snapshot snapshot) {
        return target.kind() == Kind.INGRESS
                ? IngressOptionsPlanner.loweredLimits(changes)
                : GatewayPlanner.loweredLimits(target, changes, snapshot);
    }

    /** Says what the {@code release} command takes off this route, and which of its objects it deletes. */
    public static void release(Route route, ClusterView cluster, RouteRelease release) {
        if (route.ref().kind() == Kind.HTTP_ROUTE) {
            List<Extension> extensions = Extension.in(cluster, route.ref().namespace());
            GatewayImplementations.all().forEach(each -> each.release(route, extensions, release));
        }
    }
}
