package hostnameoperator.proxy.spi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Action;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.WriteGate;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The one policy or filter that carries a HostnamePolicy's fields to a route. */
public record PolicyExtension(GatewayRoute route, Kind kind, List<PolicyField> fields) {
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
        return route.extension(kind, ref().name())
                .filter(found ->
                        found.json().at(ANNOTATION).asText().equals(route.ref().name()));
    }

    /**
     * Creates or updates the object once its route exists, and reports the fields until the controller has accepted it.
     *
     * @param unreported why they are not in force while the controller has said nothing
     * @return whether it is accepted, in this generation or an earlier one
     */
    public boolean apply(Consumer<ObjectNode> spec, String unreported) {
        Optional<Extension> kept = existing().filter(route::isReusable);
        Optional<Action> write = route.write(ref(), kept, object -> {
            route.adopt(object);
            JsonTrees.set(object, ANNOTATION, route.ref().name());
            spec.accept(object.withObject("/spec"));
        });
        Optional<ConditionResult> verdict = kept.flatMap(Extension::acceptance);
        boolean accepted = verdict.filter(ConditionResult::isTrue).isPresent();
        Optional<String> obstacle = write.flatMap(needed -> obstacle());
        if (obstacle.isPresent()) {
            // An object that cannot be seen is not known to be gone.
            if (accepted || route.capabilities().hidden(kind)) {
                fields.forEach(field -> route.policy().outOfDate(field, obstacle.get(), false));
            } else {
                cannotEnforce(obstacle.get());
            }
            return accepted;
        }
        if (!existing().equals(kept)) {
            delete("an earlier route owns it");
        } else if (route.current() != null) {
            write.ifPresent(route.policy()::write);
        }
        if (verdict.filter(ConditionResult::isFalse).isPresent()) {
            cannotEnforce("the Gateway rejected %s (%s: %s)"
                    .formatted(ref(), verdict.get().reason(), verdict.get().message()));
        } else if (!accepted) {
            fields.forEach(field -> route.policy().awaiting(field, unreported));
        } else if (write.isPresent() || !kept.orElseThrow().acknowledged()) {
            fields.forEach(field -> route.policy()
                    .outOfDate(field, "the Gateway has not reported on the change to the " + kind + " yet", true));
        }
        return accepted;
    }

    public void remove() {
        if (route.frozen() == null) {
            delete("its route no longer needs it");
        }
    }

    public void cannotEnforce(String why) {
        fields.forEach(field -> route.policy().cannotEnforce(field, why));
    }

    private void delete(String why) {
        existing()
                .filter(found -> !found.meta().deleting()
                        && route.host().gate().request(ref()).isEmpty())
                .ifPresent(found -> route.policy().write(new Action.Delete(found.meta(), why)));
    }

    /** An allow-list is written even while the route is paused. */
    private Optional<String> obstacle() {
        if (existing().isEmpty() && route.extension(kind, ref().name()).isPresent()) {
            return Optional.of(ref() + " has the name that we need, and is not ours");
        }
        return route.policy().allowFrom().isPresent()
                ? route.host().gate().request(ref()).map(WriteGate.Hold::why)
                : route.hold(ref());
    }
}
