package hostnameoperator.it;

import static hostnameoperator.it.OperatorExtension.nginxAnnotation;
import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.sandbox.Zone;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Installs, changes and removes CRDs while one operator runs. */
@Execution(ExecutionMode.SAME_THREAD)
class LateCrdsIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR =
            OperatorExtension.dedicated("late", sandbox -> sandbox.with(Definitions.AKASH, Definitions.OURS));

    private static final String OLDER = "CRDs are from an earlier version";

    private static Zone zone;
    private static InProcessOperator operator;

    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;

    @BeforeAll
    static void start() {
        OPERATOR.sandbox.createIngressClass();
        zone = new Zone();
        OPERATOR.provider.withOurPermissions();
        startOperator();
    }

    private static void startOperator() {
        operator = OPERATOR.provider.startInProcess("--proxy-buffer-size", "64k", zone.flag());
    }

    @AfterAll
    static void stop() {
        zone.close();
    }

    private static ObjectNode crd(String folder, String plural) {
        return Yaml.read(Path.of("src/test/resources", folder, plural + ".yaml"))
                .get(0);
    }

    /** Waits until the one sentence on older CRDs names these fields, and returns it. */
    private static String expectOff(String... fields) {
        eventually(
                () -> assertThat(offForOlderCrds()).singleElement().asString().contains(fields));
        return offForOlderCrds().get(0);
    }

    private static List<String> offForOlderCrds() {
        return operator.overview().featuresOff().stream()
                .filter(sentence -> sentence.contains(OLDER))
                .toList();
    }

    private void restoreOurCrds() {
        Definitions.OURS.install(kube);
        eventually(() -> assertThat(offForOlderCrds()).isEmpty());
    }

    @Test
    void olderCrdsAreReportedAndWhatTheyHideIsNeitherErasedNorTakenAsRemoved() {
        OPERATOR.configure("owned", "{domains: [owned.test], dns: {check: false, ownership: required}}");
        OPERATOR.applyPolicy(provider, "office", "{domains: [office.example], allowFrom: [203.0.113.0/24]}");
        OPERATOR.expectOperator("owned", "Accepted", "True");
        Lease refused = provider.deploy(aLease().withHost("refused.owned.test"));
        Lease office = provider.deploy(aLease().withHost("office.example"));
        OPERATOR.expect(refused.host(), "Routed", "False/OwnerNotAuthorized");
        OPERATOR.expect(office.host(), "Ready", "True");
        String owned = provider.path("HostnameOperator", "owned");
        OPERATOR.expectField(owned, "/status/hostnames/total", "1");

        // No write may be in flight meanwhile, and the other CRD would cause one to the HostnameOperator's status.
        kube.put(crd("older-crds", "hostnameoperators"));
        OPERATOR.expectField(owned, "/spec/dns/ownership", "");
        kube.put(crd("older-crds", "hostnamebindings"));
        // This changes the HostnameOperator's status, perhaps before the operator has noticed the CRDs.
        Lease newcomer = provider.deploy(aLease().withHost("newcomer.owned.test"));

        String sentence = expectOff("spec.restrictions", "spec.dns.ownership");
        eventually(() -> assertThat(operator.log()).contains(sentence));
        OPERATOR.expect(newcomer.host(), "Routed", "False/OwnerNotAuthorized");
        int earlier = provider.writes().size();
        Lease branch = provider.deploy(aLease().withHost("branch.office.example"));
        OPERATOR.expectField(branch.path("Ingress"), nginxAnnotation("whitelist-source-range"), "203.0.113.0/24");
        assertThat(provider.runInProcess("plan", zone.flag()).out()).contains(sentence, "No route would change");

        // A new instance has never seen the hidden fields.
        operator.stop();
        startOperator();
        OPERATOR.expect(provider.deploy(aLease().withHost("plain.example")).host(), "Ready", "True");
        OPERATOR.awaitDeletionGracePeriod();
        eventually(() -> assertThat(operator.overview().operators().get("owned").conditions())
                .anyMatch(condition -> condition.message().contains("hides spec.dns.ownership")));
        assertThat(provider.writes().stream().skip(earlier))
                .noneMatch(write -> write.matches("\\w+ hostname\\S+ late/(owned|.*office.example) .*"));
        assertThat(provider.writes())
                .filteredOn(write -> write.contains("/plain.example "))
                .hasSizeLessThan(8);

        restoreOurCrds();

        OPERATOR.expectField(owned, "/spec/dns/ownership", "required");
        OPERATOR.expectField(owned, "/status/hostnames/total", "2");
        eventually(() -> assertThat(operator.overview().operators().get("owned").conditions())
                .noneMatch(condition -> condition.message().contains("hides")));
        Stream.of(office, branch)
                .forEach(lease -> OPERATOR.expectField(
                        OPERATOR.bindingPath(lease.host()), "/spec/restrictions/allowFrom/policy", "office"));
        assertThat(Stream.of(refused, newcomer))
                .allMatch(lease -> OPERATOR.routeWrites(lease.host()).isEmpty());
        assertThat(OPERATOR.routeWrites(office.host())).hasSize(1);
    }

    @Test
    void withTheReleasedCrdsOnlyTheFieldsThatTheyLackAreOff() {
        OPERATOR.sandbox.with(Definitions.CERT_MANAGER);
        provider.grant("ClusterRole", "tls", Provider.ourRules("tls"));
        var issuer = new FakeCertIssuer(OPERATOR);
        issuer.createIssuer("letsencrypt", "none");
        // Each CRD loses one more field, so that it is older than this version's even before a field is added.
        String spec = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties";
        ObjectNode operators = crd("released/crds", "hostnameoperators");
        operators.withObject(spec + "/tls/properties").remove("caaIdentity");
        ObjectNode policies = crd("released/crds", "hostnamepolicies");
        policies.withObject(spec).remove("backendProtocol");
        Stream.of(operators, policies, crd("released/crds", "hostnamebindings")).forEach(kube::put);
        expectOff("spec.tls.caaIdentity", "spec.backendProtocol");

        OPERATOR.configure(
                "secure", "{domains: [secure.example], dns: {check: false}, tls: {issuerRef: {name: letsencrypt}}}");
        OPERATOR.applyPolicy(provider, "secure", "{hostnames: [secure.example], allowFrom: [203.0.113.0/24]}");
        Lease lease = provider.deploy(aLease().withHost("secure.example"));
        issuer.issue(lease);

        OPERATOR.expect(lease.host(), "CertificateReady", "True/Issued");
        OPERATOR.expectField(lease.path("Ingress"), "/spec/tls/0/hosts/0", lease.host());
        OPERATOR.expectField(OPERATOR.bindingPath(lease.host()), "/spec/restrictions/allowFrom/policy", "secure");
        OPERATOR.expectField(provider.path("HostnameOperator", "secure"), "/status/hostnames/ready", "1");
        OPERATOR.expectField(provider.path("HostnamePolicy", "secure"), "/status/hostnames", "1");
        restoreOurCrds();
    }

    @Test
    void gatewayCrdsCanBeInstalledUpgradedAndRemovedWithoutAffectingIngresses() {
        Lease bystander = provider.deploy(aLease().withHost("bystander.example"));
        OPERATOR.configure("gateway", "{domains: [gateway.example], mode: gateway-api}");
        assertThat(OPERATOR.expectOperator("gateway", "BackendReady", "False/CrdNotInstalled"))
                .contains("httproutes.gateway.networking.k8s.io");
        Lease lease = provider.deploy(
                aLease().withHost("gateway.example").withOptions("{max_body_size: 5000, read_timeout: 1000}"));
        assertThat(OPERATOR.expect(lease.host(), "Routed", "False/Refused")).contains("not installed");

        OPERATOR.sandbox.with(Definitions.GATEWAY_API).createGateway(Sandbox.GATEWAY, "nginx");
        OPERATOR.expect(lease.host(), "Routed", "True");
        assertThat(OPERATOR.expect(lease.host(), "OptionsEnforced", "False/Unsupported"))
                .contains("max_body_size, read_timeout, proxy-buffer-size", "not installed");

        List<ObjectNode> version24 = Definitions.NGINX.crds();
        version24.forEach(crd -> crd.withObject("/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties")
                .remove("timeout"));
        version24.forEach(kube::put);
        OPERATOR.expectField(lease.path("ClientSettingsPolicy"), "/spec/body/maxSize", "5000");
        OPERATOR.expectField(lease.path("ProxySettingsPolicy"), "/spec/buffering/bufferSize", "64k");
        assertThat(OPERATOR.expectObject(lease.path("SnippetsFilter")).toString())
                .as("the filter holds what the older policy has no field for")
                .contains("proxy_read_timeout 1s;");

        Definitions.NGINX.install(kube);
        OPERATOR.expectField(lease.path("ProxySettingsPolicy"), "/spec/timeout/read", "1s");

        Definitions.NGINX.remove(kube);
        Definitions.GATEWAY_API.remove(kube);
        OPERATOR.expectOperator("gateway", "BackendReady", "False/CrdNotInstalled");
        OPERATOR.expect(provider.deploy(aLease().withHost("afterwards.example")).host(), "Ready", "True");
        assertThat(OPERATOR.routeWrites(bystander.host())).hasSize(1);
        assertThat(operator.overview().synced()).as("readiness").isTrue();
        assertThat(operator.overview().stuck()).as("liveness").isFalse();
    }

    @Test
    void statusIsMirroredOnceTheExtendedCrdAndThePermissionExist() {
        Lease lease = provider.deploy(aLease().withHost("mirrored.example"));
        Lease other = provider.deploy(aLease().withHost("unmirrored.example"));
        String path = provider.path("ProviderHost", lease.host());
        JsonNode spec = kube.get(path).get("spec");
        OPERATOR.configure("mirror", "{domains: [mirrored.example], mirrorStatus: true}");
        assertThat(OPERATOR.expectOperator("mirror", "BackendReady", "False/CrdNotInstalled"))
                .contains("no status subresource");

        kube.put(Yaml.read(Path.of("deploy/optional/providerhosts.yaml")).get(0));
        assertThat(OPERATOR.expectOperator("mirror", "BackendReady", "False/Forbidden"))
                .contains("providerhosts.akash.network/status");

        OPERATOR.checkStatusesOf("ProviderHost");
        provider.grant("Role", "mirror", Provider.ourRules("mirrorStatus"));
        OPERATOR.expectField(path, "/status/state", "Active");
        assertThat(kube.get(path).get("spec")).isEqualTo(spec);
        assertThat(kube.get(provider.path("ProviderHost", other.host())).has("status"))
                .isFalse();
        assertThat(OPERATOR.sandbox
                        .kubectl("-n", "late", "get", "providerhosts")
                        .run()
                        .checked())
                .containsPattern("\nmirrored.example +Active +Ready +web");

        kube.patch(path, "{spec: {dseq: -1, external_port: 70000, hostname: mirrored.example, owner: null}}");
        eventually(() -> assertThat(Conditions.of(kube.get(path), "Ready")).startsWith("False/InvalidSpec"));
    }

    @Test
    void theExtendedCrdHasEveryFieldAndVersionOfTheStockOneAndNoConstraint() {
        JsonNode ours = Yaml.read(Path.of("deploy/optional/providerhosts.yaml")).get(0);
        JsonNode stock = Definitions.AKASH.crds().stream()
                .filter(crd -> crd.at("/spec/names/kind").asText().equals("ProviderHost"))
                .findFirst()
                .orElseThrow();

        for (int i = 0; i < stock.at("/spec/versions").size(); i++) {
            String version = "/spec/versions/" + i;
            JsonNode spec = ours.at(version + "/schema/openAPIV3Schema/properties/spec");
            assertThat(ours.at(version + "/name")).isEqualTo(stock.at(version + "/name"));
            assertThat(spec.fieldNames()).toIterable().containsExactlyInAnyOrder("type", "description", "properties");
            stock.at(version + "/schema/openAPIV3Schema/properties/spec/properties")
                    .forEachEntry((field, schema) ->
                            assertThat(spec.at("/properties/" + field)).isEqualTo(schema));
        }
    }
}
