package hostnameoperator.handover;

import hostnameoperator.api.Mode;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Action;
import hostnameoperator.core.Ownership;
import hostnameoperator.core.ReconcileState;
import hostnameoperator.core.RouteRelease;
import hostnameoperator.core.Snapshot;
import hostnameoperator.dns.DnsPlanner;
import hostnameoperator.net.Hostnames;
import hostnameoperator.plan.Inputs;
import hostnameoperator.proxy.ProxyPlanner;
import hostnameoperator.proxy.spi.PolicyExtension;
import hostnameoperator.reservation.ReservationPlanner;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.tls.CertificateIndex;
import hostnameoperator.tls.TlsPlanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * What the {@code release} command does for one hostname, in this order. Certificates stay, and so does each route
 * with a backend.
 *
 * @param listenerSets deleted first, because a listener with no route answers 404
 * @param detachments made next, because a reference to a deleted filter answers 500
 * @param unsettled whether a Gateway may still use a filter that the route no longer refers to
 * @param children the policies and filters, which are deleted last
 * @param resumptions give paused Certificates their issuer back
 * @param placeholders the HTTPRoutes with no backend, which are deleted only if the Go operator takes over
 */
public record ReleasePlan(
        List<Meta> listenerSets,
        List<Action.Update> detachments,
        boolean unsettled,
        List<Meta> children,
        List<Action.Update> resumptions,
        List<Meta> placeholders,
        Consequences effects) {

    private static final String STAYS_IN_FORCE = "it carries a HostnamePolicy's values, which stay in force but no "
            + "longer follow the policy. If the route refers to it, remove that reference first";

    /**
     * What staff should know beforehand.
     *
     * @param losses phrases for what the hostname loses by {@code release}
     * @param rollbackLosses phrases for what it loses in addition when the Go operator rewrites its routes
     * @param leftovers the objects that the Go operator would neither update nor delete
     * @param blockers the routes that would keep the Go operator from routing anything, even after a rollback
     */
    public record Consequences(
            List<String> losses, List<String> rollbackLosses, List<Leftover> leftovers, List<Leftover> blockers) {}

    /** {@code why} is a phrase that follows "because". */
    public record Leftover(Meta route, String why) {}

    /** The leftovers, without the placeholders and the policies that go with them if this is a rollback. */
    public List<Leftover> leftovers(boolean rollback) {
        return effects.leftovers.stream()
                .filter(leftover ->
                        !rollback || placeholders.stream().noneMatch(route -> goesWith(leftover.route, route)))
                .toList();
    }

    private static boolean goesWith(Meta object, Meta route) {
        return object.equals(route)
                || (object.namespace().equals(route.namespace())
                        && object.name().equals(PolicyExtension.nameFor(route.ref())));
    }

    /** Why no plan can be made. A partial copy does not show whether an object is ours, or what it refers to. */
    public static Optional<String> obstacle(Snapshot snapshot, ClusterView cluster) {
        String name = Hostnames.childName(snapshot.hostname());
        return snapshot.unread()
                .or(() -> snapshot.routes().stream()
                        .flatMap(route ->
                                CertificateIndex.in(cluster, route.ref().namespace()).stream())
                        .filter(object -> object.partial() && object.hasLeaseLabels())
                        .map(object -> object.meta().ref())
                        .filter(ref ->
                                ref.kind() == Kind.LISTENER_SET && ref.name().equals(name))
                        .findFirst()
                        .map(ref -> ref + " is too large to check. Make it smaller, or delete it."));
    }

    /** Call it only if there is no {@link #obstacle}. */
    public static ReleasePlan of(Inputs inputs, ClusterView cluster) {
        Snapshot snapshot = inputs.snapshot();
        List<Meta> before = new ArrayList<>();
        List<Action.Update> updates = new ArrayList<>();
        List<Meta> after = new ArrayList<>();
        var effects = new Consequences(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        effects.losses.addAll(DnsPlanner.lostOnRelease(snapshot));
        effects.losses.addAll(ReservationPlanner.lostOnRelease(snapshot, inputs.reservationInForce()));
        effects.losses.addAll(PolicyLosses.restrictions(snapshot.policy()));
        PolicyLosses.options(snapshot.policy()).ifPresent(effects.rollbackLosses::add);
        snapshot.extensions().stream()
                .filter(extension -> PolicyExtension.is(extension) && ownedByRoute(extension, snapshot))
                .forEach(extension -> effects.leftovers.add(new Leftover(extension.meta(), STAYS_IN_FORCE)));
        boolean unsettled = false;
        List<Meta> ours = new Ownership(snapshot, ReconcileState.NONE).ours();
        for (Meta meta : ours) {
            Route route = snapshot.route(meta.ref()).orElseThrow();
            var release = new RouteRelease();
            TlsPlanner.release(route, cluster, release);
            ProxyPlanner.release(route, cluster, release);
            before.addAll(release.deleteBefore);
            Optional<String> edited = route.edited(release.edits);
            edited.ifPresent(json -> updates.add(new Action.Update(route.document(), json)));
            after.addAll(release.deleteAfter);
            unsettled |= release.awaitsGateway;
            effects.losses.addAll(release.losses);
            whyLeftOver(meta, snapshot, ours).ifPresent(why -> effects.leftovers.add(new Leftover(meta, why)));
            if (isDeclared(meta, snapshot)) {
                effects.rollbackLosses.addAll(RollbackCheck.losses(
                        meta.ref(),
                        edited.map(JsonTrees::parse)
                                .orElseGet(() -> route.json().deepCopy()),
                        cluster));
            }
        }
        before.addAll(inputs.tls().listenerSetsAtGateways(snapshot.flags().manifestNamespace()));
        List<Meta> placeholders = new ArrayList<>();
        for (Route route : snapshot.routes()) {
            if (ours.contains(route.meta())
                    && RollbackCheck.isPlaceholder(route)
                    && !route.meta().deleting()) {
                placeholders.add(route.meta());
            } else if (modeOfTheGoOperator(snapshot)
                    .kinds()
                    .contains(route.ref().kind())) {
                RollbackCheck.whyUnlistable(route)
                        .ifPresent(why -> effects.blockers.add(new Leftover(route.meta(), why)));
            }
        }
        return new ReleasePlan(
                before,
                updates,
                unsettled,
                after,
                inputs.tls().resumptions(snapshot.hostname(), snapshot.routes()),
                placeholders,
                effects);
    }

    private static boolean ownedByRoute(Extension extension, Snapshot snapshot) {
        return snapshot.routes().stream()
                .anyMatch(route -> PolicyExtension.nameFor(route.ref())
                        .equals(extension.meta().name()));
    }

    private static boolean isDeclared(Meta route, Snapshot snapshot) {
        return snapshot.declaration()
                .filter(declared -> declared.lease().namespace().equals(route.namespace()))
                .isPresent();
    }

    /** The Go operator knows no HostnameOperators, so the flag's mode counts where it is set. */
    private static Mode modeOfTheGoOperator(Snapshot snapshot) {
        return Objects.requireNonNullElse(
                snapshot.flags().mode(), snapshot.config().mode());
    }

    private static Optional<String> whyLeftOver(Meta route, Snapshot snapshot, List<Meta> ours) {
        if (!isDeclared(route, snapshot)) {
            return Optional.of("no valid ProviderHost asks for it");
        }
        Mode mode = modeOfTheGoOperator(snapshot);
        if (!mode.kinds().contains(route.kind())) {
            return Optional.of("the mode is " + mode);
        }
        return Optional.of("its hostname has both kinds of route, and the Go operator keeps only one kind up to date")
                .filter(unused -> mode == Mode.BOTH && ours.stream().anyMatch(other -> other.kind() != route.kind()));
    }
}
