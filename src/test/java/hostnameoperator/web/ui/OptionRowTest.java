package hostnameoperator.web.ui;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.Condition;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.status.HostnameReport;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionRowTest {
    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost("shop.example"));

    private List<String> rows(String tenants, String policy) {
        cluster.sendManifest(lease, "{" + tenants + "}");
        cluster.applyPolicy("staff", "{hostnames: [%s], options: {%s}}", lease.host(), policy);
        cluster.settleWithController(lease.host());
        HostnameReport report = cluster.settle(lease.host()).reports().get(0);
        return OptionRow.of(report.options().get(0), report.policy()).stream()
                .map(row -> String.join(
                                " ",
                                row.option().name(),
                                row.option().asked(),
                                row.option().standing().toString(),
                                row.source() + row.option().why())
                        .strip())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            read_timeout: 5000  | , in place of the tenant's 5000 ms
            read_timeout: -1    | , in place of the tenant's -1 ms
            read_timeout: 9000  | ""
            read_timeout: 60000 | ""
            """)
    void aPolicysValueIsShownWithTheTenantsOwn(String tenants, String replaced) {
        assertThat(rows("max_body_size: 5000, " + tenants, "read_timeout: 9000"))
                .contains("read_timeout 9000 ms InForce set by staff" + replaced);
        assertThat(cluster.condition(lease.host(), Condition.OPTIONS_ENFORCED)).startsWith("True");
    }

    @Test
    void aTenantsValueThatAPolicyRemovesKeepsItsRow() {
        assertThat(rows("max_body_size: 5000, proxy_buffers_number: 4", "proxy_buffer_size: 32768"))
                .contains("proxy_buffers_number 4 NotInForce a HostnamePolicy replaces it");
    }

    @Test
    void noRowDeniesTheBodySizeThatAPolicySets() {
        assertThat(rows("read_timeout: 5000, send_timeout: 5000", "max_body_size: 7000, send_timeout: 9000"))
                .contains(
                        "max_body_size 7000 bytes InForce set by staff",
                        "read_timeout 5000 ms NotInForce the tenant has not set max_body_size",
                        "send_timeout 9000 ms InForce set by staff, in place of the tenant's 5000 ms");
        assertThat(cluster.condition(lease.host(), Condition.OPTIONS_ENFORCED))
                .contains("read_timeout")
                .doesNotContain("send_timeout");
    }
}
