package hostnameoperator.status;

import static hostnameoperator.sandbox.Lease.aLease;
import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.akash.HttpOptions;
import hostnameoperator.api.CommonReason;
import hostnameoperator.api.HistoryEntry;
import hostnameoperator.api.RouteReason;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.sandbox.Lease;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryPlannerTest {
    private static final String HOST = "shop.example.com";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost(HOST));

    @BeforeEach
    void route() {
        cluster.settleWithController(HOST);
    }

    private List<HistoryEntry> history() {
        cluster.now = cluster.now.plusSeconds(1);
        cluster.settleWithController(HOST);
        return cluster.binding(HOST).orElseThrow().status().changes();
    }

    private void undeclare() {
        cluster.hosts.remove(HOST);
        cluster.settle(HOST);
        cluster.now = cluster.now.plusSeconds(60);
        cluster.settle(HOST);
        assertThat(cluster.binding(HOST)).isEmpty();
    }

    @Test
    void theStepsOfWritingARouteAreNotRecorded() {
        assertThat(history()).isNotEmpty().noneMatch(entry -> entry.hasReason(CommonReason.NOT_WRITTEN));
    }

    @Test
    void oneCauseMakesOneEntryAndSoDoesItsEnd() {
        List<HistoryEntry> before = history();
        cluster.manifests.clear();
        history();
        cluster.sendManifest(lease, HttpOptions.DEFAULTS);

        List<HistoryEntry> after = history();

        assertThat(after.subList(0, 2)).map(HistoryEntry::reason).containsExactly("Resolved", "ManifestNotFound");
        assertThat(after.get(0).time()).isAfter(after.get(1).time());
        assertThat(after.subList(2, after.size())).isEqualTo(before);
    }

    @Test
    void onlyTheLastTenChangesAreKept() {
        for (int round = 0; round < 8; round++) {
            cluster.manifests.clear();
            history();
            cluster.sendManifest(lease, HttpOptions.DEFAULTS);
            history();
        }

        assertThat(history())
                .hasSize(10)
                .isSortedAccordingTo(comparing(HistoryEntry::time).reversed());
    }

    @Test
    void aRestartNeitherLosesNorRepeatsAnEntry() {
        cluster.manifests.clear();
        List<HistoryEntry> before = history();

        cluster.states.clear();

        assertThat(history()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({"false, false, Moved", "false, true, Moved", "true, false, OwnerChanged", "true, true, OwnerChanged"})
    void aMoveIsRecordedOnceWithBothLeases(boolean otherOwner, boolean restart, String reason) {
        if (restart) {
            cluster.states.clear();
        }
        Lease next = cluster.deploy(
                aLease().of(otherOwner ? Lease.OTHER_OWNER : Lease.OWNER).withHost(HOST));

        assertThat(history())
                .filteredOn(entry -> entry.type() == null)
                .singleElement()
                .satisfies(entry -> {
                    assertThat(entry.reason()).isEqualTo(reason);
                    assertThat(entry.message())
                            .containsSubsequence(
                                    lease.id().toString(), next.id().toString());
                });
    }

    @Test
    void theHistoryOutlivesABindingThatIsDeletedInAMove() {
        List<HistoryEntry> before = history();
        undeclare();

        cluster.deploy(aLease().of(Lease.OTHER_OWNER).withHost(HOST));

        assertThat(history())
                .containsAll(before)
                .map(HistoryEntry::reason)
                .containsSubsequence("Ready", "OwnerChanged", "Removing");
    }

    @Test
    void aMoveWhileTheOperatorWasAwayIsToldByTheOldRoute() {
        cluster.states.clear();
        cluster.bindings.clear();

        cluster.deploy(aLease().of(Lease.OTHER_OWNER).withHost(HOST));

        assertThat(history()).map(HistoryEntry::reason).containsOnlyOnce("OwnerChanged");
    }

    @Test
    void aBlockIsRecordedWithItsReason() {
        cluster.applyPolicy("abuse", "{hostnames: [%s], block: {reason: report 1234}}", HOST);

        assertThat(history().get(0))
                .matches(entry ->
                        entry.hasReason(RouteReason.BLOCKED) && entry.message().contains("report 1234"));
    }
}
