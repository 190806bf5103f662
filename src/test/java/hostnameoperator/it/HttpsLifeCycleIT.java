package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Zone;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests the RBAC permissions that {@code tls} needs, a restart, and {@code release}. */
class HttpsLifeCycleIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("https-life");

    @Test
    void tlsStartsWithItsPermissionsNeedsNoWriteAfterARestartAndServesAfterRelease() {
        try (Zone zone = new Zone().set("life.test", "A 203.0.113.1")) {
            Provider provider = OPERATOR.provider.withOurPermissions();
            OPERATOR.sandbox.createGateway("https-life", "traefik");
            OPERATOR.kube.patch(
                    Kube.path("Gateway", Sandbox.GATEWAY, "https-life"),
                    "{spec: {allowedListeners: {namespaces: {from: All}}}}");
            OPERATOR.configure(
                    "default",
                    "{mode: both, gateway: {name: https-life}, dns: {expect: [203.0.113.1]}, "
                            + "tls: {issuerRef: {name: life}}}");
            Lease lease = provider.deploy(aLease().withHost("life.test"));
            InProcessOperator first = provider.startInProcess(zone.flag());

            assertThat(OPERATOR.expectOperator("default", "BackendReady", "False/Forbidden"))
                    .contains("certificates.cert-manager.io");
            OPERATOR.expect(lease.host(), "CertificateReady", "False/Unsupported");
            OPERATOR.expectServed(lease);

            provider.grant("ClusterRole", "tls", Provider.ourRules("tls"));
            var issuer = new FakeCertIssuer(OPERATOR);
            issuer.issue(lease);
            issuer.report(lease.path("ListenerSet"), "Accepted True Accepted yes", "Programmed True Programmed yes");
            Stream.of("CertificateReady", "Admitted").forEach(type -> OPERATOR.expect(lease.host(), type, "True"));
            assertThat(OPERATOR.expectOperator("default", "BackendReady", "False/IssuerNotFound"))
                    .contains("ClusterIssuer life");
            issuer.createIssuer("life", "https-life");
            OPERATOR.expectOperator("default", "BackendReady", "True");
            first.stop();
            List<String> writes = writesTo(lease);
            InProcessOperator second = provider.startInProcess(zone.flag());
            OPERATOR.expect(provider.deploy(aLease().withHost("later.test")).host(), "DNSReady", "False/NoRecord");
            assertThat(writesTo(lease)).isEqualTo(writes);
            second.stop();

            assertThat(provider.runInProcess("release").output())
                    .contains("! life.test would lose HTTPS", "Nothing was changed");
            provider.runInProcess("release", "--accept-loss").checked();
            assertThat(OPERATOR.kube.exists(lease.path("ListenerSet"))).isFalse();
            assertThat(OPERATOR.kube.get(lease.path("HTTPRoute")).at("/spec/parentRefs"))
                    .hasSize(1);
            assertThat(OPERATOR.kube.exists(lease.path("Certificate"))).isTrue();
            eventually(() -> assertThat(OPERATOR.sandbox.https(lease.host())).isEqualTo(lease.greeting()));
        }
    }

    private static List<String> writesTo(Lease lease) {
        return OPERATOR.provider.writes().stream()
                .filter(write -> write.contains("/" + lease.host()))
                .toList();
    }
}
