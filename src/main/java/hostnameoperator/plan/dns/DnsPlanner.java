package hostnameoperator.plan.dns;

import hostnameoperator.akash.GeneratedHostnames;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.Reason;
import hostnameoperator.net.Lookup;
import hostnameoperator.net.Query;
import hostnameoperator.plan.PlanDraft;
import hostnameoperator.plan.ResolvedHostname;
import hostnameoperator.plan.Snapshot;
import hostnameoperator.plan.SubPlanner;
import hostnameoperator.resource.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Sets {@code DNSReady}, checks who may use the domain, and names the look-ups that both need. */
public final class DnsPlanner implements SubPlanner {
    private static final ConditionResult LOOKING_UP =
            ConditionResult.unknown(Reason.LOOKING_UP, "The hostname is being looked up.");

    @Override
    public List<Kind> watchedKinds() {
        return List.of();
    }

    @Override
    public void plan(ResolvedHostname host, PlanDraft draft) {
        if (host.policy().checksDns(host.config())) {
            checkAddresses(host, draft);
        }
        new OwnershipCheck(host, draft).run();
    }

    @Override
    public List<String> lostOnRelease(Snapshot snapshot) {
        return StoredRefusal.of(snapshot)
                .filter(refusal -> snapshot.declaration().isPresent())
                .map(refusal -> "its refusal by the domain's TXT records, so the Go operator would serve it")
                .stream()
                .toList();
    }

    /** Whether {@code Routed} says that the owner may not have the hostname, or not yet. No write changes that. */
    public static boolean withholds(ConditionResult routed) {
        return Stream.of(Reason.OWNER_NOT_AUTHORIZED, Reason.LOOKING_UP, Reason.LOOKUP_FAILED, Reason.HOSTNAME_RESERVED)
                .anyMatch(routed::hasReason);
    }

    private static void checkAddresses(ResolvedHostname host, PlanDraft draft) {
        DnsPlan dns = draft.dns();
        List<String> configured = host.config().dns().expect();
        List<String> expected = configured.isEmpty() ? reported(host) : configured;
        Query query = Query.addresses(host.declaration().hostname());
        Optional<Lookup> found = dns.lookUp(host, query);
        Optional<DnsCheck.Outcome> answered = ProviderTargets.of(
                        expected, !configured.isEmpty(), target -> dns.lookUp(host, target))
                .flatMap(targets -> found.map(answer -> new DnsCheck(host, answer, targets).outcome()));

        DnsCheck.Outcome outcome = answered.orElseGet(() -> lastKnown(host, expected));
        ConditionResult result = outcome.result();
        draft.setCondition(Condition.DNS_READY, result);
        if (answered.isEmpty() || !(result.isTrue() || result.hasReason(Reason.PROXIED))) {
            dns.holdOrder("A certificate is requested once DNSReady is True.");
            dns.markWrong(answered.isEmpty() ? List.of() : List.of(query));
        }
        if (outcome instanceof DnsCheck.TenantFault) {
            draft.adviseTenant(result);
        } else if (outcome instanceof DnsCheck.ProviderFault fault) {
            dns.reportToStaff(new ProviderDnsFault(Condition.DNS_READY, fault.domain()));
        }
    }

    private static List<String> reported(ResolvedHostname host) {
        return host.routes().stream()
                .flatMap(route -> host.snapshot().parents().addresses(route).stream())
                .toList();
    }

    /** After a start, the stored condition is kept until the first answer arrives. A standby never has an answer. */
    private static DnsCheck.Outcome lastKnown(ResolvedHostname host, List<String> expected) {
        ConditionResult stored = host.previous(Condition.DNS_READY)
                .filter(result -> !result.hasReason(Reason.NOT_RESOLVED))
                .orElse(expected.isEmpty() ? DnsCheck.NO_ADDRESS : LOOKING_UP);
        if (host.generated() && (stored.isFalse() || stored.hasReason(Reason.LOOKUP_FAILED))) {
            return new DnsCheck.ProviderFault(
                    GeneratedHostnames.domainOf(host.declaration().hostname()), stored);
        }
        return stored.isFalse() ? new DnsCheck.TenantFault(stored) : new DnsCheck.NoFault(stored);
    }
}
