package hostnameoperator.web;

import static hostnameoperator.sandbox.Lease.aLease;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hostnameoperator.controller.status.Overview;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.status.HostnameReport;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest {
    private static final List<Overview.Hostname> HOSTNAMES = new ArrayList<>();

    @BeforeAll
    static void planHostnames() {
        var cluster = new FakeCluster();
        List<Lease> leases = List.of(
                aLease().numbered(5_950_031).withHost("shop.example.com"),
                aLease().numbered(11).withHost("myshop.example.com"),
                aLease().numbered(12).withHost("eu.shop.example.com"),
                aLease().numbered(4242).withHost("xn--bcher-kva.example"),
                aLease().of(Lease.OTHER_OWNER).numbered(7).withHost("node-4242.example.net"),
                aLease().of(Lease.OTHER_OWNER).numbered(8).withHost("invalid.test"),
                aLease().of(Lease.OTHER_OWNER).numbered(9).withHost("removed.test"));
        leases.forEach(
                lease -> cluster.settleWithController(cluster.deploy(lease).host()));
        cluster.declare("invalid.test", "invalid.test", leases.get(5), false);
        cluster.hosts.remove("removed.test");
        leases.forEach(lease ->
                HOSTNAMES.add(row(cluster.settle(lease.host()).reports().get(0))));
    }

    private static Overview.Hostname row(HostnameReport report) {
        return new Overview.Hostname(
                report.name(),
                report.hostname(),
                "default",
                report.declaration(),
                "",
                report.status(),
                Instant.EPOCH,
                null,
                report);
    }

    /** The first label of each hostname that is found. */
    private static String found(String parameter, String value) {
        return Search.of(Map.of(parameter, value)::get, 10)
                .apply(HOSTNAMES, comparing(Overview.Hostname::hostname))
                .items()
                .stream()
                .map(host -> host.name().split("\\.")[0])
                .collect(joining(" "));
    }

    @ParameterizedTest
    @CsvSource({
        "https://shop.example.com/cart?id=7, shop",
        "' https://user@Shop.Example.com:8443 ', shop",
        "shop.example.com/cart, shop",
        "http://b\u00fccher.example/, xn--bcher-kva",
        "<https://myshop.example.com/>, myshop",
        "https://example.com/, ''",
        "https://, ''"
    })
    void aUrlFindsOnlyItsOwnHost(String query, String found) {
        assertThat(found("query", query)).isEqualTo(found);
    }

    @ParameterizedTest
    @CsvSource({
        "shop.example.com, shop eu myshop",
        "'\"shop.example.com\",', shop eu myshop",
        "example.com, eu myshop shop",
        "4242, xn--bcher-kva node-4242",
        "',', ''"
    })
    void anExactMatchComesFirstAndThenALease(String query, String found) {
        assertThat(found("query", query)).isEqualTo(found);
    }

    @ParameterizedTest
    @CsvSource({
        "dseq 4242, xn--bcher-kva",
        "'\"DSEQ\": \"4242\",', xn--bcher-kva",
        "dseq=424, ''",
        Lease.OWNER + ", eu myshop shop xn--bcher-kva",
        Lease.OWNER + "/4242, xn--bcher-kva",
        Lease.OWNER + "/5950031/1/1/" + Lease.PROVIDER + ", shop",
        "h644k9qp92e0qeakjsjkk8f3piivkuhgc6baon9tccuqo, shop",
        Lease.PROVIDER + ", ''",
        "namespace/h644k9qp92e0qeakjsjkk8f3piivkuhgc6baon9tccuqo, shop",
        "kubectl -n h644k9qp92e0qeakjsjkk8f3piivkuhgc6baon9tccuqo get pods, shop",
        "ns/h644k9qp, shop",
        Lease.OWNER + " 4242, xn--bcher-kva",
        "4242 " + Lease.OWNER + ", xn--bcher-kva",
        Lease.OTHER_OWNER + " 4242, ''",
        "--dseq 4242, xn--bcher-kva",
        "provider-services lease-status --gseq=1 --dseq=4242 --provider " + Lease.PROVIDER + ", xn--bcher-kva",
        "--provider " + Lease.PROVIDER + ", ''",
        "4242/1/1, xn--bcher-kva",
        "4242/2/1, ''",
        "4242/1/1/" + Lease.PROVIDER + ", xn--bcher-kva",
        "'dseq 4242, gseq 1, oseq 1', xn--bcher-kva",
        "lease 4242, xn--bcher-kva",
        "akash15745\u2026qx27, eu myshop shop xn--bcher-kva",
        "akash15745...qx27 11, myshop",
        "akash15745...ejyn, ''",
        "akash1, ''",
        "https://elsewhere.example:4242/11, ''"
    })
    void aLeaseIsFoundByItsOwnerDseqOrNamespace(String query, String found) {
        assertThat(found("query", query)).isEqualTo(found);
    }

    @ParameterizedTest
    @CsvSource({
        "4242, 0, 10, 1",
        "shop.example.com, 0, 10, 2",
        "shop.example.com, 0, 1, 0",
        "shop.example.com, 0, 2, 1",
        "shop.example.com, 2, 2, 1",
        "shop.example.com, 9, 2, 0",
        "shop, 0, 10, 3",
        "dseq 4242, 0, 10, 0",
        "'', 0, 10, 0"
    })
    void aPageSaysHowManyOfItsItemsMatchOnlyInPart(String query, int offset, int limit, int partial) {
        assertThat(new Search(query, Map.of(), offset, limit)
                        .apply(HOSTNAMES, comparing(Overview.Hostname::hostname))
                        .partial())
                .isEqualTo(partial);
    }

    @Test
    void anOwnersHostnamesIncludeThoseThatAreInvalidOrBeingRemoved() {
        assertThat(found("query", Lease.OTHER_OWNER)).isEqualTo("invalid node-4242 removed");
    }

    @ParameterizedTest
    @CsvSource({
        "reason, invalidspec, invalid",
        "reason, NoSuchReason, ''",
        "state, removing, removed",
        "site, removing, removed",
        "site, Serving, ''",
        "operator, other, ''",
        "dns, False, ''"
    })
    void aFilterNarrowsTheList(String filter, String value, String found) {
        assertThat(found(filter, value)).isEqualTo(found);
    }

    @Test
    void aRemovalThatIsNotStuckNeedsNoAttention() {
        assertThat(found("attention", "TRUE")).contains("invalid").doesNotContain("removed");
        assertThat(found("attention", "false")).contains("removed").doesNotContain("invalid");
    }

    @Test
    void aValueThatAFilterDoesNotTakeIsNamed() {
        assertThatThrownBy(() -> found("attention", "yes"))
                .hasMessage("attention is \"yes\", but must be one of true, false.");
    }

    @Test
    void aLinkToAnotherPageKeepsTheSearch() {
        assertThat(Search.of(Map.of("query", "a&b c", "state", "failed", "dns", "False")::get, 10)
                        .at(10)
                        .link(10))
                .isEqualTo("?query=a%26b+c&state=Failed&dns=False&offset=10");
    }
}
