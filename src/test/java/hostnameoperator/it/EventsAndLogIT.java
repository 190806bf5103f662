package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Yaml;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests the Events and the log lines that a change to a hostname causes. */
class EventsAndLogIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("observed");

    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;

    @BeforeAll
    static void start() {
        OPERATOR.provider.withOurPermissions().startInProcess("--retry-delay=200ms", "--pod-name=secret-pod-name");
    }

    private List<JsonNode> eventsOn(String namespace, String name) {
        return kube.list(Kube.path("Event", namespace, "")).stream()
                .filter(event -> event.at("/involvedObject/name").asText().equals(name))
                .toList();
    }

    private Stream<String> eventSummaries(String name) {
        return eventsOn("observed", name).stream()
                .map(event ->
                        event.get("type").asText() + " " + event.get("reason").asText() + " x" + event.get("count"));
    }

    @Test
    void eachChangeOfStateIsAnEventOnTheProviderHostAndARepeatIncrementsItsCount() {
        Lease lease = provider.declare(provider.startWorkload(aLease().withHost("events.example")));
        // The Normal Event for Pending is replaced by this one, if it still waits to be sent.
        eventually(() -> assertThat(eventSummaries(lease.host())).contains("Warning ManifestNotFound x1"));

        provider.sendManifest(lease);
        eventually(() -> assertThat(eventSummaries(lease.host())).contains("Normal Ready x1"));
        kube.delete(provider.path("Manifest", lease.namespace()));
        eventually(() -> assertThat(eventSummaries(lease.host())).contains("Warning ManifestNotFound x2"));
        provider.sendManifest(lease);

        eventually(() -> assertThat(eventSummaries(lease.host()))
                .filteredOn(event -> !event.startsWith("Normal ManifestNotFound"))
                .containsExactlyInAnyOrder("Warning ManifestNotFound x2", "Normal Ready x2"));
        assertThat(OPERATOR.sandbox
                        .kubectl("-n", "observed", "describe", "providerhost", lease.host())
                        .run()
                        .checked())
                .contains("Active: The hostname is routed.")
                .doesNotContain(Lease.SECRET);
        assertThat(eventsOn(lease.namespace(), lease.host()))
                .as("the provider's Manifests are not the tenant's business")
                .isEmpty();
    }

    @Test
    void aProblemThatATenantCanFixIsAnEventOnTheRouteWithoutProviderDetails() {
        OPERATOR.configure(
                "staff-only", "{domains: [advised.example], mode: gateway-api, gateway: {provider: standard}}");
        OPERATOR.expectOperator("staff-only", "Ready", "True");
        Lease lease = provider.deploy(
                aLease().withHost("advised.example").withOptions("{max_body_size: 5, next_cases: [bogus]}"));

        eventually(() -> assertThat(eventsOn(lease.namespace(), lease.host())).hasSize(1));

        JsonNode event = eventsOn(lease.namespace(), lease.host()).get(0);
        assertThat(event.at("/involvedObject/uid").asText()).isEqualTo(OPERATOR.uid(lease.path("HTTPRoute")));
        assertThat(event.get("reason").asText()).isEqualTo("InvalidOption");
        assertThat(event.toString())
                .contains("bogus")
                .doesNotContain("standard", "staff-only", "observed", "secret-pod-name", Lease.SECRET);
    }

    @Test
    void aProblemThatMovesToANewLeaseGetsAnEventThereToo() {
        for (Lease lease : List.of(aLease(), aLease())) {
            provider.declare(provider.sendManifest(provider.startWorkload(lease.withHost("twice.example")))
                    .exposing("web", 81));

            eventually(() -> assertThat(eventsOn(lease.namespace(), lease.host()))
                    .singleElement()
                    .asString()
                    .contains("PortNotExposed"));
        }
    }

    @Test
    void aTenantGetsAnEventInTheLeasesNamespaceIfTheRouteCannotBeCreated() {
        Lease lease = aLease().exposing("nine_lives", 80).withHost("unnamed.example");
        OPERATOR.sandbox.createNamespace(lease.namespace());

        provider.declare(provider.sendManifest(lease));

        eventually(() -> assertThat(eventsOn(lease.namespace(), lease.host()))
                .singleElement()
                .asString()
                .contains("starts with a letter"));
    }

    @Test
    void anotherOwnerWhoDeclaresAHostnameThatHadGoneCausesAWarningAndAHistoryEntry() {
        Lease former = provider.deploy(aLease().withHost("taken.example"));
        OPERATOR.expect(former.host(), "Ready", "True");
        OPERATOR.undeclare(former.host());
        OPERATOR.expectGone(OPERATOR.bindingPath(former.host()));

        provider.deploy(aLease().of(Lease.OTHER_OWNER).withHost(former.host()));

        eventually(() ->
                assertThat(eventSummaries(former.host())).anyMatch(event -> event.startsWith("Warning OwnerChanged")));
        eventually(() -> assertThat(kube.get(OPERATOR.bindingPath(former.host()))
                        .at("/status/history")
                        .findValuesAsText("reason"))
                .containsSubsequence("OwnerChanged", "Removing"));
    }

    @Test
    void aTenantWhoAcceptsAnAddressAsAHostnameIsTold() {
        Lease lease = provider.deploy(aLease().withHost("203.0.113.9"));

        eventually(() -> assertThat(eventsOn(lease.namespace(), lease.host()))
                .singleElement()
                .asString()
                .contains("InvalidSpec", "203.0.113.9", "accept"));
    }

    @Test
    void kubectlShowsThatASiteWithoutAServiceIsDown() {
        Lease lease = aLease().withHost("columns.example");
        OPERATOR.sandbox.createNamespace(lease.namespace());
        provider.declare(provider.sendManifest(lease));
        OPERATOR.expect(lease.host(), "Serving", "False/ServiceMissing");

        assertThat(OPERATOR.sandbox
                        .kubectl("-n", "observed", "get", "hb", lease.host(), "-o", "wide")
                        .run()
                        .checked())
                .containsSubsequence("SERVING", "DNS", "CERTIFICATE EXPIRES", "Active", "False", "ServiceMissing");
    }

    @Test
    void aBindingHasTheLabelsOfItsCurrentLease() {
        for (Lease lease : List.of(aLease(), aLease().of(Lease.OTHER_OWNER))) {
            provider.deploy(lease.withHost("labelled.example"));

            eventually(() -> assertThat(
                            kube.get(OPERATOR.bindingPath("labelled.example")).at("/metadata/labels"))
                    .isEqualTo(Yaml.MAPPER.valueToTree(lease.id().labels())));
        }
    }

    @Test
    void theLogHasOneLineForEachChangeWithHostnameAndLease() {
        Lease lease = provider.sendManifest(provider.startWorkload(aLease().withHost("logged.example")));
        provider.declare(lease);
        OPERATOR.expect(lease.host(), "Admitted", "True");
        OPERATOR.undeclare(lease.host());
        OPERATOR.expectGone(OPERATOR.bindingPath(lease.host()));

        // The ProviderHost may be seen a moment before its Manifest.
        List<String> lines = provider.log()
                .lines()
                .filter(line -> line.contains(lease.host()))
                .dropWhile(line -> !line.contains("Created"))
                .filter(line -> !line.contains(" is Active") && !line.contains(" has Serving="))
                .toList();
        assertThat(lines).hasSize(3).allMatch(line -> line.endsWith("lease=" + lease.id()));
        assertThat(String.join("\n", lines)).containsSubsequence("Created Ingress", "is Removing", "Deleted Ingress");
    }
}
