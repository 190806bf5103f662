package hostnameoperator.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A real cluster without nodes, on loopback: etcd, kube-apiserver and optionally the garbage collector and Traefik. */
public final class Sandbox implements AutoCloseable {
    public static final String INGRESS_CLASS = "akash-ingress-class";
    public static final String GATEWAY = "akash-gateway";

    private final Path folder = Io.get(() -> Files.createTempDirectory("hostname-operator-sandbox-"));
    private final Deque<Daemon> daemons = new ArrayDeque<>();
    private final AuditLog auditLog = new AuditLog(folder.resolve("audit.log"));
    private final Pki pki = new Pki();
    private final String adminToken = UUID.randomUUID().toString();
    private final int apiPort = Ports.free();
    private final Etcd etcd = new Etcd(this);
    private final int proxyPort = Ports.free();
    private final int httpsPort = Ports.free();
    private final Kube kube = new Kube(server(), adminToken, pki);
    private final Path adminConfig = kubeconfig("admin", adminToken);
    private Daemon apiServer;

    /** Starts etcd and the API server. */
    public Sandbox start() {
        etcd.start();
        startApiServer();
        return this;
    }

    public void startApiServer() {
        startApiServer(
                pki.own(),
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                "--endpoint-reconciler-type=none",
                "--disable-admission-plugins=ServiceAccount");
    }

    /** Starts them for a real node with this address. The API server listens on all addresses, so isolate it. */
    public Sandbox startForNode(String address) {
        etcd.reportProgressOften();
        etcd.start();
        Pki.Pem client = pki.client("kube-apiserver", "RSA", true);
        startApiServer(
                pki.server("127.0.0.1", address, "10.96.0.1"),
                "--advertise-address=" + address,
                "--kubelet-preferred-address-types=InternalIP",
                "--kubelet-client-certificate=" + write("client.crt", client.certificate()),
                "--kubelet-client-key=" + write("client.key", client.key()));
        return this;
    }

    private void startApiServer(Pki.Pem serving, String... flags) {
        Path certificate = write("tls.crt", pki.own().certificate());
        Path key = write("tls.key", pki.own().key());
        Path audit = write("audit.yaml", """
                apiVersion: audit.k8s.io/v1
                kind: Policy
                omitStages: [RequestReceived]
                rules: [{level: Metadata, userGroups: ["system:serviceaccounts"]}]
                """);
        apiServer = run(
                        "kube-apiserver",
                        Command.of(Program.API_SERVER.path(), "--etcd-servers=" + etcd.url())
                                .plus(flags)
                                .plus(
                                        "--tls-cert-file=" + write("serving.crt", serving.certificate()),
                                        "--tls-private-key-file=" + write("serving.key", serving.key()),
                                        "--client-ca-file=" + certificate)
                                .plus("--token-auth-file="
                                        + write("tokens.csv", adminToken + ",admin,admin,system:masters\n"))
                                .plus("--service-account-key-file=" + key, "--service-account-signing-key-file=" + key)
                                .plus("--service-account-issuer=" + server(), "--authorization-mode=RBAC")
                                .plus("--service-cluster-ip-range=10.96.0.0/16", "--secure-port=" + apiPort)
                                .plus("--audit-policy-file=" + audit)
                                .plus("--audit-log-path=" + folder.resolve("audit.log")))
                .until(this::apiServerReady);
    }

    public void killApiServer() {
        apiServer.close();
    }

    boolean apiServerReady() {
        try {
            return kube.exists("/readyz");
        } catch (Kube.Refusal | UncheckedIOException e) {
            return false;
        }
    }

    public Sandbox with(Definitions... definitions) {
        Stream.of(definitions).forEach(each -> each.install(kube));
        return this;
    }

    /** Call this after installing the CRDs. The garbage collector takes up to 30 s to discover later ones. */
    public Sandbox withGarbageCollection() {
        run(
                "kube-controller-manager",
                Command.of(Program.CONTROLLER_MANAGER.path(), "--kubeconfig=" + adminConfig)
                        .plus(
                                "--controllers=garbagecollector,namespace",
                                "--leader-elect=false",
                                "--secure-port=0",
                                "--kube-api-qps=200",
                                "--kube-api-burst=200"));
        return this;
    }

    /** Starts Traefik, which serves both Akash's IngressClass and its Gateway on one port. */
    public Sandbox withProxy() {
        createIngressClass();
        createGatewayClass("traefik", "traefik.io/gateway-controller");
        createGateway(GATEWAY, "traefik");
        String ingress = "--providers.kubernetesingressnginx.";
        run(
                        "traefik",
                        Command.of(
                                        Program.TRAEFIK.path(),
                                        "--global.checknewversion=false",
                                        "--global.sendanonymoususage=false")
                                .plus(
                                        "--entrypoints.web.address=127.0.0.1:" + proxyPort,
                                        "--entrypoints.websecure.address=127.0.0.1:" + httpsPort,
                                        "--providers.providersthrottleduration=200ms")
                                .plus(
                                        ingress + "ingressclass=" + INGRESS_CLASS,
                                        ingress + "publishstatusaddress=127.0.0.1",
                                        ingress + "proxyrequestbuffering=true")
                                .plus(
                                        "--providers.kubernetesgateway=true",
                                        "--providers.kubernetesgateway.statusaddress.ip=127.0.0.1")
                                .with("KUBECONFIG", adminConfig.toString()))
                .until(() -> Conditions.of(kube.get(Kube.path("Gateway", GATEWAY, GATEWAY)), "Programmed")
                        .startsWith("True"));
        return this;
    }

