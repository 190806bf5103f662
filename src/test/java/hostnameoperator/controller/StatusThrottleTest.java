package hostnameoperator.controller;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.ServingReason;
import hostnameoperator.core.Snapshot;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Meta;
import hostnameoperator.status.StatusAction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StatusThrottleTest {
    private static final String HOST = "a.example";
    private static final ConditionResult SERVES = ConditionResult.ofTrue(ServingReason.SERVING, "");
    private static final ConditionResult POINTS_HERE = ConditionResult.ofTrue(DnsReason.POINTS_HERE, "");
    private static final HostnameStatus GOOD = status(SERVES, POINTS_HERE, true);

    private final StatusThrottle throttle = new StatusThrottle(Duration.ofSeconds(30));
    private final HostnameStatus planned;
    private final Snapshot snapshot;
    private final Meta binding;
    private Instant now = Instant.EPOCH;

    StatusThrottleTest() {
        var cluster = new FakeCluster();
        cluster.deploy(aLease().withHost(HOST));
        planned = cluster.settle(HOST).reports().get(0).status();
        snapshot = cluster.inputs(HOST).snapshot();
        binding = cluster.bindings.get(HOST).meta();
    }

    private static HostnameStatus status(ConditionResult serving, ConditionResult dns, boolean verified) {
        return new HostnameStatus(
                HostnameStatus.State.ACTIVE,
                "",
                List.of(
                        Condition.of(Condition.SERVING, serving, 1, List.of(), Instant.EPOCH),
                        Condition.of(Condition.DNS_READY, dns, 1, List.of(), Instant.EPOCH)),
                null,
                verified);
    }

    static Stream<HostnameStatus> badNews() {
        return Stream.of(
                status(ConditionResult.ofFalse(ServingReason.PROBE_FAILED, ""), POINTS_HERE, false),
                status(ConditionResult.unknown(CommonReason.FORBIDDEN, ""), POINTS_HERE, false),
                status(SERVES, POINTS_HERE, false),
                status(SERVES, ConditionResult.ofFalse(DnsReason.NO_RECORD, ""), true),
                status(SERVES, ConditionResult.unknown(DnsReason.LOOKUP_FAILED, ""), true));
    }

    private StatusThrottle.Due due(HostnameStatus stored, HostnameStatus wanted) {
        return throttle.due(List.of(new StatusAction.PatchStatus(binding, stored, wanted)), snapshot, now);
    }

    private boolean write(HostnameStatus stored, HostnameStatus wanted) {
        List<StatusAction> due = due(stored, wanted).now();
        due.forEach(patch -> throttle.recordWrite((StatusAction.PatchStatus) patch, snapshot, now));
        return !due.isEmpty();
    }

    @ParameterizedTest
    @MethodSource("badNews")
    void aStatusThatFlapsIsNeverBetterThanTheTruthAndGetsFewWrites(HostnameStatus bad) {
        HostnameStatus stored = GOOD;
        int writes = 0;
        for (int second = 0; second < 600; second++) {
            now = Instant.EPOCH.plusSeconds(second);
            HostnameStatus truth = second % 2 == 0 ? bad : GOOD;
            if (!truth.equals(stored) && write(stored, truth)) {
                stored = truth;
                writes++;
            }
            assertThat(stored).as("at second %d", second).isIn(truth, bad);
        }

        assertThat(writes).as("two in each interval, and the first few").isBetween(20, 44);
        now = now.plusSeconds(30);
        assertThat(write(bad, GOOD)).as("the last recovery").isTrue();
    }

    @Test
    void onlyASiteThatStopsWorkingGoesBeforeOtherHostnamesRoutes() {
        assertThat(badNews().map(bad -> due(GOOD, bad).takesSiteDown()))
                .containsExactly(true, true, true, false, false);
        assertThat(badNews()).noneMatch(bad -> due(bad, GOOD).takesSiteDown());
    }

    @Test
    void fieldsThatTheCrdHasDroppedAreWrittenOnceAndNotAgain() {
        assertThat(write(planned.conditionsOnly(), planned)).isTrue();

        now = now.plusSeconds(3600);

        assertThat(due(planned.conditionsOnly(), planned).now()).isEmpty();
        assertThat(due(planned.conditionsOnly(), planned).rest()).isEmpty();
    }
}
