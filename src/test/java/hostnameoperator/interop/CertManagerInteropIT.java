package hostnameoperator.interop;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Pki;
import hostnameoperator.sandbox.Procedure;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.SteadyRequests;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.sandbox.Zone;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The recipe in docs/domains.md, with the real cert-manager, an ACME server, a name server and Envoy. */
class CertManagerInteropIT {
    private static final String WILDCARD = "ingress.provider.test";
    private static final String ALIAS = "CNAME cname." + WILDCARD + ".";
    private static final String GATEWAY = Sandbox.GATEWAY;
    private static final String ISSUER = "tenant-domains";

    private static Sandbox sandbox;
    private static Kube kube;
    private static Zone zone;
    private static EnvoyGateway envoy;
    private static SolverPods solvers;
    private static Workloads workloads;
    private static Provider provider;
    private static HttpsVisitor visitor;
    private static Issuance issuance;

    @BeforeAll
    static void followTheRecipe() {
        sandbox = new Sandbox();
        envoy = new EnvoyGateway(sandbox);
        zone = new Zone().set("*." + WILDCARD, "A 10.244.0.1");
        var pebble = new Pebble(sandbox, zone);
        kube = sandbox.start().kube();
        Stream.of("akash", "gateway-api", "envoy-gateway").forEach(project -> InteropFolder.installCrds(kube, project));
        CertManagerRelease certManager = new CertManagerRelease(sandbox).install();
        provider = new Provider(sandbox, "lease");
        sandbox.helm("install", "--create-namespace", "hostname-operator", "deploy/helm/hostname-operator")
                .plus("--set=image.repository=unused,gatewayApi.enabled=true")
                .plus("--set=flags.dns-server=127.0.0.1:" + zone.port())
                .run()
                .checked();
        sandbox.withGarbageCollection();
        startAkashsGateway();
        workloads = new Workloads(sandbox);
        solvers = new SolverPods(sandbox);
        visitor = new HttpsVisitor(pebble.root());
        issuance = new Issuance(kube);
        provider.startAsDeployedInProcess();

        try (var steps = new Procedure(sandbox, "domains.md", "Turning it on")
                .with("jetstack/cert-manager", CertManagerRelease.chart())
                .with("deploy/examples/https.yaml", example(pebble).toString())) {
            steps.run("helm upgrade cert-manager");
            certManager.start(zone, pebble);
            steps.run("rbac.tls=true");
            steps.run("allowedListeners");
            steps.run("kubectl apply");
            steps.run("--for=condition=BackendReady");
            steps.run("get hb");
        }
    }

    /** As on a provider, it has the node's ports, a listener for the wildcard domain and one for every other name. */
    private static void startAkashsGateway() {
        envoy.startController();
        kube.patch(
                Kube.path("EnvoyProxy", GATEWAY, EnvoyGateway.CLASS),
                "{spec: {provider: {kubernetes: {useListenerPortAsContainerPort: true}}}}");
        Pki.Pem pem = sandbox.pki().site("*." + WILDCARD);
        ObjectNode secret = Yaml.object(
                "{apiVersion: v1, kind: Secret, type: kubernetes.io/tls, metadata: {name: wildcard, namespace: %s}}",
                GATEWAY);
        secret.putObject("stringData").put("tls.crt", pem.certificate()).put("tls.key", pem.key());
        kube.put(secret);
        envoy.createGateway();
        String listener =
                "{name: %s, port: 443, protocol: HTTPS, tls: {certificateRefs: [{name: wildcard}]}, allowedRoutes: {namespaces: {from: All}}}";
        kube.edit(
                Kube.path("Gateway", GATEWAY, GATEWAY),
                gateway -> gateway.withArray("/spec/listeners")
                        .add(Yaml.object(listener, "https-wildcard").put("hostname", "*." + WILDCARD))
                        .add(Yaml.object(listener, "https")));
        envoy.startProxy();
    }

    private static Path example(Pebble pebble) {
        return Io.get(() -> Files.writeString(
                sandbox.folder().resolve("https.yaml"),
                Files.readString(Path.of("deploy/examples/https.yaml"))
                        .replace("ingress.provider.example.com", WILDCARD)
                        .replace("https://acme-v02.api.letsencrypt.org/directory", pebble.directory())));
    }

    @AfterEach
    void envoyRejectedNothingAndTheOperatorReadNoSecret() {
        assertThat(envoy.rejectedUpdates()).isEmpty();
        assertThat(provider.log()).doesNotContain("\tat ");
        assertThat(sandbox.requestsOf("akash-services", Provider.ACCOUNT))
                .map(request -> request.at("/objectRef/resource").asText())
                .contains("certificates")
                .doesNotContain("secrets");
    }

    @AfterAll
    static void stop() throws Exception {
        if (provider != null) {
            Files.writeString(sandbox.folder().resolve("operator.log"), provider.log());
        }
        InteropLogs.save(sandbox, "cert-manager");
        try (var cluster = sandbox;
                var names = zone;
                var pods = workloads;
                var operator = provider;
                var watch = issuance;
                var kubelet = solvers) {
            // They are closed in the opposite order. One that was never started is skipped.
        }
    }

