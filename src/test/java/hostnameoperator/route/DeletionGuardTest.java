package hostnameoperator.route;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.Mode;
import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.cluster.ProviderHostStorage;
import hostnameoperator.core.HoldLabel;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.Planned;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.DeletionDelays;
import hostnameoperator.sandbox.Lease;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the planner and the guard in turn, once a second, as the controller does. */
class DeletionGuardTest {
    private final FakeCluster cluster = new FakeCluster();
    private final List<Lease> leases = new ArrayList<>();

    private DeletionGuard guard = new DeletionGuard(DeletionDelays.DEFAULT);

    /** Null while it cannot be read. */
    private ProviderHostStorage storage = ProviderHostStorage.INTACT;

    private void deploy(int count) {
        cluster.deletionHolds = DeletionHolds.UNDECIDED;
        IntStream.range(0, count).forEach(i -> leases.add(cluster.deploy(aLease().withHost("h" + i + ".example"))));
        run(1);
    }

    private void undeclare(int from, int to) {
        leases.subList(from, to).forEach(lease -> cluster.hosts.remove(lease.host()));
    }

    private void run(int seconds) {
        for (int i = 0; i < seconds; i++) {
            for (Lease lease : leases) {
                Planned plan = cluster.settle(lease.host());
                guard.observe(cluster.inputs(lease.host()).snapshot(), plan.removals(), cluster.now);
            }
            if (storage != null && guard.needsStorageRead(cluster.now)) {
                guard.observe(storage, cluster.now);
            }
            cluster.deletionHolds = guard.decide(cluster.now, false);
            cluster.now = cluster.now.plusSeconds(1);
        }
    }

    private void restart() {
        guard = new DeletionGuard(DeletionDelays.DEFAULT);
        cluster.states.clear();
        cluster.deletionHolds = DeletionHolds.UNDECIDED;
    }

    private Ref route(int index) {
        return new Ref(
                Kind.INGRESS, leases.get(index).namespace(), leases.get(index).host());
    }

    private List<String> labels() {
        return cluster.all("Ingress").stream()
                .map(route ->
                        route.at("/metadata/labels").path(DeletionHolds.LABEL).textValue())
                .filter(Objects::nonNull)
                .toList();
    }

    private void setLabel(int index, String value) {
        cluster.edit(route(index), route -> route.withObject("/metadata/labels").put(DeletionHolds.LABEL, value));
    }

    @ParameterizedTest
    @CsvSource({"20, 1, 0", "20, 10, 0", "20, 11, 11", "9, 9, 0", "10, 10, 10"})
    void routesAreHeldIfOverHalfOfTheHostnamesVanishInTenLeases(int fleet, int gone, int held) {
        deploy(fleet);
        undeclare(0, gone);

        run(5);
        assertThat(cluster.documents).hasSize(fleet);
        run(2);

        assertThat(labels()).hasSize(held).allMatch("MassDeletion"::equals);
        assertThat(cluster.documents).hasSize(fleet - gone + held);
    }

    @Test
    void aSlowMassDeletionLosesNeitherItsFirstRoutesNorItsLast() {
        deploy(20);

        for (int i = 0; i < 20; i++) {
            undeclare(i, i + 1);
            run(1);
        }
        run(7);

        assertThat(labels()).hasSize(20);
    }

    @Test
    void aDeleteWaitsForAtMostTwoMinutesWhileOtherHostnamesKeepVanishing() {
        deploy(12);
        undeclare(0, 3);

        for (int second = 0; second < 126; second += 3) {
            assertThat(cluster.documents.containsKey(route(0)))
                    .as("after %d s", second)
                    .isEqualTo(second <= 120);
            cluster.deploy(leases.get(3));
            run(1);
            undeclare(3, 4);
            run(2);
        }
    }

    @Test
    void aHoldSurvivesARestartAndAPartialRestoreAndDoesNotDelayAnOrdinaryRemoval() {
        deploy(12);
        undeclare(0, 12);
        run(2);
        leases.subList(0, 10).forEach(cluster::deploy);
        cluster.edit(route(11), HoldLabel::remove);

        restart();
        run(10);
        assertThat(labels()).hasSize(2);
        assertThat(cluster.json(route(0)).toString()).doesNotContain("held");

        undeclare(0, 1);
        run(6);
        assertThat(cluster.documents).hasSize(11).doesNotContainKey(route(0));
    }

    @Test
    void aMassDeletionWhileTheOperatorWasDownIsHeldAlsoUnderSuspend() {
        deploy(12);
        cluster.configure(Mode.INGRESS, true);
        restart();
        undeclare(0, 12);

        run(7);
        assertThat(cluster.deletionHolds.held()).hasSize(12);
        assertThat(labels()).isEmpty();

        cluster.operators.clear();
        run(7);
        assertThat(labels()).hasSize(12);
    }

    @Test
    void aHeldRouteGoesWhenItIsReleasedOrItsHostnameMovesOrTheGuardIsOff() {
        deploy(12);
        undeclare(0, 12);
        run(2);

        setLabel(0, DeletionHolds.RELEASED);
        cluster.deploy(aLease().of(Lease.OTHER_OWNER).withHost(leases.get(1).host()));
        run(6);
        assertThat(cluster.documents).doesNotContainKeys(route(0), route(1)).containsKey(route(2));

        cluster.deletionHolds = DeletionHolds.OFF;
        cluster.settle(leases.get(2).host());
        cluster.now = cluster.now.plusSeconds(5);
        cluster.settle(leases.get(2).host());
        assertThat(cluster.documents).doesNotContainKey(route(2));
    }

    @Test
    void leasesThatAreClosedTogetherAreNotHeld() {
        deploy(12);
        leases.forEach(lease -> cluster.terminating.add(lease.namespace()));
        undeclare(0, 12);

        run(6);

        assertThat(cluster.documents).isEmpty();
    }

    @Test
    void aReplacedCrdHoldsEvenOneRouteButNotThatOfAHostnameThatWasDeclaredSince() {
        deploy(2);
        storage = new ProviderHostStorage(false, cluster.now, false);
        undeclare(0, 2);
        cluster.deploy(leases.get(1));
        run(10);

        undeclare(1, 2);
        run(6);

        assertThat(cluster.documents).containsOnlyKeys(route(0));
        assertThat(labels()).containsExactly("CrdDeleted");
    }

    @Test
    void nothingIsDeletedWhileTheCrdCannotBeChecked() {
        deploy(2);
        storage = null;
        undeclare(0, 1);

        run(10);
        assertThat(cluster.documents).hasSize(2);

        storage = ProviderHostStorage.INTACT;
        run(2);
        assertThat(cluster.documents).hasSize(1);
    }
}
