package hostnameoperator.it;

import static hostnameoperator.it.BrowserIT.CLOSED;
import static hostnameoperator.it.BrowserIT.MISDIRECTED;
import static hostnameoperator.it.BrowserIT.OPERATOR;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Program;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the view of one hostname says and offers. {@link BrowserIT} runs these. */
abstract class HostnameViewChecks {
    private final Browser browser = BrowserIT.browser();
    private final List<Lease> deployed = new ArrayList<>();

    private Lease deployAndOpen(Lease lease) {
        deployed.add(OPERATOR.provider.deploy(lease));
        browser.open("/hostnames/" + lease.host());
        browser.expectText("#headline", "No fault was found");
        return lease;
    }

    @AfterEach
    void undeclare() {
        deployed.forEach(BrowserIT::remove);
    }

    @Test
    void itLeadsWithOneSentenceAndTheActionAndKeepsTheRawTextBelow() {
        browser.open("/hostnames/" + CLOSED.host());

        assertThat(browser.text("#headline")).isEqualTo("The site is down, because the lease has no Manifest.");
        assertThat(browser.driver.getTitle()).startsWith("Down: " + CLOSED.host());
        assertThat(browser.text("main"))
                .containsSubsequence("If the lease has just started", CLOSED.namespace() + " does not exist")
                .contains("Next retry in", "kubectl -n browsed delete providerhost " + CLOSED.host())
                .doesNotContain(Lease.SECRET);
    }

    @Test
    void itDrawsTheWholeChainAndMarksTheBrokenLink() {
        browser.open("/hostnames/" + MISDIRECTED.host());

        assertThat(browser.text(".chain h3"))
                .containsSubsequence(
                        "DNS", "Certificate", "Proxy", "Route", "NetworkPolicy", "Service", "Endpoints", "Pods");
        assertThat(browser.texts(".link-bad h3")).contains("DNS Broken").doesNotContain("Route Broken");
        assertThat(browser.text("#headline")).contains("does not point to this provider");
        assertThat(browser.driver.getTitle()).startsWith("Needs attention: ");
    }

    @Test
    void withoutAProbeNoPartSaysThatTheSiteServes() {
        browser.open("/hostnames/" + BrowserIT.FINE.host());

        assertThat(browser.driver.getTitle()).startsWith("Unverified: ");
        assertThat(browser.text("#verdict")).contains("No fault was found", "no request was tried");
        assertThat(browser.text(".chain [data-key=Probe]")).contains("No request was tried");
        assertThat(browser.text("#verdict, #chain, #details")).doesNotContainPattern("(?i)serving|serves|works");
    }

    @Test
    void theVerdictNamesAnAllowList() {
        Lease lease = deployAndOpen(aLease().withHost("office.example"));

        OPERATOR.applyPolicy(OPERATOR.provider, "office", "{hostnames: [%s], allowFrom: [192.0.2.0/24]}", lease.host());

        browser.expectText("#verdict", "office", "only from 192.0.2.0/24");
    }

    @Test
    void anOptionThatWasDiscardedIsShownAsAskedForAndNotInForce() {
        browser.open("/hostnames/" + MISDIRECTED.host());

        assertThat(browser.texts(".options tbody tr"))
                .anySatisfy(
                        row -> assertThat(row).containsSubsequence("read_timeout", "5000", "Not in force, because"));
    }

    @Test
    void aLeaseWithoutItsManifestKeepsItsRouteAndFocusDoesNotMoveToAnotherCommand() {
        Lease lease = deployAndOpen(aLease().withHost("orphan.example"));
        browser.focus(".command:nth-of-type(2) .copy");

        OPERATOR.kube.delete(OPERATOR.provider.path("Manifest", lease.namespace()));

        browser.expectText("#headline", "The site may still serve, but the lease has no Manifest.");
        assertThat(browser.texts("#commands > .command"))
                .satisfies(commands -> assertThat(commands.get(0)).doesNotContain("delete"))
                .anySatisfy(command -> assertThat(command).contains("takes the site down", "delete providerhost"));
        assertThat(browser.script("document.activeElement.tagName")).isEqualTo("BODY");
    }

    @Test
    void aLostServiceBreaksItsLinkAndEntersTheHistoryAndTheOutages() {
        Lease lease = deployAndOpen(aLease().withHost("lost.example"));

        OPERATOR.kube.delete("/api/v1/namespaces/" + lease.namespace() + "/services/web");

        browser.expectText("#headline", "The site is down, because the lease has no Service");
        assertThat(browser.texts(".link-bad h3")).contains("Service Broken");
        browser.expectText(".timeline", "ago", "ServiceMissing");
        browser.expectText("#outages", "ServiceMissing", "not over yet");

        OPERATOR.provider.startWorkload(lease);

        browser.expectText("#outages", "ServiceMissing", "ended after");
    }

    @Test
    void theOfferedCommandBlocksTheHostnameAndNoCommandThenPutsItBack(@TempDir Path folder) {
        Lease lease = deployAndOpen(aLease().withHost("phish.example"));
        browser.find("#block summary").click();

        Command.of("sh", "-c", browser.text("#block code").replace("abuse report", "customer's page, report \"77\""))
                .with("PATH", Path.of(Program.KUBECTL.path()).getParent() + File.pathSeparator + System.getenv("PATH"))
                .with("KUBECONFIG", OPERATOR.sandbox.adminConfig().toString())
                .with("KUBECACHEDIR", folder.toString())
                .with("USER", "abuse-desk")
                .run()
                .checked();

        browser.expectText("#headline", "The site is offline, because staff have blocked the hostname.");
        assertThat(browser.text("#verdict"))
                .contains("abuse-desk", "customer's page, report \"77\"", "block-phish.example");
        assertThat(browser.texts(".command code"))
                .isNotEmpty()
                .allMatch(line -> line.matches("kubectl -n \\S+ (get|describe) .*"));
        OPERATOR.expectGone(lease.path("Ingress"));

        deployed.remove(lease);
        OPERATOR.undeclare(lease.host());

        browser.expectText("#missing", "No ProviderHost", "abuse-desk", "block-phish.example", "customer's page");
        assertThat(browser.driver.getTitle()).startsWith("Blocked: phish.example");
        OPERATOR.expectGone(OPERATOR.bindingPath(lease.host()));
    }

    @Test
    void aValueThatAPolicySetsNamesThatPolicyAndTheTenantsValue() {
        Lease lease = deployAndOpen(aLease().withHost("upload.example").withOptions("{max_body_size: 5000}"));

        OPERATOR.kube.put("""
                apiVersion: hostname.akash.network/v1alpha1
                kind: HostnamePolicy
                metadata: {name: big-uploads, namespace: browsed}
                spec: {hostnames: [%s], options: {max_body_size: 524288000}}
                """, lease.host());

        browser.expectText("#policies", "max_body_size", "big-uploads", "524288000");
        browser.expectText(".options", "524288000", "set by big-uploads, in place of the tenant's 5000 bytes");
    }
}
