package hostnameoperator.controller;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.ManualClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No informer or worker runs here. Each test controls the cache and the clock, and calls the reconciler. */
class HostnameReconcilerIT {
    private static final Sandbox SANDBOX = new Sandbox();

    private final Kube kube = SANDBOX.kube();
    private final Provider provider = new Provider(SANDBOX, "reconciler-" + UUID.randomUUID());
    private final Lease lease = aLease().withHost(UUID.randomUUID() + ".example");
    private final ManualClock clock = new ManualClock(Instant.now());
    private InProcessOperator operator;

    @BeforeAll
    static void startCluster() {
        SANDBOX.start().with(Definitions.AKASH, Definitions.OURS).createIngressClass();
    }

    @AfterAll
    static void stopCluster() {
        SANDBOX.close();
    }

    @AfterEach
    void stop() {
        operator.close();
        provider.close();
    }

    private void load(boolean leader) throws Exception {
        operator = new InProcessOperator(
                List.of(
                        "--kubeconfig=" + SANDBOX.adminConfig(),
                        "--k8s-manifest-ns=" + provider.namespace(),
                        "--ingress-mode=ingress",
                        "--retry-delay=3s",
                        "--leader-elect=" + !leader),
                Timings.DEFAULT,
                clock);
        operator.loadCaches();
    }

    /** Returns how long the reconciler asks to wait. No proxy runs, so its long wait for admission is left out. */
    private Optional<Duration> reconcile() {
        operator.metrics.requests.clear();
        return operator.reconciler
                .reconcile(lease.host(), clock.now())
                .map(due -> Duration.between(clock.now(), due))
                .filter(wait -> wait.toMinutes() < 1);
    }

    private void deliverWatchEvent(Kind kind, String name) throws RequestFailedException {
        operator.cache.store().refresh(new Ref(kind, provider.namespace(), name));
    }

    private String reason() {
        return operator.overview().hostname(lease.host()).orElseThrow().status().reason();
    }

    @Test
    void oneReconcileWritesTheRouteTheBindingAndItsStatusAndTheNextWritesNothing() throws Exception {
        provider.deploy(lease);
        load(true);

        assertThat(reconcile()).isEmpty();
        assertThat(operator.metrics.requests).containsExactly("POST 201", "POST 201", "PATCH 200");
        assertThat(kube.exists(lease.path("Ingress"))).isTrue();
        assertThat(Conditions.of(kube.get(provider.path("HostnameBinding", lease.host())), "Routed"))
                .startsWith("True");

        assertThat(reconcile()).isEmpty();
        assertThat(operator.metrics.requests).isEmpty();
    }

    @Test
    void theListBeforeADeleteIsMadeEvenIfTheExecutorIsBusyForLongerThanWorkersWait() throws Exception {
        load(true);
        ScheduledExecutorService executor = Executors.newSingleThreadScheduledExecutor();
        var busy = new CompletableFuture<Void>();
        try {
            executor.execute(busy::join);
            var list = new LiveProviderHostList(
                    operator.cache.store(), operator.workers, executor, clock, Timings.DEFAULT);
            assertThat(list.poll(lease.host())).isEmpty();

            busy.complete(null);

            eventually(() -> assertThat(list.poll(lease.host())).isPresent());
        } finally {
            executor.shutdown();
        }
    }

    @Test
    void aStandbyPlansButSendsNothing() throws Exception {
        provider.deploy(lease);
        load(false);

        assertThat(reconcile()).isEmpty();

        assertThat(operator.metrics.requests).isEmpty();
        assertThat(operator.overview().hostname(lease.host())).isPresent();
    }

    @Test
    void aRejectedWriteIsRepeatedOnlyAfterItsBackoffWhichDoubles() throws Exception {
        provider.declare(provider.sendManifest(lease));
        load(true);
        assertThat(reconcile()).contains(ofSeconds(3));
        assertThat(reason()).isEqualTo("NamespaceNotFound");

        clock.advance(ofSeconds(2));
        assertThat(reconcile()).contains(ofSeconds(1));
        assertThat(operator.metrics.requests).isEmpty();

        clock.advance(ofSeconds(1));
        assertThat(reconcile()).contains(ofSeconds(6));
        assertThat(operator.metrics.requests).contains("POST 404");

        provider.startWorkload(lease);
        clock.advance(ofSeconds(6));
        assertThat(reconcile()).isEmpty();
        assertThat(kube.exists(lease.path("Ingress"))).isTrue();
        assertThat(operator.metrics.retries).hasValue(2);
        assertThat(operator.metrics.results)
                .map(Enum::name)
                .containsExactly("ERROR", "REQUEUE_AFTER", "ERROR", "REQUEUE_AFTER");
    }

