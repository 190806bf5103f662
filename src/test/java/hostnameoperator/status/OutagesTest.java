package hostnameoperator.status;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.Outage;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.sandbox.Lease;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutagesTest {
    private static final String HOST = "shop.example.com";
    private static final String REASON = "ServiceMissing";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost(HOST));

    @BeforeEach
    void route() {
        cluster.settleWithController(HOST);
    }

    private List<Outage> outages() {
        cluster.settle(HOST);
        return cluster.binding(HOST).orElseThrow().status().downtime();
    }

    private Instant failAfter(long seconds) {
        cluster.now = cluster.now.plusSeconds(seconds);
        cluster.workloads.services.put(lease.namespace(), List.of());
        cluster.settle(HOST);
        return cluster.now;
    }

    private Instant recoverAfter(long seconds) {
        cluster.now = cluster.now.plusSeconds(seconds);
        cluster.workloads.services.clear();
        cluster.settle(HOST);
        return cluster.now;
    }

    @Test
    void writingAndAdmittingANewRouteIsNoOutage() {
        assertThat(outages()).isEmpty();
    }

    @Test
    void anOutageHasNoEndAndCausesNoWriteWhileItLasts() {
        Instant start = failAfter(600);
        cluster.now = cluster.now.plusSeconds(3600);

        assertThat(cluster.plan(HOST).statusActions()).isEmpty();
        assertThat(outages()).containsExactly(new Outage(start, null, REASON, 1));
        Instant end = recoverAfter(1);
        assertThat(outages()).containsExactly(new Outage(start, end, REASON, 1));
    }

    @ParameterizedTest
    @CsvSource({"299, 1, 2", "300, 2, 1"})
    void periodsLessThanFiveMinutesApartAreOne(long gap, int entries, int count) {
        failAfter(600);
        recoverAfter(900);
        failAfter(gap);

        assertThat(outages()).hasSize(entries).first().extracting(Outage::count).isEqualTo(count);
    }

    @Test
    void aSiteThatFlapsForAnHourDoesNotPushOutTheOutagesOfEarlierDays() {
        var yesterday = new Outage(failAfter(600), recoverAfter(60), REASON, 1);
        Instant start = failAfter(86_400);
        for (int round = 0; round < 180; round++) {
            recoverAfter(10);
            failAfter(10);
        }
        Instant end = recoverAfter(10);

        assertThat(outages()).containsExactly(new Outage(start, end, REASON, 181), yesterday);
    }

    @Test
    void onlyTheLastTenAreKept() {
        Instant newest = null;
        for (int round = 0; round < 12; round++) {
            newest = failAfter(600);
            recoverAfter(10);
        }

        assertThat(outages()).hasSize(10).first().extracting(Outage::start).isEqualTo(newest);
    }

    @Test
    void anOperatorThatStartsDuringAnOutageContinuesIt() {
        Instant start = failAfter(600);
        cluster.states.clear();

        assertThat(cluster.plan(HOST).statusActions()).isEmpty();
        Instant end = recoverAfter(60);
        assertThat(outages()).containsExactly(new Outage(start, end, REASON, 1));
    }

    @Test
    void anOutageThatAnEarlierReleaseSawBeginHasItsTrueStart() {
        Instant start = failAfter(600);
        cluster.bindings.compute(
                HOST,
                (name, old) -> new HostnameBinding(
                        old.meta(),
                        old.ownerUid(),
                        old.finalizers(),
                        true,
                        old.spec(),
                        old.status().conditionsOnly()));
        cluster.states.clear();
        cluster.now = cluster.now.plusSeconds(3600);

        assertThat(outages()).containsExactly(new Outage(start, null, REASON, 1));
    }
}
