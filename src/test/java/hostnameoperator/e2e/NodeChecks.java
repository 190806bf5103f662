package hostnameoperator.e2e;

import static hostnameoperator.e2e.Node.eventually;
import static hostnameoperator.e2e.Tenant.SERVE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.e2e.Timeline.Sample;
import hostnameoperator.release.Image;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.History;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestClassOrder;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What must hold under a real kubelet, behind any proxy. The tenants' tests run at once, and the rest in turn. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestClassOrder(ClassOrderer.OrderAnnotation.class)
abstract class NodeChecks {
    final Node node = new Node();
    final Installation operator = new Installation(node);
    final Views views = new Views(node, operator);

    /** The tenants that were left working, and that the later tests must not harm. */
    private final List<Tenant> working = new CopyOnWriteArrayList<>();

    /** The tenants that keep failing, and since when the operator has known. */
    private final Map<Tenant, Instant> looping = new ConcurrentHashMap<>();

    private Timeline timeline;

    abstract void startProxy(Images images);

    void install(Images images) {
        operator.install(List.of());
    }

    abstract String proxyNamespace();

    @BeforeAll
    void start() {
        var images = new Images(node.sandbox());
        CompletableFuture<Void> release =
                CompletableFuture.runAsync(images::pushRelease, task -> new Thread(task).start());
        images.pushBusybox();
        images.pushProgram("coredns", Program.COREDNS.path());
        node.start();
        node.apply("coredns.yaml");
        node.sandbox().with(Definitions.AKASH).createNamespace(Installation.MANIFESTS);
        startProxy(images);
        for (String namespace : List.of("kube-system", proxyNamespace())) {
            eventually(() -> assertThat(node.readyPods(namespace)).as(namespace).isNotEmpty());
        }
        release.join();
        operator.createNamespace();
        install(images);
        timeline = new Timeline(node.kube());
    }

    @AfterAll
    void report() throws Exception {
        Path folder = Path.of("target/e2e-logs", getClass().getSimpleName());
        Io.deleteTree(Files.createDirectories(folder));
        node.saveLogs(Files.createDirectories(folder));
        if (timeline != null) {
            timeline.close();
            var found = new Contradictions(timeline.samples());
            Files.writeString(folder.resolve("timeline.txt"), found.changes());
            Files.writeString(folder.resolve("contradictions.md"), found.table());
            System.out.println("The longest time for which a verdict contradicted the requests:\n" + found.table());
        }
    }

    Tenant tenant(Scenario scenario, String script) {
        return new Tenant(node, scenario.name().toLowerCase(Locale.ROOT).replace('_', '-'), script);
    }

    Tenant deploy(Scenario scenario, String script) {
        return deploy(scenario, tenant(scenario, script));
    }

    private Tenant deploy(Scenario scenario, Tenant tenant) {
        timeline.follow(tenant, scenario);
        tenant.deploy();
        return tenant;
    }

    /** The scenario begins once the site works. */
    Tenant deployWorking(Scenario scenario) {
        Tenant tenant = deploy(Scenario.HEALTHY, tenant(scenario, SERVE + "wait"));
        views.expectWorking(tenant);
        timeline.follow(tenant, scenario);
        return tenant;
    }

    private void leaveWorking(Tenant tenant) {
        views.expectWorking(tenant);
        working.add(tenant);
    }

    private void begin(Scenario scenario) {
        assertThat(working).isNotEmpty();
        working.forEach(tenant -> timeline.follow(tenant, scenario));
    }

    @Nested
    @Order(1)
    class Tenants {
        @Test
        @Execution(ExecutionMode.CONCURRENT)
        void aHealthySiteIsVerifiedEverywhere() {
            Tenant tenant = deployWorking(Scenario.HEALTHY);
            working.add(tenant);

            String explained = node.exec(
                            operator.pods().get(0), Image.ENTRY_POINT, "explain", tenant.host(), "--output=json")
                    .checked();
            assertThat(Verdict.of(Views.itemOf(explained, tenant.host()))).isEqualTo(Verdict.WORKS);
        }

        @Test
        @Execution(ExecutionMode.CONCURRENT)
        void aWrongPortIsTheTenantsFault() {
            expectNeverVerified(deploy(Scenario.WRONG_PORT, Tenant.serveOn("3000") + "wait"));
        }

        @Test
        @Execution(ExecutionMode.CONCURRENT)
        void aListenerOnLoopbackIsTheTenantsFault() {
            expectNeverVerified(deploy(Scenario.LOOPBACK, Tenant.serveOn("127.0.0.1:8080") + "wait"));
        }

        private void expectNeverVerified(Tenant tenant) {
            views.expectDown(tenant, "ProbeFailed", "tenant");
            assertThat(timeline.samplesOf(tenant, Instant.EPOCH))
                    .noneMatch(sample -> sample.verdict().verified());
            eventually(() -> assertThat(node.kube().list(Kube.path("Event", tenant.namespace(), "")))
                    .map(event -> event.path("reason").asText())
                    .contains("ProbeFailed"));
        }

