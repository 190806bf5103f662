package hostnameoperator.tls;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.proxy.nginx.NginxKinds;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TlsPlannerTest {
    private static final String HOST = "shop.example";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost(HOST));

    private Ref ref(Kind kind) {
        return new Ref(kind, lease.namespace(), HOST);
    }

    private void configure(Mode mode) {
        var tls = new HostnameOperator.TlsSpec(
                new HostnameOperator.IssuerRef("letsencrypt", null, null),
                HostnameOperator.Placement.LEASE,
                null,
                null,
                null);
        var spec = new HostnameOperator.Spec(
                null,
                mode,
                null,
                null,
                null,
                null,
                null,
                new HostnameOperator.DnsSpec(false, null, null, null),
                tls,
                null,
                null,
                null);
        cluster.operators.put(
                "default",
                new HostnameOperator(cluster.newMeta(new Ref(Kind.OPERATOR, "lease", "default")), spec, null, null));
        cluster.settle(HOST);
    }

    private void report(Kind kind, String conditions) {
        cluster.edit(ref(kind), object -> object.set("status", Yaml.object("{conditions: %s}", conditions)));
        settleForAMinute();
    }

    private void settleForAMinute() {
        cluster.settle(HOST);
        cluster.now = cluster.now.plusSeconds(61);
        cluster.settle(HOST);
    }

    @Test
    void anIngressThatServesHttpsStaysUntilTheListenerSetDoesEvenWhileTheCertificateIsIssuedAnew() {
        configure(Mode.INGRESS);
        report(Kind.CERTIFICATE, "[{type: Ready, status: 'True'}]");
        report(Kind.CERTIFICATE, "[{type: Ready, status: 'False'}]");

        configure(Mode.GATEWAY_API);
        cluster.admit(ref(Kind.HTTP_ROUTE));
        settleForAMinute();
        assertThat(cluster.json(ref(Kind.INGRESS)).at("/spec/tls")).hasSize(1);

        report(Kind.LISTENER_SET, "[{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}]");
        assertThat(cluster.documents)
                .containsOnlyKeys(ref(Kind.HTTP_ROUTE), ref(Kind.CERTIFICATE), ref(Kind.LISTENER_SET));
    }

    @Test
    void anIngressThatServesHttpsStaysWhileTheGatewayAllowsNoListenerSet() {
        cluster.allowsListeners = false;
        configure(Mode.INGRESS);
        report(Kind.CERTIFICATE, "[{type: Ready, status: 'True'}]");

        configure(Mode.GATEWAY_API);
        cluster.admit(ref(Kind.HTTP_ROUTE));
        settleForAMinute();

        assertThat(cluster.documents).containsKey(ref(Kind.INGRESS));
        assertThat(cluster.condition(HOST, "Routed")).contains("would lose HTTPS", "allowedListeners");
        assertThat(cluster.plan(HOST).reports().get(0).progress().blocked()).isTrue();
    }

    @Test
    void aChallengePathThatCertManagerAddsStaysAndAnyOtherIsRemoved() {
        configure(Mode.INGRESS);
        cluster.edit(
                ref(Kind.INGRESS),
                json -> json.withArray("/spec/rules/0/http/paths")
                        .insert(0, Yaml.object("{path: /.well-known/acme-challenge/abc, pathType: Exact}"))
                        .add(Yaml.object("{path: /other}")));

        cluster.settle(HOST);

        assertThat(cluster.json(ref(Kind.INGRESS)).findValuesAsText("path"))
                .containsExactly("/.well-known/acme-challenge/abc", "/");
    }

    private String listenerName() {
        return cluster.json(ref(Kind.LISTENER_SET)).at("/spec/listeners/0/name").asText();
    }

    @Test
    void noTwoListenersShareANameEvenDuringAMove() {
        configure(Mode.GATEWAY_API);
        report(Kind.CERTIFICATE, "[{type: Ready, status: 'True'}]");
        cluster.declare("other.example", "other.example", lease, true);
        cluster.deploy(aLease().withHost(HOST));

        for (String hostname : List.of(HOST, "other.example")) {
            cluster.settle(hostname);
            List.copyOf(cluster.documents.keySet()).stream()
                    .filter(ref -> ref.kind() == Kind.CERTIFICATE)
                    .forEach(ref -> cluster.edit(
                            ref,
                            json -> json.set("status", Yaml.object("{conditions: [{type: Ready, status: 'True'}]}"))));
            cluster.settle(hostname);
        }

        assertThat(cluster.all("ListenerSet"))
                .hasSize(3)
                .map(json -> json.at("/spec/listeners/0/name").asText())
                .doesNotHaveDuplicates();
    }

    @Test
    void aListenerThatIsNamedHttpsIsRenamed() {
        configure(Mode.GATEWAY_API);
        report(Kind.CERTIFICATE, "[{type: Ready, status: 'True'}]");
        String distinct = listenerName();

        cluster.edit(
                ref(Kind.LISTENER_SET),
                json -> json.withObject("/spec/listeners/0").put("name", "https"));
        cluster.settle(HOST);

        assertThat(listenerName()).isEqualTo(distinct).isNotEqualTo("https");
    }

    @Test
    void nothingIsTakenAwayWhileHostnameOperatorsAreUnreadable() {
        configure(Mode.INGRESS);
        report(Kind.CERTIFICATE, "[{type: Ready, status: 'True'}]");

        cluster.operators.clear();
        cluster.capabilities = new Capabilities(
                Map.of(Kind.OPERATOR, Capabilities.Unavailability.FORBIDDEN),
                Set.of(),
                Set.of(NginxKinds.PROXY_POLICY),
                false);

        assertThat(cluster.plan(HOST).actions()).isEmpty();
    }
}
