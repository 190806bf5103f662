package hostnameoperator.it;

import static hostnameoperator.it.BrowserIT.CLOSED;
import static hostnameoperator.it.BrowserIT.HEADLINE;
import static hostnameoperator.it.BrowserIT.MARKED;
import static hostnameoperator.it.BrowserIT.MARKUP;
import static hostnameoperator.it.BrowserIT.MISDIRECTED;
import static hostnameoperator.it.BrowserIT.NO_GATEWAY;
import static hostnameoperator.it.BrowserIT.OPERATOR;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.FaultProxy.Fault;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Workload;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** What the overview shows, and how it follows the cluster. {@link BrowserIT} runs these. */
abstract class OverviewChecks {
    private final Browser browser = BrowserIT.browser();

    @BeforeEach
    void openTheOverview() {
        browser.open("/");
        browser.expectText("h1", HEADLINE);
    }

    @Test
    void theFirstScreenHasTheCausesTheHostnameOperatorsAndFailingHostnames() {
        browser.expectText("#operator-apps", "Not Ready", "absent does not exist");

        assertThat(browser.driver.getTitle()).startsWith(HEADLINE);
        assertThat(browser.texts(".findings li"))
                .hasSize(4)
                .first()
                .asString()
                .containsSubsequence("2 down", "Gateway akash-gateway/absent does not exist", "Provider must act");
        assertThat(browser.texts(".operators > li")).hasSize(4);
        assertThat(browser.text("#operator-idle")).contains("Ready").doesNotContain("BackendReady");
        assertThat(browser.texts(".hosts .site")).startsWith("Down", "Down", "Down", "Down", "Unverified");
        assertThat(Double.parseDouble(
                        browser.script("document.querySelectorAll('.hosts tbody')[2].getBoundingClientRect().bottom")))
                .isLessThan(Browser.LAPTOP_HEIGHT);
    }

    /** The headline, the totals, the findings and the HostnameOperators must all count the rows that say Down. */
    static void assertThatTheCountsAgree(Browser browser) {
        int rows = browser.texts(".hosts .site.bad").size();
        assertThat(browser.text("h1"))
                .startsWith(rows + " of " + browser.texts(".hosts .site").size() + " sites");
        for (String counts : List.of("#totals", ".findings .count.bad", ".operators .sites.bad")) {
            assertThat(browser.texts(counts).stream()
                            .mapToInt(count -> Integer.parseInt(count.strip().split("\\D")[0]))
                            .sum())
                    .as(counts)
                    .isEqualTo(rows);
        }
    }

    @Test
    void everyCountAgreesWithTheRowsWhenASiteHasSeveralFaults() {
        Lease lease = OPERATOR.provider.deploy(aLease().withHost("dead.shop.test"));
        Lease orphan = OPERATOR.provider.deploy(aLease().withHost("orphaned.example"));
        try {
            new Workload(OPERATOR.kube, lease).crashLooping();
            OPERATOR.expect(lease.host(), "DNSReady", "False");
            OPERATOR.expect(orphan.host(), "Serving", "True");
            OPERATOR.kube.delete(OPERATOR.provider.path("Manifest", orphan.namespace()));

            browser.expectText("h1", "5 of 10 sites are down, and 2 more need attention");
            browser.expectText("#operator-shop summary", "1 of 2 down");
            assertThatTheCountsAgree(browser);
            assertThat(browser.texts(".findings li"))
                    .anySatisfy(finding -> assertThat(finding).contains("1 down", "and 1 affected", "no Manifest"));
        } finally {
            BrowserIT.remove(lease);
            BrowserIT.remove(orphan);
        }
    }

    @Test
    void theFiltersAndTheRowsHaveTheWordsOfTheBindings() {
        List<String> reasons = browser.texts(".hosts .why b");
        assertThat(browser.texts("select[name=reason] option:not([value=''])")).hasSameElementsAs(reasons);

        browser.find("select[name=site] [value=Down]").click();
        browser.find("#search button").click();

        browser.expect(() -> assertThat(browser.texts(".hosts .site")).hasSize(4));
        for (String host : browser.texts(".hosts tbody th")) {
            JsonNode stored = OPERATOR.binding(host).at("/status/diagnosis");
            assertThat(browser.text("[id='host-" + host + "']"))
                    .containsSubsequence(
                            stored.get("site").asText(),
                            stored.get("reason").asText(),
                            stored.get("actor").asText().substring(1) + " must act");
        }
    }

    @Test
    void aHostnameOperatorThatIsNotReadyComesFirstAndStaysInTheHeadline() {
        List<String> added = List.of("one", "two", "three", "zzz");
        try {
            added.forEach(name -> OPERATOR.configureDomain(
                    name, "ingressClassName: " + (name.equals("zzz") ? "absent" : "akash-ingress-class")));

            browser.expect(
                    () -> assertThat(browser.texts("#operators > ul > li > a")).contains("zzz"));
            List<String> marks = browser.texts("#operators > ul summary > :first-child");
            assertThat(marks.subList(0, marks.lastIndexOf("Not Ready"))).containsOnly("Not Ready");
            assertThat(browser.text("#operators .more > summary")).isEqualTo("4 more");
            assertThat(browser.text("h1")).contains(HEADLINE, "HostnameOperators are not Ready");
        } finally {
            added.forEach(name -> OPERATOR.kube.delete(OPERATOR.provider.path("HostnameOperator", name)));
        }
        browser.expect(() -> assertThat(browser.texts(".operators > li")).hasSize(4));
    }

