package hostnameoperator.controller;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import hostnameoperator.controller.queue.Priority;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.ManualClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.SharedSandbox;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * What happens when someone else changes our objects. No informer and no worker runs here, and no proxy serves this
 * class or Gateway, so each test makes every change itself.
 */
class RepairIT {
    private static final String OPTIONS =
            "{max_body_size: 1048576, read_timeout: 5000, next_tries: 3, next_cases: [error]}";

    private final Sandbox sandbox = SharedSandbox.get();
    private final Kube kube = sandbox.kube();
    private final Provider provider = new Provider(sandbox, "repair-" + UUID.randomUUID());
    private final Lease lease = aLease().withHost(UUID.randomUUID() + ".example")
            .withHost(UUID.randomUUID() + ".example")
            .withOptions(OPTIONS);
    private final Ref ingress = new Ref(Kind.INGRESS, lease.namespace(), lease.host());
    private final ManualClock clock = new ManualClock(Instant.now());
    private InProcessOperator operator;

    @AfterEach
    void stop() {
        operator.close();
        provider.close();
        Stream.of("Ingress", "HTTPRoute").forEach(kind -> kube.delete(Kube.path(kind, lease.namespace(), "")));
    }

    private void route(String mode) throws Exception {
        provider.deploy(lease);
        operator = new InProcessOperator(
                List.of(
                        "--kubeconfig=" + sandbox.adminConfig(),
                        "--k8s-manifest-ns=" + provider.namespace(),
                        "--ingress-mode=" + mode,
                        "--ingress-class=unserved",
                        "--gateway-name=unserved",
                        "--gateway-provider=envoy",
                        "--leader-elect=false"),
                Timings.DEFAULT,
                clock);
        operator.loadCaches();
        lease.hosts().forEach(host -> operator.reconciler.reconcile(host, clock.now()));
    }

    private Optional<Duration> reconcile() {
        operator.metrics.requests.clear();
        return operator.reconciler.reconcile(lease.host(), clock.now()).map(due -> Duration.between(clock.now(), due));
    }

    private Document cached(Ref ref) {
        return operator.cache.documents(ref.kind()).stream()
                .filter(found -> found.meta().ref().equals(ref))
                .findFirst()
                .orElseThrow();
    }

    /** Makes a change, and returns how its watch event ranks the hostnames. */
    private Map<String, Priority> queuedBy(Ref ref, Runnable change) throws RequestFailedException {
        Document before = cached(ref);
        change.run();
        operator.cache.store().refresh(ref);
        assertThat(cached(ref)).isNotEqualTo(before);
        var own = new AtomicBoolean();
        operator.ownWrites.whenKnown(cached(ref).meta(), false, writer -> own.set(writer.isPresent()));
        return operator.mapper.prioritized(cached(ref), before, false, own.get());
    }

    private void changeOptions(int bodySize) throws RequestFailedException {
        provider.sendManifest(lease.withOptions("{max_body_size: " + bodySize + "}"));
        operator.cache.store().refresh(new Ref(Kind.MANIFEST, provider.namespace(), lease.namespace()));
    }

    private void changeClass() throws RequestFailedException {
        kube.patch(lease.path("Ingress") + "?fieldManager=rival", "{spec: {ingressClassName: theirs}}");
        operator.cache.store().refresh(ingress);
    }

    private String ingressClass() {
        return kube.get(lease.path("Ingress")).at("/spec/ingressClassName").asText();
    }

    private String condition(String type) {
        return Conditions.of(kube.get(provider.path("HostnameBinding", lease.host())), type);
    }

    @Test
    void anEditIsUrgentButOurOwnRepairAndAChangeOfStatusAreNot() throws Exception {
        route("ingress");
        String path = lease.path("Ingress");
        var urgent = entry(lease.host(), Priority.URGENT);
        var cheap = entry(lease.host(), Priority.STATUS);

        for (String edit : List.of(
                "{spec: {rules: [{host: other.example}]}}",
                "{metadata: {annotations: null}}",
                "{metadata: {labels: null}}")) {
            assertThat(queuedBy(ingress, () -> kube.patch(path, edit))).as(edit).containsExactly(urgent);
            assertThat(queuedBy(ingress, this::reconcile)).as(edit).containsExactly(cheap);
        }
        assertThat(queuedBy(
                        ingress,
                        () -> kube.patch(path + "/status", "{status: {loadBalancer: {ingress: [{ip: 127.0.0.1}]}}}")))
                .containsExactly(cheap);
    }

    private List<String> history() {
        return kube.get(provider.path("HostnameBinding", lease.host()))
                .at("/status/history")
                .valueStream()
                .map(entry -> entry.get("reason").asText() + ": "
                        + entry.get("message").asText())
                .toList();
    }

    @Test
    void aRepairIsInTheHistoryWithTheFieldAndWhoChangedIt() throws Exception {
        route("ingress");
        changeClass();
        kube.patch(lease.path("Ingress") + "?fieldManager=bystander", "{metadata: {labels: {team: a}}}");
        operator.cache.store().refresh(ingress);

        reconcile();

        assertThat(history().get(0))
                .startsWith("Repaired")
                .contains("\"rival\"", "spec.ingressClassName")
                .doesNotContain("bystander");
    }

    @Test
    void aRouteThatIsCreatedAgainIsInTheHistory() throws Exception {
        route("ingress");
        kube.delete(lease.path("Ingress"));
        operator.cache.store().refresh(ingress);

        reconcile();

        assertThat(history()).anyMatch(entry -> entry.startsWith("Repaired") && entry.contains("had deleted it"));
    }

