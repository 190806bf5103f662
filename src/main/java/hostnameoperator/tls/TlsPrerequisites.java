package hostnameoperator.tls;

import static java.util.Comparator.comparing;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Mode;
import hostnameoperator.api.OperatorReason;
import hostnameoperator.api.TlsReason;
import hostnameoperator.cluster.Gateway;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.cluster.Store;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks what {@code spec.tls} needs of the cluster, for a HostnameOperator's {@code BackendReady}. */
public record TlsPrerequisites(
        RoutingConfig config,
        RouteParents parents,
        Store store,
        List<String> hostnames,
        List<HostnameStatus> statuses) {

    /** One finding for each prerequisite that is missing. One that cannot be checked gives a finding that is True. */
    public List<ConditionResult> findings() {
        return Stream.of(listeners(), issuer(), solver(), address())
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<ConditionResult> listeners() {
        if (config.mode() == Mode.INGRESS) {
            return Optional.empty();
        }
        return parents.gateway(config.routes().gateway())
                .flatMap(gateway -> ListenerPlanner.notAllowed(gateway, TlsInputs.atGateway(config))
                        .or(() -> conditions(Condition.CERTIFICATE_READY)
                                .filter(result -> result.hasReason(TlsReason.LISTENER_NOT_ALLOWED)
                                        && gateway.allowedListeners() == Gateway.AllowedListeners.SELECTOR)
                                .findAny()
                                .map(unused -> ListenerPlanner.notAllowed("The selector of "
                                        + gateway.meta().ref() + " excludes a namespace that has our ListenerSets."))));
    }

    public Optional<ConditionResult> issuer() {
        return TlsInputs.clusterIssuerName(config).flatMap(name -> {
            Optional<String> unreadable = parents.capabilities().obstacle(ClusterIssuer.KIND);
            if (unreadable.isPresent()) {
                return Optional.of(ConditionResult.ofTrue(
                        OperatorReason.BACKEND_FOUND, "The issuer is not checked, because " + unreadable.get() + "."));
            }
            return store.get(ClusterIssuer.WATCH, "", name)
                    .map(this::fault)
                    .orElseGet(() -> Optional.of(ConditionResult.ofFalse(
                            TlsReason.ISSUER_NOT_FOUND,
                            "ClusterIssuer " + name
                                    + " does not exist. Create it, or name another in spec.tls.issuerRef.")));
        });
    }

    private Optional<ConditionResult> fault(ClusterIssuer issuer) {
        String name = "ClusterIssuer " + issuer.meta().name();
        ConditionResult ready = issuer.ready();
        if (ready == null) {
            return Optional.of(ConditionResult.ofFalse(
                    TlsReason.ISSUER_NOT_READY,
                    "cert-manager has not reported on " + name + ". Check that cert-manager is running."));
        }
        if (!ready.isTrue()) {
            return Optional.of(ConditionResult.ofFalse(
                    TlsReason.ISSUER_NOT_READY,
                    "%s is not Ready (%s): %s".formatted(name, ready.reason(), ready.message())));
        }
        ClusterIssuer.Solvers solvers = issuer.solvers();
        Ref gateway = config.routes().gateway().ref();
        if (solvers == null || solvers.delegatedDns() || solvers.answerHttp(config)) {
            return Optional.empty();
        }
        return Optional.of(ConditionResult.ofFalse(
                TlsReason.SOLVER_NOT_FOUND,
                name + " cannot prove control of a tenant's domain. Add a solver with "
                        + (config.mode() == Mode.INGRESS
                                ? "http01.ingress."
                                : "http01.gatewayHTTPRoute, whose parentRefs name " + gateway + ".")));
    }

    /** cert-manager's settings cannot be read. A solver that is off shows as Challenges that are never presented. */
    private Optional<ConditionResult> solver() {
        List<Challenge> tried = hostnames.stream()
                .flatMap(hostname -> store.indexed(Challenge.WATCH, hostname).stream())
                .filter(challenge -> challenge.pending()
                        && (challenge.presented() || !challenge.reason().isEmpty()))
                .filter(challenge -> config.issuer() != null
                        && challenge.issuer().equals(config.issuer().name()))
                .toList();
        return tried.stream().anyMatch(Challenge::presented)
                ? Optional.empty()
                : tried.stream()
                        .min(comparing(Challenge::meta, Meta.OLDEST_FIRST))
                        .map(challenge -> ConditionResult.ofFalse(
                                TlsReason.SOLVER_FAILED,
                                "cert-manager cannot start its solver. "
                                        + (config.mode() == Mode.INGRESS
                                                ? ""
                                                : "Check that its chart has config.enableGatewayAPI=true. ")
                                        + "It says: " + challenge.reason()));
    }

    /** It is Unknown, because a controller that is only slow to report looks the same. */
    private Optional<ConditionResult> address() {
        List<ConditionResult> checks = conditions(Condition.DNS_READY)
                .filter(result ->
                        !result.hasReason(CommonReason.NOT_RESOLVED) && !result.hasReason(DnsReason.LOOKING_UP))
                .toList();
        return checks.stream().noneMatch(ConditionResult::isTrue)
                        && checks.stream().anyMatch(result -> result.hasReason(CommonReason.AWAITING_CONTROLLER))
                ? Optional.of(ConditionResult.unknown(
                        CommonReason.AWAITING_CONTROLLER,
                        "No certificate is ordered, because the provider's public address is unknown. "
                                + "Set spec.dns.expect."))
                : Optional.empty();
    }

    private Stream<ConditionResult> conditions(String type) {
        return statuses.stream()
                .flatMap(status -> status.condition(type).stream())
                .map(Condition::result);
    }
}
