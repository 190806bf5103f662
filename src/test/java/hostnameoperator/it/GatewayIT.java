package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.SteadyRequests;
import hostnameoperator.sandbox.Yaml;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests HTTPRoutes on Traefik, a conformant Gateway implementation for which we write no policies. */
class GatewayIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("gateway");

    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;

    @BeforeAll
    static void start() {
        OPERATOR.provider.withOurPermissions().startInProcess("--ingress-mode", "gateway-api");
    }

    private Lease admitted(String hostname) {
        Lease lease = provider.deploy(aLease().withHost(hostname));
        OPERATOR.expect(hostname, "Admitted", "True");
        return lease;
    }

    @Test
    void aProviderHostBecomesAnHttpRouteThatServesAndIsWrittenOnce() {
        Lease lease = admitted("plain.gateway.example");

        OPERATOR.expectServed(lease);
        OPERATOR.expect(lease.host(), "OptionsEnforced", "True");
        assertThat(OPERATOR.routeWrites(lease.host()))
                .containsExactly("create httproutes " + lease.namespace() + "/" + lease.host() + " 201");

        OPERATOR.undeclare(lease.host());
        OPERATOR.expectGone(lease.path("HTTPRoute"));
    }

    @Test
    void aStandardGatewaySaysWhatItCannotEnforce() {
        Lease lease = provider.deploy(
                aLease().withHost("options.gateway.example").withOptions("{max_body_size: 5000, read_timeout: 1000}"));

        assertThat(OPERATOR.expect(lease.host(), "OptionsEnforced", "False/Unsupported"))
                .contains("max_body_size, read_timeout", "traefik.io/gateway-controller is unknown", "standard")
                .doesNotContain("send_timeout");
        OPERATOR.expectServed(lease);
        assertThat(kube.exists(lease.path("ClientSettingsPolicy"))).isFalse();
        assertThat(kube.get(lease.path("HTTPRoute")).at("/spec/rules/0").has("timeouts"))
                .isFalse();
    }

    @Test
    void theGatewaysReasonForRejectingARouteIsReported() {
        Lease lease = aLease().withHost("no-service.gateway.example");
        OPERATOR.sandbox.createNamespace(lease.namespace());
        provider.declare(provider.sendManifest(lease));

        OPERATOR.expect(lease.host(), "Ready", "False/BackendNotFound");

        provider.startWorkload(lease);
        OPERATOR.expect(lease.host(), "Admitted", "True");
    }

    /** A hostname behind a Gateway whose controller the test plays. */
    private Lease behindPlayedGateway(String name) {
        OPERATOR.sandbox.createGateway(name, "played");
        OPERATOR.configure(name, "{domains: [%1$s.example], gateway: {name: %1$s, provider: standard}}", name);
        OPERATOR.expectOperator(name, "Ready", "True");
        report(name, "True", "Programmed");
        return accepted("old." + name + ".example");
    }

    private Lease accepted(String hostname) {
        Lease lease = provider.deploy(aLease().withHost(hostname));
        OPERATOR.expectObject(lease.path("HTTPRoute"));
        kube.edit(lease.path("HTTPRoute") + "/status", route -> FakeNginxGateway.report(route, true));
        OPERATOR.expect(hostname, "Admitted", "True");
        return lease;
    }

    private void report(String gateway, String status, String reason) {
        kube.patch(
                Kube.path("Gateway", Sandbox.GATEWAY, gateway) + "/status",
                "{status: {conditions: [{type: Programmed, status: '%s', reason: %s, message: Said., "
                        + "lastTransitionTime: '%s'}]}}",
                status,
                reason,
                Instant.now().truncatedTo(ChronoUnit.SECONDS));
    }

    @Test
    void aRestartOfTheProxyChangesOnlyServingAndAMissingAddressIsANote() {
        Lease lease = behindPlayedGateway("restarting");
        OPERATOR.expect(lease.host(), "Serving", "True");

        report("restarting", "False", "NoResources");
        OPERATOR.expect(lease.host(), "Serving", "False/ProxyDown");
        assertThat(OPERATOR.binding(lease.host()).at("/status/state").asText()).isEqualTo("Active");

        report("restarting", "False", "AddressNotAssigned");
        OPERATOR.expect(lease.host(), "Serving", "True");
        eventually(() -> assertThat(OPERATOR.expectOperator("restarting", "BackendReady", "True"))
                .contains("AddressNotAssigned"));
        assertThat(OPERATOR.binding(lease.host()).at("/status/history").findValuesAsText("reason"))
                .contains("ProxyDown")
                .doesNotContain("NoResources", "AddressNotAssigned");
        assertThat(OPERATOR.routeWrites(lease.host())).hasSize(1);
    }

    @Test
    void aHostnameThatIsDeclaredAfterAFailedReloadIsDownUntilTheGatewayRecovers() {
        Lease old = behindPlayedGateway("reloading");
        report("reloading", "False", "Invalid");
        OPERATOR.expect(old.host(), "GatewayReady", "False/GatewayNotProgrammed");

        Lease late = accepted("late.reloading.example");

        assertThat(OPERATOR.expect(late.host(), "Serving", "False/NotAdmitted")).contains("has not loaded");
        report("reloading", "True", "Programmed");
        OPERATOR.expect(late.host(), "Serving", "True");
        assertThat(OPERATOR.binding(late.host()).at("/status/conditions").findValuesAsText("type"))
                .doesNotContain("GatewayReady");
    }

    @Test
    void aListenerWithoutItsCertificateNeedsAttentionWhileHttpServes() {
        OPERATOR.sandbox.createGateway("uncertified", "traefik");
        OPERATOR.sandbox.addHttpsListener("uncertified", "missing");
        OPERATOR.configure("uncertified", "{domains: [uncertified.example], gateway: {name: uncertified}}");
        OPERATOR.expectOperator("uncertified", "Ready", "True");
        Lease lease = admitted("a.uncertified.example");

        assertThat(OPERATOR.expect(lease.host(), "GatewayReady", "False/ListenerInvalid"))
                .contains("https", "InvalidCertificateRef");
        OPERATOR.expectServed(lease);
        OPERATOR.expect(lease.host(), "Serving", "True");
    }

    @Test
    void aRepairKeepsOtherParentsAndFilters() {
        Lease lease = admitted("staff.gateway.example");

        kube.edit(lease.path("HTTPRoute"), route -> {
            route.withArray("/spec/parentRefs")
                    .insertObject(0)
                    .put("group", "gateway.networking.k8s.io")
                    .put("kind", "Gateway")
                    .put("name", "internal");
            route.withArray("/spec/rules/0/filters")
                    .add(Yaml.object("{type: ResponseHeaderModifier, responseHeaderModifier: {set: [{name: "
                            + "X-Staff, value: here}]}}"));
            route.withObject("/spec/rules/0/backendRefs/0").put("port", 81);
        });

        OPERATOR.expectField(lease.path("HTTPRoute"), "/spec/rules/0/backendRefs/0/port", "80");
        assertThat(kube.get(lease.path("HTTPRoute")).at("/spec/parentRefs").findValuesAsText("name"))
                .containsExactly("internal", "akash-gateway");
        eventually(() -> assertThat(OPERATOR.sandbox
                        .proxy()
                        .get(lease.host(), "/")
                        .headers()
                        .get("X-Staff"))
                .isEqualTo("here"));
    }

    @Test
    void aHostnameMovesWithNoFailedRequest() {
        Lease old = admitted("moving.gateway.example");
        OPERATOR.expectServed(old);
        try (var requests = new SteadyRequests(OPERATOR.sandbox.proxy(), old.hosts())) {
            Lease next = provider.deploy(aLease().withHost(old.host()));

            OPERATOR.expectGone(old.path("HTTPRoute"));
            OPERATOR.expectServed(next);
            assertThat(requests.failures()).isEmpty();
        }
    }

    @Test
    void aMistypedListenerChangesNoAdmittedRoute() {
        OPERATOR.configure("typo", "{domains: [typo.example]}");
        Lease lease = admitted("a.typo.example");

        OPERATOR.configure("typo", "{domains: [typo.example], gateway: {sectionName: htpp}}");

        assertThat(OPERATOR.expectOperator("typo", "BackendReady", "False/ListenerNotFound"))
                .contains("htpp", "one of: http");
        eventually(() -> assertThat(Conditions.of(OPERATOR.binding(lease.host()), "Routed"))
                .contains("stays where it is"));
        assertThat(OPERATOR.routeWrites(lease.host())).hasSize(1);
        OPERATOR.expectServed(lease);

        OPERATOR.configure("typo", "{domains: [typo.example], gateway: {sectionName: http}}");

        OPERATOR.expectField(lease.path("HTTPRoute"), "/spec/parentRefs/0/sectionName", "http");
        assertThat(kube.get(lease.path("HTTPRoute")).at("/spec/parentRefs")).hasSize(1);
        OPERATOR.expect(lease.host(), "Admitted", "True");
    }

    @Test
    void aNewRouteIsWrittenEvenIfItsGatewayIsMissing() {
        OPERATOR.configure("late", "{domains: [late.example], gateway: {name: late}}");
        OPERATOR.expectOperator("late", "Ready", "False/GatewayNotFound");
        Lease lease = provider.deploy(aLease().withHost("a.late.example"));

        OPERATOR.expect(lease.host(), "Admitted", "False/GatewayNotFound");
        OPERATOR.expect(lease.host(), "Routed", "True");

        OPERATOR.sandbox.createGateway("late", "traefik");
        OPERATOR.expect(lease.host(), "Admitted", "True");
        OPERATOR.expectOperator("late", "Ready", "True");
    }

    @Test
    void withTheFlagAloneAnIngressIsReportedAndLeftUntilItsHostnameLeavesTheLease() {
        Lease lease = provider.startWorkload(aLease().withHost("leftover.gateway.example"));
        provider.declare(lease);
        OPERATOR.expect(lease.host(), "Resolved", "False/ManifestNotFound");
        kube.put(lease.routeOfTheGoOperator("Ingress"));
        provider.sendManifest(lease);

        OPERATOR.expect(lease.host(), "Admitted", "True");
        eventually(() -> assertThat(Conditions.of(OPERATOR.binding(lease.host()), "Routed"))
                .contains("left over from another mode"));

        provider.deploy(aLease().withHost(lease.host()));
        OPERATOR.expectGone(lease.path("Ingress"));
    }
}
