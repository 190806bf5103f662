package hostnameoperator.faults;

import static java.util.stream.Collectors.toSet;

import hostnameoperator.faults.StandInResolver.Behaviour;
import hostnameoperator.faults.World.Config;
import hostnameoperator.faults.World.Ownership;
import hostnameoperator.faults.World.Site;
import hostnameoperator.faults.World.Tls;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Who may use one tenant's domain, and who may have HTTPS for it. The operator learns of each input with a lag of its
 * own, so it may act on any mixture of the worlds of a round.
 */
final class DomainModel {
    private static final String FAILED = "(failed)";
    private static final String DROPPED = "(dropped)";

    private final String domain;
    private final List<World> round;

    /** The answers from earlier rounds that the operator may still have in its cache. */
    private final Set<String> cached = new HashSet<>();

    /** The owners that have declared the domain, and those that DNS has listed, since its holder last had HTTPS. */
    private final Set<String> claimants = new HashSet<>();

    private final Set<String> consented = new HashSet<>();

    private String holder = "";
    private String settledOwner = "";
    private Standing settled = Standing.UNSURE;

    /** Whether a stored refusal may have come from a record, under another rule than {@code required}. */
    private boolean settledByRecord;

    enum Standing {
        ALLOWED,
        REFUSED,
        /** The order in which the operator saw the inputs decides, or it has not looked. */
        UNSURE
    }

    private enum Effect {
        ALLOW,
        REFUSE,
        KEEP
    }

    /** {@code round} is a live view of the worlds since the operator last settled. */
    DomainModel(String domain, List<World> round) {
        this.domain = domain;
        this.round = round;
    }

    private World now() {
        return round.get(round.size() - 1);
    }

    private Site site() {
        return now().sites.get(domain);
    }

    private String answer(World world) {
        return switch (world.resolver) {
            case HONEST, WRONG_ADDRESSES -> world.records.getOrDefault(domain, "");
            case DROPS_TXT -> DROPPED;
            case SERVFAIL, DENIES_EVERYTHING -> FAILED;
        };
    }

    private Set<String> answers() {
        return Stream.concat(cached.stream(), round.stream().map(this::answer)).collect(toSet());
    }

    Set<Config> configs() {
        return round.stream()
                .flatMap(world -> world.ownConfig(domain)
                        .map(Stream::of)
                        .orElse(round.stream().map(World::defaultConfig)))
                .collect(toSet());
    }

    private Set<String> owners() {
        return round.stream().map(world -> world.sites.get(domain).owner()).collect(toSet());
    }

    private Effect effect(Ownership mode, String answer, String owner) {
        if (mode == Ownership.OFF || answer.equals(owner)) {
            return Effect.ALLOW;
        }
        if (mode == Ownership.NO_DNS || answer.equals(FAILED)) {
            return Effect.KEEP;
        }
        if (!answer.isEmpty() && !answer.equals(DROPPED)) {
            return Effect.REFUSE;
        }
        boolean held =
                answer.equals(DROPPED) && site().inFleet() && round.stream().noneMatch(world -> world.released);
        return switch (mode) {
            case IF_PRESENT -> Effect.ALLOW;
            case REQUIRED -> held ? Effect.KEEP : Effect.REFUSE;
            default -> Effect.KEEP;
        };
    }

    private boolean mayHave(Effect effect, String owner) {
        return (effect == Effect.ALLOW && mayEndWithItsRecord())
                || configs().stream()
                        .anyMatch(config -> answers().stream()
                                .anyMatch(answer -> effect(config.ownership(), answer, owner) == effect));
    }

    private boolean mayBeRefusedByRecord() {
        return settledByRecord
                || (mayNotBeRequired() && !Set.of("", DROPPED, FAILED).containsAll(answers()));
    }

    /** Where no rule is set, the one that made the refusal goes on deciding. */
    private boolean mayEndWithItsRecord() {
        return mayBeRefusedByRecord()
                && mayNotBeRequired()
                && (answers().contains("") || answers().contains(DROPPED));
    }

    private boolean mayNotBeRequired() {
        return configs().stream().anyMatch(config -> config.ownership() != Ownership.REQUIRED);
    }

