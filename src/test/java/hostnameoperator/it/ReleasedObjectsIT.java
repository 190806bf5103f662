package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.runtime.DeletionDelays;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.History;
import hostnameoperator.sandbox.JsonKeys;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.sandbox.Zone;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Starts the operator on the objects that the released version, d208999, can leave in a cluster, as an upgrade does.
 * Some were written by a516801 before it.
 */
@Execution(ExecutionMode.SAME_THREAD)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReleasedObjectsIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("released");

    private static final Path RELEASED = Path.of("src/test/resources/released");

    /** Owners come first, because the garbage collector deletes an object whose owner is missing. */
    private static final List<String> KINDS = List.of(
            "Gateway",
            "HostnameOperator",
            "HostnamePolicy",
            "Manifest",
            "ProviderHost",
            "HostnameBinding",
            "Ingress",
            "HTTPRoute",
            "ClientSettingsPolicy",
            "ProxySettingsPolicy",
            "SnippetsFilter",
            "BackendTrafficPolicy",
            "SecurityPolicy",
            "Certificate",
            "ListenerSet");

    /** The lease 5100005 is closed, so it has no workload. */
    private static final List<Lease> LEASES = LongStream.concat(
                    LongStream.rangeClosed(5_100_001, 5_100_015), LongStream.of(5_100_030, 5_100_031))
            .filter(dseq -> dseq != 5_100_005)
            .mapToObj(dseq -> aLease().numbered(dseq))
            .toList();

    private static final Lease INGRESS = aLease().numbered(5_100_002).withHost("ingress.released.test");
    private static final Lease GATEWAY = aLease().numbered(5_100_003).withHost("gateway.released.test");
    private static final Lease CORS = aLease().numbered(5_100_006).withHost("cors.released.test");
    private static final Lease ALLOWED = aLease().numbered(5_100_010).withHost("allowed.owned.released.test");
    private static final Lease BLOCKED = aLease().numbered(5_100_011).withHost("blocked.released.test");
    private static final Lease HELD = aLease().numbered(5_100_015).withHost("held.released.test");
    private static final Lease REFUSED = aLease().numbered(5_100_030).withHost("refused.owned.released.test");
    private static final Lease OFFICE = aLease().numbered(5_100_031).withHost("office.released.test");

    private static Zone zone;
    private static History bindings;
    private static InProcessOperator operator;

    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;

    private static List<ObjectNode> stored(String kind) {
        return Yaml.read(RELEASED.resolve("objects/" + kind + ".yaml"));
    }

    @BeforeAll
    static void upgrade() {
        zone = new Zone().set("checked.released.test", "A 127.0.0.1").set("wrong.released.test", "A 192.0.2.7");
        zone.set(ALLOWED.host(), "A 127.0.0.1")
                .set("_akash-owner." + ALLOWED.host(), "TXT " + Lease.OWNER)
                .set(REFUSED.host(), "A 127.0.0.1")
                .set("_akash-owner." + REFUSED.host(), "TXT " + Lease.OTHER_OWNER)
                .awaitLoaded();
        LEASES.forEach(OPERATOR.provider::startWorkload);
        new FakeCertIssuer(OPERATOR).createIssuer("letsencrypt", "released");
        new FakeCertIssuer(OPERATOR).createIssuer("released-envoy", "released-envoy");
        // One issuer serves both kinds of route, and cert-manager would otherwise always choose its first solver.
        OPERATOR.kube.edit(
                Kube.path("ClusterIssuer", "", "released-envoy"),
                issuer -> issuer.withArray("/spec/acme/solvers/0/selector/dnsZones")
                        .add("ingress.tls.released.test"));
        OPERATOR.sandbox.createGatewayClass("released-envoy", FakeCluster.ENVOY);
        KINDS.forEach(kind -> stored(kind).forEach(OPERATOR.sandbox.etcd()::store));
        OPERATOR.provider.withOurPermissions().grant("ClusterRole", "tls", Provider.ourRules("tls"));
        bindings = OPERATOR.kube.watch(OPERATOR.bindingPath(""));
        operator = OPERATOR.provider.startInProcess(zone.flag(), "--prune-interval=1s");
        Await.patiently().until(operator.overview()::complete);
        Instant started = Instant.now();

        // The listener's name changes, and its controller accepts the ListenerSet again.
        eventually(() -> assertThat(OPERATOR.kube
                        .get(GATEWAY.path("ListenerSet"))
                        .at("/spec/listeners/0/name")
                        .asText())
                .isNotEqualTo("https"));
        acceptListenerSet();
        // A hostname that vanishes just after the start would count as a part of the stored mass deletion.
        Await.patiently().until(() -> Instant.now().isAfter(started.plus(DeletionDelays.DEFAULT.grace())));
        OPERATOR.awaitDeletionGracePeriod();
    }

    private static void acceptListenerSet() {
        new FakeCertIssuer(OPERATOR)
                .report(GATEWAY.path("ListenerSet"), "Accepted True Accepted yes", "Programmed True Programmed yes");
    }

    @AfterAll
    static void stop() {
        zone.close();
        bindings.close();
        // These lie outside the leases' namespaces, where the next class of tests would find them.
        Stream.of("Certificate", "ListenerSet", "Gateway")
                .flatMap(kind -> stored(kind).stream())
                .forEach(object -> OPERATOR.kube.delete(Kube.path(object)));
    }

    @Test
    @Order(1)
    void apartFromBindingsStatusesAndTheRefusalsRecordOnlyTheListenersNameAndTheRecordOfCorsAreWritten() {
        assertThat(provider.writes())
                .filteredOn(write -> !write.contains("/status ") && !write.contains("/sentinel-"))
                .filteredOn(write -> !write.startsWith("patch hostnamebindings "))
                .filteredOn(write -> !write.contains(" hostnamerecords released/" + REFUSED.host()))
                .map(write -> write.replaceFirst(" \\w+/", " "))
                .containsExactlyInAnyOrder(
                        "update listenersets " + GATEWAY.host() + " 200",
                        "update ingresses cors.released.test 200",
                        "update httproutes cors.envoy.released.test 200");
    }

    @ParameterizedTest
    @FieldSource("KINDS")
    @Order(1)
    void everyObjectKeepsItsSpecAndItsMetadata(String kind) {
        for (ObjectNode before : stored(kind)) {
            JsonNode now = kube.get(Kube.path(before));
            if (kind.equals("ListenerSet")) {
                before.withObject("/spec/listeners/0").set("name", now.at("/spec/listeners/0/name"));
            } else if (kind.equals("HostnameBinding")) {
                LeaseId.parse(before.at("/spec/lease").asText())
                        .ifPresent(lease -> lease.labels().forEach(before.withObject("/metadata/labels")::put));
            } else if (kind.matches("Ingress|HTTPRoute")
                    && before.at("/metadata/name").asText().startsWith("cors.")) {
                String record = "hostname.akash.network/policy";
                assertThat(now.at("/metadata/annotations").path(record).asText())
                        .contains("allowOrigins");
                before.withObject("/metadata/annotations")
                        .set(record, now.at("/metadata/annotations").get(record));
            }
            Stream.of(
                            "/spec",
                            "/metadata/uid",
                            "/metadata/labels",
                            "/metadata/annotations",
                            "/metadata/finalizers",
                            "/metadata/ownerReferences")
                    .forEach(part -> assertThat(now.at(part))
                            .as("%s of %s", part, Kube.path(before))
                            .isEqualTo(before.at(part)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"HostnameBinding", "HostnameOperator", "HostnamePolicy"})
    @Order(1)
    void everyConditionKeepsItsStatusAndItsReason(String kind) {
        for (ObjectNode before : stored(kind)) {
            // The stored status of the HostnameOperator default is older than the hold, which it reports.
            List<String> expected = conditions(before).stream()
                    .map(condition -> condition.startsWith("Degraded ")
                                    && before.at("/metadata/name").asText().equals("default")
                            ? "Degraded True/DeletionsHeld"
                            : condition)
                    // Its dns.expect is a private address. The changelog has the step for that.
                    .map(condition ->
                            condition.replace("DNSReady False/PointsElsewhere", "DNSReady Unknown/NoPublicAddress"))
                    .toList();
            eventually(() -> assertThat(conditions(kube.get(Kube.path(before))))
                    .as(Kube.path(before))
                    .containsAll(expected));
        }
    }

    @Test
    @Order(1)
    void noCertificateIsOrderedOrRemovedAndEachKeepsItsIssuer() {
        assertThat(provider.writes()).noneMatch(write -> write.contains(" certificates "));
        assertThat(stored("Certificate")).hasSize(5).allSatisfy(before -> {
            assertThat(kube.get(Kube.path(before)).at("/spec/issuerRef")).isEqualTo(before.at("/spec/issuerRef"));
            OPERATOR.expect(before.at("/spec/dnsNames/0").asText(), "CertificateReady", "True/Issued");
        });
    }

    @Test
    @Order(1)
    void noSiteThatServedIsEverDown() {
        List<String> serving = stored("HostnameBinding").stream()
                .filter(binding -> Conditions.of(binding, "Serving").startsWith("True"))
                .map(binding -> binding.at("/metadata/name").asText())
                .toList();

        assertThat(serving).hasSize(10).allSatisfy(name -> OPERATOR.expect(name, "Serving", "True"));
        assertThat(bindings.events())
                .map(History.Event::object)
                .filteredOn(
                        binding -> serving.contains(binding.at("/metadata/name").asText()))
                .noneMatch(binding -> Conditions.of(binding, "Serving").startsWith("False"));
        Stream.of(CORS, ALLOWED, HELD).forEach(OPERATOR::expectServed);
    }

    @Test
    @Order(1)
    void whatWasClosedStaysClosedAndWhatWasHeldStaysHeld() {
        assertThat(zone.wasAskedFor("_akash-owner." + REFUSED.host())).isTrue();
        OPERATOR.expect(REFUSED.host(), "Routed", "False/OwnerNotAuthorized");
        OPERATOR.expect(BLOCKED.host(), "Routed", "False/Blocked");
        assertThat(Stream.of(REFUSED, BLOCKED)).noneMatch(lease -> kube.exists(lease.path("Ingress")));
        eventually(() -> assertThat(
                        OPERATOR.sandbox.proxy().get(OFFICE.host(), "/").status())
                .isEqualTo(403));
        assertThat(operator.overview().heldRoutes()).isEqualTo(1);
        OPERATOR.expectField(provider.path("HostnameRecord", REFUSED.host()), "/spec/refusal/owner", Lease.OWNER);
    }

    @Test
    @Order(1)
    void theHistoryOfEachBindingIsKept() {
        assertThat(stored("HostnameBinding"))
                .filteredOn(binding -> binding.get("status").has("history"))
                .hasSize(12)
                .allSatisfy(before -> assertThat(kube.get(Kube.path(before)).at("/status/history"))
                        .as(Kube.path(before))
                        .contains(before.at("/status/history/0")));
    }

    @Test
    @Order(1)
    void noHostnameChangesItsReadiness() {
        for (ObjectNode before : stored("HostnameBinding")) {
            assertThat(readySince(kube.get(Kube.path(before))))
                    .as(Kube.path(before))
                    .isEqualTo(readySince(before));
        }
    }

    private static List<String> conditions(JsonNode object) {
        return object.at("/status/conditions")
                .valueStream()
                .map(condition -> condition.get("type").asText() + " "
                        + condition.get("status").asText() + "/"
                        + condition.get("reason").asText())
                .toList();
    }

    private static String readySince(JsonNode binding) {
        return binding.at("/status/conditions")
                .valueStream()
                .filter(condition -> condition.get("type").asText().equals("Ready"))
                .findFirst()
                .orElseThrow()
                .get("lastTransitionTime")
                .asText();
    }

    @Test
    @Order(2)
    void theStoredAnnotationsStillShowWhatTheOperatorMayRemove() {
        List<ObjectNode> specs = stored("HostnameOperator");
        OPERATOR.configure(
                "gateway",
                "{domains: [gateway.released.test], mode: gateway-api, gateway: {name: released}, %s}",
                "tls: {enabled: false}");

        eventually(() -> {
            JsonNode route = kube.get(GATEWAY.path("HTTPRoute"));
            assertThat(route.at("/metadata/annotations").has("example.com/team"))
                    .isFalse();
            assertThat(route.at("/spec/parentRefs")).singleElement().matches(parent -> !parent.has("sectionName"));
        });
        OPERATOR.expectGone(GATEWAY.path("ListenerSet"));
        OPERATOR.expectGone(GATEWAY.path("Certificate"));
        ObjectNode spec = specs.stream()
                .filter(object -> object.at("/metadata/name").asText().equals("gateway"))
                .findFirst()
                .orElseThrow()
                .withObject("/spec");
        // The changelog's step for an Issuer in the lease's namespace.
        spec.withObject("/tls").put("placement", "lease");
        OPERATOR.configure("gateway", "%s", spec);
    }

    @Test
    @Order(3)
    void newObjectsGetTheReleasedLabelsAnnotationsAndFinalizer() {
        for (String path :
                List.of(INGRESS.path("Ingress"), GATEWAY.path("HTTPRoute"), OPERATOR.bindingPath(GATEWAY.host()))) {
            String uid = OPERATOR.uid(path);
            kube.delete(path);
            eventually(() -> assertThat(OPERATOR.uid(path)).isNotEqualTo(uid));
        }
        List<ObjectNode> released = KINDS.stream()
                .skip(KINDS.indexOf("HostnameBinding"))
                .flatMap(kind -> stored(kind).stream())
                .filter(object -> object.at("/metadata/name").asText().equals(GATEWAY.host())
                        || Kube.path(object).equals(INGRESS.path("Ingress")))
                .toList();
        released.stream()
                .filter(object ->
                        FakeNginxGateway.KINDS.contains(object.get("kind").asText()))
                .forEach(object -> kube.delete(Kube.path(object)));

        assertThat(released)
                .hasSize(8)
                .allSatisfy(before -> eventually(() -> {
                    issueIfOrdered();
                    JsonNode now = kube.get(Kube.path(before));
                    assertThat(now.at("/metadata/uid")).isNotEqualTo(before.at("/metadata/uid"));
                    assertThat(names(now)).as(Kube.path(before)).containsAll(names(before));
                }));
    }

    /** The garbage collector may delete the Certificate of the old route at any time, and then a new one is ordered. */
    private void issueIfOrdered() {
        JsonNode certificate = kube.get(GATEWAY.path("Certificate"));
        if (!certificate.isMissingNode() && !certificate.has("status")) {
            new FakeCertIssuer(OPERATOR).issue(GATEWAY);
        }
    }

    private static List<String> names(JsonNode object) {
        return Stream.concat(
                        Stream.of("labels", "annotations")
                                .flatMap(map -> object.at("/metadata/" + map)
                                        .propertyStream()
                                        .map(entry -> map + " " + entry)),
                        object.at("/metadata/finalizers").valueStream().map(finalizer -> "finalizer " + finalizer))
                .toList();
    }

    @Test
    @Order(4)
    void theCommandsKeepTheirJsonKeys() {
        operator.stop();
        provider.deploy(aLease().withHost("new.released.test"));
        kube.patch(
                INGRESS.path("Ingress"),
                "{metadata: {annotations: {nginx.ingress.kubernetes.io/proxy-body-size: 500m}}}");

        expectKeys("plan");
        expectKeys("list");
        expectKeys("explain", REFUSED.host());
    }

    private void expectKeys(String... command) {
        Command.Result result =
                provider.runInProcess(Stream.concat(Stream.of(command), Stream.of("--output=json", zone.flag()))
                        .toArray(String[]::new));
        Set<String> keys = JsonKeys.of(Yaml.json(result.out()));

        assertThat(Yaml.read(RELEASED.resolve("plan.yaml")).get(0).required(command[0]))
                .isNotEmpty()
                .allSatisfy(released -> assertThat(keys)
                        .as("%s of %s", released, command[0])
                        .anyMatch(key -> key.equals(released.asText()) || key.startsWith(released.asText() + ".")));
    }
}
