package hostnameoperator.sandbox;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.config.Settings;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.runtime.Timings;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** An Akash provider in the sandbox. It writes what the provider's daemon would, and runs the operator. */
public final class Provider implements AutoCloseable {
    public static final String COMMAND = Path.of("target/hostname-operator/bin/hostname-operator")
            .toAbsolutePath()
            .toString();
    public static final String ACCOUNT = "operator-hostname";

    private final Sandbox sandbox;
    private final Kube kube;
    private final String namespace;
    private final Path kubeconfig;
    private final Web web = new Web(Ports.free());
    private final List<Backend> backends = new CopyOnWriteArrayList<>();
    private final List<Provider> replicas = new CopyOnWriteArrayList<>();
    private String accountNamespace;
    private String account = ACCOUNT;
    private String replica = "";
    private Daemon operator;
    private InProcessOperator inProcess;

    /** The operator's service account starts with no RBAC permissions. */
    public Provider(Sandbox sandbox, String manifestNamespace) {
        this.sandbox = sandbox;
        this.kube = sandbox.kube();
        this.namespace = manifestNamespace;
        this.accountNamespace = manifestNamespace;
        sandbox.createNamespace(namespace);
        kube.put("{apiVersion: v1, kind: ServiceAccount, metadata: {name: %s, namespace: %s}}", ACCOUNT, namespace);
        this.kubeconfig = sandbox.kubeconfig(namespace, sandbox.token(namespace, ACCOUNT));
    }

    private Provider(Provider of, String name, FaultProxy proxy) {
        this.sandbox = of.sandbox;
        this.kube = of.kube;
        this.namespace = of.namespace;
        this.accountNamespace = of.accountNamespace;
        this.replica = name;
        this.kubeconfig = sandbox.kubeconfig(
                namespace + "-" + name,
                sandbox.token(namespace, ACCOUNT),
                proxy == null ? sandbox.server() : proxy.url());
    }

    /** Returns another replica of the operator. It uses the API server through the proxy, unless that is null. */
    public Provider replica(String name, FaultProxy proxy) {
        var other = new Provider(this, name, proxy);
        replicas.add(other);
        return other;
    }

    /** Grants exactly the permissions that our chart grants. */
    public Provider withOurPermissions() {
        grant("ClusterRole", "cluster", ourRules("cluster"));
        grant("ClusterRole", "sign-in", ourRules("signIn"));
        grant("Role", "manifests", ourRules("manifestNamespace"));
        grant("Role", "election", ourRules("election"));
        return this;
    }

    /** Takes a resource out of the rules for the manifest namespace. That takes effect a moment later. */
    public void withoutPermissionsFor(String plural) {
        grant(
                "Role",
                "manifests",
                Yaml.MAPPER.valueToTree(ourRules("manifestNamespace")
                        .valueStream()
                        .filter(rule -> !rule.toString().contains(plural))
                        .toList()));
    }

    public static JsonNode ourRules(String section) {
        return Yaml.read(Path.of("deploy/helm/hostname-operator/generated/rules.yaml"))
                .get(0)
                .get(section);
    }

