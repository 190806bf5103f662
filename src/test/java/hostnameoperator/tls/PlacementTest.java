package hostnameoperator.tls;

import static hostnameoperator.sandbox.Lease.aLease;
import static hostnameoperator.tls.TlsFixture.GATEWAY;
import static hostnameoperator.tls.TlsFixture.HOST;
import static hostnameoperator.tls.TlsFixture.ref;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.handover.ReleasePlan;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PlacementTest {
    private static final Ref CERTIFICATE = ref(Kind.CERTIFICATE, GATEWAY);
    private static final Ref LISTENER_SET = ref(Kind.LISTENER_SET, GATEWAY);

    private final TlsFixture tls = new TlsFixture();
    private final FakeCluster cluster = tls.cluster;

    private void serve(String mode, String placement) {
        tls.configure(mode, placement);
        issueAll(() -> {});
        assertThat(tls.condition()).startsWith("True");
    }

    private void issueAll(Runnable afterEachWrite) {
        for (int certificates = 0; certificates < 2; certificates++) {
            tls.runGateway(afterEachWrite);
            CertificateIndex.beingIssued(cluster).forEach(tls::issue);
        }
        tls.runGateway(afterEachWrite);
    }

    private void closeLease() {
        cluster.hosts.clear();
        tls.runGateway();
    }

    @Test
    void withGatewayOnlyTheRouteIsInTheLeasesNamespace() {
        serve("gateway-api", "gateway");

        assertThat(cluster.documents).containsOnlyKeys(tls.inLease(Kind.HTTP_ROUTE), CERTIFICATE, LISTENER_SET);
        assertThat(cluster.json(CERTIFICATE).path("metadata").has("ownerReferences"))
                .isFalse();
        tls.assertHttpsIsServed();
    }

    static Stream<Arguments> changes() {
        List<String> settings = Stream.of("ingress", "gateway-api", "both")
                .flatMap(mode -> Stream.of(mode + " lease", mode + " gateway"))
                .toList();
        return settings.stream()
                .flatMap(
                        from -> settings.stream().filter(to -> !to.equals(from)).map(to -> Arguments.of(from, to)));
    }

    @ParameterizedTest
    @MethodSource("changes")
    void noChangeOfModeOrPlacementInterruptsHttpsOrLeavesAnythingBehind(String from, String to) {
        serve(from.split(" ")[0], from.split(" ")[1]);
        String mode = to.split(" ")[0];
        String lease = tls.lease.namespace();

        tls.configure(
                "mode: %s, tls: {issuerRef: {name: letsencrypt}, placement: %s}".formatted(mode, to.split(" ")[1]));
        issueAll(tls::assertHttpsIsServed);

        assertThat(tls.condition()).startsWith("True").endsWith("cert-manager renews it.");
        assertThat(cluster.routes(HOST)).hasSize(mode.equals("both") ? 2 : 1);
        assertThat(tls.namespacesWith(Kind.CERTIFICATE))
                .containsExactlyInAnyOrderElementsOf(
                        switch (to) {
                            case "gateway-api gateway" -> List.of(GATEWAY);
                            case "both gateway" -> List.of(GATEWAY, lease);
                            default -> List.of(lease);
                        });
        // In a cluster, the garbage collector deletes the lease's ListenerSet with the HTTPRoute.
        assertThat(tls.namespacesWith(Kind.LISTENER_SET))
                .filteredOn(namespace -> !(mode.equals("ingress") && namespace.equals(lease)))
                .isEqualTo(mode.equals("ingress") ? List.of() : List.of(to.endsWith(" gateway") ? GATEWAY : lease));
    }

    @Test
    void theOldPlacementServesWhileTheNewCertificateIsNotIssued() {
        serve("gateway-api", "lease");
        tls.configure("gateway-api", "gateway");
        tls.runGateway(tls::assertHttpsIsServed);

        assertThat(tls.namespacesWith(Kind.LISTENER_SET)).containsExactly(tls.lease.namespace());
        assertThat(tls.condition()).startsWith("True").contains("until the one in akash-gateway can take over");
    }

    @Test
    void theOldPlacementServesWhileTheGatewayRefusesTheNewListenerSet() {
        serve("gateway-api", "lease");
        tls.configure("gateway-api", "gateway");
        tls.issue(CERTIFICATE);
        tls.settle();
        cluster.admit(tls.inLease(Kind.HTTP_ROUTE));

        tls.report(LISTENER_SET, Yaml.object("{conditions: [{type: Accepted, status: 'False', reason: NotAllowed}]}"));

        assertThat(tls.condition()).startsWith("False/ListenerNotAllowed").contains("is served until");
        assertThat(cluster.documents).containsKeys(tls.inLease(Kind.LISTENER_SET), tls.inLease(Kind.CERTIFICATE));
    }

    @ParameterizedTest
    @CsvSource({"lease, gateway", "gateway, lease"})
    void onEnvoyARouteWithNoHostnameServesWhileThereAreTwoListenerSets(String from, String to) {
        cluster.controller = FakeCluster.ENVOY;
        serve("gateway-api", from);
        var handover = new Ref(Kind.HTTP_ROUTE, tls.lease.namespace(), HandoverRoute.name(HOST));
        List<JsonNode> bridges = new ArrayList<>();

        tls.configure("gateway-api", to);
        issueAll(() -> {
            if (tls.namespacesWith(Kind.LISTENER_SET).size() == 2) {
                bridges.add(cluster.json(handover).get("spec"));
            }
        });

        assertThat(bridges).isNotEmpty().allSatisfy(spec -> {
            assertThat(spec.has("hostnames")).isFalse();
            assertThat(spec.get("parentRefs").findValuesAsText("kind")).containsExactly("ListenerSet", "ListenerSet");
            assertThat(spec.get("rules"))
                    .isEqualTo(cluster.json(tls.inLease(Kind.HTTP_ROUTE)).at("/spec/rules"));
        });
        assertThat(cluster.documents).doesNotContainKey(handover);
        assertThat(tls.namespacesWith(Kind.LISTENER_SET))
                .containsExactly(to.equals("lease") ? tls.lease.namespace() : GATEWAY);
    }

    @Test
    void noSecondRouteBypassesASecurityPolicy() {
        cluster.controller = FakeCluster.ENVOY;
        serve("gateway-api", "lease");
        cluster.put(Yaml.object(
                "{kind: SecurityPolicy, metadata: {name: staff, namespace: '%s'}, spec: {targetRefs: [{kind: HTTPRoute, name: %s}]}}",
                tls.lease.namespace(), HOST));

        tls.configure("gateway-api", "gateway");
        issueAll(() -> assertThat(cluster.all("HTTPRoute")).hasSize(1));

        assertThat(tls.namespacesWith(Kind.LISTENER_SET)).containsExactly(GATEWAY);
    }

    @Test
    void aMoveNeedsNoOrderAndTheNewRouteHasHttpsFromItsFirstWrite() {
        serve("gateway-api", "gateway");
        Meta before = cluster.documents.get(CERTIFICATE).meta();

        Lease next = cluster.deploy(aLease().withHost(HOST));
        tls.runGateway(() -> assertThat(cluster.routes(HOST)).map(Route::new).allMatch(RouteTls::isOn));

        assertThat(cluster.documents)
                .containsOnlyKeys(ref(Kind.HTTP_ROUTE, next.namespace()), CERTIFICATE, LISTENER_SET);
        assertThat(cluster.documents.get(CERTIFICATE).meta())
                .extracting(Meta::uid, Meta::generation)
                .containsExactly(before.uid(), before.generation());
    }

    @Test
    void theObjectsStayForSevenDaysAfterTheHostnameGoesAlsoAcrossARestart() {
        serve("gateway-api", "gateway");
        closeLease();
        cluster.states.clear();

        assertThat(tls.after(Duration.ofDays(7).minusMinutes(5)).nextCheck()).isPresent();
        assertThat(cluster.documents).containsOnlyKeys(CERTIFICATE, LISTENER_SET);
        tls.after(Duration.ofMinutes(5));
        assertThat(cluster.documents).isEmpty();
    }

    @Test
    void aRedeployUsesTheKeptCertificateAndEndsTheCountdown() {
        serve("gateway-api", "gateway");
        closeLease();
        tls.after(Duration.ofDays(6));

        cluster.deploy(aLease().withHost(HOST));
        tls.runGateway(tls::assertHttpsIsServed);
        assertThat(CertificateIndex.beingIssued(cluster)).isEmpty();

        closeLease();
        tls.after(Duration.ofDays(6));
        assertThat(cluster.documents).containsOnlyKeys(CERTIFICATE, LISTENER_SET);
    }

    @Test
    void aHostnameThatIsGoneHoldsNoPlace() {
        tls.configure("gateway-api", "gateway");
        tls.beginOrder(CERTIFICATE);
        assertThat(CertificateIndex.beingIssued(cluster)).containsExactly(CERTIFICATE);

        closeLease();

        assertThat(CertificateIndex.beingIssued(cluster)).isEmpty();
    }

    @Test
    void nothingExpiresWhileRoutesCannotBeRead() {
        serve("gateway-api", "gateway");
        closeLease();
        cluster.restrict(Capabilities.Unavailability.FORBIDDEN, Kind.HTTP_ROUTE);

        tls.after(Duration.ofDays(8));

        assertThat(cluster.documents).containsOnlyKeys(CERTIFICATE, LISTENER_SET);
    }

    @Test
    void anotherInstallationsCertificateIsNeitherUsedNorDeleted() {
        serve("gateway-api", "gateway");
        cluster.edit(
                CERTIFICATE,
                json -> json.withObject("/metadata/annotations").put(TlsMarks.MANIFEST_NAMESPACE, "theirs"));
        Document theirs = cluster.documents.get(CERTIFICATE);
        assertThat(tls.condition()).startsWith("Unknown/NotManaged");

        closeLease();
        tls.after(Duration.ofDays(8));

        assertThat(cluster.documents).containsOnly(Map.entry(CERTIFICATE, theirs));
    }

    @Test
    void turningTlsOffRemovesTheObjectsAtTheGateway() {
        serve("gateway-api", "gateway");

        tls.configure("mode: gateway-api, tls: {enabled: false}");
        tls.runGateway();

        assertThat(cluster.documents).containsOnlyKeys(tls.inLease(Kind.HTTP_ROUTE));
        assertThat(cluster.json(tls.inLease(Kind.HTTP_ROUTE)).at("/spec/parentRefs"))
                .hasSize(1);
    }

    @Test
    void releaseTakesTheListenerSetOfAHostnameThatIsGone() {
        serve("gateway-api", "gateway");
        closeLease();

        assertThat(ReleasePlan.of(cluster.inputs(HOST), cluster).listenerSets())
                .map(Meta::ref)
                .containsExactly(LISTENER_SET);
    }
}