    @Test
    void aTenantAddsOneRecordAndHttpsAppears() {
        Lease lease = deploy(aLease().withHost("shop.test").withHost("abc." + WILDCARD));
        expect("shop.test", "False/WaitingForDNS");

        zone.set("shop.test", ALIAS);

        expectServed("shop.test", lease);
        assertThat(issuance.ordersFor("shop.test")).isEqualTo(1);
        assertThat(issuance.ordersFor("abc." + WILDCARD)).isZero();
        assertThat(sandbox.kubectl("-n", "lease", "get", "hb", "shop.test", "-o", "wide")
                        .run()
                        .checked())
                .contains(kube.get(Issuance.certificate("shop.test"))
                        .at("/status/notAfter")
                        .asText());
    }

    @Test
    void aRenewalFailsNoRequest() {
        String host = serve("renewal.test").host();
        Certificate first = visitor.certificateOf(host);

        try (var requests = new SteadyRequests(visitor::get, List.of(host))) {
            issuance.beginRenewal(host);

            slowly(() -> assertThat(visitor.certificateOf(host)).isNotEqualTo(first));
            assertThat(requests.failures()).isEmpty();
        }
        assertThat(issuance.ordersFor(host)).isEqualTo(2);
    }

    @Test
    void aStuckRenewalIsPausedAndTriedAgainWithNoFailedRequest() {
        String host = serve("stuck.test").host();
        Certificate first = visitor.certificateOf(host);
        solvers.breakFor(host);

        try (var requests = new SteadyRequests(visitor::get, List.of(host))) {
            issuance.beginRenewal(host);
            slowly(() -> assertThat(condition(host)).startsWith("True/Issued").contains("wrong status code"));
            issuance.backdateOrder(host, Duration.ofHours(1));

            slowly(() -> assertThat(condition(host)).startsWith("True/Issued").contains("gave up its place"));
            slowly(() -> assertThat(issuance.challenges()).doesNotContain(host));

            solvers.repairFor(host);
            try (var steps =
                    new Procedure(sandbox, "domains.md", "The queue of orders").with("shop.example.com", host)) {
                steps.run("annotate");
            }

            slowly(() -> assertThat(visitor.certificateOf(host)).isNotEqualTo(first));
            slowly(() -> assertThat(condition(host)).endsWith("cert-manager renews it."));
            assertThat(requests.failures()).isEmpty();
        }
    }

    @Test
    void aMoveToANewLeaseFailsNoRequestAndOrdersNothing() {
        Lease old = serve("move.test");
        Certificate first = visitor.certificateOf(old.host());

        try (var requests = new SteadyRequests(visitor::get, old.hosts())) {
            Lease next = deploy(aLease().withHost(old.host()));

            expectServed(old.host(), next);
            slowly(() -> assertThat(kube.exists(old.path("HTTPRoute"))).isFalse());
            assertThat(requests.failures()).isEmpty();
        }
        assertThat(visitor.certificateOf(old.host())).isEqualTo(first);
        assertThat(issuance.ordersFor(old.host())).isEqualTo(1);
    }

    @Test
    void nothingIsOrderedUntilTheCaaRecordsAllowIt() {
        String host = "www.caa.test";
        zone.set("caa.test", "CAA 0 issue \"ca.example.net\"").set(host, ALIAS).awaitLoaded();
        Lease lease = deploy(aLease().withHost(host));

        expect(host, "False/CAAForbids");
        eventually(() -> assertThat(kube.list(Kube.path("Event", lease.namespace(), "")))
                .map(event -> event.path("message").asText())
                .anyMatch(message -> message.contains("caa.test CAA 0 issue \"letsencrypt.org\"")));
        assertThat(kube.exists(Issuance.certificate(host))).isFalse();

        zone.set("caa.test", "CAA 0 issue \"ca.example.net\"", "CAA 0 issue \"letsencrypt.org\"");
        expectServed(host, lease);
    }

    @Test
    void goodDomainsAreIssuedWhileSeventyBadOnesWait() {
        List<Lease> leases = Lease.MORE_OWNERS.stream()
                .limit(2)
                .map(owner -> aLease().of(owner))
                .toList();
        List<String> bad = new ArrayList<>();
        for (int i = 0; i < 70; i++) {
            bad.add("site" + i + ".bad.test");
            solvers.breakFor(bad.get(i));
            leases.get(i % 2).withHost(bad.get(i));
        }
        zone.set("*.bad.test", ALIAS).set("sibling.test", ALIAS).awaitLoaded();
        leases.forEach(CertManagerInteropIT::deploy);
        slowly(() -> assertThat(conditions(bad))
                .filteredOn(text -> text.startsWith("False/Queued"))
                .hasSize(60));
        slowly(() -> assertThat(conditions(bad))
                .filteredOn(text -> text.contains("wrong status code"))
                .hasSize(10));

        zone.set("good.test", ALIAS).awaitLoaded();
        expectServed("good.test", deploy(aLease().of(Lease.OTHER_OWNER).withHost("good.test")));

        // The owner of bad domains has no place left, so its good one waits until a failing order gives one up.
        Lease sibling = deploy(aLease().of(Lease.MORE_OWNERS.get(0)).withHost("sibling.test"));
        expect(sibling.host(), "False/Queued");
        String failing = issuance.challenges().stream()
                .filter(leases.get(0).hosts()::contains)
                .findFirst()
                .orElseThrow();
        assertThat(bad.stream().mapToLong(issuance::ordersFor).sum()).isEqualTo(10);
        issuance.backdateOrder(failing, Duration.ofMinutes(15));

        expectServed(sibling.host(), sibling);
        assertThat(condition(failing)).startsWith("False/IssuanceFailed").contains("wrong status code");
        assertThat(issuance.challenges()).doesNotContain(failing);
    }

