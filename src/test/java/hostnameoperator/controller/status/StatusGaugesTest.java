package hostnameoperator.controller.status;

import static hostnameoperator.sandbox.Lease.aLease;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.controller.RecordedMetrics;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.status.HostnameReport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StatusGaugesTest {
    private final FakeCluster cluster = new FakeCluster();
    private final RecordedMetrics metrics = new RecordedMetrics();
    private final StatusGauges gauges = new StatusGauges(metrics);
    private final Map<String, List<HostnameReport>> reported = new HashMap<>();

    private Lease deploy(String owner, String hostname) {
        Lease lease = cluster.deploy(aLease().of(owner).withHost(hostname));
        cluster.settleWithController(hostname);
        return lease;
    }

    private void report(Lease lease) {
        cluster.now = cluster.now.plusSeconds(600);
        List<HostnameReport> reports = cluster.settle(lease.host()).reports();
        gauges.replaceHostname(requireNonNullElse(reported.put(lease.host(), reports), List.of()), reports);
    }

    private void deleteService(Lease lease) {
        cluster.workloads.services.put(lease.namespace(), List.of());
        report(lease);
    }

    private long value(String series) {
        return metrics.series.get("hostname_operator_" + series).getAsLong();
    }

    @Test
    void anOwnerCountsOnceUntilItsLastSiteRecovers() {
        List<Lease> leases = List.of(deploy(Lease.OWNER, "a.example"), deploy(Lease.OWNER, "b.example"));
        leases.forEach(this::deleteService);
        assertThat(value("sites_down ServiceMissing")).isEqualTo(2);
        assertThat(value("owners_down ")).isEqualTo(1);

        cluster.workloads.services.clear();
        report(leases.get(0));
        assertThat(value("owners_down ")).isEqualTo(1);
        report(leases.get(1));

        assertThat(value("owners_down ")).isZero();
        assertThat(value("conditions Serving False ServiceMissing")).isZero();
        assertThat(value("conditions Serving True Serving")).isEqualTo(2);
    }

    @Test
    void theOwnerOfALeftoverDoesNotCount() {
        Lease closed = deploy(Lease.OTHER_OWNER, "closed.example");
        cluster.manifests.clear();

        deleteService(closed);

        assertThat(value("sites_down ManifestNotFound")).isEqualTo(1);
        assertThat(value("owners_down ")).isZero();
    }
}
