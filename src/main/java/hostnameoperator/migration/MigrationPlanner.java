package hostnameoperator.migration;

import static java.util.stream.Collectors.joining;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.RouteReason;
import hostnameoperator.cluster.Namespace;
import hostnameoperator.cluster.NetworkPolicy;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Loss;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.Verdict;
import hostnameoperator.core.Verdicts;
import hostnameoperator.resource.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Blocks a mode change that would lose something, until staff fix that or accept it. Earlier steps report the
 * losses that they know of, and this one adds those that a NetworkPolicy causes.
 */
public final class MigrationPlanner {
    public static final String ACCEPT_LOSS = "hostname.akash.network/accept-loss";

    private static final Verdict MODE_UNDECIDED = new Verdict.Withhold(ConditionResult.ofFalse(
            CommonReason.REFUSED,
            "The first Ingress is not created, because the mode is not set. "
                    + "It cannot be detected while IngressClasses or Gateways fail to list. "
                    + "Wait for the API server, or set ingress-mode."));

    private MigrationPlanner() {}

    public static MigrationPlan plan(ResolvedHostname host, MigrationInputs inputs, List<Loss> reported) {
        List<Loss> all = new ArrayList<>(reported);
        if (host.targets().stream().map(target -> target.ref().kind()).toList().containsAll(Kind.ROUTES)) {
            blockedTraffic(host, inputs).ifPresent(what -> all.add(new Loss(Kind.INGRESS, what, false)));
        }
        Verdicts withheld = Verdicts.NONE;
        Optional<String> keptUntil = Optional.empty();
        for (Kind old : Kind.ROUTES) {
            List<Loss> losses = all.stream().filter(loss -> loss.route() == old).toList();
            if (!losses.isEmpty()
                    && host.route(old).filter(MigrationPlanner::lossAccepted).isEmpty()) {
                withheld = Verdicts.merge(withheld, withholdOtherRoute(host, old, losses));
                if (host.target(old).filter(RouteTarget::outgoing).isPresent()) {
                    keptUntil = Optional.of(
                            "nothing would be lost, or it is annotated with %s=true. Deleting it now would lose %s"
                                    .formatted(ACCEPT_LOSS, describe(losses)));
                }
            }
        }
        Verdicts undecided =
                inputs.modeUndecided() ? Verdicts.NONE.and(host.ref(Kind.INGRESS), MODE_UNDECIDED) : Verdicts.NONE;
        return new MigrationPlan(
                keptUntil.isPresent() || !withheld.equals(Verdicts.NONE),
                keptUntil,
                Verdicts.merge(undecided, withheld));
    }

    public static boolean lossAccepted(Route route) {
        return route.json()
                .at("/metadata/annotations")
                .path(ACCEPT_LOSS)
                .asText()
                .equals("true");
    }

    /** The site would be open to everyone as soon as the other route exists, long before the old one is deleted. */
    private static Verdicts withholdOtherRoute(ResolvedHostname host, Kind old, List<Loss> losses) {
        List<Loss> restrictions = losses.stream().filter(Loss::restrictsAccess).toList();
        return host.targets().stream()
                .filter(target -> target.ref().kind() != old && target.current() == null && !restrictions.isEmpty())
                // If it only follows a move, the site is open already.
                .filter(target -> target.inherited() == null)
                .findFirst()
                .map(target -> Verdicts.NONE.and(
                        target.ref(),
                        new Verdict.Withhold(ConditionResult.ofFalse(
                                RouteReason.MIGRATION_BLOCKED,
                                ("The %s is not created, because it would let in clients that the %s "
                                                + "refuses through %s. "
                                                + "Restrict access on the Gateway, "
                                                + "and then annotate the %2$s with %s=true.")
                                        .formatted(target.ref().kind(), old, describe(restrictions), ACCEPT_LOSS)))))
                .orElse(Verdicts.NONE);
    }

    private static String describe(List<Loss> losses) {
        return losses.stream().map(Loss::what).collect(joining("; and "));
    }

    /** Without the permission to read them, NetworkPolicies are not checked. A list that fails is no answer, though. */
    private static Optional<String> blockedTraffic(ResolvedHostname host, MigrationInputs inputs) {
        Snapshot snapshot = host.snapshot();
        for (Kind kind : List.of(Kind.NETWORK_POLICY, Kind.NAMESPACE)) {
            if (snapshot.capabilities().failing(kind)) {
                return Optional.of("any traffic that a NetworkPolicy stops, which cannot be checked while "
                        + snapshot.capabilities().obstacle(kind).orElseThrow());
            }
        }
        Optional<String> tooLarge = tooLargeToCheck(inputs);
        if (tooLarge.isPresent()) {
            return Optional.of(
                    "any traffic that a NetworkPolicy stops, which cannot be checked because " + tooLarge.get());
        }
        return inputs.gatewayNamespace()
                .flatMap(source -> Optional.of(NetworkPolicyCheck.blocking(
                                inputs.networkPolicies(),
                                host.declaration(),
                                host.expose().containerPort(),
                                source))
                        .filter(policies -> !policies.isEmpty())
                        .map(policies -> ("all traffic, because the lease's NetworkPolicies (%s) do not let "
                                        + "the namespace %s reach port %d. "
                                        + "Switch the provider's daemon to gateway-api mode")
                                .formatted(
                                        policies.stream()
                                                .map(policy -> policy.meta().name())
                                                .sorted()
                                                .collect(joining(", ")),
                                        source.meta().name(),
                                        host.expose().containerPort())));
    }

    private static Optional<String> tooLargeToCheck(MigrationInputs inputs) {
        return inputs.networkPolicies().stream()
                .filter(NetworkPolicy::tooLarge)
                .map(policy -> "the rules of %s are larger than %d KiB"
                        .formatted(policy.meta().ref(), NetworkPolicy.MAX_SIZE / 1024))
                .min(Comparator.naturalOrder())
                .or(() -> inputs.gatewayNamespace()
                        .filter(source -> source.tooManyLabels()
                                && !inputs.networkPolicies().isEmpty())
                        .map(source -> "the namespace %s has more than %d labels"
                                .formatted(source.meta().name(), Namespace.MAX_LABELS)));
    }
}
