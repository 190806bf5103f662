package hostnameoperator.cluster;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * All that the operator must know to watch one kind. The informer, the RBAC rules and the queueing of hostnames follow
 * from it. It is also the typed key for reading the {@link Store}.
 *
 * @param decoder must not throw on any input, and must bound what it keeps
 * @param index the keys under which {@link Store#indexed} finds an object
 * @param ifHidden marks an object as invalid, given the fields of its spec that an older CRD hides
 * @param background whether only statuses depend on it, so that neither routing nor readiness waits for it
 */
public record Watch<T extends Resource>(
        Kind kind,
        BiFunction<Meta, ObjectNode, T> decoder,
        Function<T, List<String>> index,
        Events<T> events,
        BiFunction<T, String, T> ifHidden,
        boolean background) {

    /**
     * What a change leads to.
     *
     * @param hostnames those that are queued at once
     * @param concernsAll whether every status may change. Only a kind in the background has such changes. They
     *     come in bursts, so they wait for the next tick.
     */
    public record Events<T extends Resource>(
            Function<Change<T>, Set<String>> hostnames,
            BiFunction<Change<T>, String, Urgency> urgency,
            Predicate<Change<T>> concernsAll) {}

    /** A watch with no index, whose changes queue these hostnames with the lowest priority. */
    public static <T extends Resource> Watch<T> of(
            Kind kind, BiFunction<Meta, ObjectNode, T> decoder, Function<Change<T>, Set<String>> hostnames) {
        var events = new Events<T>(hostnames, (change, hostname) -> Urgency.STATUS, change -> false);
        return new Watch<>(kind, decoder, object -> List.of(), events, (object, fields) -> object, false);
    }

    public Watch<T> indexedBy(Function<T, List<String>> keys) {
        return new Watch<>(kind, decoder, keys, events, ifHidden, background);
    }

    public Watch<T> indexedByNamespace() {
        return indexedBy(object -> List.of(object.meta().namespace()));
    }

    public Watch<T> withUrgency(Urgency always) {
        return withUrgency((change, hostname) -> always);
    }

    public Watch<T> withUrgency(BiFunction<Change<T>, String, Urgency> urgency) {
        return with(new Events<>(events.hostnames, urgency, events.concernsAll));
    }

    public Watch<T> concerningAllIf(Predicate<Change<T>> concernsAll) {
        return with(new Events<>(events.hostnames, events.urgency, concernsAll));
    }

    private Watch<T> with(Events<T> other) {
        return new Watch<>(kind, decoder, index, other, ifHidden, background);
    }

    public Watch<T> invalidIfHidden(BiFunction<T, String, T> invalid) {
        return new Watch<>(kind, decoder, index, events, invalid, background);
    }

    public Watch<T> inBackground() {
        return new Watch<>(kind, decoder, index, events, ifHidden, true);
    }

    /** For an object of this watch's kind. */
    @SuppressWarnings("unchecked") // Only this watch's decoder makes objects of its kind.
    public T cast(Resource object) {
        return (T) object;
    }

    /** The kinds that routing waits for, in the order in which messages name them. */
    public static List<Kind> routingKinds(List<Watch<?>> watches) {
        return watches.stream()
                .filter(watch -> !watch.background())
                .map(Watch::kind)
                .sorted(comparing(Kind::role))
                .toList();
    }
}
