package hostnameoperator.tls;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Gateway;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Yaml;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the provider, cert-manager and a CDN already do for a hostname. */
class OtherObjectsTest {
    private static final String HOST = TlsFixture.HOST;
    private static final String GATEWAY = TlsFixture.GATEWAY;
    private static final String REDIRECT = "/metadata/annotations/nginx.ingress.kubernetes.io~1ssl-redirect";

    private final TlsFixture tls = new TlsFixture();
    private final FakeCluster cluster = tls.cluster;

    @ParameterizedTest
    @CsvSource({
        "shop.example, akash-gateway, 443, NotManaged",
        "shop.example, akash-gateway, 8443, Issuing",
        "blog.example, akash-gateway, 443, Issuing",
        "shop.example, another, 443, Issuing"
    })
    void aHostnameThatStaffsListenerSetServesIsLeftAlone(String hostname, String gateway, int port, String condition) {
        cluster.put(Yaml.object("""
        apiVersion: gateway.networking.k8s.io/v1
        kind: ListenerSet
        metadata: {name: by-hand, namespace: akash-gateway}
        spec: {parentRef: {name: %s}, listeners: [{name: a, port: %d, protocol: HTTPS, hostname: %s}]}
        """, gateway, port, hostname));

        tls.configure("gateway-api", "gateway");

        assertThat(tls.condition()).contains("/" + condition + ":");
        assertThat(cluster.all("Certificate")).hasSize(condition.endsWith("Issuing") ? 1 : 0);
    }

    @Test
    void theRouteOfARenewalsSolverIsCopiedOntoOurListener() {
        tls.configure("gateway-api", "gateway");
        tls.issue(TlsFixture.ref(Kind.CERTIFICATE, GATEWAY));
        tls.runGateway();
        ObjectNode recorded = RealCertManagerTest.recorded("solver-route");
        recorded.withObject("/spec").putArray("hostnames").add(HOST);
        Ref solver = cluster.put(recorded);

        tls.settle();

        ObjectNode copy = cluster.json(new Ref(Kind.HTTP_ROUTE, GATEWAY, solver.name() + "-https"));
        assertThat(copy.at("/spec/parentRefs").findValuesAsText("kind")).containsExactly("ListenerSet");
        assertThat(copy.at("/spec/rules")).isEqualTo(cluster.json(solver).at("/spec/rules"));
        assertThat(copy.at("/metadata/ownerReferences/0/uid").asText())
                .isEqualTo(cluster.documents.get(solver).meta().uid());
    }

    @ParameterizedTest
    @CsvSource({"*.ingress.provider.test, HTTPS, 0", "*.ingress.provider.test, HTTP, 1", "*.other.test, HTTPS, 1"})
    void aHostnameGetsACertificateOnlyIfNoWildcardCoversIt(String covered, String protocol, int certificates) {
        String generated = "abcdefghijklmnopqrstuv0123.ingress.provider.test";
        cluster.hasGateway = false;
        cluster.others.add(Gateway.decode(
                cluster.newMeta(new Ref(Kind.GATEWAY, GATEWAY, GATEWAY)), Yaml.object("""
        spec:
          allowedListeners: {namespaces: {from: All}}
          listeners: [{name: http, port: 80, protocol: HTTP}, {name: b, port: 443, protocol: %s, hostname: '%s'}]
        """, protocol, covered)));
        cluster.declare(generated, generated, tls.lease, true);
        tls.configure("mode: gateway-api, tls: {issuerRef: {name: letsencrypt}}");

        cluster.settle(generated);
        cluster.settle(cluster.deployListing(aLease().withHost("chosen.ingress.provider.test"))
                .host());

        assertThat(cluster.all("Certificate")).hasSize(2 * certificates);
    }

    @ParameterizedTest
    @CsvSource({"104.16.0.1, false", "203.0.113.5, ''"})
    void anIngressBehindACdnIsNotRedirectedToHttps(String address, String redirect) {
        cluster.zone.set(HOST, "A " + address);
        tls.configure("mode: ingress, dns: {expect: [203.0.113.5]}, tls: {issuerRef: {name: letsencrypt}}");
        tls.settle();
        tls.issue(tls.inLease(Kind.CERTIFICATE));
        tls.settle();
        tls.assertHttpsIsServed();
        assertThat(cluster.json(tls.inLease(Kind.INGRESS)).at(REDIRECT).asText())
                .isEqualTo(redirect);

        cluster.states.clear();
        cluster.zone.pending = true;
        assertThat(cluster.plan(HOST).actions()).as("after a restart").isEmpty();
        cluster.zone.set(HOST, "FAIL");
        assertThat(cluster.plan(HOST).actions()).as("while look-ups fail").isEmpty();
    }
}
