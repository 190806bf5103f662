package hostnameoperator.core;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Parsed;
import hostnameoperator.resource.Ref;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An object that we keep in shape for a route: a policy, a filter, a Certificate or a ListenerSet. This says which
 * write it needs. When to make that write is up to its feature, because each proxy has its own order.
 *
 * @param kept ours, if it can be updated in place
 * @param stale ours, if it must be deleted before it is created again
 * @param conflict why it cannot be created, if someone else's object has its name. The phrase follows "because".
 * @param write the create or update, unless it is up to date
 */
public record Dependent<T extends Parsed>(
        Optional<T> kept, Optional<T> stale, Optional<String> conflict, Optional<Action> write) {
    /** Sets the fields that we own, and leaves all others. */
    public interface Shape {
        void applyTo(ObjectNode object);

        default Shape and(Shape next) {
            return object -> {
                applyTo(object);
                next.applyTo(object);
            };
        }
    }

    /**
     * Compares the object that has this name with the shape that ours should have.
     *
     * @param newOwner a route that is created earlier in the same plan, or null
     */
    public static <T extends Parsed> Dependent<T> of(
            Ref ref, Optional<T> found, Predicate<T> ours, Predicate<T> reusable, Shape shape, @Nullable Ref newOwner) {
        Optional<T> kept = found.filter(ours.and(reusable));
        return new Dependent<>(
                kept,
                found.filter(ours.and(reusable.negate())),
                found.filter(ours.negate()).map(other -> nameTaken(ref)),
                kept.isPresent()
                        ? update(kept.get(), shape).map(Action.class::cast)
                        : Optional.of(create(ref, shape, newOwner)));
    }

    public static String nameTaken(Ref ref) {
        return ref + " has the name that we need, and is not ours";
    }

    public static Action create(Ref ref, Shape shape, @Nullable Ref newOwner) {
        ObjectNode object = JsonTrees.blank(ref);
        shape.applyTo(object);
        return new Action.Create(ref, object.toString(), newOwner);
    }

    /** Empty if it is up to date, is being deleted, or could not be read in full. */
    public static Optional<Action.Update> update(Parsed object, Shape shape) {
        return object.meta().deleting() || object.document().partial()
                ? Optional.empty()
                : JsonTrees.edited(object.json(), shape::applyTo)
                        .map(json -> new Action.Update(object.document(), json));
    }

    /** Empty if it is being deleted already. */
    public static Optional<Action> delete(Parsed object, String why) {
        return object.meta().deleting() ? Optional.empty() : Optional.of(new Action.Delete(object.meta(), why));
    }
}
