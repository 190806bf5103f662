package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.release.Image;
import hostnameoperator.release.MachineBase;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.DeployedPod;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Web;
import hostnameoperator.sandbox.Yaml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.microshed.testing.jupiter.MicroShedTestExtension;

/** Builds the image, and runs it with the arguments of Akash's chart and the restrictions of ours. */
@Execution(ExecutionMode.SAME_THREAD)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ImageIT {
    private static final String CONTAINER = "hostname-operator-test-" + UUID.randomUUID();
    private static final String IMAGE = "localhost/" + CONTAINER;
    private static final String MEMORY_MIB = Yaml.read(Path.of("deploy/helm/hostname-operator/values.yaml"))
            .get(0)
            .requiredAt("/resources/limits/memory")
            .asText()
            .replace("Mi", "");

    private static ContainerEngine engine;
    private static Web app;
    private static String base;

    @RegisterExtension
    @Order(1)
    static final BeforeAllCallback FIND = context -> engine = ContainerEngine.find();

    @RegisterExtension
    @Order(2)
    static final OperatorExtension OPERATOR = OperatorExtension.dedicated(
            "lease",
            sandbox -> sandbox.with(Definitions.AKASH, Definitions.GATEWAY_API).withProxy());

    @RegisterExtension
    @Order(3)
    static final AfterAllCallback REMOVE = context -> remove();

    @RegisterExtension
    @Order(4)
    static final BeforeAllCallback START = context -> {
        load();
        start();
        MicroShed.pointAt(OPERATOR.provider.web());
    };

    @RegisterExtension
    @Order(5)
    static final MicroShedTestExtension MICROSHED = new MicroShedTestExtension();

    /** Builds from a copy of the package that only its owner can read, as after a build with umask 077. */
    private static void load() {
        Path folder = OPERATOR.sandbox.folder();
        Path copy = folder.resolve("package");
        Command.of("cp", "-Rp", "target/hostname-operator", copy.toString())
                .run()
                .checked();
        Command.of("chmod", "-R", "go=", copy.toString()).run().checked();
        base = Optional.ofNullable(System.getProperty("base"))
                .or(() -> MachineBase.create(folder))
                .orElse(Image.DEFAULT_BASE);
        Path tar = folder.resolve("image.tar");
        new Image(base, copy, folder, false).save(MachineBase.ARCHITECTURE, IMAGE, tar);
        engine.command("load", "--input=" + tar).run().checked();
    }

    private static void start() throws IOException {
        Sandbox sandbox = OPERATOR.sandbox;
        sandbox.helm("install", "--create-namespace", "operator", "src/test/resources/stock-chart")
                .run()
                .checked();
        DeployedPod pod = DeployedPod.read(sandbox, "KUBECONFIG");
        pod.environment().remove("KUBECONFIG");
        Web web = OPERATOR.provider.web();
        // The sandbox listens on loopback alone, so the container shares the host's network and maps no port.
        Command run = engine.run("--detach", "--name=" + CONTAINER)
                .plus("--network=host", "--env=AP_LISTEN=127.0.0.1:" + web.port())
                .plus("--read-only", "--tmpfs=/tmp:mode=1777", "--cap-drop=ALL", "--security-opt=no-new-privileges")
                .plus("--memory=" + MEMORY_MIB + "m", "--memory-swap=" + MEMORY_MIB + "m")
                .plus("--volume=" + serviceAccount(sandbox) + ":/var/run/secrets/kubernetes.io/serviceaccount:ro,z")
                .plus("--env=KUBERNETES_SERVICE_HOST=127.0.0.1")
                .plus("--env=KUBERNETES_SERVICE_PORT="
                        + URI.create(sandbox.server()).getPort());
        pod.environment().forEach((name, value) -> run.plus("--env=" + name + "=" + value));
        run.plus(IMAGE).plus(pod.arguments().toArray(String[]::new)).run().checked();
        Await.patiently()
                .ignoreExceptionsInstanceOf(UncheckedIOException.class)
                .until(() -> web.get("/health").status() == 200);
    }

    private static Path serviceAccount(Sandbox sandbox) throws IOException {
        Path folder = Files.createDirectory(sandbox.folder().resolve("serviceaccount"));
        Files.writeString(folder.resolve("token"), sandbox.token(DeployedPod.NAMESPACE, Provider.ACCOUNT));
        Files.writeString(folder.resolve("ca.crt"), sandbox.pki().own().certificate());
        Files.writeString(folder.resolve("namespace"), DeployedPod.NAMESPACE);
        Command.of("chmod", "-R", "a+rX", folder.toString()).run().checked();
        return folder;
    }

    private static void remove() throws IOException {
        if (engine != null) {
            Files.writeString(
                    Files.createDirectories(Path.of("target/operator-logs")).resolve("image.log"),
                    engine.command("logs", CONTAINER).run().output());
            engine.command("rm", "--force", CONTAINER).run();
            engine.command("rmi", IMAGE).run();
        }
    }

    @BeforeAll
    static void findTheApplication() {
        app = MicroShed.application();
    }

    @Test
    void itRoutesAHostnameWithTheMountedServiceAccount() {
        Lease lease = OPERATOR.provider.deploy(aLease().withHost("image.example"));

        OPERATOR.expectServed(lease);
        eventually(() -> assertThat(app.get("/").body()).contains(lease.host()));
        assertThat(app.get("/metrics").body()).containsPattern("hostname_operator_ready\\S* 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/health", "/health/live", "/health/ready", "/health/started"})
    void healthIsUp(String path) {
        Web.Answer answer = app.get(path);

        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.json().get("status").asText()).isEqualTo("UP");
    }

    @Test
    void javaIsTheFirstProcessAndRunsAsTheImagesUserWithinTheRestrictions() {
        assertThat(inside("cat /proc/1/status /proc/1/mounts"))
                .containsPattern("Name:\\s+java\\n")
                .containsPattern("Uid:\\s+65532\\s")
                .containsPattern("CapBnd:\\s+0+\\n")
                .containsPattern("(?m)^\\S+ / \\S+ ro\\b");
        assertThat(inside("java -XshowSettings:system -version 2>&1"))
                .contains(
                        "version \"" + (System.getProperty("base") == null ? MachineBase.JAVA : ""),
                        "Memory Limit: " + MEMORY_MIB + ".00M");
    }

    @Test
    void theGoProvidersProgramIsOnThePath() {
        assertThat(inside("provider-services --version"))
                .contains(app.get("/version").json().get("version").asText());
    }

    @Test
    void theDockerfileMakesAnImageThatStartsInTheSameWay() {
        String other = IMAGE + ":dockerfile";
        if (base.startsWith("tar://")) {
            engine.command("load", "--input=" + base.substring("tar://".length()))
                    .run()
                    .checked();
        }
        try {
            engine.command("build", "--file=deploy/Dockerfile", "--tag=" + other)
                    .plus("--build-arg=BASE=" + (base.startsWith("tar://") ? MachineBase.NAME : base))
                    .plus(OPERATOR.sandbox.folder().resolve("package").toString())
                    .run()
                    .checked();

            assertThat(configOf(other)).isEqualTo(configOf(IMAGE));
            assertThat(engine.run("--rm", "--network=none", "--entrypoint=provider-services", other, "--version")
                            .run()
                            .checked())
                    .startsWith("hostname-operator ");
            assertThat(Path.of("deploy/Dockerfile")).content().contains("BASE=" + Image.DEFAULT_BASE + "\n");
        } finally {
            engine.command("rmi", other, MachineBase.NAME).run();
        }
    }

    private static String configOf(String image) {
        String format = "--format={{.Config.User}} {{.Config.Entrypoint}} {{.Config.ExposedPorts}}";
        return engine.command("image", "inspect", format, image).run().checked();
    }

    @Test
    @Order(Integer.MAX_VALUE) // It stops the container that the other tests use.
    void itStopsOnSigtermAndHasLoggedNoWarning() {
        // The engine sends SIGKILL after the grace period of a pod, and then the status is 137.
        engine.command("stop", "-t", "30", CONTAINER).run().checked();

        assertThat(engine.command("wait", CONTAINER).run().checked().strip()).isEqualTo("0");
        assertThat(engine.command("logs", CONTAINER).run().output().lines())
                .isNotEmpty()
                .allSatisfy(line -> assertThat(line).matches("\\S+Z +INFO .*|Launching hostname-operator .*"));
    }

    private static String inside(String script) {
        return engine.command("exec", CONTAINER, "/bin/sh", "-c", script).run().checked();
    }
}