    @Test
    void thePageNamesTheApiServerWhileThatCannotCheckTheToken() {
        BrowserIT.faults.injectFaults(call -> call.uri().contains("tokenreviews") ? Fault.LOST_REPLY : Fault.NONE);
        try {
            browser.expectText("h1", "The API server is unreachable");
            assertThat(browser.driver.getTitle()).startsWith("The API server is unreachable");
            assertThat(browser.text("body")).contains("may be out of date").doesNotContain("not responding");
        } finally {
            BrowserIT.faults.clearFaults();
        }

        browser.expectText("h1", HEADLINE);
    }

    @Test
    void aRowShowsTheOwnerDseqServiceRouteDnsAndCertificate() {
        assertThat(browser.text("[id='host-" + MISDIRECTED.host() + "']"))
                .containsSubsequence(
                        Lease.OWNER.substring(0, 10),
                        MISDIRECTED.id().dseq().toString(),
                        "web:80",
                        "Ingress",
                        "PointsElsewhere");
        assertThat(browser.text("[id='host-" + MISDIRECTED.host() + "'] [data-label=Certificate]"))
                .isNotBlank()
                .isNotEqualTo("Off");
    }

    @Test
    void aFindingLeadsToItsHostnames() {
        browser.find(".findings .count").click();

        browser.expect(() -> assertThat(browser.texts(".hosts tbody th")).isEqualTo(NO_GATEWAY.hosts()));
        assertThat(browser.text("nav")).contains("1 to 2 of 2 in this finding");
    }

    @Test
    void theDnsFilterFindsTheHostnamesThatPointElsewhere() {
        browser.find("select[name=dns] [value=False]").click();
        browser.find("#search button").click();

        browser.expect(() -> assertThat(browser.texts(".hosts tbody th")).isEqualTo(MISDIRECTED.hosts()));
    }

    @Test
    void aHostnameOperatorsNameLeadsToItsConditionsAndItsHostnames() {
        browser.find("#operator-apps > a").click();

        browser.expectText("#operator-apps dl", "Accepted: True", "BackendReady: False", "Degraded: True");
        assertThat(browser.find("#operator-apps dl").isDisplayed()).isTrue();
        assertThat(browser.texts(".hosts tbody th")).isEqualTo(NO_GATEWAY.hosts());
    }

    @Test
    void theFilterAndTheHeadlineFollowASuspendedHostnameOperatorThatComesAndGoes() {
        browser.find("select[name=operator] [value=shop]").click();
        OPERATOR.configure("late", "{domains: [late.test], suspend: true}");
        try {
            browser.expectText("select[name=operator] option", "late");
            browser.expectText("h1", "HostnameOperator late is suspended");
            assertThat(browser.driver.getTitle()).contains("suspended");
        } finally {
            OPERATOR.kube.delete(OPERATOR.provider.path("HostnameOperator", "late"));
        }

        browser.expect(
                () -> assertThat(browser.texts("select[name=operator] option")).doesNotContain("late"));
        assertThat(browser.find("select[name=operator]").getDomProperty("value"))
                .isEqualTo("shop");
    }

    @Test
    void theHeadlineAndTheTitleSayWhileTheOperatorIsAway() {
        browser.disconnect(true);
        try {
            browser.expectText("h1", "The operator is not responding");
            assertThat(browser.driver.getTitle()).startsWith("The operator is not responding");
            assertThat(browser.text("header")).contains("Out of date").doesNotContain("Live");
        } finally {
            browser.disconnect(false);
        }

        browser.expectText("h1", HEADLINE);
        assertThat(browser.find("#unreachable").isDisplayed()).isFalse();
    }

    @Test
    void aRefreshKeepsFocusScrollOpenDetailsAndWhatIsBeingTyped() {
        browser.find("#operator-idle summary").click();
        browser.find("input[name=query]").sendKeys("half-typ");
        browser.script("scrollTo(0, 40)");
        Lease late = OPERATOR.provider.declare(aLease().withHost("late.example"));
        try {
            browser.expectText("h1", "5 of 9");

            assertThat(browser.script("document.activeElement.value")).isEqualTo("half-typ");
            assertThat(browser.script("scrollY")).isEqualTo("40");
            assertThat(browser.find("#operator-idle dl").isDisplayed()).isTrue();
            browser.focus("[id='host-" + CLOSED.host() + "'] a");
        } finally {
            OPERATOR.undeclare(late.host());
        }

        browser.expectText("h1", HEADLINE);
        assertThat(browser.script("document.activeElement.textContent")).isEqualTo(CLOSED.host());
    }

    @Test
    void markupInAServiceNameOrASearchStaysText() {
        for (String path : List.of(
                "/",
                "/hostnames/" + MARKED.host(),
                "/?reason=" + URLEncoder.encode("\">" + MARKUP, StandardCharsets.UTF_8),
                "/?query=" + URLEncoder.encode("\">" + MARKUP, StandardCharsets.UTF_8))) {
            browser.open(path);

            assertThat(browser.driver.findElements(By.tagName("img"))).isEmpty();
            assertThat(browser.text("main") + browser.script("document.querySelector('input')?.value"))
                    .contains(MARKUP);
            assertThat(browser.text(".command")).doesNotContain("onerror");
        }
        assertThat(browser.driver.manage().logs().get(LogType.BROWSER))
                .map(LogEntry::getMessage)
                .noneMatch(message -> message.matches("(?s).*(Content Security Policy|Uncaught).*"));
    }
}