    @Test
    void changedInputsAreTriedAtOnceAndResetTheBackoff() throws Exception {
        provider.declare(provider.sendManifest(lease));
        load(true);
        clock.advance(reconcile().orElseThrow());
        assertThat(reconcile()).contains(ofSeconds(6));

        provider.sendManifest(lease.withOptions("{max_body_size: 4096}"));
        deliverWatchEvent(Kind.MANIFEST, lease.namespace());

        assertThat(reconcile()).contains(ofSeconds(3));
        assertThat(operator.metrics.requests).contains("POST 404");
    }

    @Test
    void aChangeOfLeaderClearsTheBackoff() throws Exception {
        provider.declare(provider.sendManifest(lease));
        load(true);
        assertThat(reconcile()).isPresent();
        provider.startWorkload(lease);

        operator.reconciler.forgetFailures();

        assertThat(reconcile()).isEmpty();
        assertThat(kube.exists(lease.path("Ingress"))).isTrue();
    }

    @Test
    void aConflictIsResolvedByALiveReadWithinTheSameReconcile() throws Exception {
        provider.deploy(lease);
        load(true);
        reconcile();
        kube.patch(lease.path("Ingress"), "{metadata: {labels: {added: by-hand}}}");
        provider.sendManifest(lease.withOptions("{max_body_size: 4096}"));
        deliverWatchEvent(Kind.MANIFEST, lease.namespace());

        assertThat(reconcile()).isEmpty();

        assertThat(operator.metrics.requests).startsWith("PUT 409", "GET 200", "PUT 200");
        assertThat(kube.get(lease.path("Ingress")).at("/metadata/labels/added").asText())
                .isEqualTo("by-hand");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRouteIsDeletedOnlyIfALiveReadAgreesThatItsProviderHostIsGone(boolean declaredAgain) throws Exception {
        provider.deploy(lease);
        load(true);
        reconcile();
        kube.delete(provider.path("ProviderHost", lease.host()));
        deliverWatchEvent(Kind.PROVIDER_HOST, lease.host());
        Duration gracePeriod = reconcile().orElseThrow();
        assertThat(kube.exists(lease.path("Ingress"))).isTrue();
        if (declaredAgain) {
            provider.declare(lease);
        }

        clock.advance(gracePeriod);
        // The live list runs on another thread, and a slow one needs a second reconcile.
        Await.patiently().until(() -> {
            reconcile();
            return operator.overview().hostname(lease.host()).isEmpty() || !reason().equals("Removing");
        });

        assertThat(kube.exists(lease.path("Ingress"))).isEqualTo(declaredAgain);
        assertThat(operator.metrics.requests.contains("DELETE 200")).isEqualTo(!declaredAgain);
    }

    @ParameterizedTest
    @ValueSource(ints = {-30, 30})
    void aStepOfTheWallClockMovesNeitherARetryNorAPendingRemoval(int minutes) throws Exception {
        provider.declare(provider.sendManifest(lease));
        load(true);
        assertThat(reconcile()).contains(ofSeconds(3));
        provider.startWorkload(lease);

        clock.stepWallClock(Duration.ofMinutes(minutes));
        assertThat(reconcile()).contains(ofSeconds(3));
        clock.advance(ofSeconds(3));
        assertThat(reconcile()).isEmpty();
        assertThat(kube.get(provider.path("HostnameBinding", lease.host())).findValuesAsText("lastTransitionTime"))
                .contains(clock.instant().truncatedTo(ChronoUnit.SECONDS).toString());

        kube.delete(provider.path("ProviderHost", lease.host()));
        deliverWatchEvent(Kind.PROVIDER_HOST, lease.host());
        assertThat(reconcile()).contains(ofSeconds(5));
        clock.stepWallClock(Duration.ofMinutes(minutes));
        assertThat(reconcile()).contains(ofSeconds(5));
        clock.advance(ofSeconds(5));
        reconcile();
        assertThat(kube.exists(lease.path("Ingress"))).isFalse();
    }
}
