package hostnameoperator.tls;

import static java.util.Comparator.comparing;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Mode;
import hostnameoperator.api.OperatorReason;
import hostnameoperator.api.TlsReason;
import hostnameoperator.cluster.Gateway;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.cluster.Store;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.resource.Meta;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Checks what {@code spec.tls} needs of the cluster, for a HostnameOperator's {@code BackendReady}. {@code domains} are
 * its own.
 */
public record TlsPrerequisites(
        RoutingConfig config,
        List<String> domains,
        RouteParents parents,
        Store store,
        List<String> hostnames,
        List<HostnameStatus> statuses) {

    /** One finding for each prerequisite that is missing. One that cannot be checked gives a finding that is True. */
    public List<ConditionResult> findings() {
        return Stream.of(listeners(), issuer(), delegation(), solverOff().or(this::solver), address())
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
                                        && gateway.allowedListeners() != Gateway.AllowedListeners.ALL)
                                .findAny()
                                .map(unused -> ListenerPlanner.notAllowed("The allowedListeners of "
                                        + gateway.meta().ref() + " exclude a namespace that has our ListenerSets."))));
    }

    public Optional<ConditionResult> issuer() {
        // Staff who name a domain may have given its zone to a DNS-01 solver.
        boolean any = config.operator().equals(HostnameOperator.DEFAULT);
        return Optional.ofNullable(config.issuer())
                .flatMap(ref -> check(ref, "issuerRef", any ? SolverNeed.Way.HTTP : SolverNeed.Way.HTTP_OR_DNS));
    }

    public Optional<ConditionResult> delegation() {
        return Optional.ofNullable(config.delegation())
                .flatMap(spec -> check(spec.issuerRef(), "delegation.issuerRef", SolverNeed.Way.DELEGATION));
    }

    private Optional<ConditionResult> check(HostnameOperator.IssuerRef ref, String field, SolverNeed.Way way) {
        Issuer issuer = Issuer.of(ref, store);
        if (!issuer.isClusterIssuer()) {
            return Optional.empty();
        }
        Optional<String> unreadable = parents.capabilities().obstacle(ClusterIssuer.KIND);
        if (unreadable.isPresent()) {
            return Optional.of(ConditionResult.ofTrue(
                    OperatorReason.BACKEND_FOUND, "The issuer is not checked, because " + unreadable.get() + "."));
        }
        if (issuer.object().isEmpty()) {
            return Optional.of(ConditionResult.ofFalse(
                    TlsReason.ISSUER_NOT_FOUND,
                    "ClusterIssuer %s does not exist. Create it, or name another in spec.tls.%s."
                            .formatted(ref.name(), field)));
        }
        return notReady(issuer.object().get())
                .or(() -> (config.operator().equals(HostnameOperator.DEFAULT) ? Stream.of("") : domains.stream())
                        .flatMap(domain -> issuer.solverFault(SolverNeed.ofAny(way, domain, config, parents)).stream())
                        .findFirst()
                        .map(fault -> ConditionResult.ofFalse(TlsReason.SOLVER_NOT_FOUND, fault)));
    }

    private static Optional<ConditionResult> notReady(ClusterIssuer issuer) {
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
        return Optional.empty();
    }

    private Optional<ConditionResult> solverOff() {
        boolean needed = Stream.ofNullable(config.issuer())
                .flatMap(ref -> Issuer.of(ref, store).object().stream())
                .flatMap(issuer -> Stream.ofNullable(issuer.acme()))
                .flatMap(acme -> acme.solvers().stream())
                .anyMatch(solver -> solver.type() == Solver.Type.GATEWAY);
        return CertManagerPod.in(store)
                .filter(pod -> needed && config.mode() != Mode.INGRESS && pod.gatewaySolverOff())
                .map(pod -> ConditionResult.ofFalse(
                        TlsReason.SOLVER_FAILED,
                        ("cert-manager %s runs with its solver for Gateways off, so no certificate is "
                                        + "issued or renewed. Set config.enableGatewayAPI=true in its chart.")
                                .formatted(pod.version())));
    }

    /**
     * cert-manager's configuration file is not read. A solver that it leaves off shows as Challenges that are never
     * presented.
     */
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