        @Test
        @Execution(ExecutionMode.CONCURRENT)
        void aSlowStartIsVerifiedOnlyOnceItAnswers() {
            Tenant tenant = deploy(Scenario.SLOW_START, "busybox sleep 40; " + SERVE + "wait");

            leaveWorking(tenant);
            assertThat(timeline.samplesOf(tenant, Instant.EPOCH).stream().takeWhile(sample -> !sample.succeeded()))
                    .isNotEmpty()
                    .noneMatch(sample -> sample.verdict().verified());
        }

        @Test
        @Execution(ExecutionMode.CONCURRENT)
        void aSiteThatStopsListeningIsDownThoughNoObjectChanges() {
            Tenant tenant = deploy(
                    Scenario.STOPS_LISTENING,
                    "while true; do " + SERVE + "wait; until [ -e /tmp/go ]; do busybox sleep 1; done; done");
            views.expectWorking(tenant);

            node.exec(tenant.pod(), "busybox", "sh", "-c", "kill $(busybox cat /proc/1/task/1/children)")
                    .checked();
            views.expectDown(tenant, "ProbeFailed", "tenant");

            node.exec(tenant.pod(), "busybox", "touch", "/tmp/go").checked();
            leaveWorking(tenant);
        }

        @Test
        @Execution(ExecutionMode.CONCURRENT)
        void aCrashLoopIsDown() {
            expectLoop(deploy(Scenario.CRASH, "exit 1"), "Restarts");
        }

        @Test
        @Execution(ExecutionMode.CONCURRENT)
        void aSiteThatKeepsCrashingAfterItHasServedIsDown() {
            expectLoop(deploy(Scenario.LATE_CRASH, SERVE + "busybox sleep 20; exit 1"), "Restarts");
        }

        @Test
        @Execution(ExecutionMode.CONCURRENT)
        void aContainerThatKeepsRunningOutOfMemoryIsDown() {
            String script = SERVE + "busybox sleep 2; exec busybox dd if=/dev/zero of=/dev/null bs=200M";
            expectLoop(deploy(Scenario.OUT_OF_MEMORY, script), "OOMKilled");
        }

        @Test
        @Execution(ExecutionMode.CONCURRENT)
        void aPodThatExceedsItsOwnStorageLimitIsTheTenantsFault() {
            String script = SERVE + "busybox dd if=/dev/zero of=/tmp/big bs=1M count=16; wait";
            expectLoop(deploy(Scenario.EVICTION, script), "8Mi");
        }

        private void expectLoop(Tenant tenant, String word) {
            eventually(() -> assertThat(tenant.failures()).isGreaterThanOrEqualTo(2));
            views.expectDown(tenant, "NoReadyEndpoints", "tenant", word);
            looping.put(tenant, Instant.now());
        }

        @Test
        @Execution(ExecutionMode.CONCURRENT)
        void aBadImageIsTheTenantsFault() {
            Tenant tenant = tenant(Scenario.BAD_IMAGE, "").with(container -> container.put("image", Images.MISSING));

            views.expectDown(deploy(Scenario.BAD_IMAGE, tenant), "NoReadyEndpoints", "tenant", "Pull");
        }

        @Test
        @Execution(ExecutionMode.CONCURRENT)
        void noRoomToScheduleIsTheProvidersFault() {
            Tenant tenant = tenant(Scenario.NO_ROOM, "")
                    .with(container ->
                            container.withObject("/resources/requests").put("cpu", "4096"));

            views.expectDown(deploy(Scenario.NO_ROOM, tenant), "NoReadyEndpoints", "provider", "Unschedulable");
        }

        @Test
        @Execution(ExecutionMode.CONCURRENT)
        void aSiteWorksAgainAfterARollOut() {
            Tenant tenant = deployWorking(Scenario.ROLL_OUT);

            tenant.rollOut();

            leaveWorking(tenant);
            assertThat(Tenant.request(tenant.host())).endsWith(Node.nameOf(tenant.pod()));
        }

        @Test
        @Execution(ExecutionMode.CONCURRENT)
        void aSiteIsDownWhileItIsScaledToZero() {
            Tenant tenant = deployWorking(Scenario.SCALE_TO_ZERO);

            tenant.scaleTo(0);
            views.expectDown(tenant, "NoReadyEndpoints", "provider");

            tenant.scaleTo(1);
            leaveWorking(tenant);
        }

        @Test
        @Execution(ExecutionMode.CONCURRENT)
        void aClosedLeaseLeavesEveryView() {
            Tenant tenant = deployWorking(Scenario.CLOSED_LEASE);

            tenant.close();

            views.expectGone(tenant);
            eventually(() -> assertThat(node.kube().exists(Kube.path("Namespace", "", tenant.namespace())))
                    .isFalse());
        }
    }

