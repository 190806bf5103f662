package hostnameoperator.status;

import static java.util.stream.Collectors.joining;

import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.CrdFields;
import hostnameoperator.core.RoutingFlags;
import hostnameoperator.operator.RoutingConfigs;
import hostnameoperator.plan.Planner;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.resource.Kind;
import hostnameoperator.serving.ServingKinds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Lists the features that are off because a CRD or an RBAC permission is missing. */
public final class DisabledFeatures {
    private DisabledFeatures() {}

    /** One sentence for each. What {@code spec.tls} lacks is reported by the HostnameOperator that sets it. */
    public static List<String> of(ClusterView cluster, RoutingFlags flags) {
        Capabilities capabilities = cluster.capabilities();
        List<String> sentences = new ArrayList<>();
        BiConsumer<String, Optional<String>> off = (feature, obstacle) ->
                obstacle.ifPresent(why -> sentences.add(feature + ": off, because " + why + "."));
        Kind.ROUTES.forEach(kind -> off.accept("Routing by " + kind, capabilities.obstacle(kind)));
        Stream.of(Kind.INGRESS_CLASS, Kind.GATEWAY)
                .forEach(kind -> off.accept("Checking that the " + kind + " exists", capabilities.obstacle(kind)));
        off.accept("Detecting the Gateway's implementation", capabilities.obstacle(Kind.GATEWAY_CLASS));
        off.accept(
                "Checking NetworkPolicies",
                capabilities.obstacle(Kind.NETWORK_POLICY).or(() -> capabilities.obstacle(Kind.NAMESPACE)));
        var configs = new RoutingConfigs(cluster, flags);
        configs.entries().stream()
                .flatMap(entry -> GatewayImplementations.kindsNeeded(entry.config(), configs.parents()).stream())
                .distinct()
                .forEach(kind -> off.accept("Enforcing options with a " + kind, capabilities.obstacle(kind)));
        Optional<String> olderCrds = olderCrds(capabilities);
        ourKinds()
                .filter(kind -> olderCrds.isEmpty() || !capabilities.notInstalled(kind))
                .forEach(kind -> off.accept(kind + " resources", capabilities.obstacle(kind)));
        olderCrds.ifPresent(sentences::add);
        sentences.addAll(ServingKinds.disabledChecks(cluster));
        off.accept("Events", capabilities.eventsObstacle());
        return List.copyOf(sentences);
    }

    /** One sentence on all that our own CRDs lack, if one of them is from an earlier version. */
    public static Optional<String> olderCrds(Capabilities capabilities) {
        Map<Kind, List<String>> missing = capabilities.missingFields();
        if (missing.isEmpty()) {
            return Optional.empty();
        }
        String features = Stream.concat(
                        ourKinds()
                                .filter(missing::containsKey)
                                .map(kind -> kind + "'s " + String.join(", ", missing.get(kind))),
                        ourKinds().filter(capabilities::notInstalled).map(kind -> kind + " resources"))
                .collect(joining("; "));
        return Optional.of(features + ": off, because the installed CRDs are from an earlier version, and until you "
                + "apply those of this version, no object whose spec needs such a field is updated.");
    }

    private static Stream<Kind> ourKinds() {
        return Planner.watchedKinds().stream().filter(CrdFields::isOurs);
    }
}
