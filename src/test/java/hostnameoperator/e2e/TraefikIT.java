package hostnameoperator.e2e;

import static hostnameoperator.e2e.Node.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.it.FakeCertIssuer;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Program;
import hostnameoperator.sandbox.SteadyRequests;
import hostnameoperator.sandbox.Web;
import java.net.InetAddress;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/**
 * A provider with Ingresses, which has Akash's release when ours is installed. Traefik stands in for ingress-nginx, and
 * nothing enforces NetworkPolicies.
 */
class TraefikIT extends NodeChecks {
    private static final String BLOCK =
            "hostnamePolicies.abuse={\"hostnames\":[\"%s\"],\"block\":{\"reason\":\"spam\"}}";
    private static final String HTTPS = "hostnameOperators.secure={\"domains\":[\"%s\"],\"dns\":{\"check\":false},"
            + "\"tls\":{\"issuerRef\":{\"name\":\"ca\"}}}";

    private final AkashRelease akash = new AkashRelease(node);
    private final Tenant plain = new Tenant(node, "plain", Tenant.SERVE + "wait");
    private final Tenant blocked = new Tenant(node, "blocked", Tenant.SERVE + "wait");
    private final Tenant office = new Tenant(node, "office", Tenant.SERVE + "wait");
    private final Tenant secure = new Tenant(node, "secure", Tenant.SERVE + "wait");

    @Override
    void startProxy(Images images) {
        images.pushProgram("traefik", Program.TRAEFIK.path());
        AkashRelease.pushImage(images, node.sandbox().folder(), List.of(plain, blocked, office, secure));
        node.sandbox().with(Definitions.GATEWAY_API, Definitions.CERT_MANAGER).createIngressClass();
        node.apply("traefik.yaml");
        List.of(plain, blocked, office, secure).forEach(Tenant::deploy);
    }

    @Override
    String proxyNamespace() {
        return "ingress-nginx";
    }

    /** The allow-list is set by hand under the Go operator, and reaches our values through {@code check}. */
    @Override
    void install(Images images) {
        akash.configure();
        eventually(() -> assertThat(List.of(plain, blocked, office, secure)).allMatch(Tenant::answers));
        node.kube()
                .patch(
                        office.lease().path("Ingress"),
                        "{metadata: {annotations: {nginx.ingress.kubernetes.io/whitelist-source-range: 203.0.113.0/24}}}");
        eventually(() -> assertThat(Tenant.request(office.host())).isEqualTo("403"));

        try (var requests = new SteadyRequests(this::visit, List.of(plain.host(), office.host()))) {
            operator.install(List.of(
                    "--set=rbac.tls=true",
                    "--set-json=" + BLOCK.formatted(blocked.host()),
                    "--set-json=" + HTTPS.formatted(secure.host())));
            eventually(() -> assertThat(akash.pods()).isEmpty());
            assertThat(requests.failures()).isEmpty();
        }
        new FakeCertIssuer(node.sandbox()).issue(secure.lease());
    }

    /** A closed site counts as working while it refuses. */
    private String visit(String host) {
        if (host.equals(secure.host())) {
            return Web.getVerified(
                    host,
                    Io.get(() -> InetAddress.getByName(Node.ADDRESS)),
                    443,
                    node.sandbox().pki());
        }
        String answer = Tenant.request(host);
        String refusal = host.equals(blocked.host()) ? "404" : host.equals(office.host()) ? "403" : "";
        if (refusal.isEmpty()) {
            return answer;
        }
        return answer.equals(refusal) ? "Hello, closed" : "not closed: " + answer;
    }

    @Nested
    @Order(3)
    class BesideAkash {
        @Test
        void noRequestFailsAndNoClosedSiteOpensUntilTheUninstallIsToldToAcceptThat() {
            List<String> hosts =
                    Stream.of(plain, blocked, office, secure).map(Tenant::host).toList();
            eventually(
                    () -> assertThat(hosts).map(TraefikIT.this::visit).allMatch(answer -> answer.startsWith("Hello")));

            try (var requests = new SteadyRequests(TraefikIT.this::visit, hosts)) {
                akash.runAkashsCommands();
                akash.configure();
                eventually(() -> assertThat(akash.conditions()).contains("has replaced the Go operator"));
                expectTheDaemonToFindAnOperator();
                operator.upgrade();
                operator.rollBackToTheInstall();

                Command.Result uninstall = operator.uninstall();
                assertThat(uninstall.status()).isNotZero();
                assertThat(uninstall.output())
                        .contains(
                                "blocked.example.test would lose its block",
                                "office.example.test would lose its allow-list")
                        .contains("secure.example.test would lose HTTPS", "hand-back --accept-loss");
                assertThat(operator.pods()).hasSize(2);
                assertThat(akash.pods()).isEmpty();
                assertThat(requests.failures()).isEmpty();
            }
            try (var requests = new SteadyRequests(TraefikIT.this::visit, List.of(plain.host()))) {
                operator.command("hand-back", "--accept-loss").checked();
                operator.uninstall().checked();

                eventually(() -> assertThat(List.of(blocked, office, secure)).allMatch(Tenant::answers));
                expectTheDaemonToFindAnOperator();
                assertThat(operator.pods()).isEmpty();
                assertThat(requests.failures()).isEmpty();
            }
        }

        private void expectTheDaemonToFindAnOperator() {
            String url = "http://operator-hostname." + Installation.NAMESPACE + ".svc.cluster.local:8080/health";
            // A lease's NetworkPolicy is not enforced here, so a tenant's pod can ask in the daemon's place.
            eventually(() -> assertThat(node.exec(plain.pod(), "busybox", "wget", "-qO-", url)
                            .status())
                    .isZero());
        }
    }
}
