package hostnameoperator.core;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.cluster.Route;
import hostnameoperator.resource.Ref;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a step asks of the controller, and what it tells users. The planner merges these. Only the pruners read them, to
 * see what is already being written or removed.
 *
 * @param writes they follow the writes to routes
 * @param removals the routes that may go only if the deletion guard agrees
 * @param conditions by type
 * @param sharedCauses by the type of a condition, what keeps it from being True for many hostnames
 * @param advice the problems that the tenant can fix. Each becomes an Event in the lease's namespace.
 * @param firstSeen when each wait that is still running began
 * @param recheck when the step would decide otherwise even if nothing in the cluster changes
 */
public record Effects(
        List<Action> writes,
        List<Removal> removals,
        Map<String, ConditionResult> conditions,
        Map<String, String> sharedCauses,
        List<ConditionResult> advice,
        Needs needs,
        Map<String, Instant> firstSeen,
        Optional<Instant> recheck) {
    public static final Effects NONE =
            new Effects(List.of(), List.of(), Map.of(), Map.of(), List.of(), Needs.NONE, Map.of(), Optional.empty());

    /** Of two removals of one route the first counts, and of two conditions of one type the last. */
    public static Effects merge(Effects... steps) {
        Effects merged = NONE;
        for (Effects step : steps) {
            if (!step.isEmpty()) {
                merged = merged.isEmpty() ? step : merged.and(step);
            }
        }
        return merged;
    }

    /** Most steps have no effect on most hostnames. */
    private boolean isEmpty() {
        return writes.isEmpty()
                && removals.isEmpty()
                && conditions.isEmpty()
                && sharedCauses.isEmpty()
                && advice.isEmpty()
                && needs.equals(Needs.NONE)
                && firstSeen.isEmpty()
                && recheck.isEmpty();
    }

    private Effects and(Effects next) {
        return new Effects(
                concat(writes, next.writes),
                concat(
                        removals,
                        next.removals.stream()
                                .filter(removal -> removalOf(removal.route()).isEmpty())
                                .toList()),
                concat(conditions, next.conditions),
                concat(sharedCauses, next.sharedCauses),
                concat(advice, next.advice),
                needs.and(next.needs),
                concat(firstSeen, next.firstSeen),
                Stream.concat(recheck.stream(), next.recheck.stream()).min(Instant::compareTo));
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return second.isEmpty()
                ? first
                : Stream.concat(first.stream(), second.stream()).toList();
    }

    private static <V> Map<String, V> concat(Map<String, V> first, Map<String, V> second) {
        if (second.isEmpty()) {
            return first;
        }
        Map<String, V> both = new HashMap<>(first);
        both.putAll(second);
        return Map.copyOf(both);
    }

    public Optional<ConditionResult> condition(String type) {
        return Optional.ofNullable(conditions.get(type));
    }

    public Optional<Removal> removalOf(Ref route) {
        return removals.stream()
                .filter(removal -> removal.route().equals(route))
                .findFirst();
    }

    /** Collects the effects of one step. Only that step, and what it calls, writes to it. */
    public static final class Builder {
        private final PlanContext context;
        private final Map<String, Instant> earlier;
        private final List<Action> writes = new ArrayList<>();
        private final Map<Ref, Removal> removals = new LinkedHashMap<>();
        private final Map<String, ConditionResult> conditions = new HashMap<>();
        private final Map<String, String> sharedCauses = new HashMap<>();
        private final List<ConditionResult> advice = new ArrayList<>();
        private final Map<Need<?>, Optional<?>> answers = new LinkedHashMap<>();
        private final Set<Need<?>> wrong = new HashSet<>();
        private final Map<String, Instant> firstSeen = new HashMap<>();

        private Optional<Instant> recheck = Optional.empty();

        public Builder(PlanContext context) {
            this(context, context.state().firstSeen());
        }

        /** {@code earlier} is the {@link Effects#firstSeen} that this step returned last. */
        public Builder(PlanContext context, Map<String, Instant> earlier) {
            this.context = context;
            this.earlier = earlier;
        }

        public void write(Action action) {
            writes.add(action);
        }

        /** Tells the deletion guard of a removal, and returns whether it may go ahead. */
        public boolean askGuard(Route route, Snapshot snapshot, Removal.Type type, String why) {
            if (HoldLabel.isGuarded(route, snapshot)) {
                removals.putIfAbsent(route.ref(), new Removal(route.ref(), type, why));
            }
            return HoldLabel.isCleared(route, snapshot);
        }

        public void setCondition(String type, ConditionResult result) {
            conditions.put(type, result);
        }

        /**
         * Names what staff must correct for this condition. It is the same for many hostnames, so they get one finding.
         */
        public void reportToStaff(String type, String sharedCause) {
            sharedCauses.put(type, sharedCause);
        }

        public void adviseTenant(ConditionResult problem) {
            advice.add(problem);
        }

        /** The latest answer, if there is one. Either way, the hostname is planned again when a new one arrives. */
        public <T> Optional<T> ask(Need<T> need) {
            return answers.computeIfAbsent(need, context.answers()::latest).map(need.answerType()::cast);
        }

        public void markWrong(Collection<? extends Need<?>> answered) {
            wrong.addAll(answered);
        }

        public void recheckAt(Instant time) {
            recheck = Optional.of(recheck.filter(time::isAfter).orElse(time));
        }

        /**
         * When an earlier plan first asked with this key, or else {@code ifNew}. A plan that does not ask ends the
         * wait.
         */
        public Instant firstSeen(String key, Instant ifNew) {
            Instant seen = earlier.getOrDefault(key, ifNew);
            firstSeen.put(key, seen);
            return seen;
        }

        public Instant since(String key) {
            return firstSeen(key, context.now());
        }

        /** Whether a time has come. If not, the hostname is planned again then. */
        public boolean isDue(Instant time) {
            boolean due = !time.isAfter(context.now());
            if (!due) {
                recheckAt(time);
            }
            return due;
        }

        public boolean hasLasted(String key, Duration time) {
            return isDue(since(key).plus(time));
        }

        public Effects build() {
            return new Effects(
                    List.copyOf(writes),
                    List.copyOf(removals.values()),
                    Map.copyOf(conditions),
                    Map.copyOf(sharedCauses),
                    List.copyOf(advice),
                    new Needs(answers, wrong),
                    Map.copyOf(firstSeen),
                    recheck);
        }
    }
}
