package hostnameoperator.policy;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.Listener;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.RandomSettings;
import hostnameoperator.net.Clients;
import hostnameoperator.resource.Kind;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.StatusEvents;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How a tenant's settings meet staff's, and what each of them is told. */
class TenantSettingsTest extends AllowListScenario {
    private static final String[] ALL = {
        "ALLOW_FROM=" + OFFICE,
        "DENY_FROM=203.0.113.9",
        "HTTPS_REDIRECT=true",
        "RATE_LIMIT=5",
        "CORS_ORIGINS=*",
        "BACKEND_PROTOCOL=h2c"
    };

    private String told(String... variables) {
        cluster.sendSettings(lease, variables);
        settle();
        return cluster.condition(HOST, "SettingsEnforced");
    }

    private HostnameReport report() {
        return cluster.settle(HOST).reports().get(0);
    }

    private List<JsonNode> objects() {
        return cluster.documents.keySet().stream()
                .map(cluster::json)
                .<JsonNode>map(json -> Yaml.MAPPER
                        .createArrayNode()
                        .add(json.at("/metadata/annotations"))
                        .add(json.get("spec")))
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void anAllowListArrivesWithNoOpenMomentAndBothListsHold(Proxy proxy) {
        use(proxy);
        cluster.sendSettings(lease, "ALLOW_FROM=203.0.0.0/16");
        settleWithNoOpenMoment();
        assertThat(audience(route())).isEqualTo("203.0.0.0/16");

        allow(OFFICE + ", 198.51.100.0/24");
        settleWithNoOpenMoment();

        assertThat(audience(route())).isEqualTo(OFFICE);
        assertThat(report().policy().settings())
                .map(PolicySetting::describe)
                .containsExactly(
                        "allowFrom is 203.0.113.0/24, 198.51.100.0/24, set by HostnamePolicy office",
                        "allowFrom is 203.0.0.0/16, set by the tenant");
    }

    @ParameterizedTest
    @EnumSource
    void aListThatLeavesNobodyClosesTheSiteAndIsTheTenantsToFix(Proxy proxy) {
        use(proxy);
        allow(OFFICE);
        settle();

        for (String list : List.of("office", "10.0.0.1")) {
            cluster.sendSettings(lease, "ALLOW_FROM=" + list);
            settleWithNoOpenMoment();

            assertThat(audience(route())).isEqualTo("no one");
            assertThat(report().actor()).contains(Actor.TENANT);
            assertThat(report().tenantAdvice())
                    .singleElement()
                    .asString()
                    .contains(HOST + " serves nobody")
                    .doesNotContain("HostnamePolicy");
        }
        cluster.sendSettings(lease);
        settleWithNoOpenMoment();
        assertThat(audience(route())).isEqualTo(OFFICE);
    }

    @ParameterizedTest
    @EnumSource
    void settingsComeAndGoWithoutATraceEvenIfPoliciesCannotBeRead(Proxy proxy) {
        use(proxy);
        cluster.supportsCors = true;
        cluster.restrict(Capabilities.Unavailability.FORBIDDEN, Kind.POLICY);
        settle();
        cluster.serveStaffsCertificate(HOST);
        List<JsonNode> before = objects();

        assertThat(told(ALL))
                .contains(
                        "In force: ALLOW_FROM is " + OFFICE,
                        "DENY_FROM is",
                        "HTTPS_REDIRECT is true",
                        "RATE_LIMIT is 5",
                        "CORS_ORIGINS is *");

        cluster.sendSettings(lease);
        settle();
        assertThat(objects()).isEqualTo(before);
        assertThat(report().status().condition("SettingsEnforced")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void staffsValuesStayWhileThePoliciesCannotBeRead(Proxy proxy) {
        use(proxy);
        cluster.applyPolicy(
                "flood", "{hostnames: [%s], denyFrom: [10.0.0.0/8], rateLimit: {requestsPerSecond: 2}}", HOST);
        settle();
        List<JsonNode> before = objects();
        cluster.restrict(Capabilities.Unavailability.FORBIDDEN, Kind.POLICY);
        cluster.states.clear();

        assertThat(told("RATE_LIMIT=900", "ALLOW_FROM=" + OFFICE)).contains("the provider has set a lower limit");
        cluster.sendSettings(lease);
        settle();

        assertThat(objects()).isEqualTo(before);
    }

    @ParameterizedTest
    @EnumSource
    void anySequenceOfSettingsEndsWithTheListsInForceOrTheSiteClosed(Proxy proxy) {
        use(proxy);
        cluster.applyPolicy("flood", "{hostnames: [%s], denyFrom: [10.0.0.2/32]}", HOST);
        var random = new RandomSettings(new Random(Long.getLong("seed", 1)));
        for (int i = 0; i < Integer.getInteger("steps", 25); i++) {
            cluster.sendSettings(lease, random.next());
            settle();

            var snapshot = cluster.inputs(HOST).snapshot();
            Clients wanted = snapshot.policy().clients();
            List<Route> serving =
                    snapshot.routes().stream().filter(Route::hasBackend).toList();
            assertThat(serving)
                    .as("%s", wanted)
                    .hasSize(wanted.allowsNobody() ? 0 : 1)
                    .allMatch(route -> AllowList.isEnforced(route, snapshot, wanted));
        }
    }

    @Test
    void aPolicyWinsFieldByFieldAndIsNotNamedToTheTenant() {
        cluster.applyPolicy(
                "vip-customer", "{hostnames: [%s], backendProtocol: http, rateLimit: {requestsPerSecond: 9}}", HOST);

        assertThat(told("BACKEND_PROTOCOL=h2c", "RATE_LIMIT=5", "RATELIMIT=1"))
                .startsWith("False/SettingNotInForce")
                .contains(
                        "BACKEND_PROTOCOL is not in force, because the provider has set another value",
                        "no setting named",
                        "In force: RATE_LIMIT is 5")
                .doesNotContain("vip");
        assertThat(cluster.json(route()).at(NGINX + "limit-rps").asText()).isEqualTo("5");
        assertThat(cluster.json(route()).at(NGINX + "backend-protocol").isMissingNode())
                .isTrue();
        assertThat(report().needsAttention()).isFalse();
    }

    @Test
    void eachChangeIsToldOnce() {
        told("RATE_LIMIT=5");
        HostnameReport first = report();
        told("RATE_LIMIT=6");

        assertThat(StatusEvents.of(report(), first.status(), true, false))
                .singleElement()
                .matches(event -> !event.warning() && event.message().contains("RATE_LIMIT is 6"));
        assertThat(StatusEvents.of(report(), report().status(), false, false)).isEmpty();

        cluster.sendSettings(lease);
        assertThat(StatusEvents.of(report(), first.status(), true, false))
                .singleElement()
                .asString()
                .contains("no settings");
    }

    @Test
    void staffCanTurnThemOff() {
        told(ALL);

        cluster.applyOperator("default", "tenantSettings: false");

        assertThat(told(ALL)).startsWith("False").contains("has turned the HOSTNAME_OPERATOR_ variables off");
        assertThat(audience(route())).isEqualTo("everyone");
    }

    @Test
    void aTenantCannotWidenTheAnnotationsOfStaff() {
        cluster.applyOperator(
                "default",
                "annotations: {%s/whitelist-source-range: '%s', %1$s/limit-rps: '3'}",
                "nginx.ingress.kubernetes.io",
                OFFICE);

        assertThat(told("ALLOW_FROM=0.0.0.0/0", "RATE_LIMIT=900")).contains("RATE_LIMIT is not in force");

        assertThat(audience(route())).isEqualTo(OFFICE);
        assertThat(cluster.json(route()).at(NGINX + "limit-rps").asText()).isEqualTo("3");
        told("ALLOW_FROM=10.0.0.1");
        assertThat(audience(route())).isEqualTo("no one");
    }

    private void putOnGateway(String kind, String fields) {
        cluster.put(Yaml.object(
                "{kind: %s, metadata: {name: all, namespace: akash-gateway}, spec: {targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: akash-gateway}], %s}}",
                kind, fields));
    }

    @Test
    void aTenantCannotEscapeThePoliciesOfAnEnvoyGateway() {
        use(Proxy.ENVOY);
        putOnGateway("BackendTrafficPolicy", "rateLimit: {local: {rules: [{limit: {requests: 3, unit: Second}}]}}");
        putOnGateway(
                "SecurityPolicy",
                "authorization: {defaultAction: Allow, rules: [{action: Deny, principal: {clientCIDRs: [10.0.0.0/8]}}]}");

        assertThat(told("ALLOW_FROM=0.0.0.0/0", "RATE_LIMIT=900"))
                .contains("RATE_LIMIT is not in force", "In force: ALLOW_FROM");
        assertThat(cluster.json(extension(Proxy.ENVOY))
                        .at("/spec/authorization/rules")
                        .findValuesAsText("action"))
                .containsExactly("Deny", "Allow");

        putOnGateway(
                "SecurityPolicy",
                "authorization: {defaultAction: Deny, rules: [{action: Allow, principal: {clientCIDRs: [10.0.0.0/8]}}]}");

        assertThat(told("DENY_FROM=10.0.0.1")).startsWith("True");
        assertThat(cluster.json(extension(Proxy.ENVOY))
                        .at("/spec/authorization/defaultAction")
                        .asText())
                .isEqualTo("Deny");
        assertThat(told("ALLOW_FROM=0.0.0.0/0")).contains("serves nobody");
        assertThat(audience(route())).isEqualTo("no one");
    }

    @Test
    void aTenantsOriginsDoNotGetTheCredentialsOfAnEnvoyGateway() {
        use(Proxy.ENVOY);
        putOnGateway("SecurityPolicy", "cors: {allowOrigins: ['https://a.example'], allowCredentials: true}");

        assertThat(told("CORS_ORIGINS=*", "DENY_FROM=10.0.0.1"))
                .contains("CORS_ORIGINS is not in force", "In force: DENY_FROM");
        assertThat(cluster.json(extension(Proxy.ENVOY)).get("spec").has("cors")).isFalse();
    }

    @Test
    void theRulesForAListenerThatTheSiteIsNotOnAreNotCopied() {
        use(Proxy.ENVOY);
        cluster.listeners.add(new Listener("admin", "HTTP", 80, "admin.example", false, null));
        cluster.put(
                Yaml.object(
                        "{kind: SecurityPolicy, metadata: {name: admin, namespace: akash-gateway}, spec: {authorization: {defaultAction: Deny}, "
                                + "targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: akash-gateway, sectionName: admin}]}}"));

        assertThat(told("DENY_FROM=10.0.0.1")).startsWith("True");
        assertThat(cluster.json(extension(Proxy.ENVOY))
                        .at("/spec/authorization/defaultAction")
                        .asText())
                .isEqualTo("Allow");
    }

    @Test
    void originsThatWouldFailTheReloadOfIngressNginxAreNotWritten() {
        String origins = IntStream.range(0, 32)
                .mapToObj(i -> "https://*" + ".a".repeat(50) + i)
                .collect(Collectors.joining(","));

        assertThat(told("CORS_ORIGINS=" + origins)).contains("CORS_ORIGINS is not in force");
        assertThat(objects().toString()).doesNotContain("cors");
    }

    @Test
    void aDenyListOfStaffOutlastsAnInvalidEditOfItsPolicy() {
        cluster.applyPolicy("flood", "{hostnames: [%s], denyFrom: [10.0.0.0/8]}", HOST);
        settle();

        cluster.applyPolicy("flood", "{hostnames: [NOT_A_NAME], denyFrom: [10.0.0.0/8]}");
        settle();
        assertThat(cluster.json(route()).at(NGINX + "denylist-source-range").asText())
                .isEqualTo("10.0.0.0/8");

        cluster.policies.clear();
        settle();
        assertThat(objects().toString()).doesNotContain("10.0.0.0");
    }

    @Test
    void aPausedSiteThatStillServesIsNotSaidToServeNobody() {
        settle();
        cluster.edit(route(), json -> json.withObject("/metadata/annotations").put(Route.PAUSED, "true"));

        assertThat(told("ALLOW_FROM=" + OFFICE, "RATE_LIMIT=5")).doesNotContain("serves nobody");
        assertThat(audience(route())).isEqualTo(OFFICE);
    }

    @Test
    void onNginxNoDirectiveIsWrittenThatAFilterOfStaffHas() {
        use(Proxy.NGINX);
        settle();
        cluster.put(Yaml.object(
                "{kind: SnippetsFilter, metadata: {name: staff, namespace: '%s'}, spec: {snippets: [{context: http.server.location, value: 'limit_req_status 444;'}]}}",
                lease.namespace()));
        cluster.edit(
                route(),
                json -> json.withArray("/spec/rules/0/filters")
                        .add(
                                Yaml.object(
                                        "{type: ExtensionRef, extensionRef: {group: gateway.nginx.org, kind: SnippetsFilter, name: staff}}")));

        assertThat(told("RATE_LIMIT=5")).startsWith("False");
        assertThat(cluster.documents).doesNotContainKey(extension(Proxy.NGINX));
        assertThat(cluster.condition(HOST, "Routed")).startsWith("True");
    }

    @Test
    void whereNothingCanBeEnforcedAListClosesTheSiteAndARateIsReported() {
        use(Proxy.ENVOY);
        cluster.controller = "example.org/other";

        assertThat(told("RATE_LIMIT=5")).contains("does not enforce it");
        assertThat(new Route(cluster.documents.get(route())).hasBackend()).isTrue();
        assertThat(told("DENY_FROM=10.0.0.1")).contains("serves nobody");
        assertThat(audience(route())).isEqualTo("no one");
    }

    @ParameterizedTest
    @EnumSource
    void thereIsNoRedirectWithoutACertificate(Proxy proxy) {
        use(proxy);

        assertThat(told("HTTPS_REDIRECT=true")).contains("no certificate is served");

        assertThat(objects().toString()).doesNotContain("308", "ssl-redirect\":\"true");
        assertThat(cluster.condition(HOST, "OptionsEnforced")).startsWith("True");
    }

    @Test
    void theListOfANewLeaseLeavesTheFormerLeasesRouteUntilTheMoveIsDone() {
        use(Proxy.ENVOY);
        settle();
        Lease next = cluster.deploy(aLease().withHost(HOST));
        cluster.sendSettings(next, "ALLOW_FROM=" + OFFICE);

        cluster.settle(HOST);

        assertThat(audience(route())).isEqualTo("everyone");
    }
}
