package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.Leadership;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.runtime.Timings;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.FaultProxy;
import hostnameoperator.sandbox.Fleet;
import hostnameoperator.sandbox.History;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Pods;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.TestTimings;
import hostnameoperator.sandbox.Webhook;
import hostnameoperator.sandbox.Workload;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.web.ui.Notice;
import hostnameoperator.web.ui.PageLayouts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests leader election with two replicas, each of which reaches the API server through its own proxy. */
class ElectionIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("election");

    private static final Timings.Election SHORT_LEASE = new Timings.Election(
            Duration.ofSeconds(6),
            Duration.ofSeconds(4),
            Duration.ofMillis(500),
            Duration.ofSeconds(1),
            Duration.ofSeconds(3));
    private static final AtomicInteger PROVIDERS = new AtomicInteger();

    private final Kube kube = OPERATOR.kube;
    private final Provider provider =
            OPERATOR.newProvider("election-" + PROVIDERS.incrementAndGet()).withOurPermissions();
    private final String lock = provider.path("Lease", "hostname-operator");
    private final FaultProxy firstProxy = new FaultProxy(OPERATOR.sandbox);
    private final FaultProxy secondProxy = new FaultProxy(OPERATOR.sandbox);
    private final Provider first = provider.replica("first", firstProxy);
    private final Provider second = provider.replica("second", secondProxy);

    @AfterEach
    void stop() {
        provider.close();
        Stream.of(firstProxy, secondProxy).forEach(FaultProxy::close);
    }

    private void expectLeader(String name) {
        eventually(() ->
                assertThat(kube.get(lock).at("/spec/holderIdentity").asText()).startsWith(name + "_"));
    }

    private Lease routed(String hostname) {
        Lease lease = provider.deploy(aLease().withHost(hostname));
        OPERATOR.expect(provider, hostname, "Ready", "True");
        return lease;
    }

    private static void expectRole(InProcessOperator operator, Leadership.Role role, String leader) {
        eventually(() -> assertThat(operator.overview().leadership())
                .extracting(Leadership::role, Leadership::leader)
                .containsExactly(role, leader));
    }

    @Test
    void aStandbyWritesNothingAndReportsWhatTheLeaderFound() {
        InProcessOperator leader = first.startInProcess("--leader-elect=true");
        expectLeader("first");
        InProcessOperator standby = second.startInProcess("--leader-elect=true");

        Lease homeless = provider.declare(provider.sendManifest(aLease().withHost("homeless.example")));
        routed("first.example");

        eventually(() -> assertThat(standby.overview()
                        .hostname(homeless.host())
                        .map(host -> host.status().reason()))
                .as("a reason that only the leader's write could find")
                .contains("NamespaceNotFound"));
        expectRole(leader, Leadership.Role.LEADER, "first");
        expectRole(standby, Leadership.Role.STANDBY, "first");
        assertThat(secondProxy.calls())
                .noneMatch(call -> call.writes() || call.method().equals("PUT"));
    }

    private static List<String> findings(InProcessOperator operator) {
        return operator.overview().findings().stream()
                .map(finding -> "%s %s %d".formatted(finding.problem().reason(), finding.actor(), finding.down()))
                .sorted()
                .toList();
    }

    private JsonNode outages(Lease lease) {
        return kube.get(provider.path("HostnameBinding", lease.host())).at("/status/outages");
    }

    @Test
    void theLeaderAStandbyTheCommandsAndKubectlGiveOneCauseAndAnOutageOutlastsAFailover() {
        InProcessOperator leader = first.startInProcess("--leader-elect=true");
        expectLeader("first");
        InProcessOperator standby = second.startInProcess("--leader-elect=true");
        var crashing = new Workload(kube, routed("crashing.cause.example"));
        var homeless = new Workload(kube, routed("unschedulable.cause.example"));
        Lease renamed = routed("renamed.cause.example");
        Stream.of(crashing.lease(), homeless.lease(), renamed)
                .forEach(lease -> OPERATOR.expect(provider, lease.host(), "Serving", "True"));

        try (var webhook = new Webhook(OPERATOR.sandbox, renamed, "UPDATE", request -> Webhook.refusal(400, "no"))) {
            crashing.crashLooping();
            homeless.notReady(Pods.UNSCHEDULABLE);
            String oldService = new Workload(kube, renamed).path("Service");
            provider.deploy(renamed.exposing("api", 80));
            kube.delete(oldService);

            Stream.of(leader, standby)
                    .forEach(replica -> eventually(() -> assertThat(findings(replica))
                            .containsExactly(
                                    "NoReadyEndpoints provider 1", "NoReadyEndpoints tenant 1", "Refused provider 1")));
            assertThat(OPERATOR.sandbox
                            .kubectl("-n", provider.namespace(), "get", "hb")
                            .run()
                            .checked())
                    .containsPattern("crashing.cause.example +Down +NoReadyEndpoints +tenant ")
                    .containsPattern("unschedulable.cause.example +Down +NoReadyEndpoints +provider ")
                    .containsPattern("renamed.cause.example +Down +Refused +provider ");
            assertThat(provider.runInProcess("list").out())
                    .containsPattern("crashing.cause.example .* NoReadyEndpoints .* Down +tenant ")
                    .containsPattern("unschedulable.cause.example .* NoReadyEndpoints .* Down +provider ")
                    .containsPattern("renamed.cause.example .* Refused .* Down +provider .* denies the request");
        }
        JsonNode open = outages(crashing.lease()).get(0);
        assertThat(open.has("end")).isFalse();

        leader.stop();
        expectLeader("second");
        crashing.ready();

        eventually(() -> assertThat(outages(crashing.lease()))
                .singleElement()
                .matches(outage -> outage.has("end")
                        && outage.get("start").equals(open.get("start"))
                        && outage.get("count").asInt() == 1));
    }

    @Test
    void aLeaderThatCannotRenewStopsWritingBeforeTheStandbyTakesOver() {
        InProcessOperator old = first.launchInProcess(TestTimings.with(SHORT_LEASE), "--leader-elect=true");
        Lease lease = routed("expiring.example");
        InProcessOperator successor = second.startInProcess("--leader-elect=true");

        firstProxy.injectFaults(call -> call.onLease() ? FaultProxy.Fault.SERVER_ERROR : FaultProxy.Fault.NONE);
        var renewed = new AtomicReference<Instant>();
        Await.patiently().until(() -> {
            // This gives the leader something to write for as long as it leads.
            kube.delete(lease.path("Ingress"));
            JsonNode spec = kube.get(lock).path("spec");
            if (spec.path("holderIdentity").asText().startsWith("second")) {
                return true;
            }
            renewed.set(Instant.parse(spec.path("renewTime").asText()));
            return false;
        });

        routed("second.example");
        Instant expiry = renewed.get().plus(SHORT_LEASE.leaseDuration());
        assertThat(Instant.parse(kube.get(lock).at("/spec/acquireTime").asText()))
                .isAfter(expiry);
        assertThat(firstProxy.calls().stream().filter(FaultProxy.Call::writes).map(FaultProxy.Call::at))
                .anyMatch(at -> at.isAfter(renewed.get()))
                .allMatch(at -> at.isBefore(expiry));
        assertThat(old.overview().synced()).as("readiness").isTrue();
        assertThat(old.overview().stuck()).as("liveness").isFalse();
        assertThat(old.log()).contains("was not renewed in time");

        firstProxy.clearFaults();
        try (History versions = kube.watch(provider.path("Lease", ""))) {
            successor.stop();
            expectLeader("first");
            eventually(() -> assertThat(versions.events())
                    .as("the Lease is released, and not left to expire")
                    .anyMatch(event ->
                            event.object().at("/spec/holderIdentity").asText().isEmpty()));
        }
        routed("first-again.example");
    }

    @Test
    void withoutPermissionForTheLeaseTrueNeverWritesAndAutoRunsAloneUntilItIsGranted() {
        provider.grant("Role", "election", Yaml.json("[]"));
        Lease lease = provider.deploy(aLease().withHost("unelected.example"));

        InProcessOperator required = first.startInProcess("--leader-elect=true");
        eventually(() -> assertThat(required.overview().hostname(lease.host())).isPresent());
        assertThat(PageLayouts.of(required, "first").leadership()).contains("There is no known leader");
        assertThat(PageLayouts.of(required, "first").notices())
                .map(Notice::title)
                .contains("No instance leads");
        assertThat(required.log()).containsOnlyOnce("nothing is written without it");
        assertThat(firstProxy.calls()).noneMatch(FaultProxy.Call::writes);

        InProcessOperator auto = second.startInProcess();
        OPERATOR.expect(provider, lease.host(), "Ready", "True");
        assertThat(PageLayouts.of(auto, "second").leadership()).contains("running without leader election");
        assertThat(auto.overview().featuresOff()).anyMatch(off -> off.startsWith("Leader election: off"));

        // Either replica could win the Lease, so the second is kept away from it.
        secondProxy.injectFaults(call -> call.onLease() ? FaultProxy.Fault.SERVER_ERROR : FaultProxy.Fault.NONE);
        provider.withOurPermissions();
        expectLeader("first");
        secondProxy.clearFaults();
        expectRole(auto, Leadership.Role.STANDBY, "first");

        provider.grant("Role", "election", Yaml.json("[]"));
        eventually(() -> assertThat(auto.log()).contains("nothing is written without it"));
        assertThat(auto.overview().leadership().role()).isEqualTo(Leadership.Role.STANDBY);
    }

    @Test
    void theRateLimitAndRetryAfterApplyToEverythingExceptTheLease() {
        int qps = 20;
        int burst = 10;
        int workers = 5;
        Fleet fleet = Fleet.of(10, 4, "throttled.example").declare(OPERATOR.sandbox, provider);
        var refused = new AtomicReference<FaultProxy.Call>();
        firstProxy.injectFaults(call -> {
            if (!call.writes() || !call.uri().endsWith("/ingresses")) {
                return FaultProxy.Fault.NONE;
            }
            refused.compareAndSet(null, call);
            return call.at().isBefore(refused.get().at().plus(FaultProxy.RETRY_AFTER))
                    ? FaultProxy.Fault.TOO_MANY_REQUESTS
                    : FaultProxy.Fault.NONE;
        });
        History versions = kube.watch(provider.path("Lease", ""));
        first.startInProcess("--kube-api-qps=" + qps, "--kube-api-burst=" + burst, "--workers=" + workers);
        fleet.hosts().forEach(host -> OPERATOR.expect(provider, host, "Ready", "True"));

        Instant pauseEnd = refused.get().at().plus(FaultProxy.RETRY_AFTER);
        assertThat(firstProxy.calls())
                .filteredOn(
                        call -> call.uri().endsWith("/ingresses") && call.at().isBefore(pauseEnd))
                .as("the first refused write, and those that were in flight with it")
                .hasSizeLessThanOrEqualTo(workers);
        assertThat(firstProxy.calls())
                .filteredOn(call ->
                        call.at().isAfter(refused.get().at()) && call.at().isBefore(pauseEnd))
                .anyMatch(FaultProxy.Call::onLease);
        // No request is sent during the pause, so the count can start at its end.
        List<FaultProxy.Call> since = firstProxy.calls().stream()
                .filter(call -> call.at().isAfter(pauseEnd))
                .toList();
        List<FaultProxy.Call> counted = since.stream()
                .filter(call -> !call.watches() && !call.onLease())
                .toList();
        for (int i = 0; i < counted.size(); i++) {
            long millis = Duration.between(refused.get().at(), counted.get(i).at())
                    .minus(FaultProxy.RETRY_AFTER)
                    .toMillis();
            assertThat(i).isLessThanOrEqualTo((int) (burst + 1 + millis * qps / 1000));
        }
        assertThat(counted).hasSizeGreaterThan(100);

        versions.close();
        assertThat(versions.events().stream()
                        .filter(event -> !event.type().equals("CLOSED"))
                        .map(event -> Instant.parse(
                                event.object().at("/spec/renewTime").asText())))
                .as("the Lease was renewed during the pause")
                .anyMatch(renewed -> renewed.isAfter(refused.get().at()) && renewed.isBefore(pauseEnd));
        assertThat(first.log()).containsOnlyOnce("Leading").doesNotContain("Standing by");
    }
}
