package hostnameoperator.dns;

import static hostnameoperator.sandbox.Lease.OTHER_OWNER;
import static hostnameoperator.sandbox.Lease.OWNER;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.akash.HttpOptions;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.core.Action;
import hostnameoperator.handover.GatewaySwitchPlanner;
import hostnameoperator.handover.GatewaySwitchStep;
import hostnameoperator.plan.Planned;
import hostnameoperator.proxy.envoy.EnvoyGateway;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OwnershipCheckTest extends DnsFixture {
    private static final String NEAR = "_akash-owner.shop.example.com";
    private static final String PARENT = "_akash-owner.example.com";
    private static final String REFUSED = "False/OwnerNotAuthorized";

    private void ownership(String mode) {
        configure("dns: {check: false, ownership: '%s'}, %s".formatted(mode, TLS));
    }

    private static String[] txt(String text) {
        return records(
                text == null
                        ? null
                        : text.replace("UPPER", OWNER.toUpperCase(Locale.ROOT))
                                .replace("HEAD", OWNER.substring(0, 20))
                                .replace("TAIL", OWNER.substring(20))
                                .replace("OWNER", OWNER)
                                .replace("OTHER", OTHER_OWNER)
                                .replace("PROVIDER", Lease.PROVIDER));
    }

    private String routed() {
        return cluster.condition(SHOP, "Routed");
    }

    private List<String> routeNamespaces() {
        cluster.settle(SHOP);
        return cluster.all("Ingress").stream()
                .map(route -> route.at("/metadata/namespace").asText())
                .toList();
    }

    private void startAuthorized(String mode) {
        ownership(mode);
        zone.set(NEAR, "TXT " + OWNER);
        assertThat(routed()).startsWith("True");
        assertThat(cluster.all("Certificate")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            off       | TXT OTHER             |           | True
            ifPresent |                       |           | True
            required  |                       |           | False/OwnerNotAuthorized
            ifPresent | TXT OTHER             |           | False/OwnerNotAuthorized
            ifPresent |                       | TXT OTHER | False/OwnerNotAuthorized
            required  |                       | TXT OWNER | True
            required  | TXT OTHER             | TXT OWNER | False/OwnerNotAuthorized
            required  | TXT OWNER             | TXT OTHER | True
            required  | TXT OWNER             | FAIL      | True
            required  | TXT OWNER             | PENDING   | True
            ifPresent | FAIL                  | TXT OWNER | False/LookupFailed
            ifPresent |                       | FAIL      | False/LookupFailed
            ifPresent | PENDING               | TXT OWNER | False/LookingUp
            ifPresent |                       | PENDING   | False/LookingUp
            ifPresent | TXT v=spf1 -all       |           | True
            ifPresent | TXT v=spf1 -all       | TXT OTHER | False/OwnerNotAuthorized
            ifPresent | CNAME example.com     |           | True
            required  | CNAME example.com     | TXT OWNER | True
            required  | CNAME owners.example  |           | True
            """)
    void theNearestRecordsDecideWhetherANewHostnameGetsARouteAndACertificate(
            String mode, String near, String parent, String result) {
        ownership(mode);
        zone.set(NEAR, txt(near)).set(PARENT, txt(parent));
        zone.set("example.com", "TXT MS 1234").set("owners.example", "TXT " + OWNER);

        assertThat(routed()).startsWith(result);
        assertThat(cluster.all("Ingress")).hasSize(result.equals("True") ? 1 : 0);
        assertThat(cluster.all("Certificate")).hasSameSizeAs(cluster.all("Ingress"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TXT UPPER",
                "TXT \"OWNER\"",
                "TXT 'OWNER'",
                "TXT \u201cOWNER\u201d",
                "TXT   OWNER\t",
                "TXT OWNER.",
                "TXT OTHER,OWNER",
                "TXT OTHER, OWNER,",
                "TXT OTHER;OWNER",
                "TXT OTHER OWNER",
                "TXT OTHER\u00a0OWNER",
                "TXT owner=OWNER",
                "TXT OTHER^OWNER",
                "TXT OTHER,HEAD^TAIL",
                "TXT OTHER + TXT OWNER",
                "TXT v=spf1 -all + TXT OWNER"
            })
    void aRecordWorksHoweverItIsTyped(String records) {
        ownership("required");
        zone.set(NEAR, txt(records));

        assertThat(routed()).startsWith("True");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TXT OTHER           | lists only other accounts
            TXT OTHER^OTHER     | lists only other accounts
            TXT PROVIDER        | lists the provider's address
            TXT HEAD            | is not a valid address
            TXT HEAD TAIL       | is not a valid address
            TXT OWNERq          | is not a valid address
            TXT OTHEROWNER      | joined to other text
            TXT HEAD + TXT TAIL | is not a valid address
            TXT myOWNER         | has no valid address that starts with akash1
            TXT my-wallet       | has no valid address that starts with akash1
            """)
    void aRefusalNamesTheMistakeAndTheRecordToAdd(String records, String mistake) {
        ownership("ifPresent");
        zone.set(PARENT, txt(records));

        assertThat(advice(SHOP)).singleElement().asString().contains(mistake, PARENT + " TXT \"" + OWNER + "\"");
    }

    @Test
    void aRefusedHostnameIsFailedAndIsLookedUpAgainRatherThanRetried() {
        ownership("required");
        zone.set(NEAR);

        Planned plan = cluster.settle(SHOP);

        assertThat(plan.reports().get(0).status().state()).isEqualTo(HostnameStatus.State.FAILED);
        assertThat(plan.failing()).isFalse();
        assertThat(plan.wrongQueries()).map(Query::name).containsExactlyInAnyOrder(NEAR, PARENT);
        assertThat(routed()).endsWith("Create: " + NEAR + " TXT \"" + OWNER + "\".");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ifPresent", "required"})
    void neitherARestartNorAFailedLookUpRemovesARouteOrACertificate(String mode) {
        startAuthorized(mode);

        restart();
        assertThat(cluster.plan(SHOP).actions()).isEmpty();
        assertThat(routed()).startsWith("True");
        zone.set(NEAR, "FAIL").set(PARENT, "TXT " + OTHER_OWNER);
        assertThat(cluster.plan(SHOP).actions()).isEmpty();
        assertThat(routed()).startsWith("True");
        assertThat(advice(SHOP)).singleElement().asString().contains(NEAR + " failed");
    }

    @Test
    void aRouteIsStillRepairedWhileLookUpsFail() {
        startAuthorized("required");
        zone.set(NEAR, "FAIL");

        cluster.documents.remove(new Ref(Kind.INGRESS, lease.namespace(), SHOP));

        assertThat(routeNamespaces()).containsExactly(lease.namespace());
    }

    @Test
    void theSameOwnerCanRedeployWhileLookUpsFail() {
        startAuthorized("required");
        zone.set(NEAR, "FAIL");

        Lease next = deploy(aLease().withHost(SHOP));

        assertThat(routeNamespaces()).contains(next.namespace());
    }

    @ParameterizedTest
    @ValueSource(strings = {"TXT OWNER", "FAIL", "PENDING"})
    void anotherOwnerDoesNotInheritTheRoute(String record) {
        startAuthorized("ifPresent");
        zone.set(NEAR, txt(record));

        deploy(aLease().of(OTHER_OWNER).withHost(SHOP));

        assertThat(routeNamespaces()).isEmpty();
    }

    @Test
    void aRouteGoesWhenTheRecordDropsItsOwnerAndComesBackWithIt() {
        startAuthorized("ifPresent");

        zone.set(NEAR, "TXT " + OTHER_OWNER);
        assertThat(routeNamespaces()).isEmpty();
        zone.set(NEAR, "TXT " + OWNER);

        assertThat(routeNamespaces()).containsExactly(lease.namespace());
    }

    @Test
    void aRefusalOutlastsARestartWithNoWrite() {
        ownership("required");
        zone.set(NEAR);
        cluster.settle(SHOP);

        restart();

        assertThat(cluster.plan(SHOP))
                .returns(List.<Action>of(), Planned::actions)
                .matches(plan -> plan.statusActions().isEmpty());
        assertThat(routed()).startsWith(REFUSED);
    }

    @Test
    void underSuspendARefusalIsShownAndTheRouteStays() {
        startAuthorized("ifPresent");

        configure("suspend: true, dns: {ownership: required}");
        zone.set(NEAR);
        zone.set(SHOP, "A 192.0.2.1");

        assertThat(routed()).startsWith(REFUSED).contains("The route stays");
        assertThat(routeNamespaces()).hasSize(1);
    }

    @Test
    void aGeneratedHostnameNeedsNoRecordAndNoLookUp() {
        String generated = "0123456789abcdefghijklmnov.ingress.provider.test";
        ownership("required");
        cluster.declare(generated, generated, lease, true);

        assertThat(cluster.plan(generated).queries()).isEmpty();
        assertThat(cluster.condition(generated, "Routed")).startsWith("True");
    }

    @Test
    void anUnlistedHostnameThatIsNotAGeneratedOneNeedsARecord() {
        ownership("required");
        zone.set(NEAR);
        cluster.declare("abc.ingress.provider.test", "abc.ingress.provider.test", lease, true);

        assertThat(cluster.condition("abc.ingress.provider.test", "Routed")).startsWith(REFUSED);
    }

    @Test
    void aProviderHostThatIsSeenBeforeItsManifestIsStillChecked() {
        ownership("ifPresent");
        zone.set("_akash-owner.victim.test", "TXT " + OTHER_OWNER);

        cluster.declare("victim.test", "victim.test", lease, true);

        assertThat(cluster.condition("victim.test", "Routed")).startsWith(REFUSED);
        assertThat(cluster.all("Ingress")).isEmpty();
    }

    @Test
    void aMissingRecordDeletesARouteOnlyIfTheResolverFindsTheHostname() {
        startAuthorized("required");

        zone.set(NEAR);
        zone.set(SHOP);
        assertThat(routeNamespaces()).hasSize(1);

        zone.set(SHOP, "A 192.0.2.1");
        assertThat(routeNamespaces()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"some-token, 1", "none, 0"})
    void textThatMayBeAWildcardRecordDeletesNoRoute(String text, int routes) {
        startAuthorized("ifPresent");

        zone.set(NEAR, "TXT " + text);

        assertThat(routeNamespaces()).hasSize(routes);
        assertThat(advice(SHOP)).singleElement().asString().contains("does not list this lease's owner");
    }

    @Test
    void takingARefusedHostnameOutOfTheManifestDoesNotRouteIt() {
        ownership("required");
        zone.set(NEAR);
        cluster.settle(SHOP);

        cluster.sendManifest(lease, HttpOptions.DEFAULTS);

        assertThat(routed()).startsWith(REFUSED);
    }

    @Test
    void aRefusalHoldsWhileHostnameOperatorsCannotBeRead() {
        ownership("required");
        zone.set(NEAR);
        cluster.settle(SHOP);

        cluster.operators.clear();
        cluster.restrict(Capabilities.Unavailability.FORBIDDEN, Kind.OPERATOR);

        assertThat(routeNamespaces()).isEmpty();
    }

    @Test
    void aMistakeElsewhereInTheSpecLetsNoNewHostnameIn() {
        configure("dns: {ownership: required, proxies: [10.0.0.0/33]}");
        zone.set(NEAR);

        assertThat(routed()).startsWith(REFUSED);
    }

    @Test
    void aPolicyThatSkipsTheDnsCheckDoesNotSkipOwnership() {
        configure("dns: {ownership: required}");
        cluster.applyPolicy("cdn", "{domains: [example.com], dns: {check: false}}");
        zone.set(NEAR);

        assertThat(routed()).startsWith(REFUSED);
        assertThat(cluster.plan(SHOP).queries()).doesNotContain(Query.addresses(SHOP));
    }

    @Test
    void aSwitchOfGatewaysNeitherRoutesARefusedHostnameNorFailsOnIt() {
        configure("mode: gateway-api, dns: {ownership: required}");
        zone.set(NEAR);
        cluster.settle(SHOP);

        var planner =
                new GatewaySwitchPlanner(cluster, cluster.flags(), new EnvoyGateway(), ref -> Optional.empty(), false);

        assertThat(planner.next(SHOP, cluster.now)).isEqualTo(GatewaySwitchStep.Finished.NOT_APPLICABLE);
    }

    @Test
    void turningTheCheckOffRoutesARefusedHostname() {
        ownership("required");
        zone.set(NEAR);
        cluster.settle(SHOP);

        ownership("off");

        assertThat(routed()).startsWith("True");
    }

    @Test
    void aHostnameWithManyLabelsCostsFewQueriesAndStillMeetsItsDomainsRecord() {
        String deep = "a.".repeat(121) + "example.com";
        ownership("ifPresent");
        deploy(aLease().withHost(deep));
        assertThat(cluster.plan(deep).queries()).hasSize(7);

        zone.set(PARENT, "TXT " + OTHER_OWNER);

        assertThat(cluster.condition(deep, "Routed")).startsWith(REFUSED);
    }
}