    @Test
    void aTenantsChangeIsNoRepair() throws Exception {
        route("gateway-api");
        changeOptions(4096);

        reconcile();

        assertThat(history()).isNotEmpty().noneMatch(entry -> entry.startsWith("Repaired"));
    }

    @Test
    void aHostnameThatFlapsGetsFourStatusWritesAMinuteAndEndsUpCorrect() throws Exception {
        route("ingress");
        String binding = provider.path("HostnameBinding", lease.host());
        List<Set<String>> versionsByMinute = List.of(new HashSet<>(), new HashSet<>());
        for (int second = 0; second < 120; second += 4) {
            String before = kube.get(binding).at("/metadata/resourceVersion").asText();
            admit(second % 8 == 0);
            reconcile();
            String after = kube.get(binding).at("/metadata/resourceVersion").asText();
            if (!after.equals(before)) {
                versionsByMinute.get(second / 60).add(after);
            }
            clock.advance(Duration.ofSeconds(4));
        }
        assertThat(versionsByMinute.get(0))
                .as("the first fault and recovery are not held back")
                .hasSizeBetween(2, 6);
        assertThat(versionsByMinute.get(1)).hasSizeBetween(1, 4);

        admit(true);
        clock.advance(reconcile().orElseThrow());
        reconcile();

        assertThat(condition("Admitted")).startsWith("True");
        assertThat(history()).hasSize(10).anyMatch(entry -> entry.startsWith("AwaitingController"));
    }

    /** Until then, each reconcile asks for another one at that time. */
    private void passAdmissionDeadline() {
        clock.advance(Duration.ofMinutes(10));
    }

    private void admit(boolean admitted) throws RequestFailedException {
        kube.patch(
                lease.path("Ingress") + "/status",
                "{status: {loadBalancer: {ingress: %s}}}",
                admitted ? "[{ip: 127.0.0.1}]" : "null");
        operator.cache.store().refresh(ingress);
    }

    @Test
    void aChangeToAPolicyQueuesOnlyItsOwnHostname() throws Exception {
        route("gateway-api");
        List<Document> policies = operator.cache.extensions(lease.namespace()).stream()
                .filter(policy -> policy.json().contains(lease.host()))
                .toList();
        assertThat(policies).hasSize(2);

        for (Document policy : policies) {
            Ref ref = policy.meta().ref();
            String path = Kube.path("BackendTrafficPolicy", ref.namespace(), ref.name());
            assertThat(queuedBy(ref, () -> kube.patch(path, "{spec: {retry: {numRetries: 9}}}")))
                    .containsExactly(entry(lease.host(), Priority.URGENT));
            assertThat(queuedBy(ref, this::reconcile)).containsExactly(entry(lease.host(), Priority.STATUS));
            assertThat(operator.mapper.prioritized(cached(ref), null, true, false))
                    .containsExactly(entry(lease.host(), Priority.URGENT));
        }
    }

    @Test
    void aControllerThatKeepsUndoingOurWriteCausesABackoffAndIsNamed() throws Exception {
        route("ingress");
        passAdmissionDeadline();
        for (int edit = 1; edit <= 5; edit++) {
            changeClass();
            reconcile();
            assertThat(ingressClass()).isEqualTo("unserved");
            assertThat(condition("Ready")).startsWith("True");
        }

        for (long millis : List.of(3200L, 6400L, 12_800L, 25_600L, 30_000L)) {
            changeClass();
            assertThat(reconcile()).contains(Duration.ofMillis(millis));
            assertThat(ingressClass()).isEqualTo("unserved");
            assertThat(condition("Ready")).startsWith("False/Reverted").contains("rival", "spec.ingressClassName");

            changeClass();
            reconcile();
            assertThat(ingressClass()).isEqualTo("theirs");
            assertThat(condition("Ready")).startsWith("False/Reverted");
            clock.advance(Duration.ofMillis(millis));
        }

        clock.advance(reconcile().orElseThrow());
        assertThat(reconcile()).isEmpty();
        assertThat(condition("Ready")).startsWith("True");

        clock.advance(Duration.ofSeconds(61));
        changeClass();
        assertThat(reconcile()).isEmpty();
        assertThat(ingressClass()).isEqualTo("unserved");
    }

    @Test
    void aRouteThatKeepsBeingDeletedCausesABackoffWhichATenantsChangeEnds() throws Exception {
        route("ingress");
        for (int delete = 0; delete < 6; delete++) {
            kube.delete(lease.path("Ingress"));
            operator.cache.store().refresh(ingress);
            reconcile();
        }
        assertThat(kube.exists(lease.path("Ingress"))).isFalse();
        assertThat(condition("Ready")).startsWith("False/Reverted").contains("keeps deleting");

        changeOptions(4096);
        reconcile();

        assertThat(kube.exists(lease.path("Ingress"))).isTrue();
    }

    @Test
    void aTenantWhoSwitchesBackAndForthIsNotTakenForAnotherWriter() throws Exception {
        route("ingress");
        passAdmissionDeadline();
        for (int flip = 0; flip < 12; flip++) {
            kube.patch(lease.path("Ingress"), "{metadata: {labels: {touched: n%d}}}", flip);
            changeOptions(4096 << (flip % 2));

            assertThat(reconcile()).isEmpty();
        }
        assertThat(condition("Ready")).startsWith("True");
    }
}