    public void createGatewayClass(String name, String controller) {
        kube.put(
                "{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: %s}, spec: {controllerName: %s}}",
                name, controller);
    }

    /** Creates a ClusterIssuer with no status, which solves challenges for Ingresses and for this Gateway. */
    public JsonNode createClusterIssuer(String name, String gateway) {
        return kube.put("""
                apiVersion: cert-manager.io/v1
                kind: ClusterIssuer
                metadata: {name: %s}
                spec:
                  acme:
                    server: https://acme.test
                    privateKeySecretRef: {name: account}
                    solvers: [{http01: {ingress: {}}}, {http01: {gatewayHTTPRoute: {parentRefs: [{name: %s}]}}}]
                """, name, gateway);
    }

    public void createIngressClass() {
        kube.put(
                "{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: %s}, spec: "
                        + "{controller: k8s.io/ingress-nginx}}",
                INGRESS_CLASS);
    }

    /** Creates a Gateway in the namespace akash-gateway, with one listener named {@code http}. */
    public void createGateway(String name, String gatewayClass) {
        createNamespace(GATEWAY);
        kube.put("""
                apiVersion: gateway.networking.k8s.io/v1
                kind: Gateway
                metadata: {name: %s, namespace: %s}
                spec:
                  gatewayClassName: %s
                  listeners: [{name: http, port: %d, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}]
                """, name, GATEWAY, gatewayClass, proxyPort);
    }

    /** Adds a listener named {@code https}, whose certificate is in this Secret. */
    public void addHttpsListener(String gateway, String secret) {
        JsonNode listener = Yaml.object(
                "{name: https, port: %d, protocol: HTTPS, tls: {certificateRefs: [{name: %s}]}, "
                        + "allowedRoutes: {namespaces: {from: All}}}",
                httpsPort, secret);
        kube.edit(
                Kube.path("Gateway", GATEWAY, gateway),
                object -> object.withArray("/spec/listeners").add(listener));
    }

    public synchronized void createNamespace(String name) {
        if (!kube.exists(Kube.path("Namespace", "", name))) {
            kube.put("{apiVersion: v1, kind: Namespace, metadata: {name: '%s'}}", name);
        }
    }

    public Kube kube() {
        return kube;
    }

    public Kube kubeAs(String token) {
        return new Kube(server(), token, pki);
    }

    public Etcd etcd() {
        return etcd;
    }

    public Pki pki() {
        return pki;
    }

    public String server() {
        return "https://127.0.0.1:" + apiPort;
    }

    public Web proxy() {
        return new Web(proxyPort);
    }

    /** Returns Traefik's response over HTTPS, or the error. The certificate must be valid for the hostname. */
    public String https(String hostname) {
        return Web.getVerified(hostname, httpsPort, pki);
    }

    public Path adminConfig() {
        return adminConfig;
    }

    public Command kubectl(String... words) {
        return Command.of(
                        Program.KUBECTL.path(),
                        "--kubeconfig=" + adminConfig,
                        "--cache-dir=" + folder.resolve("kubectl"))
                .plus(words);
    }

    /** A Helm command for the namespace akash-services. */
    public Command helm(String... words) {
        return Command.of(Program.HELM.path(), "--kubeconfig=" + adminConfig, "--namespace=akash-services")
                .plus(words)
                .with("KUBECACHEDIR", folder.resolve("kubectl").toString())
                .with("HELM_CACHE_HOME", folder.resolve("helm").toString());
    }

    public String token(String namespace, String serviceAccount) {
        return kube.send(
                        "POST",
                        Kube.path("ServiceAccount", namespace, serviceAccount) + "/token",
                        Yaml.object("{spec: {expirationSeconds: 604800}}"))
                .at("/status/token")
                .asText();
    }

    public Path kubeconfig(String name, String token) {
        return kubeconfig(name, token, server());
    }

    Path kubeconfig(String name, String token, String server) {
        return write(name + ".kubeconfig", """
                apiVersion: v1
                kind: Config
                current-context: sandbox
                contexts: [{name: sandbox, context: {cluster: sandbox, user: sandbox}}]
                clusters: [{name: sandbox, cluster: {server: "%s", certificate-authority-data: %s}}]
                users: [{name: sandbox, user: {token: %s}}]
                """.formatted(server, pki.base64(), token));
    }

    /** The requests that a service account has made, from the API server's audit log. */
    public List<JsonNode> requestsOf(String namespace, String serviceAccount) {
        return auditLog.requestsOf("system:serviceaccount:" + namespace + ":" + serviceAccount);
    }

    public Path folder() {
        return folder;
    }

    private Path write(String name, String content) {
        return Io.get(() -> Files.writeString(folder.resolve(name), content));
    }

    /** Starts a process that ends with the sandbox. Its log is in the sandbox's folder. */
    public synchronized Daemon run(String name, Command command) {
        daemons.push(command.start(folder.resolve(name + ".log")));
        return daemons.peek();
    }

    @Override
    public synchronized void close() {
        daemons.forEach(Daemon::close);
        Io.deleteTree(folder);
    }
}