    /** Grants rules through a Role or a ClusterRole. They replace the rules granted under that name before. */
    public void grant(String kind, String name, JsonNode rules) {
        String metadata =
                "{name: %s-%s%s}".formatted(namespace, name, kind.equals("Role") ? ", namespace: " + namespace : "");
        kube.put(
                "{apiVersion: rbac.authorization.k8s.io/v1, kind: %s, metadata: %s, rules: %s}", kind, metadata, rules);
        kube.put("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: %sBinding
                metadata: %s
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: %1$s, name: %s-%s}
                subjects: [{kind: ServiceAccount, name: %s, namespace: %3$s}]
                """, kind, metadata, namespace, name, ACCOUNT);
        awaitGranted(rules);
    }

    /** The API server authorizes from a cache, so a new rule takes effect a moment after it is written. */
    private void awaitGranted(JsonNode rules) {
        Kube account = sandbox.kubeAs(sandbox.token(namespace, ACCOUNT));
        ObjectNode review = Yaml.object("{spec: {namespace: %s}}", namespace);
        Await.eventually(
                () -> assertThat(account.send("POST", "/apis/authorization.k8s.io/v1/selfsubjectrulesreviews", review)
                                .at("/status/resourceRules"))
                        .containsAll(rules));
    }

    /** Creates the lease's workload, Manifest and ProviderHosts, as the daemon does. */
    public Lease deploy(Lease lease) {
        return declare(sendManifest(startWorkload(lease)));
    }

    public Lease startWorkload(Lease lease) {
        var backend = new Backend(lease.greeting());
        backends.add(backend);
        sandbox.createNamespace(lease.namespace());
        lease.workload(backend).forEach(kube::put);
        return lease;
    }

    public Lease sendManifest(Lease lease) {
        kube.put(lease.manifest(namespace));
        return lease;
    }

    public Lease declare(Lease lease) {
        lease.hosts().forEach(host -> kube.put(lease.providerHost(namespace, host)));
        return lease;
    }

    /** The path of an object in the manifest namespace. */
    public String path(String kind, String name) {
        return Kube.path(kind, namespace, name);
    }

    /** A command of the packaged operator, with its account's credentials. */
    public Command command(String... words) {
        return Command.of(COMMAND).plus(withCredentials(words).toArray(String[]::new));
    }

    /** Runs a command other than {@code run} in this JVM, with the account's credentials. */
    public Command.Result runInProcess(String... words) {
        return InProcessCommand.run(withCredentials(words).toArray(String[]::new));
    }

    /** Returns the arguments, followed by the flags that select the account and the manifest namespace. */
    public List<String> withCredentials(String... words) {
        return Stream.concat(
                        Stream.of(words),
                        Stream.of("--kubeconfig", kubeconfig.toString(), "--k8s-manifest-ns", namespace))
                .toList();
    }

    /** Starts the operator in this JVM with shortened intervals, and waits until its caches have synced. */
    public InProcessOperator startInProcess(String... flags) {
        return awaitSync(launchInProcess(InProcessOperator.FAST, flags));
    }

    private static InProcessOperator awaitSync(InProcessOperator started) {
        Await.patiently().alias("the caches have synced").until(started.overview()::synced);
        return started;
    }

    /** Starts the operator in this JVM without waiting for it. */
    public InProcessOperator launchInProcess(Timings timings, String... flags) {
        List<String> arguments = new ArrayList<>(withCredentials(flags));
        if (!replica.isEmpty()) {
            arguments.add("--pod-name=" + replica);
        }
        return launchInProcess(InProcessCommand.settings(arguments), timings);
    }

    private InProcessOperator launchInProcess(Settings settings, Timings timings) {
        deletePredecessorsLease();
        inProcess = InProcessOperator.start(settings, timings, Clock.systemUTC());
        return inProcess;
    }

    /** The command that runs the packaged operator on its port. */
    public Command serving(String... flags) {
        return servingFrom(COMMAND, flags);
    }

    /** The same for another build of the operator. */
    public Command servingFrom(String program, String... flags) {
        return Command.of(program)
                .plus(withCredentials(flags).toArray(String[]::new))
                .plus("--rest-address", "127.0.0.1", "--rest-port", Integer.toString(web.port()));
    }

    /** Starts the packaged operator, and waits until it is ready. */
    public Provider start(String... flags) {
        return start(serving(flags));
    }

    public Provider start(Command command) {
        launch(command).until(() -> web.get("/health").status() == 200);
        return this;
    }

    /**
     * Starts the packaged operator with the arguments, variables and service account of its Deployment in
     * akash-services. It listens on another address, and gets a kubeconfig instead of a mounted token.
     */
    public Provider startAsDeployed() {
        DeployedPod pod = deployedPod("KUBECONFIG");
        Command command = Command.of(COMMAND).with("AP_LISTEN", "127.0.0.1:" + web.port());
        pod.arguments().forEach(command::plus);
        pod.environment().forEach(command::with);
        return start(command);
    }

    /** The same in this JVM, with shortened intervals and any further flags. */
    public InProcessOperator startAsDeployedInProcess(String... flags) {
        DeployedPod pod = deployedPod("AP_KUBECONFIG");
        List<String> arguments =
                Stream.concat(pod.arguments().stream(), Stream.of(flags)).toList();
        return awaitSync(
                launchInProcess(InProcessCommand.settings(arguments, pod.environment()), InProcessOperator.FAST));
    }

    private DeployedPod deployedPod(String kubeconfigVariable) {
        DeployedPod pod = DeployedPod.read(sandbox, kubeconfigVariable);
        accountNamespace = DeployedPod.NAMESPACE;
        account = pod.account();
        return pod;
    }

    /** Runs the Deployment's init container in this JVM. */
    public Command.Result runInitContainer() {
        DeployedPod pod = DeployedPod.read(sandbox, "AP_KUBECONFIG", "/initContainers/0");
        return InProcessCommand.run(pod.arguments(), pod.environment());
    }

    /** Starts the operator's process without waiting for it. */
    public Daemon launch(Command command) {
        if (!replica.isEmpty()) {
            command.with("AP_POD_NAME", replica);
        }
        deletePredecessorsLease();
        operator = sandbox.run(
                "operator-" + namespace + replica,
                command.with("TMPDIR", sandbox.folder().toString()));
        return operator;
    }

    /** Otherwise a restarted operator would wait until the Lease of the previous one expires. */
    private void deletePredecessorsLease() {
        if (replica.isEmpty() && (operator != null || inProcess != null) && sandbox.apiServerReady()) {
            kube.delete(Kube.path("Lease", accountNamespace, "hostname-operator"));
        }
    }

    /** The process that was started last. */
    public Daemon operator() {
        return operator;
    }

    /** The log of the operator that was started last, followed by those of its replicas. */
    public String log() {
        return (operator == null ? "" : operator.log())
                + (inProcess == null ? "" : inProcess.log())
                + replicas.stream().map(Provider::log).collect(joining());
    }

    public Web web() {
        return web;
    }

    public String namespace() {
        return namespace;
    }

    public Path kubeconfig() {
        return kubeconfig;
    }

    /**
     * Returns the operator's write requests as {@code verb resource namespace/name status}, except those for Events and
     * the Lease. An update or delete that got a conflict is left out too: the proxy may write a route's status at any
     * moment, and the operator then sends its request again.
     */
    public List<String> writes() {
        return sandbox.requestsOf(accountNamespace, account).stream()
                .filter(request -> !request.path("verb").asText().matches("get|list|watch"))
                .filter(request -> !request.at("/objectRef/resource").asText().matches(".*reviews|events|leases"))
                .filter(request -> !request.path("requestURI").asText().contains("dryRun"))
                .map(request -> "%s %s%s %s/%s %s"
                        .formatted(
                                request.path("verb").asText(),
                                request.at("/objectRef/resource").asText(),
                                request.at("/objectRef/subresource").isMissingNode() ? "" : "/status",
                                request.at("/objectRef/namespace").asText(),
                                request.at("/objectRef/name").asText(),
                                request.at("/responseStatus/code").asText()))
                .filter(write -> !write.matches("(update|patch|delete) .* 409"))
                .toList();
    }

    @Override
    public void close() {
        if (operator != null) {
            operator.close();
        }
        if (inProcess != null) {
            inProcess.kill();
        }
        replicas.forEach(Provider::close);
        backends.forEach(Backend::close);
    }
}
