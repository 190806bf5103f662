package hostnameoperator.it;

import static hostnameoperator.sandbox.Lease.aLease;

import hostnameoperator.sandbox.FaultProxy;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Zone;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * The page and its sign-in. The packaged operator is slow to start, so all checks share one. They run one at a time,
 * and each leaves the cluster as it found it.
 */
@Execution(ExecutionMode.SAME_THREAD)
class BrowserIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("browsed");

    static final String MARKUP = "<img src=x onerror=alert(1)>";
    static final Lease FINE =
            aLease().withHost("a.fine.example").withHost("b.fine.example").withHost("xn--bcher-kva.example");
    static final Lease MISDIRECTED = aLease().withHost("www.shop.test").withOptions("{read_timeout: 5000}");
    static final Lease NO_GATEWAY = aLease().withHost("a.apps.test").withHost("b.apps.test");
    static final Lease CLOSED = aLease().of(Lease.OTHER_OWNER).withHost("zz-closed.example");
    static final Lease MARKED = aLease().withHost("zz-markup.example");
    static final String HEADLINE = "4 of 8 sites are down, and 1 more needs attention";

    static String staff;
    static Zone zone;
    /** The replica that serves the page. It reaches the API server through {@link #faults}. */
    static Provider served;

    static FaultProxy faults;
    private static Browser browser;

    @BeforeAll
    static void start() {
        Provider provider = OPERATOR.provider;
        zone = new Zone().set(MISDIRECTED.host(), "A 192.0.2.7");
        OPERATOR.configure(
                "shop", "{domains: [shop.test], dns: {expect: [203.0.113.1]}, tls: {issuerRef: {name: ca}}}");
        OPERATOR.configure("apps", "{domains: [apps.test], mode: gateway-api, gateway: {name: absent}}");
        OPERATOR.configure("idle", "{domains: [idle.test]}");
        provider.grant("ClusterRole", "tls", Provider.ourRules("tls"));
        provider.deploy(FINE);
        provider.deploy(MISDIRECTED);
        provider.deploy(NO_GATEWAY);
        provider.declare(CLOSED);
        provider.declare(provider.sendManifest(MARKED).exposing(MARKUP, 80));
        staff = ReaderTokens.staff(OPERATOR, "staff");
        faults = new FaultProxy(OPERATOR.sandbox);
        served = provider.withOurPermissions().replica("page", faults);
        served.start("--auth=kubernetes", "--web-refresh-interval=300ms", "--log-level=debug", zone.flag());
        FINE.hosts().forEach(host -> OPERATOR.expect(host, "Serving", "True"));
        OPERATOR.expect(MISDIRECTED.host(), "Serving", "True");
        OPERATOR.expect(MISDIRECTED.host(), "DNSReady", "False/PointsElsewhere");
        NO_GATEWAY.hosts().forEach(host -> OPERATOR.expect(host, "Ready", "False/GatewayNotFound"));
    }

    /** It starts on first use, so that the checks of sign-in run on a machine without Chromium too. */
    static Browser browser() {
        if (browser == null) {
            browser = new Browser(served.web().url(), staff);
        }
        return browser;
    }

    static void remove(Lease lease) {
        lease.hosts().forEach(OPERATOR::undeclare);
        lease.hosts().forEach(host -> OPERATOR.expectGone(OPERATOR.bindingPath(host)));
    }

    @AfterAll
    static void quit() {
        if (browser != null) {
            browser.close();
        }
        if (zone != null) {
            zone.close();
        }
        if (faults != null) {
            faults.close();
        }
    }

    @Nested
    class TheOverview extends OverviewChecks {}

    @Nested
    class AHostnamesView extends HostnameViewChecks {}

    @Nested
    class Navigation extends NavigationChecks {}

    @Nested
    class AStandby extends StandbyChecks {}

    @Nested
    class SignIn extends SignInChecks {}
}
