package hostnameoperator.it;

import static hostnameoperator.it.BrowserIT.FINE;
import static hostnameoperator.it.BrowserIT.OPERATOR;
import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Pods;
import hostnameoperator.sandbox.Ports;
import hostnameoperator.sandbox.Workload;
import hostnameoperator.web.ui.PageLayouts;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The page of a standby, whose leader runs in this JVM and sends probes. {@link BrowserIT} runs these. */
abstract class StandbyChecks {
    private static InProcessOperator leader;

    private final Browser browser = BrowserIT.browser();

    @BeforeAll
    static void handOver() {
        Browser browser = BrowserIT.browser();
        leader = OPERATOR.provider
                .replica("prober", null)
                .startInProcess(
                        BrowserIT.zone.flag(),
                        "--probe-address=127.0.0.1:" + OPERATOR.sandbox.proxy().port());
        eventually(() -> {
            if (!leader.overview().leadership().writes()) {
                OPERATOR.kube.patch(
                        Kube.path("Lease", OPERATOR.provider.namespace(), "hostname-operator"),
                        "{spec: {holderIdentity: ''}}");
            }
            assertThat(leader.overview().leadership().writes()).isTrue();
        });
        browser.open("/");
        browser.expectText("footer", "(standby)", "Leader: prober");
    }

    @AfterAll
    static void handBack() {
        leader.stop();
        Browser browser = BrowserIT.browser();
        browser.open("/");
        browser.expectText("footer", "(leader)");
        browser.expectText("#totals", "4 down", "4 unverified");
    }

    @Test
    void aSiteThatTheLeadersProbeReachesIsServingInEveryPart() {
        browser.open("/hostnames/" + FINE.host());

        browser.expectText("#headline", "The site is serving.");
        assertThat(browser.driver.getTitle()).startsWith("Serving: ");
        assertThat(browser.texts(".chain li:not(.link-good) h3")).containsExactly("DNS Not checked");

        browser.open("/hostnames/" + BrowserIT.MISDIRECTED.host());
        browser.expectText(".chain [data-key=Probe]", "OK");
        assertThat(browser.driver.getTitle()).startsWith("Needs attention: ");
    }

    @Test
    void aFaultThatOnlyTheLeaderCanFindHasItsLinkAndItsActor() {
        Lease lease = OPERATOR.provider.startWorkload(aLease().withHost("wrong-port.example"));
        OPERATOR.kube.edit(
                new Workload(OPERATOR.kube, lease).path("EndpointSlice"),
                slice -> slice.withObject("/ports/0").put("port", Ports.free()));
        OPERATOR.provider.declare(OPERATOR.provider.sendManifest(lease));
        try {
            browser.open("/hostnames/" + lease.host());

            browser.expectText("#outages", "ProbeFailed", "not over yet");
            assertThat(browser.text("#verdict")).contains("The site is down", "Tenant must act");
            assertThat(browser.texts(".link-bad h3")).containsExactly("Probe Broken");
            expectTheLeadersFindings("5 of 9 sites are down");

            new Workload(OPERATOR.kube, lease).crashLooping();
            browser.open("/hostnames/" + lease.host());

            browser.expectText("#headline", "containers are failing");
            browser.expect(
                    () -> assertThat(browser.texts(".link-bad h3")).containsExactly("Endpoints Broken", "Pods Broken"));
        } finally {
            BrowserIT.remove(lease);
        }
    }

    @Test
    void aDeadProxyIsOneFindingForTheProvider() {
        String controller = "example.com/browsed";
        OPERATOR.kube.put(
                "{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: dead}, spec: {controller: %s}}",
                controller);
        OPERATOR.configureDomain("dead", "ingressClassName: dead");
        Lease lease = OPERATOR.provider.deploy(aLease().withHost("a.dead.test").withHost("b.dead.test"));
        var pod = Pods.of(OPERATOR.provider.namespace(), "proxy", Pods.INGRESS_NGINX, Pods.CRASH_LOOPING);
        pod.withArray("/spec/containers/0/args").add("--controller-class=" + controller);
        try {
            Pods.put(OPERATOR.kube, pod);
            lease.hosts().forEach(host -> OPERATOR.expect(host, "Serving", "False/ProxyDown"));

            expectTheLeadersFindings("6 of 10 sites are down");
            assertThat(browser.texts(".findings li"))
                    .filteredOn(finding -> finding.contains("dead.test"))
                    .singleElement()
                    .asString()
                    .contains("2 down", "Provider must act");
        } finally {
            OPERATOR.kube.delete(Kube.path(pod));
            BrowserIT.remove(lease);
            OPERATOR.kube.delete(OPERATOR.provider.path("HostnameOperator", "dead"));
            OPERATOR.kube.delete(Kube.path("IngressClass", "", "dead"));
        }
    }

    private void expectTheLeadersFindings(String headline) {
        browser.open("/");
        browser.expect(() -> {
            assertThat(browser.text("h1")).startsWith(headline);
            assertThat(browser.texts(".findings p")).isEqualTo(PageLayouts.findings(leader));
            OverviewChecks.assertThatTheCountsAgree(browser);
        });
    }
}
