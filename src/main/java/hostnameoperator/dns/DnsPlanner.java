package hostnameoperator.dns;

import hostnameoperator.akash.GeneratedHostnames;
import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.TlsReason;
import hostnameoperator.core.Effects;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.core.Snapshot;
import java.util.List;
import java.util.Optional;

/** Sets {@code DNSReady}, checks who may use the domain, and names the look-ups that both need. */
public final class DnsPlanner {
    private static final ConditionResult LOOKING_UP =
            ConditionResult.unknown(DnsReason.LOOKING_UP, "The hostname is being looked up.");

    private DnsPlanner() {}

    /** {@code offersDelegation} is whether tenants may be told to delegate their challenges. */
    public static DnsPlan plan(ResolvedHostname host, boolean offersDelegation) {
        var effects = new Effects.Builder(host.context());
        Delegation delegation = Delegation.check(host, effects, offersDelegation);
        Optional<ConditionResult> addresses =
                host.policy().checksDns(host.config()) ? checkAddresses(host, effects, delegation) : Optional.empty();
        Optional<ConditionResult> control = controlObstacle(host, effects, delegation, addresses);
        OwnershipCheck.Result owner = new OwnershipCheck(host, effects).run();
        Effects all = effects.build();
        return new DnsPlan(
                all.condition(Condition.DNS_READY),
                delegation,
                control.or(owner::orderObstacle),
                owner.refusal(),
                owner.verdicts(),
                all);
    }

    /**
     * Why an issuer could not see that the provider controls the hostname, either by its address or by a delegation.
     */
    private static Optional<ConditionResult> controlObstacle(
            ResolvedHostname host,
            Effects.Builder effects,
            Delegation delegation,
            Optional<ConditionResult> addresses) {
        return switch (delegation.state()) {
            case PRESENT -> Optional.empty();
            case ABSENT, UNKNOWN -> addresses;
            case LOOKING_UP -> addresses.or(() -> Optional.of(LOOKING_UP));
            case ASTRAY ->
                addresses.map(unused -> {
                    Delegation.await(host, effects);
                    effects.reportToStaff(Condition.CERTIFICATE_READY, "tls.delegation.domain");
                    return ConditionResult.ofFalse(
                            TlsReason.SOLVER_NOT_FOUND,
                            "A CNAME record covers the names in tls.delegation.domain, so cert-manager would "
                                    + "answer in the wrong place. Give that domain a TXT record of its own, so that "
                                    + "no wildcard above it applies.");
                });
        };
    }

    /** What a hostname has only while the operator runs. Each phrase completes "It would lose ...". */
    public static List<String> lostOnRelease(Snapshot snapshot) {
        return StoredRefusal.of(snapshot)
                .filter(refusal -> snapshot.declaration().isPresent())
                .map(refusal -> "its refusal by the domain's TXT records, so the Go operator would serve it")
                .stream()
                .toList();
    }

    /** Returns why no certificate may be ordered yet. */
    private static Optional<ConditionResult> checkAddresses(
            ResolvedHostname host, Effects.Builder effects, Delegation delegation) {
        List<String> configured = host.config().dns().expect();
        List<String> expected = configured.isEmpty() ? reported(host) : configured;
        Query query = Query.addresses(host.declaration().hostname());
        Optional<Lookup> found = effects.ask(query);
        Optional<DnsCheck.Outcome> answered = ProviderTargets.of(
                        expected, !configured.isEmpty(), target -> effects.ask(target))
                .flatMap(targets -> found.map(answer -> new DnsCheck(host, answer, targets, delegation).outcome()))
                // A tenant who is told to move the site before the other record is known could lose HTTPS.
                .filter(outcome -> !(outcome instanceof DnsCheck.TenantFault
                        && delegation.state() == Delegation.State.LOOKING_UP));

        DnsCheck.Outcome outcome = answered.orElseGet(() -> lastKnown(host, expected));
        ConditionResult result = outcome instanceof DnsCheck.Unanswered
                ? FailedLookup.report(host, effects, Condition.DNS_READY, query, outcome.result())
                : outcome.result();
        effects.setCondition(Condition.DNS_READY, result);

        if (outcome instanceof DnsCheck.TenantFault) {
            effects.adviseTenant(result);
        } else if (outcome instanceof DnsCheck.ProviderFault fault) {
            effects.reportToStaff(Condition.DNS_READY, fault.domain());
        }
        if (answered.isPresent() && (result.isTrue() || result.hasReason(DnsReason.PROXIED))) {
            return Optional.empty();
        }
        if (answered.isPresent() && !(outcome instanceof DnsCheck.Unanswered)) {
            effects.markWrong(List.of(query));
            delegation.advice().ifPresent(unused -> Delegation.await(host, effects));
        }
        return Optional.of(ConditionResult.ofFalse(
                DnsReason.WAITING_FOR_DNS, "A certificate is requested once DNSReady is True."));
    }

    private static List<String> reported(ResolvedHostname host) {
        return host.routes().stream()
                .flatMap(route -> host.snapshot().parents().addresses(route).stream())
                .toList();
    }

    /** After a start, the stored condition is kept until the first answer arrives. A standby never has an answer. */
    private static DnsCheck.Outcome lastKnown(ResolvedHostname host, List<String> expected) {
        ConditionResult stored = host.previous(Condition.DNS_READY)
                .filter(result -> !result.hasReason(CommonReason.NOT_RESOLVED))
                .orElse(expected.isEmpty() ? DnsCheck.NO_ADDRESS : LOOKING_UP);
        if (host.generated() && (stored.isFalse() || stored.hasReason(DnsReason.LOOKUP_FAILED))) {
            return new DnsCheck.ProviderFault(
                    GeneratedHostnames.domainOf(host.declaration().hostname()), stored);
        }
        return stored.isFalse() ? new DnsCheck.TenantFault(stored) : new DnsCheck.NoFault(stored);
    }
}
