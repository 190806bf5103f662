package hostnameoperator.core;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.RouteEdit;
import java.util.List;
import java.util.Optional;

/** The mark on a route that the deletion guard holds. It outlasts a restart, and needs no CRD of ours. */
public final class HoldLabel {
    /** An annotation with the manifest namespace. It shows whose route this is after all other signs are gone. */
    private static final String HELD_FOR = "hostname.akash.network/held-for";

    /** An annotation that identifies the HostnamePolicies at that time. A change to one is judged anew. */
    private static final String HELD_WITH = "hostname.akash.network/held-with";

    private HoldLabel() {}

    /** Whether the installation with this manifest namespace has held the route. */
    static boolean isFrom(Route route, String manifestNamespace) {
        return route.json().at("/metadata/annotations").path(HELD_FOR).asText().equals(manifestNamespace);
    }

    /** Whether the guard has a say. It has none once staff release the route, or its lease is being closed. */
    static boolean isGuarded(Route route, Snapshot snapshot) {
        return snapshot.deletionHolds().enabled()
                && !isReleased(route, snapshot)
                && !route.meta().deleting()
                && !snapshot.isTerminating(route.ref().namespace());
    }

    /** Whether the guard lets this route go now. */
    public static boolean isCleared(Route route, Snapshot snapshot) {
        return !isGuarded(route, snapshot)
                || (cause(route, snapshot).isEmpty()
                        && snapshot.deletionHolds().cleared().contains(route.ref()));
    }

    public static boolean isHeldOrReleased(Route route, Snapshot snapshot) {
        return snapshot.deletionHolds().enabled()
                && currentValue(route, snapshot).isPresent();
    }

    private static boolean isReleased(Route route, Snapshot snapshot) {
        return currentValue(route, snapshot).equals(Optional.of(DeletionHolds.RELEASED));
    }

    public static Optional<DeletionHolds.Cause> cause(Route route, Snapshot snapshot) {
        return currentValue(route, snapshot)
                .filter(value -> !value.equals(DeletionHolds.RELEASED))
                .map(value -> snapshot.winner().isPresent()
                        ? DeletionHolds.Cause.MASS_REFUSAL
                        : DeletionHolds.Cause.ofLabel(value));
    }

    /** It changes when staff correct a policy of a declared hostname. */
    public static String basis(Snapshot snapshot) {
        List<PolicyRevision> revisions = snapshot.policy().revisions();
        return snapshot.winner().isEmpty()
                ? ""
                : Integer.toHexString(revisions.stream()
                        .map(revision -> revision.uid() + "/" + revision.generation())
                        .toList()
                        .hashCode());
    }

    private static Optional<String> currentValue(Route route, Snapshot snapshot) {
        return value(route)
                .filter(unused -> snapshot.winner().isEmpty()
                        || route.json()
                                .at("/metadata/annotations")
                                .path(HELD_WITH)
                                .asText()
                                .equals(basis(snapshot)));
    }

    public static RouteEdit add(DeletionHolds.Cause cause, Snapshot snapshot) {
        return route -> {
            route.withObject("/metadata/labels").put(DeletionHolds.LABEL, cause.labelValue());
            ObjectNode annotations = route.withObject("/metadata/annotations")
                    .put(HELD_FOR, snapshot.flags().manifestNamespace());
            if (snapshot.winner().isPresent()) {
                annotations.put(HELD_WITH, basis(snapshot));
            }
        };
    }

    public static boolean isOn(Route route) {
        return value(route).isPresent()
                || route.json().at("/metadata/annotations").has(HELD_FOR);
    }

    public static void remove(ObjectNode route) {
        route.withObject("/metadata/labels").remove(DeletionHolds.LABEL);
        route.withObject("/metadata/annotations").remove(List.of(HELD_FOR, HELD_WITH));
    }

    private static Optional<String> value(Route route) {
        return Optional.ofNullable(
                route.json().at("/metadata/labels").path(DeletionHolds.LABEL).textValue());
    }
}