    @Nested
    @Order(2)
    @TestMethodOrder(MethodOrderer.OrderAnnotation.class)
    class Provider {
        @Test
        @Order(1)
        void aTenantsPodCanReadNothingOfOursEvenWithoutANetworkPolicy() {
            Tenant tenant = working.get(0);
            node.kube().delete(Kube.path("NetworkPolicy", tenant.namespace(), "akash-deployment-restrictions"));
            JsonNode pod = tenant.pod();
            String url = "http://operator-hostname." + Installation.NAMESPACE + ".svc.cluster.local:8080";

            for (String open : List.of("/health", "/version", "/metrics")) {
                assertThat(node.exec(pod, "busybox", "wget", "-qO-", url + open).checked())
                        .as(open)
                        .doesNotContain("example.test", tenant.namespace(), Lease.OWNER);
            }
            for (String path : List.of("/api/v1/hostnames", "/api/v1/findings", "/managed-hostnames", "/ignore-list")) {
                assertThat(node.exec(pod, "busybox", "wget", "-qO-", "--header=Host: localhost", url + path)
                                .output())
                        .as(path)
                        .contains("401");
            }
            assertThat(node.exec(pod, "busybox", "wget", "-qO-", url + "/").output())
                    .containsAnyOf("401", "Sign in")
                    .doesNotContain("example.test");
            tenant.workload().restrictTo("akash-gateway");
        }

        @Test
        @Order(2)
        void everySiteIsDownWhileTheProxyIsDeadOrItsPodIsGone() {
            begin(Scenario.PROXY_DEATH);
            int earlier = timeline.bindings().size();
            String pod = Node.pathOf(node.readyPods(proxyNamespace()).get(0));
            node.setTainted(true);
            try {
                node.kube().edit(pod, it -> it.withObject("/spec/containers/0").put("image", Images.MISSING));
                working.forEach(tenant -> views.expectDown(tenant, "ProxyDown", "provider"));

                node.kube().delete(pod);
                eventually(() -> assertThat(node.pods(proxyNamespace())).isEmpty());
                working.forEach(tenant -> views.expectDown(tenant, "ProxyDown", "provider"));
            } finally {
                node.setTainted(false);
            }

            working.forEach(views::expectWorking);
            assertThat(timeline.bindings().stream().skip(earlier))
                    .map(event -> Conditions.of(event.object(), "Ready"))
                    .noneMatch(ready -> ready.startsWith("False"));
        }

        @Test
        @Order(3)
        void aRollingUpgradeFailsNoRequestAndTheOldPodsExitWithZero() {
            try (History pods = node.kube().watch(Kube.path("Pod", Installation.NAMESPACE, ""))) {
                expectNoFailedRequest(Scenario.UPGRADE, operator::upgrade);

                assertThat(pods.events())
                        .filteredOn(event -> event.type().equals("DELETED"))
                        .map(event -> event.object().at("/status/containerStatuses/0/state/terminated/exitCode"))
                        .map(JsonNode::asText)
                        .containsExactly("0", "0");
            }
        }

        @Test
        @Order(4)
        void aFailoverFailsNoRequestAndTheNewLeaderRoutes() {
            expectNoFailedRequest(Scenario.FAILOVER, () -> {
                eventually(() -> assertThat(operator.leader()).hasSize(1));
                JsonNode leader = operator.leader().get(0);

                node.kill(leader);
                node.kube().delete(Node.pathOf(leader));

                views.expectWorking(deploy(Scenario.FAILOVER, SERVE + "wait"));
                assertThat(operator.leader()).map(Node::nameOf).hasSize(1).doesNotContain(Node.nameOf(leader));
            });
        }

        private void expectNoFailedRequest(Scenario scenario, Runnable change) {
            working.forEach(views::expectWorking);
            begin(scenario);
            Instant start = Instant.now();
            change.run();
            working.forEach(views::expectWorking);
            working.forEach(tenant -> assertThat(timeline.samplesOf(tenant, start))
                    .isNotEmpty()
                    .filteredOn(
                            sample -> !sample.succeeded() || sample.verdict().isDown())
                    .isEmpty());
        }

        @Test
        @Order(5)
        void theSitesThatKeepFailingHaveStayedDownThroughTheirReadyMoments() {
            List<Sample> since = looping.entrySet().stream()
                    .flatMap(loop -> timeline.samplesOf(loop.getKey(), loop.getValue()).stream())
                    .toList();

            assertThat(since).anyMatch(Sample::succeeded);
            assertThat(since.stream()
                            .filter(sample -> !sample.verdict().isDown())
                            .limit(5))
                    .isEmpty();
        }
    }
}
