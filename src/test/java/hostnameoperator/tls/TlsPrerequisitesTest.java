package hostnameoperator.tls;

import static hostnameoperator.tls.TlsFixture.GATEWAY;
import static hostnameoperator.tls.TlsFixture.HOST;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.Condition;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.status.OperatorStatusBuilder;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TlsPrerequisitesTest {
    private static final String READY = "status: {conditions: [{type: Ready, status: 'True'}]}";
    private static final String SOLVER = "{http01: {gatewayHTTPRoute: {parentRefs: [{name: akash-gateway}]}}}";

    private final TlsFixture tls = new TlsFixture();
    private final FakeCluster cluster = tls.cluster;

    private void issuer(String solver, String status) {
        cluster.others.add(ClusterIssuer.decode(
                cluster.newMeta(new Ref(ClusterIssuer.KIND, "", "letsencrypt")),
                Yaml.object("{spec: {acme: {solvers: [%s]}}, %s}", solver, status)));
    }

    private String backendReady() {
        return operatorCondition(Condition.BACKEND_READY);
    }

    private String operatorCondition(String type) {
        Condition found = Condition.find(
                        new OperatorStatusBuilder(cluster, cluster.flags())
                                .statuses(tls.settle().reports(), Map.of(), cluster.now)
                                .get("default")
                                .conditions(),
                        type)
                .orElseThrow();
        return found.status() + "/" + found.reason() + ": " + found.message();
    }

    @Test
    void eachMissingPrerequisiteIsNamedAtOnce() {
        cluster.allowsListeners = false;
        cluster.restrict(Capabilities.Unavailability.NOT_INSTALLED, Kind.LISTENER_SET);
        tls.configure("gateway-api", "gateway");

        assertThat(backendReady())
                .startsWith("False")
                .contains(
                        "listenersets.gateway.networking.k8s.io",
                        "allowedListeners",
                        "ClusterIssuer letsencrypt does not exist");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "gateway-api | " + SOLVER + " | True",
                "ingress | " + SOLVER + " | False/SolverNotFound",
                "ingress | {http01: {ingress: {}}} | True",
                "gateway-api | {http01: {ingress: {}}} | False/SolverNotFound",
                "gateway-api | {http01: {gatewayHTTPRoute: {parentRefs: [{name: other}]}}} | False/SolverNotFound",
                "gateway-api | {dns01: {cloudflare: {}}} | False/SolverNotFound",
                "gateway-api | {dns01: {cnameStrategy: Follow}} | False/SolverNotFound",
                "ingress | {http01: {ingress: {}}, selector: {dnsZones: [provider.example.net]}} | False/SolverNotFound",
                "ingress | {http01: {ingress: {}}, selector: {matchLabels: {team: a}}} | False/SolverNotFound",
                "ingress | {dns01: {}, selector: {dnsZones: [provider.example.net]}}, {http01: {ingress: {}}} | True",
                "ingress | {dns01: {}}, {http01: {ingress: {}}} | False/SolverNotFound",
                "ingress | {http01: {ingress: {name: fixed}}} | False/SolverNotFound",
                "ingress | {http01: {ingress: {ingressClassName: missing}}} | False/SolverNotFound",
                "gateway-api | {http01: {gatewayHTTPRoute: {parentRefs: [{name: akash-gateway, sectionName: https}]}}}"
                        + " | False/SolverNotFound"
            })
    void theIssuerNeedsASolverThatFitsTheMode(String mode, String solver, String expected) {
        issuer(solver, READY);
        tls.configure(mode, "gateway");

        assertThat(backendReady()).startsWith(expected);
    }

    @Test
    void nothingIsOrderedFromAnIssuerWhoseSolverCannotAnswer() {
        issuer("{http01: {ingress: {}}, selector: {dnsZones: [provider.example.net]}}", READY);
        tls.configure("ingress", "lease");

        assertThat(tls.condition()).startsWith("False/SolverNotFound");
        assertThat(cluster.all("Certificate")).isEmpty();
        assertThat(tls.advice()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "--feature-gates=ExperimentalGatewayAPISupport=true, False/SolverFailed",
        "--enable-gateway-api, True",
        "--config=/var/config.yaml, True"
    })
    void aCertManagerThatHasLostItsSolverForGatewaysIsNoticedWithNoOrderUnderWay(String argument, String expected) {
        issuer(SOLVER, READY);
        tls.configure("gateway-api", "gateway");
        cluster.others.add(CertManagerPod.decode(
                cluster.newMeta(new Ref(CertManagerPod.KIND, "cert-manager", "pod")),
                Yaml.object("{spec: {containers: [{args: ['%s']}]}}", argument)));

        assertThat(backendReady()).startsWith(expected);
        assertThat(operatorCondition(Condition.READY))
                .as("what the alert reads")
                .startsWith(expected);
    }

    @Test
    void aGatewayThatHasLostItsAllowedListenersMakesTheHostnameOperatorNotReady() {
        issuer(SOLVER, READY);
        tls.configure("gateway-api", "gateway");
        assertThat(operatorCondition(Condition.READY)).startsWith("True");

        cluster.allowsListeners = false;

        assertThat(operatorCondition(Condition.READY)).startsWith("False/ListenerNotAllowed");
    }

    @Test
    void anIssuerThatIsNotReadyIsQuoted() {
        issuer(
                SOLVER,
                "status: {conditions: [{type: Ready, status: 'False', reason: Err, message: forbidden domain}]}");
        tls.configure("gateway-api", "gateway");

        assertThat(backendReady()).startsWith("False/IssuerNotReady").contains("forbidden domain");
    }

    @Test
    void anIssuerWithoutAStatusPointsToCertManager() {
        issuer(SOLVER, "status: {}");
        tls.configure("gateway-api", "gateway");

        assertThat(backendReady()).startsWith("False/IssuerNotReady").contains("cert-manager is running");
    }

    @Test
    void aRoleThatCannotReadIssuersStaysReadyAndSaysSo() {
        cluster.restrict(Capabilities.Unavailability.FORBIDDEN, ClusterIssuer.KIND, Challenge.KIND);
        tls.configure("gateway-api", "lease");

        assertThat(backendReady()).startsWith("True").contains("The issuer is not checked");
        assertThat(tls.condition()).startsWith("False/Issuing");
    }

    @Test
    void aSolverThatNeverStartsNamesCertManagersSettingUntilOneDoes() {
        issuer(SOLVER, READY);
        tls.configure("gateway-api", "gateway");
        tls.challenge(GATEWAY, false, "gateway api is not enabled");
        assertThat(backendReady()).startsWith("False/SolverFailed").contains("config.enableGatewayAPI=true");

        tls.challenge(GATEWAY, true, "waiting");

        assertThat(backendReady()).startsWith("True");
    }

    @Test
    void aGatewayWithOnlyAPrivateAddressAsksForDnsExpect() {
        issuer(SOLVER, READY);
        cluster.zone.set(HOST, "A 203.0.113.5");
        tls.configure("mode: gateway-api, dns: {}, tls: {issuerRef: {name: letsencrypt}}");

        assertThat(backendReady()).startsWith("Unknown").contains("spec.dns.expect");
    }
}
