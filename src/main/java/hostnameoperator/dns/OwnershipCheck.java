package hostnameoperator.dns;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.api.OwnershipMode;
import hostnameoperator.core.Effects;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.core.Verdict;
import hostnameoperator.core.Verdicts;
import java.util.Optional;

/**
 * Decides by TXT records whether a lease's owner may use a hostname. Without an answer nothing changes: an owner who
 * has a route keeps it, and one who was refused stays so.
 */
final class OwnershipCheck {
    private static final ConditionResult LOOKING_UP = ConditionResult.ofFalse(
            DnsReason.LOOKING_UP, "The route waits for the TXT records that say who may use the domain.");

    private static final ConditionResult NO_ORDER = ConditionResult.ofFalse(
            DnsReason.WAITING_FOR_DNS,
            "A certificate is requested once the TXT records allow the owner to use the domain.");

    private final ResolvedHostname host;
    private final Effects.Builder effects;
    private final boolean configKnown;
    private final boolean hasRoute;
    private final Optional<ConditionResult> before;
    private final Optional<HostnameRecord.Refusal> stored;

    private boolean holdsOrder;
    private Optional<HostnameRecord.Refusal> toStore = Optional.empty();
    private Verdicts verdicts = Verdicts.NONE;

    record Result(
            Optional<ConditionResult> orderObstacle, Optional<HostnameRecord.Refusal> refusal, Verdicts verdicts) {}

    OwnershipCheck(ResolvedHostname host, Effects.Builder effects) {
        this.host = host;
        this.effects = effects;
        this.configKnown = host.config().isKnown(host.snapshot().capabilities());
        this.hasRoute = !host.routes().isEmpty()
                || host.snapshot().routes().stream()
                        .filter(route -> !route.meta().deleting())
                        .flatMap(route -> route.lease().stream())
                        .anyMatch(other -> other.owner().equals(lease().owner()));
        this.before = host.previous(Condition.ROUTED);
        this.stored = StoredRefusal.of(host.snapshot());
    }

    Result run() {
        if (!host.generated() || stored.isPresent()) {
            decide();
        }
        return new Result(Optional.of(NO_ORDER).filter(unused -> holdsOrder), toStore, verdicts);
    }

    private void decide() {
        OwnershipMode configured = host.config().dns().ownership();

        Optional<OwnershipMode> mode = Optional.ofNullable(configured)
                .filter(given -> given != OwnershipMode.OFF)
                .or(() -> stored.filter(refusal -> !hasRoute || StoredRefusal.binds(refusal, host.snapshot()))
                        .map(HostnameRecord.Refusal::ownership));
        if (mode.isPresent()) {
            check(mode.get(), OwnerSearch.run(host, effects));
        } else if (!configKnown) {
            // The spec that turned the check on may still exist.
            before.filter(routed -> routed.hasReason(DnsReason.LOOKING_UP) || routed.hasReason(DnsReason.LOOKUP_FAILED))
                    .ifPresent(this::withholdIfNew);
        } else if (configured == null && host.policy().checksDns(host.config())) {
            obeyIfFound(OwnerSearch.run(host, effects));
        }
    }

    private void check(OwnershipMode mode, OwnerSearch search) {
        NearestRecords nearest = search.nearest();
        if (nearest instanceof NearestRecords.Pending) {
            withholdIfNew(before.filter(routed -> routed.hasReason(DnsReason.LOOKUP_FAILED))
                    .orElse(LOOKING_UP));
            keepRefusal();
        } else if (nearest instanceof NearestRecords.Failed failed) {
            withholdIfNew(FailedLookup.report(host, effects, Condition.ROUTED, failed.query(), lookupFailed(failed)));
            keepRefusal();
        } else if (nearest instanceof NearestRecords.Found found && !search.listsOwner()) {
            OwnerRecords records = OwnerRecords.in(found.answer());
            refuse(mode, search, notListed(search, records), records.deliberate());
        } else if (nearest instanceof NearestRecords.None && mode == OwnershipMode.REQUIRED) {
            refuse(mode, search, noRecord(search), !mayKeepRoute() || resolves());
        } else if (stored.isPresent() && !(search.isProven() && (search.listsOwner() || resolves()))) {
            keepRefusal();
            effects.markWrong(search.queries());
        }
    }

