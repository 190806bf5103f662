package hostnameoperator.interop;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Pki;
import hostnameoperator.sandbox.Procedure;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Yaml;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;

/** A provider that has followed docs/domains.md, with the real cert-manager, an ACME server, BIND and Envoy. */
final class HttpsProvider implements AutoCloseable {
    static final String ADDRESS = "203.0.113.1";
    static final String WILDCARD = "ingress.provider.test";
    static final String ALIAS = "CNAME cname." + WILDCARD + ".";

    private static final String GATEWAY = Sandbox.GATEWAY;

    final Sandbox sandbox = new Sandbox();
    final Kube kube = sandbox.kube();
    Bind zone;
    SolverPods solvers;
    Provider provider;
    HttpsVisitor visitor;
    Issuance issuance;

    private final String name;
    private EnvoyGateway envoy;
    private Workloads workloads;

    /** {@code name} is that of the folder for its logs. */
    HttpsProvider(String name) {
        this.name = name;
    }

    /** {@code release} is the folder in INTEROP_DIR that has cert-manager. */
    void start(String release) {
        envoy = new EnvoyGateway(sandbox);
        zone = new Bind(sandbox).set("*." + WILDCARD, "A " + ADDRESS);
        var pebble = new Pebble(sandbox);
        sandbox.start();
        Stream.of("akash", "gateway-api", "envoy-gateway").forEach(project -> InteropFolder.installCrds(kube, project));
        CertManagerRelease certManager = new CertManagerRelease(sandbox, release).install();
        provider = new Provider(sandbox, "lease");
        sandbox.helm("install", "--create-namespace", "hostname-operator", "deploy/helm/hostname-operator")
                .plus("--set=image.repository=unused,gatewayApi.enabled=true")
                .plus("--set=flags.dns-server=" + Bind.ADDRESS + ",https.server=" + pebble.directory())
                .run()
                .checked();
        sandbox.withGarbageCollection();
        startAkashsGateway();
        workloads = new Workloads(sandbox);
        solvers = new SolverPods(sandbox, certManager.program("acmesolver"));
        visitor = new HttpsVisitor(zone, pebble.root(), sandbox.pki().own().certificate());
        issuance = new Issuance(kube);
        provider.startAsDeployedInProcess();

        try (Procedure steps = procedure("Turning it on").with("jetstack/cert-manager", certManager.chart())) {
            steps.run("helm upgrade cert-manager");
            certManager.start(pebble);
            steps.run("allowedListeners");
            steps.run("https.enabled=true");
            steps.repeat("--for=condition=BackendReady");
        }
    }

    Procedure procedure(String heading) {
        return new Procedure(sandbox, "domains.md", heading).with("provider.example.com", "provider.test");
    }

    /** As on a provider, it has the node's ports, a listener for the wildcard domain and one for every other name. */
    private void startAkashsGateway() {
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

    void checkNothingWasRejectedAndNoSecretRead() {
        assertThat(envoy.rejectedUpdates()).isEmpty();
        assertThat(provider.log()).doesNotContain("\tat ");
        assertThat(sandbox.requestsOf("akash-services", "hostname-operator"))
                .map(request -> request.at("/objectRef/resource").asText())
                .contains("certificates")
                .doesNotContain("secrets");
    }

    /** Each test's lease has the same owner, unless it says otherwise, so some of their orders are queued. */
    Lease serve(String hostname) {
        zone.set(hostname, ALIAS);
        Lease lease = deploy(aLease().withHost(hostname));
        expectServed(hostname, lease);
        return lease;
    }

    Lease deploy(Lease lease) {
        workloads.start(lease, 1);
        return provider.declare(provider.sendManifest(lease));
    }

    void expectServed(String hostname, Lease lease) {
        expect(hostname, "True/Issued");
        slowly(() -> assertThat(visitor.get(hostname)).isEqualTo(lease.greeting()));
    }

    void expect(String hostname, String start) {
        slowly(() -> assertThat(condition(hostname)).as(hostname).startsWith(start));
    }

    String condition(String hostname) {
        return Conditions.of(kube.get(provider.path("HostnameBinding", hostname)), "CertificateReady");
    }

    /** An order takes cert-manager 20 s or more, and may wait for a place first. */
    static void slowly(ThrowingRunnable assertions) {
        Await.patiently()
                .atMost(Duration.ofMinutes(4))
                .pollInterval(Duration.ofMillis(500))
                .untilAsserted(assertions);
    }

    /** The messages of the Events that a tenant sees. */
    List<String> events(Lease lease) {
        return kube.list(Kube.path("Event", lease.namespace(), "")).stream()
                .map(event -> event.path("message").asText())
                .toList();
    }

    @Override
    public void close() throws Exception {
        if (provider != null) {
            Files.writeString(sandbox.folder().resolve("operator.log"), provider.log());
        }
        InteropLogs.save(sandbox, name);
        try (var cluster = sandbox;
                var pods = workloads;
                var operator = provider;
                var watch = issuance;
                var kubelet = solvers) {
            // They are closed in the opposite order. One that was never started is skipped.
        }
    }
}
