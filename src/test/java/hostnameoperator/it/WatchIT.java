package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static java.util.Collections.nCopies;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.HostnameStatus;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.controller.status.Overview;
import hostnameoperator.resource.Kind;
import hostnameoperator.runtime.Timings;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.FaultProxy;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.TestTimings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests lists and watches that fail. The periodic resync reads only the caches, so it cannot hide a missed event. */
class WatchIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR =
            OperatorExtension.dedicated("watch", sandbox -> sandbox.with(Definitions.AKASH));

    private static final AtomicInteger PROVIDERS = new AtomicInteger();

    private final Kube kube = OPERATOR.kube;
    private final Provider provider =
            OPERATOR.newProvider("watch-" + PROVIDERS.incrementAndGet()).withOurPermissions();
    private final FaultProxy proxy = new FaultProxy(OPERATOR.sandbox);
    private final Provider replica = provider.replica("only", proxy);

    /** Without it, each site would be down and cause a warning. */
    @BeforeAll
    static void createIngressClass() {
        OPERATOR.sandbox.createIngressClass();
    }

    @AfterEach
    void stop() {
        provider.close();
        proxy.close();
    }

    private Lease routed(String hostname) {
        Lease lease = provider.deploy(aLease().withHost(hostname));
        OPERATOR.expectObject(lease.path("Ingress"));
        return lease;
    }

    private static boolean lists(FaultProxy.Call call, String resource) {
        return call.uri().contains("/" + resource + "?limit=500");
    }

    /**
     * Fails the next lists of Ingresses, with one fault each.
     *
     * @return for each list that follows, whether the operator had turned Ingresses off when it sent that list
     */
    private List<Boolean> failIngressLists(Supplier<Overview> overview, List<FaultProxy.Fault> faults) {
        Queue<FaultProxy.Fault> remaining = new ConcurrentLinkedQueue<>(faults);
        List<Boolean> turnedOff = new CopyOnWriteArrayList<>();
        proxy.injectFaults(call -> {
            if (!lists(call, "ingresses")) {
                return FaultProxy.Fault.NONE;
            }
            turnedOff.add(overview.get().staleness(Kind.INGRESS).isEmpty());
            return requireNonNullElse(remaining.poll(), FaultProxy.Fault.NONE);
        });
        return turnedOff;
    }

    @Test
    void aNewListFindsWhatAnExpiredWatchMissed() {
        replica.startInProcess();
        Lease closed = routed("closed.example");

        proxy.stallWatches();
        kube.delete(provider.path("ProviderHost", closed.host()));
        Lease missed = provider.deploy(aLease().withHost("missed.example"));
        proxy.endWatches(FaultProxy.End.EXPIRED);

        OPERATOR.expectObject(missed.path("Ingress"));
        OPERATOR.expectGone(closed.path("Ingress"));
    }

    @Test
    void whileEveryListOfProviderHostsHangsTheWatchIsRenewedAndANewHostnameIsRouted() {
        replica.startInProcess();
        routed("before-the-hang.example");
        var hang = new CompletableFuture<FaultProxy.Fault>();
        var hanging = new AtomicInteger();
        proxy.injectFaults(call -> {
            if (!call.lists() || !call.uri().contains("/providerhosts?")) {
                return FaultProxy.Fault.NONE;
            }
            hanging.incrementAndGet();
            return hang.join();
        });
        try {
            proxy.endWatches(FaultProxy.End.CLEANLY);
            eventually(() -> assertThat(hanging).hasPositiveValue());
            Instant declared = Instant.now();

            routed("during-the-hang.example");

            assertThat(Duration.between(declared, Instant.now()))
                    .as("it does not wait for the list to time out")
                    .isLessThan(Duration.ofSeconds(20));
        } finally {
            hang.complete(FaultProxy.Fault.NONE);
        }
    }

    @Test
    void oneForbiddenListFromAStartingApiServerTurnsNoFeatureOff() {
        InProcessOperator operator = replica.startInProcess();
        Lease lease = routed("forbidden.example");

        List<Boolean> turnedOff = failIngressLists(operator::overview, List.of(FaultProxy.Fault.FORBIDDEN));
        proxy.endWatches(FaultProxy.End.EXPIRED);

        eventually(() -> assertThat(turnedOff).hasSizeGreaterThan(1));
        assertThat(turnedOff).containsOnly(false);
        kube.delete(lease.path("Ingress"));
        OPERATOR.expectObject(lease.path("Ingress"));
    }

    @Test
    void listsThatStayForbiddenTurnTheFeatureOff() {
        InProcessOperator operator = replica.startInProcess();

        List<Boolean> turnedOff = failIngressLists(operator::overview, nCopies(1000, FaultProxy.Fault.FORBIDDEN));
        proxy.endWatches(FaultProxy.End.EXPIRED);

        eventually(() -> assertThat(turnedOff).contains(true));
        eventually(() -> assertThat(operator.overview().featuresOff())
                .anyMatch(off -> off.startsWith("Routing by Ingress: off")));
    }

    @Test
    void anOperatorThatStartsBeforeItsApiServerAlsoRetriesTheFirstForbiddenList() {
        var operator = new CompletableFuture<InProcessOperator>();
        List<FaultProxy.Fault> startUp = new ArrayList<>(nCopies(4, FaultProxy.Fault.LOST_REPLY));
        startUp.add(FaultProxy.Fault.FORBIDDEN);
        List<Boolean> turnedOff = failIngressLists(() -> operator.join().overview(), startUp);

        operator.complete(replica.launchInProcess(InProcessOperator.FAST));

        Await.patiently().until(operator.join().overview()::synced);
        assertThat(turnedOff).hasSizeGreaterThan(startUp.size()).containsOnly(false);
    }

    @Test
    void twoListsThatGet429AreRetriedWhenTheServerAsksAndCauseNoWarning() {
        InProcessOperator operator = replica.startInProcess();
        Lease existing = routed("existing.example");
        int logged = operator.log().length();
        List<Instant> lists = new CopyOnWriteArrayList<>();
        proxy.injectFaults(call -> lists(call, "manifests") && lists.add(call.at()) && lists.size() <= 2
                ? FaultProxy.Fault.TOO_MANY_REQUESTS
                : FaultProxy.Fault.NONE);

        proxy.endWatches(FaultProxy.End.EXPIRED);

        eventually(() -> assertThat(lists).hasSizeGreaterThan(1));
        assertThat(operator.overview()
                        .hostname(existing.host())
                        .orElseThrow()
                        .status()
                        .state())
                .as("the cached Manifests stay in use")
                .isEqualTo(HostnameStatus.State.ACTIVE);
        routed("busy.example");
        assertThat(lists.get(1)).isAfterOrEqualTo(lists.get(0).plus(FaultProxy.RETRY_AFTER));
        assertThat(lists.get(2)).isAfterOrEqualTo(lists.get(1).plus(FaultProxy.RETRY_AFTER));
        assertThat(operator.log().substring(logged).lines()).noneMatch(line -> line.matches("(WARN|ERROR).*"));
    }

    @Test
    void aStalledWatchIsReplacedAndItsStaleCacheCausesNoDeleteMeanwhile() {
        // The stall must last longer than the 5 s that the operator waits before it deletes a route.
        InProcessOperator operator =
                replica.launchInProcess(withWatchTimeout(Duration.ofSeconds(8)), "--leader-elect=false");
        Lease lease = routed("declared-again.example");
        String route = OPERATOR.uid(lease.path("Ingress"));
        kube.delete(provider.path("ProviderHost", lease.host()));
        eventually(() -> assertThat(operator.overview().hostnames())
                .anyMatch(hostname -> hostname.hostname().equals(lease.host())
                        && hostname.status().state() == HostnameStatus.State.REMOVING));

        proxy.stallWatches();
        provider.declare(lease);
        routed("stalled.example");

        assertThat(OPERATOR.uid(lease.path("Ingress"))).isEqualTo(route);
        assertThat(proxy.calls()).as("leader-elect is false").noneMatch(FaultProxy.Call::onLease);
    }

    private static Timings withWatchTimeout(Duration timeout) {
        Timings.Informer fast = InProcessOperator.FAST.informer();
        return TestTimings.with(new Timings.Informer(
                timeout,
                timeout.plusSeconds(2),
                fast.minWatchDuration(),
                fast.maxBackoff(),
                fast.unavailableAfter(),
                fast.mutationTtl(),
                fast.liveListTtl()));
    }
}
