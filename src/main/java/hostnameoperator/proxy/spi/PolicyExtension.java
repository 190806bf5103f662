package hostnameoperator.proxy.spi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Dependent;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.WriteGate;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The one policy or filter that carries a HostnamePolicy's fields to a route. */
public record PolicyExtension(GatewayRoute route, Kind kind) {
    private static final String ANNOTATION = "/metadata/annotations/hostname.akash.network~1policy-for";

    /** Whether we made this object to enforce a HostnamePolicy, for any route. */
    public static boolean is(Extension extension) {
        return !extension.json().at(ANNOTATION).isMissingNode();
    }

    public static String nameFor(Ref route) {
        return Hostnames.childName(route.name()) + "-policy";
    }

    /** Whether a route's object of this kind passes a test of its spec, or cannot be read. */
    public static boolean mayHave(Kind kind, Route route, Snapshot snapshot, Predicate<JsonNode> spec) {
        var ref = new Ref(kind, route.ref().namespace(), nameFor(route.ref()));
        return snapshot.capabilities().hidden(kind)
                || snapshot.allowListObjects(route).stream()
                        .anyMatch(found -> found.ref().equals(ref)
                                && (found.document().partial()
                                        || spec.test(found.json().path("spec"))));
    }

    public Ref ref() {
        return new Ref(kind, route.ref().namespace(), nameFor(route.ref()));
    }

    /** Our object, even if an earlier route owns it. */
    public Optional<Extension> existing() {
        return route.extension(kind, ref().name()).filter(this::isOurs);
    }

    private boolean isOurs(Extension found) {
        return found.json().at(ANNOTATION).asText().equals(route.ref().name());
    }

    /**
     * Creates or updates the object once its route exists, and returns the answer for its fields.
     *
     * @param unreported why they are not in force while the controller has said nothing
     */
    public Answer apply(Consumer<ObjectNode> spec, String unreported) {
        Dependent<Extension> object = route.dependent(ref(), this::isOurs, json -> {
            JsonTrees.set(json, ANNOTATION, route.ref().name());
            spec.accept(json.withObject("/spec"));
        });
        Optional<String> obstacle =
                object.write().flatMap(needed -> object.conflict().or(this::hold));
        if (obstacle.isPresent()) {
            // An object that cannot be seen is not known to be gone.
            return isAccepted() || route.capabilities().hidden(kind)
                    ? Answer.cannot(obstacle.get()).keepingEarlierValue()
                    : Answer.cannot(obstacle.get());
        }
        if (object.stale().isPresent()) {
            delete("an earlier route owns it");
        } else if (route.current() != null) {
            object.write().ifPresent(route.effects()::write);
        }
        Optional<ConditionResult> rejection =
                object.kept().flatMap(Extension::acceptance).filter(ConditionResult::isFalse);
        if (rejection.isPresent()) {
            return Answer.cannot("the Gateway rejected %s (%s: %s)"
                    .formatted(ref(), rejection.get().reason(), rejection.get().message()));
        }
        if (!isAccepted()) {
            return Answer.awaiting(unreported);
        }
        return object.write().isPresent() || !object.kept().orElseThrow().acknowledged()
                ? Answer.awaiting("the Gateway has not reported on the change to the " + kind + " yet")
                        .keepingEarlierValue()
                : Answer.IN_FORCE;
    }

    /** Whether the controller has accepted the object, in this generation or an earlier one. */
    public boolean isAccepted() {
        return existing()
                .filter(route::isReusable)
                .flatMap(Extension::acceptance)
                .filter(ConditionResult::isTrue)
                .isPresent();
    }

    public void remove() {
        if (route.frozen() == null) {
            delete("its route no longer needs it");
        }
    }

    private void delete(String why) {
        existing()
                .filter(found -> route.host().gate().request(ref()).isEmpty())
                .flatMap(found -> Dependent.delete(found, why))
                .ifPresent(route.effects()::write);
    }

    /** An allow-list is written even while the route is paused. */
    private Optional<String> hold() {
        return route.settings().clients().isPresent()
                ? route.host().gate().request(ref()).map(WriteGate.Hold::why)
                : route.hold(ref());
    }
}
