package hostnameoperator.operator;

import static java.util.Objects.requireNonNullElse;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.core.DnsConfig;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.core.RoutingFlags;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Works out the {@link RoutingConfig} of each hostname, from its HostnameOperator, the flags and the cluster. */
public final class RoutingConfigs {
    private final RoutingFlags flags;
    private final RouteParents parents;
    private final ModeDetector detector;
    private final OperatorIndex index;
    /** By name. Each is worked out when it is first needed, because a snapshot needs only one. */
    private final Map<String, RoutingConfig> resolved = new HashMap<>();

    /** One HostnameOperator, with its {@code Accepted} condition. */
    public record Entry(List<String> domains, RoutingConfig config, ConditionResult accepted) {}

    public RoutingConfigs(ClusterView cluster, RoutingFlags flags) {
        this(cluster.operators(), cluster, flags);
    }

    /** For a caller that has already read the HostnameOperators, and needs the result to match those versions. */
    public RoutingConfigs(List<HostnameOperator> operators, ClusterView cluster, RoutingFlags flags) {
        this(new OperatorIndex(operators), cluster, flags);
    }

    public RoutingConfigs(OperatorIndex index, ClusterView cluster, RoutingFlags flags) {
        this.index = index;
        this.flags = flags;
        this.parents = RouteParents.of(cluster);
        this.detector = new ModeDetector(cluster, parents);
    }

    public RoutingConfig of(String hostname) {
        List<OperatorIndex.Operator> matching = index.matching(hostname);
        OperatorIndex.Operator chosen = matching.get(0);
        if (chosen.accepted().isTrue()) {
            return configOf(chosen);
        }
        return matching.stream()
                .filter(operator -> operator.accepted().isTrue())
                .findFirst()
                .map(this::configOf)
                .orElseGet(this::ofFlags)
                .asFallbackFor(configOf(chosen));
    }

    private RoutingConfig configOf(OperatorIndex.Operator operator) {
        return resolved.computeIfAbsent(operator.name(), name -> resolve(name, operator.spec()));
    }

    /** One for each HostnameOperator, and one for {@code default} even if that object does not exist. */
    public List<Entry> entries() {
        return index.all().stream()
                .map(operator -> new Entry(operator.domains(), configOf(operator), operator.accepted()))
                .toList();
    }

    /** The classes and Gateways that these configurations were worked out with. */
    public RouteParents parents() {
        return parents;
    }

    /** What the flags give, with no HostnameOperator. */
    public RoutingConfig ofFlags() {
        return resolve(HostnameOperator.DEFAULT, HostnameOperator.Spec.of(List.of()));
    }

    private RoutingConfig resolve(String operator, HostnameOperator.Spec spec) {
        Set<RoutingConfig.Switch> switches = EnumSet.noneOf(RoutingConfig.Switch.class);
        if (Boolean.TRUE.equals(spec.suspend())) {
            switches.add(RoutingConfig.Switch.SUSPEND);
        }
        if (Boolean.TRUE.equals(spec.mirrorStatus())) {
            switches.add(RoutingConfig.Switch.MIRROR_STATUS);
        }
        if (Boolean.FALSE.equals(spec.tenantSettings())) {
            switches.add(RoutingConfig.Switch.TENANT_SETTINGS_OFF);
        }
        HostnameOperator.TlsSpec tls = spec.tls();
        if (tls != null && tls.turnedOff()) {
            switches.add(RoutingConfig.Switch.TLS_OFF);
            tls = null;
        }
        return new RoutingConfig(
                operator, routes(spec), DnsConfig.of(spec.dns(), tls != null), tls, Set.copyOf(switches), null);
    }

    private RoutingConfig.Routes routes(HostnameOperator.Spec spec) {
        var given = requireNonNullElse(spec.gateway(), new HostnameOperator.GatewaySpec(null, null, null, null));
        ParentRef ingressClass =
                ParentRef.ingressClass(requireNonNullElse(spec.ingressClassName(), flags.ingressClass()));
        ParentRef gateway = ParentRef.gateway(
                requireNonNullElse(given.namespace(), flags.gatewayNamespace()),
                requireNonNullElse(given.name(), flags.gatewayName()),
                requireNonNullElse(given.sectionName(), ""));
        Mode mode = spec.mode() != null ? spec.mode() : flags.mode();
        var source = spec.mode() != null ? RoutingConfig.ModeSource.SPEC : RoutingConfig.ModeSource.FLAG;
        return new RoutingConfig.Routes(
                mode != null ? mode : detector.detect(ingressClass, gateway),
                mode != null ? source : RoutingConfig.ModeSource.DETECTED,
                ingressClass,
                gateway,
                requireNonNullElse(given.provider(), flags.provider()),
                requireNonNullElse(spec.annotations(), Map.of()));
    }
}