    /** Nobody has asked for the check, so no route waits for it, and only a record that is meant for us counts. */
    private void obeyIfFound(OwnerSearch search) {
        if (search.nearest() instanceof NearestRecords.Pending) {
            holdsOrder = true;
        } else if (search.nearest() instanceof NearestRecords.Found found && !search.listsOwner()) {
            OwnerRecords records = OwnerRecords.in(found.answer());
            if (records.deliberate()) {
                refuse(OwnershipMode.IF_PRESENT, search, notListed(search, records), true);
            }
        }
    }

    /**
     * A broken resolver finds no record for any name. A domain that really has no address has no visitors to take over.
     */
    private boolean resolves() {
        return effects.ask(Query.addresses(host.declaration().hostname()))
                .filter(answer -> !answer.addresses().isEmpty())
                .isPresent();
    }

    /** Unless the answer is {@code certain}, a route that exists stays. */
    private void refuse(OwnershipMode mode, OwnerSearch search, String message, boolean certain) {
        ConditionResult result = ConditionResult.ofFalse(DnsReason.OWNER_NOT_AUTHORIZED, message);
        withholdIfNew(result);
        effects.adviseTenant(result);
        effects.markWrong(search.queries());
        boolean byRecord = search.nearest() instanceof NearestRecords.Found;
        if ((certain && configKnown) || !mayKeepRoute()) {
            store(mode, new Verdict.Refuse(result, true, byRecord));
        } else {
            stored.ifPresent(refusal -> store(mode, new Verdict.Refuse(result, refusal.enforced(), byRecord)));
        }
    }

    private void keepRefusal() {
        ConditionResult routed = before.filter(last -> last.hasReason(DnsReason.OWNER_NOT_AUTHORIZED))
                .orElse(StoredRefusal.REFUSED_EARLIER);
        stored.ifPresent(refusal -> store(refusal.ownership(), new Verdict.Refuse(routed, refusal.enforced(), false)));
    }

    private void store(OwnershipMode mode, Verdict.Refuse refuse) {
        holdsOrder = true;
        toStore = Optional.of(new HostnameRecord.Refusal(
                lease().owner(),
                mode,
                !hasRoute || stored.filter(HostnameRecord.Refusal::enforced).isPresent()));
        verdicts = verdicts.andForAll(refuse);
    }

    private void withholdIfNew(ConditionResult why) {
        holdsOrder = true;
        if (!mayKeepRoute()) {
            verdicts = verdicts.andForAll(new Verdict.Withhold(why));
        }
    }

    /** That includes a route in another lease of the same owner, and one that someone else has just deleted. */
    private boolean mayKeepRoute() {
        return hasRoute
                || (stored.isEmpty()
                        && host.snapshot().bindings().values().stream()
                                .flatMap(binding -> binding.spec().routes().stream())
                                .anyMatch(route ->
                                        route.name().equals(host.declaration().hostname())
                                                && route.namespace().equals(lease().namespace())));
    }

    private static ConditionResult lookupFailed(NearestRecords.Failed failed) {
        return ConditionResult.ofFalse(
                DnsReason.LOOKUP_FAILED,
                ("Looking up the TXT records of %s failed: %s. They say who may use the domain, so no new route or "
                                + "certificate is created until they can be read. Check the domain's name servers.")
                        .formatted(failed.query().name(), failed.why()));
    }

    private String notListed(OwnerSearch search, OwnerRecords records) {
        return "The domain's TXT record does not list this lease's owner. %s If it is your domain, add: %s. Found: %s."
                .formatted(records.mistake(lease()), search.recordToAdd().orElseThrow(), records.quoted());
    }

    private static String noRecord(OwnerSearch search) {
        return StoredRefusal.NO_RECORD + " that says who may use the domain, and there is none. "
                + search.recordToAdd()
                        .map(record -> "Create: " + record + ".")
                        .orElse("The domain's name is too long to have one.");
    }

    private LeaseId lease() {
        return host.declaration().lease();
    }
}