    @Test
    void changingThePlacementFailsNoRequest() {
        configure("placement", "gateway-api", ISSUER, "lease");
        Lease lease = serve("placement.test");

        try (var requests = new SteadyRequests(visitor::get, lease.hosts())) {
            configure("placement", "gateway-api", ISSUER, "gateway");
            expectOnlyIn(GATEWAY, lease);
            configure("placement", "gateway-api", ISSUER, "lease");
            expectOnlyIn(lease.namespace(), lease);

            assertThat(requests.failures()).isEmpty();
        }
    }

    @Test
    void changingTheIssuerOrTheModeFailsNoRequest() {
        sandbox.createIngressClass();
        ObjectNode second =
                Yaml.object("{apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: second}}");
        second.set("spec", kube.get(Kube.path("ClusterIssuer", "", ISSUER)).get("spec"));
        second.withObject("/spec/acme/privateKeySecretRef").put("name", "second-account");
        kube.put(second);
        Lease lease = serve("issuer.test");
        Certificate first = visitor.certificateOf(lease.host());

        try (var requests = new SteadyRequests(visitor::get, lease.hosts())) {
            configure("issuer", "gateway-api", "second", "gateway");
            slowly(() -> assertThat(visitor.certificateOf(lease.host())).isNotEqualTo(first));

            configure("issuer", "both", "second", "gateway");
            slowly(() ->
                    assertThat(kube.get(lease.path("Ingress")).at("/spec/tls")).hasSize(1));
            configure("issuer", "gateway-api", "second", "gateway");
            slowly(() -> assertThat(kube.exists(lease.path("Ingress"))).isFalse());
            expectOnlyIn(GATEWAY, lease);

            assertThat(requests.failures()).isEmpty();
        }
    }

    /** Gives the domain NAME.test a HostnameOperator of its own. */
    private static void configure(String name, String mode, String issuer, String placement) {
        kube.put("""
                apiVersion: hostname.akash.network/v1alpha1
                kind: HostnameOperator
                metadata: {name: %s, namespace: lease}
                spec:
                  domains: [%1$s.test]
                  mode: %s
                  tls: {issuerRef: {name: %s}, placement: %s}
                  dns: {expect: [cname.%s]}
                """, name, mode, issuer, placement, WILDCARD);
    }

    /** Each test's lease has the same owner, unless it says otherwise, so some of their orders are queued. */
    private static Lease serve(String hostname) {
        zone.set(hostname, ALIAS).awaitLoaded();
        Lease lease = deploy(aLease().withHost(hostname));
        expectServed(hostname, lease);
        return lease;
    }

    private static Lease deploy(Lease lease) {
        workloads.start(lease, 1);
        return provider.declare(provider.sendManifest(lease));
    }

    private static void expectServed(String hostname, Lease lease) {
        expect(hostname, "True/Issued");
        slowly(() -> assertThat(visitor.get(hostname)).isEqualTo(lease.greeting()));
    }

    private static void expect(String hostname, String start) {
        slowly(() -> assertThat(condition(hostname)).as(hostname).startsWith(start));
    }

    /** Waits until the hostname has one Certificate and one ListenerSet, and its lease has one route. */
    private static void expectOnlyIn(String namespace, Lease lease) {
        slowly(() -> {
            for (String kind : List.of("Certificate", "ListenerSet")) {
                assertThat(kube.list(Kube.path(kind, "", "") + "?fieldSelector=metadata.name=" + lease.host()))
                        .map(object -> object.at("/metadata/namespace").asText())
                        .as(kind)
                        .containsExactly(namespace);
            }
            assertThat(kube.list(Kube.path("HTTPRoute", lease.namespace(), ""))).hasSize(1);
        });
    }

    /** An order takes cert-manager 20 s or more, and may wait for a place first. */
    private static void slowly(ThrowingRunnable assertions) {
        Await.patiently()
                .atMost(Duration.ofMinutes(4))
                .pollInterval(Duration.ofMillis(500))
                .untilAsserted(assertions);
    }

    private static String condition(String hostname) {
        return Conditions.of(kube.get(provider.path("HostnameBinding", hostname)), "CertificateReady");
    }

    private static List<String> conditions(List<String> hostnames) {
        return kube.list(provider.path("HostnameBinding", "")).stream()
                .filter(binding ->
                        hostnames.contains(binding.at("/metadata/name").asText()))
                .map(binding -> Conditions.of(binding, "CertificateReady"))
                .toList();
    }
}
