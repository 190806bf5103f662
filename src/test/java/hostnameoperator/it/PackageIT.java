package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import com.fasterxml.jackson.databind.JsonNode;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import hostnameoperator.release.Image;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Daemon;
import hostnameoperator.sandbox.FaultProxy;
import hostnameoperator.sandbox.History;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Ports;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Web;
import hostnameoperator.sandbox.Yaml;
import io.kubernetes.client.informer.cache.Cache;
import io.kubernetes.client.openapi.models.V1ObjectMeta;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Unpacks the archive, and runs it as the image would. */
@Execution(ExecutionMode.SAME_THREAD)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PackageIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("package");

    private static final String NOBODY = Image.USER;

    @TempDir
    static Path folder;

    private static final Web FIRST = new Web(Ports.free());
    private static final Web SECOND = new Web(Ports.free());

    private static final List<Integer> FIRST_API_STATUSES = new ArrayList<>();
    private static FaultProxy proxy;
    private static Daemon leader;
    private static Daemon standby;

    private final Provider provider = OPERATOR.provider;
    private final String lock = provider.path("Lease", "hostname-operator");

    /** Starts two replicas from one folder, with the two spellings of the Go operator's command. */
    @BeforeAll
    static void start() throws IOException {
        proxy = new FaultProxy(OPERATOR.sandbox);
        unpackReadOnly();
        leader = start("first", FIRST, "provider-services", "operator", "hostname");
        standby = start(
                "second", SECOND, "provider-services", "hostname-operator", "--log-format=json", "--grpc-port=8081");
    }

    private static Daemon start(String name, Web web, String... arguments) throws IOException {
        Command command =
                entryPoint().plus(arguments).with("AP_POD_NAME", name).with("AP_LISTEN", "127.0.0.1:" + web.port());
        Daemon started = OPERATOR.sandbox
                .run("packaged-" + name, command)
                .until(() -> web.get("/health/ready").status() == 200
                        && web.get("/health").status() == 200);
        FIRST_API_STATUSES.add(web.get("/api/v1/hostnames").status());
        return started;
    }

    @AfterAll
    static void stop() {
        Stream.of(leader, standby).filter(Objects::nonNull).forEach(Daemon::close);
        proxy.close();
    }

    private static void unpackReadOnly() throws IOException {
        Path home = Files.createDirectories(folder.resolve("with a space"));
        Command.of("tar", "-xzf", "target/hostname-operator.tar.gz", "-C", home.toString())
                .run()
                .checked();
        Files.copy(
                OPERATOR.provider.withOurPermissions().replica("proxied", proxy).kubeconfig(),
                folder.resolve("kubeconfig"));
        Files.writeString(
                home.resolve("hostname-operator/wlp/usr/servers/hostname-operator/apps/hostname-operator.war")
                        .resolve("WEB-INF/classes/META-INF/microprofile-config.properties"),
                "k8s-manifest-ns=package\n",
                StandardOpenOption.APPEND);
        Files.createDirectory(folder.resolve("tmp"));
        Command.of("chmod", "-R", "a+rX,a-w", folder.toString()).run().checked();
        Command.of("chmod", "1777", folder.resolve("tmp").toString()).run().checked();
    }

    /** The image's entry point, behind any wrapper. It runs as the image's user if the tests run as root. */
    private static Command entryPoint(String... wrapper) {
        Command user = System.getProperty("user.name").equals("root")
                ? Command.of("setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups")
                : Command.of();
        return user.plus(wrapper)
                .plus(Image.ENTRY_POINT.replace(
                        "/opt", folder.resolve("with a space").toString()))
                .in(folder)
                .with("TMPDIR", folder.resolve("tmp").toString())
                .with("AKASH_KUBECONFIG", "kubeconfig")
                // A variable without a prefix must not override microprofile-config.properties.
                .with("K8S_MANIFEST_NS", "tcp://127.0.0.1:80");
    }

    @Test
    void itRoutesAsAnOrdinaryUserFromAReadOnlyFolder() throws IOException {
        Lease lease = provider.deploy(aLease().withHost("packaged.example"));

        OPERATOR.expectServed(lease);
        eventually(() -> assertThat(Stream.of(FIRST, SECOND))
                .allMatch(web -> web.get("/").body().contains(lease.host())));
        assertThat(Files.readString(Path.of("/proc/" + leader.pid() + "/status")))
                .doesNotContainPattern("Uid:\\s+0\\s");
        assertThat(leader.log()).containsPattern("(?m)^\\S+Z +INFO +Created Ingress .* lease=" + lease.id() + "$");
    }

    @Test
    void aCommandSaysTheSameWithoutAClassArchiveWhileItMakesOneAndWithIt() throws IOException {
        Path cache = folder.resolve("tmp/cache");
        Function<Path, Command.Result> explain = home -> entryPoint()
                .plus("explain", "unknown.example", "--dns-server=127.0.0.1:9")
                .with("XDG_CACHE_HOME", home.toString())
                .run();

        String without = explain.apply(folder.resolve("read-only")).output();

        assertThat(without).contains("No ProviderHost in the namespace package declares");
        assertThat(explain.apply(cache).output()).isEqualTo(without);
        eventually(() -> assertThat(cache.resolve("hostname-operator/classes")).isDirectoryContaining("glob:**.jsa"));
        assertThat(explain.apply(cache).output()).isEqualTo(without);
        Command.of("rm", "-r", cache.toString()).run().checked();
    }

    @Test
    void thePageAndTheMetricsShowWhichReplicaLeads() {
        assertThat(FIRST.get("/").body()).contains("Instance: first (leader).");
        eventually(() -> assertThat(SECOND.get("/").body()).contains("Instance: second (standby). Leader: first."));
        assertThat(SECOND.get("/metrics").body()).containsPattern("leader_election_master_status\\{.*} 0");
    }

    @Test
    void theApiAnswersAsSoonAsTheOperatorIsReady() {
        assertThat(FIRST_API_STATUSES).containsExactly(200, 200);
    }

    @ParameterizedTest
    @CsvSource({
        "POST /metrics, Content-Length: 9000, false",
        "POST /metrics, Content-Length: 9000, true",
        "GET /metrics, Transfer-Encoding: chunked, true",
        "GET /health/live, Content-Length: 9000, true",
        "POST /health, Transfer-Encoding: chunked, false",
        "POST /sign-in, Content-Length: 9000, true",
        "GET /api/v1/hostnames, Content-Length: 9000, true"
    })
    void bodiesThatNeverEndHinderNeitherHealthNorRoutingNorReading(String request, String framing, boolean trickles) {
        try (var clients = SlowClients.sending(FIRST, 200, request, framing, trickles)) {
            expectUnhindered();
            eventually(() -> assertThat(clients.ended()).isGreaterThanOrEqualTo(180));

            expectUnhindered();
            assertThat(FIRST.get("/metrics").status()).isEqualTo(200);
            assertThat(FIRST.get("/api/v1/hostnames").status()).isEqualTo(200);
        }
        eventually(() -> assertThat(FIRST.post("/sign-out", Map.of("next", "/")).status())
                .isEqualTo(303));
        assertThat(leader.log()).doesNotContain("\tat ", "Exception");
    }

    @Test
    void clientsThatReadNoAnswersHinderNeitherHealthNorRouting() {
        try (var unused = SlowClients.notReading(FIRST, 16, "/openapi")) {
            Await.patiently()
                    .alias("they hold every thread that serves the API")
                    .until(() -> CompletableFuture.supplyAsync(
                                            () -> FIRST.get("/version").status(), task -> new Thread(task).start())
                                    .completeOnTimeout(0, 1, TimeUnit.SECONDS)
                                    .join()
                            == 0);

            expectUnhindered();
        }
        eventually(() -> assertThat(FIRST.get("/metrics").status()).isEqualTo(200));
        assertThat(leader.log()).doesNotContain("\tat ", "Exception");
    }

    private void expectUnhindered() {
        // This is the timeout of the chart's liveness probe.
        Web.Answer live = assertTimeout(Duration.ofSeconds(10), () -> FIRST.get("/health/live"));
        assertThat(live.status()).isEqualTo(200);
        assertThat(live.headers().get("Connection")).isEqualToIgnoringCase("close");
        Lease lease = aLease();
        OPERATOR.expectObject(
                provider.deploy(lease.withHost(lease.namespace() + ".example")).path("Ingress"));
    }

    @ParameterizedTest
    @CsvSource({"tmp, 1000, File too large", "., unlimited, permission denied", "missing, unlimited, it does not exist"
    })
    void aTemporaryFolderThatCannotBeFilledEndsARunWithOneLine(String name, String maxFileSize, String cause)
            throws IOException {
        // A limit on the size of files fails a write as a full disk does, and needs no privileges.
        Command.Result run = entryPoint("sh", "-c", "ulimit -f " + maxFileSize + " && exec \"$@\"", "sh")
                .with("TMPDIR", folder.resolve(name).toString())
                .plus("--listen", "127.0.0.1:" + Ports.free())
                .run();

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.output().strip()).hasLineCount(1).contains("Cannot write to", cause, "Set TMPDIR");
    }

    @Test
    void everyLineOfTheLogCanBeJson() {
        eventually(() -> assertThat(standby.log().lines().map(Yaml::json))
                .allMatch(JsonNode::isObject)
                .anyMatch(line -> line.path("level").asText().equals("info")
                        && line.path("message").asText().startsWith("Ready")));
    }

    @Test
    void aPortThatIsInUseEndsARunWithAClearMessage() throws IOException {
        Command.Result third =
                entryPoint().plus("--listen", "127.0.0.1:" + FIRST.port()).run();

        assertThat(third.status()).isEqualTo(1);
        assertThat(third.output()).contains("Cannot listen on 127.0.0.1:" + FIRST.port());
    }

    @Test
    @Order(Integer.MAX_VALUE) // It stops the replicas that the other tests use.
    void atSigtermTheLeaderFinishesItsWriteAndThenHandsOverAndRemovesItsFiles() {
        Lease lease = provider.sendManifest(provider.startWorkload(aLease().withHost("last-write.example")));
        var sent = new CompletableFuture<Void>();
        var proceed = new CompletableFuture<Void>();
        proxy.injectFaults(call -> {
            if (call.writes() && call.uri().contains(lease.namespace())) {
                sent.complete(null);
                proceed.join();
            }
            return FaultProxy.Fault.NONE;
        });
        provider.declare(lease);
        Await.patiently().until(sent::isDone);

        try (History locks = OPERATOR.kube.watch(provider.path("Lease", ""));
                History bindings = OPERATOR.kube.watch(OPERATOR.bindingPath(""))) {
            leader.signal("TERM");
            String renewed = OPERATOR.kube.get(lock).at("/spec/renewTime").asText();
            Await.patiently()
                    .until(() -> !OPERATOR.kube
                            .get(lock)
                            .at("/spec/renewTime")
                            .asText()
                            .equals(renewed));
            assertThat(holder(OPERATOR.kube.get(lock)))
                    .as("the leader renews while it waits")
                    .startsWith("first_");
            proceed.complete(null);

            long released = Await.patiently()
                    .until(
                            () -> locks.events().stream()
                                    .filter(event -> holder(event.object()).isEmpty())
                                    .findFirst(),
                            Optional::isPresent)
                    .orElseThrow()
                    .version();
            eventually(() -> assertThat(bindings.events())
                    .as("the binding was Ready before the Lease was released")
                    .anyMatch(event -> event.name().equals(lease.host())
                            && event.version() < released
                            && Conditions.of(event.object(), "Ready").startsWith("True")));
        }
        eventually(() -> assertThat(holder(OPERATOR.kube.get(lock))).startsWith("second_"));
        assertThat(List.of(leader.stop(), standby.stop())).containsExactly(0, 0);
        assertThat(folder.resolve("tmp")).isEmptyDirectory();
        assertThat(standby.log().lines().map(Yaml::json)).allMatch(JsonNode::isObject);
    }

    private static String holder(JsonNode lock) {
        return lock.at("/spec/holderIdentity").asText();
    }

    @Test
    void itContainsNoKeysFromTheBuild() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("with a space/hostname-operator/wlp/usr"))) {
            assertThat(files.map(Path::toString))
                    .isNotEmpty()
                    .noneMatch(name -> name.matches(".*(\\.p12|\\.keys|server\\.env)"));
        }
    }

    @Test
    void itKeepsEachClassOfClientJavaThatWeOrTheInformerUse() throws IOException {
        JavaClasses users = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("hostnameoperator", Cache.class.getPackageName(), "io.kubernetes.client.informer.impl");
        List<String> used = users.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .map(dependency ->
                        dependency.getTargetClass().getBaseComponentType().getName())
                .filter(name -> name.matches("(io.kubernetes|org.apache|org.slf4j|com.google)\\..*"))
                .distinct()
                .toList();
        Path libraries = folder.resolve("with a space/hostname-operator/wlp/usr/servers/hostname-operator/libraries");

        try (Stream<Path> jars = Files.list(libraries);
                var packaged = new URLClassLoader(
                        jars.map(jar -> Io.get(jar.toUri()::toURL)).toArray(URL[]::new), null)) {
            assertThat(used)
                    .contains(V1ObjectMeta.class.getName())
                    .allSatisfy(name -> assertThat(packaged.findResource(name.replace('.', '/') + ".class"))
                            .as(name)
                            .isNotNull());
        }
    }

    @Test
    void credentialsThatCannotBeUsedEndARunWithOneClearLine() throws IOException {
        String broken = Files.readString(folder.resolve("kubeconfig"))
                .replace(OPERATOR.sandbox.pki().base64(), "bm90IGEgY2VydGlmaWNhdGU=");
        Path kubeconfig = Files.writeString(OPERATOR.sandbox.folder().resolve("bad-ca"), broken);

        Command.Result run = Command.of(
                        Provider.COMMAND, "--kubeconfig=" + kubeconfig, "--listen=127.0.0.1:" + Ports.free())
                .run();

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.output())
                .contains("Cannot use the certificates or credentials of " + kubeconfig)
                .doesNotContain("\tat ");
    }

    @Test
    void providerServicesIsAProgramAndASystemPropertyOverridesAVariable() {
        Command.Result result = Command.of(folder.resolve("with a space/hostname-operator/bin/provider-services")
                        .toString())
                .plus(
                        "migrate",
                        "gateway",
                        "--to",
                        "envoy",
                        "--kubeconfig",
                        folder.resolve("kubeconfig").toString())
                .with("JAVA_OPTS", "-Dworkers=many")
                .with("AP_WORKERS", "1")
                .run();

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.output()).contains("workers is \"many\" (from a system property)");
    }
}
