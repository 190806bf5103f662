package hostnameoperator.controller;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.HostnameStatus;
import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.cluster.Failure;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.RetryState;
import hostnameoperator.core.Snapshot;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.Planner;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.ManualClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.status.Outcome;
import hostnameoperator.status.StatusAction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostnameStateTest {
    private static final String HOST = "a.example";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost(HOST));
    private final Ref route = new Ref(Kind.INGRESS, lease.namespace(), HOST);
    private final ManualClock clock = new ManualClock();
    private final HostnameStates states =
            new HostnameStates(InProcessCommand.settings(List.of("--retry-delay=3s")), clock, clock, Timings.DEFAULT);
    private final HostnameState state = states.open(HOST);

    private Retries.Attempt begin() {
        return state.retries.begin(cluster.inputs(HOST), false);
    }

    private boolean fail(Retries.Attempt attempt) {
        return state.retries.schedule(
                attempt, attempt.state().failed(route, new Failure(Failure.Type.REFUSED, "no")), cluster.inputs(HOST));
    }

    private Snapshot snapshot() {
        return cluster.inputs(HOST).snapshot();
    }

    @Test
    void aFailedWriteIsNotRepeatedUntilItsBackoffEnds() {
        assertThat(fail(begin())).isTrue();
        Instant due = state.retrySummary().next();
        assertThat(due).isEqualTo(clock.now().plusSeconds(3));

        clock.advance(Duration.ofSeconds(2));
        Retries.Attempt early = begin();
        assertThat(early.state().failures()).containsOnlyKeys(route);
        assertThat(fail(early)).isFalse();
        assertThat(state.retrySummary().next()).isEqualTo(due);

        clock.advance(Duration.ofSeconds(1));
        assertThat(begin().state()).isEqualTo(new RetryState(2, Map.of()));
    }

    @ParameterizedTest
    @CsvSource({
        "REFUSED REFUSED REFUSED, 12",
        "TRANSIENT TRANSIENT TRANSIENT TRANSIENT TRANSIENT FORBIDDEN, 3",
        "NAMESPACE_MISSING NAMESPACE_MISSING NAMESPACE_MISSING TRANSIENT FORBIDDEN, 3",
        "REFUSED TRANSIENT REFUSED TRANSIENT REFUSED, 12"
    })
    void onlyTheSameRefusalDoublesTheDelay(String failures, int seconds) {
        for (String type : failures.split(" ")) {
            Retries.Attempt attempt = state.retries.begin(cluster.inputs(HOST), true);
            RetryState failed = attempt.state().failed(route, new Failure(Failure.Type.valueOf(type), "no"));
            state.retries.schedule(attempt, failed, cluster.inputs(HOST));
        }

        assertThat(state.retrySummary().next()).isEqualTo(clock.now().plusSeconds(seconds));
    }

    @Test
    void aChangeByTheTenantOrOfTheLeaderEndsTheBackoff() {
        fail(begin());
        cluster.sendManifest(lease, "{read_timeout: 5000}");
        Retries.Attempt changed = begin();
        assertThat(changed).isEqualTo(new Retries.Attempt(RetryState.FIRST, true, true, Optional.empty()));

        fail(changed);
        states.forgetFailures();
        assertThat(begin().state()).isEqualTo(RetryState.FIRST);
    }

    @Test
    void anObjectThatKeepsBeingDeletedIsLeftAloneUntilTheTenantAsksForAChange() {
        for (int create = 0; create < 6; create++) {
            assertThat(state.reverts.withBackoffs(snapshot(), RetryState.FIRST).failures())
                    .isEmpty();
            state.reverts.recordCreate(snapshot(), cluster.newMeta(route));
        }

        assertThat(state.reverts.withBackoffs(snapshot(), RetryState.FIRST).failure(route))
                .map(Failure::type)
                .contains(Failure.Type.REVERTED);
        assertThat(state.retrySummary().next()).isAfter(clock.now());
        cluster.sendManifest(lease, "{read_timeout: 5000}");
        assertThat(state.reverts.withBackoffs(snapshot(), RetryState.FIRST).failures())
                .isEmpty();
    }

    @Test
    void aWriteIsARepairOnlyIfItsObjectHasChangedAndWhatIsAskedForHasNot() {
        state.remember(cluster.settle(HOST).outcome(), RetryState.FIRST);
        assertThat(state.repairs.isRepair(cluster.inputs(HOST), route)).isFalse();

        cluster.edit(route, json -> json.withObject("/spec").remove("rules"));
        assertThat(state.repairs.isRepair(cluster.inputs(HOST), route)).isTrue();

        cluster.sendManifest(lease, "{read_timeout: 5000}");
        assertThat(state.repairs.isRepair(cluster.inputs(HOST), route)).isFalse();
    }

    @Test
    void onlyAChangeOfStatusThatRepeatsIsHeldBack() {
        HostnameStatus waiting = cluster.settle(HOST).reports().get(0).status();
        cluster.admit(route);
        HostnameStatus admitted = cluster.settle(HOST).reports().get(0).status();
        Meta binding = cluster.bindings.get(HOST).meta();
        var up = new StatusAction.PatchStatus(binding, waiting, admitted);
        var down = new StatusAction.PatchStatus(binding, admitted, waiting);

        state.statusThrottle.recordWrite(up, snapshot(), clock.now());

        assertThat(state.statusThrottle.due(List.of(up, down), snapshot(), clock.now()))
                .isEqualTo(new StatusThrottle.Due(
                        List.of(down),
                        Optional.of(clock.now().plus(Timings.DEFAULT.retry().flappingStatus()))));
    }

    @Test
    void theFormerHolderIsNotedBeforeItsRouteIsDeleted() {
        cluster.settle(HOST);

        cluster.bindings.clear();
        cluster.deploy(aLease().of(Lease.OTHER_OWNER).withHost(HOST));

        state.remember(
                Planner.plan(cluster.inputs(HOST), PlanContext.fresh(cluster.now, RetryState.FIRST, cluster::latest)));

        assertThat(state.planned().history().holder().lease()).isEqualTo(lease.id());
    }

    @Test
    void aHostnameThatHasGoneKeepsItsHistoryUntilManyOthersHaveGoneToo() {
        cluster.settle(HOST);
        cluster.hosts.clear();
        cluster.documents.clear();
        Outcome gone = cluster.settle(HOST).outcome();
        state.remember(gone, RetryState.FIRST);
        states.close(HOST, state);
        assertThat(states.open(HOST)).isSameAs(state);
        states.close(HOST, state);

        for (int i = 0; i < HostnameStates.MAX_DEPARTED; i++) {
            HostnameState other = states.open("other" + i);
            other.remember(gone, RetryState.FIRST);
            states.close("other" + i, other);
        }

        assertThat(states.open(HOST)).isNotSameAs(state);
    }

    @Test
    void nothingIsKeptOfAHostnameThatNeverExisted() {
        states.close(HOST, state);

        assertThat(states.open(HOST)).isNotSameAs(state);
    }
}
