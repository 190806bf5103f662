package hostnameoperator.web.ui;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Mode;
import hostnameoperator.api.Severity;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.status.HostnameReport;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostnameRowTest {
    private static final String HOST = "shop.example";

    private final FakeCluster cluster = new FakeCluster();

    @BeforeEach
    void serve() {
        cluster.settleWithController(cluster.deploy(aLease().withHost(HOST)).host());
    }

    private HostnameReport report() {
        return cluster.settle(HOST).reports().get(0);
    }

    @ParameterizedTest
    @CsvSource({
        "TRUE, Issued, 60, GOOD, 60 days left",
        "TRUE, Expiring, 13, WARN, 13 days left",
        "FALSE, Expired, -1, BAD, Expired",
        "FALSE, Queued, 0, PENDING, Queued"
    })
    void theCertificateColumnGivesTheTimeLeftOrElseTheReason(
            Condition.Status status, String reason, int days, Severity tone, String label) {
        var certificate = new Condition(Condition.CERTIFICATE_READY, status, reason, "", 1, cluster.now);
        var withCertificate = new HostnameStatus(
                HostnameStatus.State.ACTIVE, "", List.of(certificate), cluster.now.plus(Duration.ofDays(days)), null);

        assertThat(new HostnameRow(report().with(withCertificate), null, cluster.now).certificate())
                .isEqualTo(new StatusBadge(tone, label));
    }

    @Test
    void aRemovalThatIsStuckIsMarkedInItsRowAndInTheHeadline() {
        cluster.configure(Mode.INGRESS, true);
        cluster.hosts.clear();
        report();
        cluster.now = cluster.now.plus(Duration.ofMinutes(10));

        assertThat(new HostnameRow(report(), null, cluster.now).site())
                .isEqualTo(new StatusBadge(Severity.WARN, "Removing"));
        assertThat(Headline.of(List.of(report())).mark(List.of(), List.of()).label())
                .isEqualTo("1 removal is stuck");
    }
}
