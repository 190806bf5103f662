package hostnameoperator.interop;

import static hostnameoperator.interop.HttpsProvider.WILDCARD;
import static hostnameoperator.interop.HttpsProvider.slowly;
import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Procedure;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.SteadyRequests;
import hostnameoperator.sandbox.Web;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** How a tenant's domain gets HTTPS. Each subclass runs these with one version of cert-manager. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class TenantDomainCases {
    private static final String MOVING = "www.moving.test";

    private final HttpsProvider https = new HttpsProvider(getClass().getSimpleName());
    private final Kube kube = https.kube;
    private OtherHosts others;

    /** The folder in INTEROP_DIR that has cert-manager. */
    abstract String release();

    @BeforeAll
    void start() {
        https.start(release());
        others = new OtherHosts(https.sandbox, MOVING, "*.cdn.test");
        kube.put(
                "{apiVersion: v1, kind: Secret, metadata: {name: tsig, namespace: cert-manager}, stringData: {key: '%s'}}",
                https.zone.key());
        try (Procedure steps = https.procedure("A certificate before the domain moves")
                .with("deploy/examples/delegation.yaml", example().toString())) {
            steps.run("kubectl apply");
            steps.run("https.delegationIssuer");
        }
    }

    private Path example() {
        return Io.get(() -> Files.writeString(
                https.sandbox.folder().resolve("delegation.yaml"),
                Files.readString(Path.of("deploy/examples/delegation.yaml"))
                        .replace(
                                "https://acme-v02.api.letsencrypt.org/directory",
                                kube.get(Kube.path("ClusterIssuer", "", "tenant-domains"))
                                        .at("/spec/acme/server")
                                        .asText())
                        .replace("ns.provider.example.com:53", Bind.ADDRESS)));
    }

    @AfterEach
    void check() {
        https.checkNothingWasRejectedAndNoSecretRead();
    }

    @AfterAll
    void stop() throws Exception {
        https.close();
    }

    @Test
    void aTenantAddsOneRecordAndHttpsAppears() {
        Lease lease = https.deploy(aLease().withHost("www.shop.test"));
        String generated = "abcdefghijklmnopqrstuv0123." + WILDCARD;
        kube.put(lease.providerHost("lease", generated));
        https.expect(lease.host(), "False/WaitingForDNS");

        createAsTold(lease, lease.host());

        https.expectServed(lease.host(), lease);
        String expiry = kube.get(Issuance.certificate(lease.host()))
                .at("/status/notAfter")
                .asText();
        eventually(() -> assertThat(https.events(lease))
                .anyMatch(text -> text.startsWith("HTTPS is ready") && text.contains(expiry)));
        assertThat(https.issuance.ordersFor(lease.host())).isEqualTo(1);
        assertThat(https.visitor.get(generated)).isEqualTo(lease.greeting());
        assertThat(https.issuance.ordersFor(generated)).isZero();
    }

    @Test
    void aSiteMovesInFromAnotherHostWithNoFailedRequest() {
        https.zone.set(MOVING, "A " + OtherHosts.FORMER_HOST);
        try (var requests = new SteadyRequests(https.visitor::get, List.of(MOVING))) {
            Lease lease = https.deploy(aLease().withHost(MOVING));

            createAsTold(lease, "_acme-challenge." + MOVING);
            slowly(() -> assertThat(https.events(lease)).anyMatch(text -> text.startsWith("HTTPS is ready")));
            assertThat(https.visitor.get(MOVING)).isEqualTo(OtherHosts.FORMER_GREETING);
            createAsTold(lease, MOVING);

            assertThat(https.visitor.get(MOVING)).isEqualTo(lease.greeting());
            slowly(() -> assertThat(https.events(lease)).anyMatch(text -> text.endsWith("are right now.")));
            assertThat(requests.failures()).isEmpty();
        }
        assertThat(https.issuance.ordersFor(MOVING)).isEqualTo(1);
    }

    @Test
    void aCertificateIsRenewedBehindACdnThatRedirectsToHttps() {
        String host = "renewed.cdn.test";
        https.zone.set(host, "A " + OtherHosts.CDN);
        https.expectServed(host, https.deploy(aLease().withHost(host)));
        Certificate first = https.visitor.certificateOf(host);

        try (var requests = new SteadyRequests(https.visitor::get, List.of(host))) {
            https.issuance.beginRenewal(host);
            slowly(() -> assertThat(https.visitor.certificateOf(host)).isNotEqualTo(first));
            assertThat(requests.failures()).isEmpty();
        }
        slowly(() -> assertThat(kube.list(Kube.path("HTTPRoute", Sandbox.GATEWAY, "")))
                .noneMatch(route -> route.toString().contains(host)));
    }

    @Test
    void aTenantsRedirectBeginsWithTheCertificateAndSparesItsRenewal() {
        Lease lease = https.deploy(aLease().withHost("secure.shop.test").withSettings("HTTPS_REDIRECT=true"));
        String host = lease.host();
        var plain = new Web(80);
        eventually(() -> assertThat(plain.get(host, "/").summary()).isEqualTo(lease.greeting()));

        https.zone.set(host, HttpsProvider.ALIAS);
        https.expectServed(host, lease);

        eventually(() -> assertThat(plain.get(host, "/cart?item=1").headers().get("Location"))
                .isEqualTo("https://" + host + "/cart?item=1"));
        assertThat(plain.upload(host, 1).status()).isEqualTo(308);
        assertThat(plain.get(host, "/.well-known/acme-challenge/token").summary())
                .isEqualTo(lease.greeting());
        Certificate first = https.visitor.certificateOf(host);
        try (var requests = new SteadyRequests(https.visitor::get, List.of(host))) {
            https.issuance.beginRenewal(host);
            slowly(() -> assertThat(https.visitor.certificateOf(host)).isNotEqualTo(first));
            assertThat(requests.failures()).isEmpty();
        }
        assertThat(https.events(lease)).anyMatch(text -> text.endsWith("In force: HTTPS_REDIRECT is true."));
    }

    @Test
    void anOrderThatTheIssuerRefusesIsTriedAgainAsTheDocsSay() {
        String host = "refused.cdn.test";
        https.zone.set(host, "A " + OtherHosts.CDN);
        others.refuseBots(host, true);
        Lease lease = https.deploy(aLease().withHost(host));
        slowly(() -> assertThat(https.condition(host))
                .startsWith("False/IssuanceFailed")
                .contains("The next try is at"));
        eventually(() -> assertThat(https.events(lease)).anyMatch(text -> text.contains("could not be issued")));

        others.refuseBots(host, false);
        try (Procedure steps = https.procedure("The queue of orders").with("shop.example.com", host)) {
            steps.run("annotate");
        }

        https.expectServed(host, lease);
        assertThat(https.issuance.ordersFor(host)).isEqualTo(2);
    }

    /** Creates the CNAME record that an Event gives for this name. */
    private void createAsTold(Lease lease, String name) {
        Pattern record = Pattern.compile(" " + Pattern.quote(name) + " (CNAME [\\w.]+\\w)");
        String data = Await.patiently()
                .until(
                        () -> record.matcher(String.join(" ", https.events(lease)))
                                .results()
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow()
                .group(1);
        https.zone.set(name, data + ".");
    }
}
