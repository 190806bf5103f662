package hostnameoperator.cli;

import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.handover.PolicyLosses;
import hostnameoperator.handover.ReleasePlan;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code release} would do, and what hostnames would lose by it. It is complete before the first write. */
final class ReleasePreview {
    private final boolean rollback;
    private final List<String> writes = new ArrayList<>();
    private final List<String> losses = new ArrayList<>();
    private final List<String> lapsingPolicies = new ArrayList<>();
    private final List<String> leftovers = new ArrayList<>();
    private final List<String> blockers = new ArrayList<>();
    private int hostnamesWithRollbackLosses;
    private int placeholders;

    /** {@code rollback} is whether the Go operator takes over afterwards. */
    ReleasePreview(boolean rollback) {
        this.rollback = rollback;
    }

    void add(String hostname, ReleasePlan plan) {
        plan.listenerSets().forEach(object -> addDelete(object.ref()));
        plan.detachments().forEach(update -> writes.add("Would remove our references from " + update.target()));
        plan.children().forEach(object -> addDelete(object.ref()));
        plan.resumptions().forEach(update -> writes.add("Would restore the issuer of " + update.target()));
        placeholders += plan.placeholders().size();
        if (rollback) {
            plan.placeholders()
                    .forEach(route -> writes.add("Would delete " + route.ref()
                            + ", because it has no backend, and the Go operator routes nothing while one has none"));
        }
        ReleasePlan.Consequences effects = plan.effects();
        List<String> lost = Stream.concat(
                        effects.losses().stream(),
                        effects.rollbackLosses().stream().filter(unused -> rollback))
                .distinct()
                .toList();
        if (!lost.isEmpty()) {
            losses.add("! " + hostname + " would lose " + String.join("; and ", lost) + ".");
        }
        hostnamesWithRollbackLosses += effects.rollbackLosses().isEmpty() ? 0 : 1;
        plan.leftovers(rollback).forEach(route -> leftovers.add(withCommand("%s is left over, because %s.", route)));
        effects.blockers()
                .forEach(route -> blockers.add(
                        withCommand("! The Go operator would route nothing while %s exists, because %s.", route)));
    }

    private static String withCommand(String sentence, ReleasePlan.Leftover leftover) {
        Meta route = leftover.route();
        return sentence.formatted(route.ref(), leftover.why())
                + " To delete it: kubectl -n %s delete %s %s"
                        .formatted(route.namespace(), route.kind().toString().toLowerCase(Locale.ROOT), route.name());
    }

    void add(HostnamePolicy policy) {
        PolicyLosses.ofFutureHostnames(policy).ifPresent(sentence -> lapsingPolicies.add("! " + sentence));
    }

    void add(HostnameOperator operator) {
        PolicyLosses.ofFutureHostnames(operator).forEach(sentence -> lapsingPolicies.add("! " + sentence));
    }

    void addUnseenPolicies() {
        lapsingPolicies.add("! You may not list HostnamePolicies, so more blocks and allow-lists may lapse.");
    }

    /** The sentence says why the Go operator would not work. */
    void addBlocker(String sentence) {
        blockers.add("! " + sentence);
    }

    boolean losesAnything() {
        return !losses.isEmpty() || !lapsingPolicies.isEmpty() || (rollback && !blockers.isEmpty());
    }

    void addDelete(Ref object) {
        writes.add("Would delete " + object);
    }

    int writeCount() {
        return writes.size();
    }

    /** The losses come first, because there may be hundreds of writes. */
    void printDryRun(PrintWriter out, Optional<String> note) {
        printEffects(out);
        note.ifPresent(text -> out.println("note: " + text));
        writes.forEach(out::println);
        out.println("Dry run. Changes: %d. Hostnames that would lose something: %d. Rules that would lapse: %d."
                .formatted(writes.size(), losses.size(), lapsingPolicies.size()));
    }

    void printEffects(PrintWriter out) {
        if (rollback) {
            blockers.forEach(out::println);
        }
        losses.forEach(out::println);
        lapsingPolicies.stream().sorted().forEach(out::println);
        leftovers.forEach(line -> out.println("note: " + line));
        if (!rollback && placeholders + blockers.size() > 0) {
            out.println("note: Routes that would stop the Go operator if it took over: "
                    + (placeholders + blockers.size()) + ". To deal with them, add --rollback.");
        }
        if (!rollback && hostnamesWithRollbackLosses > 0) {
            out.println("note: Hostnames that would lose settings if the Go operator took over: "
                    + hostnamesWithRollbackLosses + ". To list them, add --rollback.");
        }
    }
}
