package hostnameoperator.status;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.serving.ServingReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OutcomeTest {
    private static final String HOST = "a.example";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost(HOST));

    private Outcome beforeTheBinding() {
        cluster.plan(HOST).actions().forEach(cluster::apply);
        return cluster.plan(HOST).outcome();
    }

    /** With no serving inputs, a status that is worked out again would have lost its links. */
    private Outcome carryOver(Outcome earlier) {
        return earlier.after(cluster.plan(HOST).outcome().plan(), Optional.empty());
    }

    @Test
    void theStatusIsNotWorkedOutAgainForTheWritesToItsBinding() {
        Outcome first = beforeTheBinding();
        Outcome outcome = first;
        List<Class<?>> writes = new ArrayList<>();
        while (!outcome.statusActions().isEmpty() && writes.size() < 5) {
            outcome.statusActions().forEach(cluster::apply);
            outcome.statusActions().forEach(write -> writes.add(write.getClass()));
            outcome = carryOver(outcome);
        }

        assertThat(writes).containsExactly(StatusAction.ApplyBinding.class, StatusAction.PatchStatus.class);
        assertThat(outcome.reports().get(0).serving())
                .isSameAs(first.reports().get(0).serving());
        assertThat(outcome.reports().get(0).status())
                .isEqualTo(cluster.bindings.get(HOST).status());
    }

    @Test
    void itIsIfAnythingElseHasChangedMeanwhile() {
        Outcome first = beforeTheBinding();

        cluster.deleteManifest(lease);

        assertThat(carryOver(first).reports().get(0).status().reason()).isEqualTo("ManifestNotFound");
    }

    @Test
    void itIsIfAnotherReplicaHasWrittenAStatusThatTheCacheHadMissed() {
        cluster.settle(HOST);
        HostnameBinding stale = cluster.bindings.get(HOST);
        cluster.admit(cluster.routes(HOST).get(0).meta().ref());
        Outcome first = cluster.plan(HOST).outcome();

        var theirs = new HostnameStatus(HostnameStatus.State.FAILED, "By the former leader.", List.of());
        cluster.apply(new StatusAction.PatchStatus(stale.meta(), stale.status(), theirs));

        assertThat(carryOver(first).reports().get(0).serving()).isEqualTo(ServingReport.NONE);
    }
}
