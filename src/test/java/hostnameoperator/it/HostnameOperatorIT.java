package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests changes to the spec of a HostnameOperator while the operator runs. */
class HostnameOperatorIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("policies");

    private static final String TEAM = "/metadata/annotations/example.com~1team";

    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;

    @BeforeAll
    static void start() {
        OPERATOR.provider.withOurPermissions().startInProcess();
    }

    @Test
    void theLongestDomainWinsOnALabelBoundary() {
        OPERATOR.configure("outer", "{domains: [suffix.example], annotations: {example.com/team: outer}}");
        OPERATOR.configure("inner", "{domains: [in.suffix.example], annotations: {example.com/team: inner}}");
        Lease lease = provider.deploy(aLease().withHost("a.in.suffix.example")
                .withHost("within.suffix.example")
                .withHost("nosuffix.example"));

        OPERATOR.expectField(lease.path("Ingress"), TEAM, "inner");
        OPERATOR.expectField(Kube.path("Ingress", lease.namespace(), "within.suffix.example"), TEAM, "outer");
        assertThat(OPERATOR.expectObject(Kube.path("Ingress", lease.namespace(), "nosuffix.example"))
                        .at(TEAM)
                        .isMissingNode())
                .isTrue();
        OPERATOR.expectField(provider.path("HostnameOperator", "outer"), "/status/hostnames/ready", "1");
        OPERATOR.expectField(provider.path("HostnameOperator", "outer"), "/status/hostnames/total", "1");
    }

    @Test
    void anAnnotationThatIsRemovedFromTheSpecIsRemovedFromTheRouteAndOthersStay() {
        OPERATOR.configure("notes", "{domains: [notes.example], annotations: {example.com/team: red}}");
        Lease lease = provider.deploy(aLease().withHost("notes.example"));
        OPERATOR.expectField(lease.path("Ingress"), TEAM, "red");
        kube.patch(lease.path("Ingress"), "{metadata: {annotations: {by-hand: kept}}}");

        OPERATOR.configure("notes", "{domains: [notes.example]}");

        OPERATOR.expectField(lease.path("Ingress"), TEAM, "");
        assertThat(kube.get(lease.path("Ingress")).at("/metadata/annotations"))
                .hasSize(7)
                .anyMatch(value -> value.asText().equals("kept"));
    }

    @Test
    void anAdmittedIngressMovesToAnotherClassOnlyOnceThatExists() {
        Lease lease = provider.deploy(aLease().withHost("class.example"));
        OPERATOR.expect(lease.host(), "Admitted", "True");

        OPERATOR.configure("class", "{domains: [class.example], ingressClassName: second}");

        assertThat(OPERATOR.expectOperator("class", "BackendReady", "False/IngressClassNotFound"))
                .contains("second");
        eventually(() -> assertThat(Conditions.of(OPERATOR.binding(lease.host()), "Routed"))
                .contains("stays where it is"));
        assertThat(OPERATOR.routeWrites(lease.host())).hasSize(1);

        kube.put("{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: second}, spec: "
                + "{controller: example.com/other}}");
        OPERATOR.expectField(lease.path("Ingress"), "/spec/ingressClassName", "second");
        OPERATOR.expectOperator("class", "Progressing", "False/Settled");
    }

    @Test
    void whileSuspendedNoRouteIsWrittenOrDeletedButReportingGoesOn() {
        Lease old = provider.deploy(aLease().withHost("old.suspended.example"));
        OPERATOR.expect(old.host(), "Ready", "True");
        OPERATOR.configure("halt", "{domains: [suspended.example], suspend: true}");
        OPERATOR.expectOperator("halt", "Progressing", "False/Suspended");

        OPERATOR.undeclare(old.host());
        Lease fresh = provider.deploy(aLease().withHost("new.suspended.example"));

        OPERATOR.expect(fresh.host(), "Ready", "False/Suspended");
        OPERATOR.awaitDeletionGracePeriod();
        assertThat(kube.exists(old.path("Ingress"))).isTrue();
        assertThat(kube.exists(fresh.path("Ingress"))).isFalse();

        OPERATOR.configure("halt", "{domains: [suspended.example]}");
        OPERATOR.expectGone(old.path("Ingress"));
        OPERATOR.expectServed(fresh);
    }

    @Test
    void ofTwoThatClaimADomainTheNewerIsNotAcceptedAndChangesNoRoute() {
        OPERATOR.configure("a-first", "{domains: [contested.example]}");
        OPERATOR.configure("b-second", "{domains: [own.example], annotations: {example.com/team: second}}");
        Lease lease = provider.deploy(aLease().withHost("own.example").withHost("contested.example"));
        OPERATOR.expectField(lease.path("Ingress"), TEAM, "second");

        OPERATOR.configure("b-second", "{domains: [own.example, contested.example], mode: gateway-api}");

        assertThat(OPERATOR.expectOperator("b-second", "Ready", "False/DomainConflict"))
                .contains("a-first", "contested.example");
        OPERATOR.expectOperator("b-second", "Progressing", "False");
        OPERATOR.expectOperator("a-first", "Ready", "True");
        assertThat(kube.get(lease.path("Ingress")).at(TEAM).asText()).isEqualTo("second");
        assertThat(kube.list(Kube.path("HTTPRoute", lease.namespace(), ""))).isEmpty();
    }

    @Test
    void theIngressStaysAndIsUpdatedIfTheGatewayNeverAcceptsTheHttpRoute() {
        OPERATOR.sandbox.createGateway("unattended", "no-such-class");
        Lease lease = provider.deploy(aLease().withHost("unattended.example"));
        OPERATOR.expect(lease.host(), "Admitted", "True");

        OPERATOR.configure(
                "unattended", "{domains: [unattended.example], mode: gateway-api, gateway: {name: unattended}}");

        assertThat(OPERATOR.expect(lease.host(), "Admitted", "Unknown")).contains("unattended", "has not reported");
        eventually(() -> assertThat(OPERATOR.expectOperator("unattended", "Progressing", "True"))
                .contains("0 of 1", "not admitted"));
        OPERATOR.awaitDeletionGracePeriod();
        OPERATOR.expectServed(lease);
        provider.sendManifest(lease.withOptions("{max_body_size: 777}"));
        OPERATOR.expectField(lease.path("Ingress"), OperatorExtension.nginxAnnotation("proxy-body-size"), "777");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                                          | must list at least one domain
            {domains: ['*.example.com']}                                                | no wildcard
            {domains: [Apps.Example.com]}                                               | lower-case DNS name
            {domains: [a.example], mode: gateway}                                       | supported values
            {domains: [a.example], gateway: {provider: traefik}}                        | supported values
            {domains: [a.example], gateway: {namespace: a.b}}                           | must be a namespace
            {domains: [a.example], ingressClassName: My Class}                          | must be a Kubernetes name
            {domains: [a.example], annotations: {'two words': x}}                       | valid annotation key
            {domains: [a.example], annotations: {hostname.akash.network/paused: x}}     | the operator itself sets
            {domains: [a.example], annotations: {nginx.ingress.kubernetes.io/proxy-body-size: 1m}} | the operator itself sets
            """)
    void anInvalidSpecIsRefusedOnApplyWithAClearMessage(String spec, String words) {
        assertThatThrownBy(() -> OPERATOR.configure("mistake", spec)).hasMessageContaining(words);
    }
}
