package hostnameoperator.proxy.spi;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.Condition;
import hostnameoperator.api.Mode;
import hostnameoperator.api.RouteReason;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsReportTest {
    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost("shop.example.com"));

    private void serve(Mode mode, String provider, String options) {
        cluster.provider = provider;
        cluster.configure(mode, false);
        cluster.sendManifest(lease, "{" + options + "}");
        cluster.settleWithController(lease.host());
    }

    private OptionStatus row(Kind route, String option) {
        return cluster.settle(lease.host()).reports().get(0).options().stream()
                .filter(report -> report.route().kind() == route)
                .flatMap(report -> report.rows().stream())
                .filter(row -> row.name().equals(option))
                .findFirst()
                .orElseThrow();
    }

    private String summary(Kind route, String option) {
        OptionStatus row = row(route, option);
        return "%s / %s / %s".formatted(row.asked(), row.inForce(), row.standing());
    }

    @Test
    void anOptionThatIsIgnoredForWantOfABodySizeIsShownAsAskedFor() {
        serve(Mode.INGRESS, "auto", "read_timeout: 90000");

        assertThat(row(Kind.INGRESS, "read_timeout"))
                .isEqualTo(new OptionStatus(
                        "read_timeout",
                        "90000 ms",
                        "60000 ms",
                        OptionStatus.Standing.NOT_IN_FORCE,
                        "the tenant has not set max_body_size"));
        assertThat(cluster.condition(lease.host(), Condition.OPTIONS_ENFORCED))
                .startsWith("False/InvalidOption")
                .contains("set max_body_size", "read_timeout");
        assertThat(cluster.plan(lease.host()).reports().get(0).tenantAdvice())
                .anyMatch(advice -> advice.hasReason(RouteReason.INVALID_OPTION));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            auto     | read_timeout: 2000          | read_timeout          | 2000 ms / 2000 ms / InForce
            auto     | read_timeout: 1500          | read_timeout          | 1500 ms / 2000 ms / Adjusted
            auto     | read_timeout: -1            | read_timeout          | -1 ms / 60000 ms / NotInForce
            auto     | proxy_buffers_number: 2     | proxy_buffers_number  | 2 / 3 / Adjusted
            auto     | proxy_buffers_number: 99    | proxy_buffers_number  | 99 /  / NotInForce
            auto     | next_cases: [error, bad]    | next_cases            | error, bad / error / NotInForce
            nginx    | read_timeout: 10001         | read_timeout          | 10001 ms / 11000 ms / Adjusted
            nginx    | read_timeout: 1500          | send_timeout          | 60000 ms /  / LeftToGateway
            envoy    | send_timeout: 90000         | read_timeout          | 60000 ms / 90000 ms / Adjusted
            envoy    | proxy_connect_timeout: 1001 | proxy_connect_timeout | 1001 ms / 2000 ms / Adjusted
            envoy    | next_tries: 0               | next_tries            | 0 / 10 / Adjusted
            standard | read_timeout: 1500          | read_timeout          | 1500 ms /  / NotInForce
            """)
    void aRowHasTheValueThatWasAskedForAndTheOneInForce(String provider, String options, String option, String row) {
        boolean ingress = provider.equals("auto");
        serve(ingress ? Mode.INGRESS : Mode.GATEWAY_API, provider, "max_body_size: 5000, " + options);

        assertThat(summary(ingress ? Kind.INGRESS : Kind.HTTP_ROUTE, option)).isEqualTo(row);
    }

    @Test
    void eachRouteHasItsOwnVerdictInModeBoth() {
        serve(Mode.BOTH, "envoy", "max_body_size: 5000");

        assertThat(summary(Kind.INGRESS, "max_body_size")).isEqualTo("5000 bytes / 5000 bytes / InForce");
        assertThat(summary(Kind.HTTP_ROUTE, "max_body_size")).isEqualTo("5000 bytes /  / NotInForce");
    }

    @Test
    void nothingIsKnownToBeInForceOnARouteThatIsNotAdmitted() {
        assertThat(summary(Kind.INGRESS, "max_body_size")).isEqualTo("1048576 bytes /  / Unknown");
    }

    @Test
    void nothingIsInForceOnARouteThatIsRejected() {
        serve(Mode.GATEWAY_API, "nginx", "max_body_size: 5000");
        cluster.edit(
                new Ref(Kind.HTTP_ROUTE, lease.namespace(), lease.host()),
                route -> route.get("status")
                        .findParents("lastTransitionTime")
                        .forEach(condition -> ((ObjectNode) condition)
                                .put("status", "False")
                                .put("reason", "NotAllowedByListeners")));

        assertThat(row(Kind.HTTP_ROUTE, "max_body_size").why()).contains("NotAllowedByListeners");
        assertThat(summary(Kind.HTTP_ROUTE, "max_body_size")).isEqualTo("5000 bytes /  / NotInForce");
    }

    @Test
    void aLeftoverRouteIsNotClaimedToHaveTheOptions() {
        cluster.settleWithController(lease.host());
        cluster.flagMode = Mode.GATEWAY_API;
        cluster.sendManifest(lease, "{max_body_size: 5000}");
        cluster.settleWithController(lease.host());

        assertThat(row(Kind.INGRESS, "max_body_size").standing()).isEqualTo(OptionStatus.Standing.UNKNOWN);
        assertThat(row(Kind.HTTP_ROUTE, "max_body_size").standing()).isEqualTo(OptionStatus.Standing.IN_FORCE);
    }
}