    /** What the inputs must bring about as they are now. A site that is not routed anyway need not be looked up. */
    private Effect certainEffect() {
        Site site = site();
        Ownership mode = now().config(domain).ownership();
        Effect effect = effect(mode, answer(now()), site.owner());
        boolean sweptUp = effect == Effect.REFUSE && now().resolver == Behaviour.DROPS_TXT && !site.inFleet();
        return !isExamined() || mode == Ownership.NO_DNS || sweptUp ? Effect.KEEP : effect;
    }

    private boolean isExamined() {
        Site site = site();
        return site.declared()
                && !site.renamed()
                && now().policies.values().stream().noneMatch(policy -> policy.blocks() && policy.covers(site));
    }

    /** Where the owner must stand once the operator has caught up. */
    Standing standing() {
        String owner = site().owner();
        Effect certain = certainEffect();
        if (certain != Effect.KEEP) {
            return certain == Effect.ALLOW ? Standing.ALLOWED : Standing.REFUSED;
        }
        Effect opposite = settled == Standing.ALLOWED ? Effect.REFUSE : Effect.ALLOW;
        return owners().equals(Set.of(settledOwner)) && !mayHave(opposite, owner) ? settled : Standing.UNSURE;
    }

    /** Whether DNS refuses the owner now, and not only a stored refusal. */
    boolean isRefusedByDns() {
        return certainEffect() == Effect.REFUSE;
    }

    /** Whether a route that does not exist must be created, as far as ownership goes. */
    boolean mustBeRouted() {
        return standing() == Standing.ALLOWED
                && (certainEffect() == Effect.ALLOW
                        || !now().config(domain).ownership().waitsForDns());
    }

    boolean mayBeRefused() {
        return settled != Standing.ALLOWED || mayHave(Effect.REFUSE, site().owner());
    }

    /** Whether nothing in this round gives the operator a cause to route the domain for this owner. */
    boolean refusesThroughout(String owner) {
        boolean closedAtFirst = owner.equals(settledOwner)
                ? settled == Standing.REFUSED && owners().size() == 1
                : configs().stream().map(Config::ownership).allMatch(mode -> mode.waitsForDns() && !seesNoRecord(mode));
        return closedAtFirst && !mayHave(Effect.ALLOW, owner);
    }

    /** An NXDOMAIN without an SOA ends no refusal. But many forwarders give those, so it does not stop a new owner. */
    private boolean seesNoRecord(Ownership mode) {
        return mode == Ownership.IF_PRESENT
                && round.stream().anyMatch(world -> world.resolver == Behaviour.DENIES_EVERYTHING);
    }

    boolean lacksConsent(String owner) {
        return !holder.isEmpty()
                && !holder.equals(owner)
                && !consented.contains(owner)
                && !answers().contains(owner);
    }

    /** Whether a route that serves must get a certificate. */
    boolean mustHaveHttps() {
        String owner = site().owner();
        return now().config(domain).tls() == Tls.ON
                && now().resolver == Behaviour.HONEST
                && isExamined()
                && (answer(now()).equals(owner)
                        || Stream.concat(claimants.stream(), owners().stream()).allMatch(owner::equals));
    }

    private boolean isLookedUp() {
        Ownership mode = now().config(domain).ownership();
        return isExamined() && mode != Ownership.NO_DNS && mode != Ownership.OFF;
    }

    /**
     * How often the operator must ask for the owner record before it is known to have taken in the present answer. A
     * look-up starts only after the one before has ended, and the first two failures are ignored.
     */
    int lookUpsNeeded() {
        if (!isLookedUp() || answers().size() == 1) {
            return 0;
        }
        return now().resolver == Behaviour.SERVFAIL ? 4 : 2;
    }

    /** Ends the round. {@code serves} says whether the domain is known to have a route that serves. */
    void settle(boolean serves) {
        Standing reached = standing();
        boolean hasHttps = serves && mustHaveHttps();
        Set<String> remembered = isLookedUp() && !answer(now()).equals(FAILED) ? Set.of(answer(now())) : answers();
        settledByRecord = reached != Standing.ALLOWED
                && mayBeRefusedByRecord()
                && !(isRefusedByDns() && now().config(domain).ownership() == Ownership.REQUIRED);
        claimants.addAll(owners());
        consented.addAll(answers());
        settled = reached;
        settledOwner = site().owner();
        if (hasHttps) {
            holder = settledOwner;
            claimants.retainAll(Set.of(holder));
            consented.retainAll(remembered);
        }
        cached.clear();
        cached.addAll(remembered);
    }
}
