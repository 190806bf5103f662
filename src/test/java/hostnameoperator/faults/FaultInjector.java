package hostnameoperator.faults;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.FaultProxy;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Runs two operators and injects faults into them. It takes each kind of fault once before it repeats any. */
final class FaultInjector implements AutoCloseable {
    private static final Duration BRIEF = Duration.ofSeconds(2);

    /** Longer than the Lease lasts, and than the grace period before a delete. */
    private static final Duration LONG = Duration.ofMillis(6500);

    /** How often a fighting controller or a noisy neighbour writes. That is enough to pass the operator's limits. */
    private static final int REPEATS = 40;

    private final Sandbox sandbox;
    private final Random random;
    private final String lock;
    private final List<Replica> replicas;
    private final Deque<Fault> pending = new ArrayDeque<>();
    private final Map<Fault, Integer> injected = new EnumMap<>(Fault.class);

    /** The faults that last. Each is called after every change, until it returns true. */
    private final Map<Fault, BooleanSupplier> active = new EnumMap<>(Fault.class);

    enum Fault {
        KILL,
        TERMINATE,
        PAUSE,
        CLOCK_STEP,
        API_SERVER_RESTART,
        TOO_MANY_REQUESTS,
        SERVER_ERRORS,
        SPURIOUS_403,
        SPURIOUS_404,
        LOST_REPLIES,
        HANGING_LISTS,
        DELAYED_WATCHES,
        CUT_WATCHES,
        CRD_REPLACED,
        FIGHTING_CONTROLLER,
        NOISY_NEIGHBOUR;

        /** The faults that involve no tenant and no staff. */
        static final List<Fault> OF_MACHINES = List.copyOf(EnumSet.range(KILL, CUT_WATCHES));
    }

    FaultInjector(Sandbox sandbox, Provider provider, Scenario scenario, StandInResolver resolver) {
        this.sandbox = sandbox;
        this.random = new Random(~scenario.seed());
        this.lock = provider.path("Lease", "hostname-operator");
        this.replicas = List.of(
                new Replica(sandbox, provider, "one", FaultProxy.Fault.FORBIDDEN, scenario.flags(resolver)),
                new Replica(sandbox, provider, "two", FaultProxy.Fault.NOT_FOUND, scenario.flags(resolver)));
    }

    private Optional<Replica> leader() {
        String holder = sandbox.kube().get(lock).at("/spec/holderIdentity").asText();
        return replicas.stream()
                .filter(replica -> holder.startsWith(replica.name) && replica.hasLed())
                .findFirst();
    }

    /** Most faults go to the leader. While there is none, most calls do nothing, as a fault would disturb no work. */
    void injectNext(RandomTenants tenants, RandomStaff staff) {
        if (pending.isEmpty()) {
            List<Fault> shuffled = Arrays.asList(Fault.values());
            Collections.shuffle(shuffled, random);
            pending.addAll(shuffled);
        }
        Optional<Replica> leader = leader();
        if (active.containsKey(pending.peek()) || (leader.isEmpty() && random.nextInt(8) > 0)) {
            return;
        }
        Fault fault = pending.pop();
        switch (fault) {
            case CRD_REPLACED -> start(fault, () -> replaceProviderHostCrd(tenants));
            case FIGHTING_CONTROLLER ->
                start(fault, () -> repeatedly(() -> staff.resetIngressClass(RandomTenants.STEADY)));
            case NOISY_NEIGHBOUR -> start(fault, () -> repeatedly(tenants::editTheNoisyLease));
            default -> inject(fault);
        }
    }

    /** Injects one of {@link Fault#OF_MACHINES}, most often into the leader. */
    void inject(Fault fault) {
        Replica target = leader().filter(unused -> random.nextInt(5) > 0).orElse(replicas.get(random.nextInt(2)));
        start(fault, () -> inject(fault, target));
    }

    private void start(Fault fault, Supplier<BooleanSupplier> injection) {
        injected.merge(fault, 1, Integer::sum);
        active.put(fault, injection.get());
    }

    private BooleanSupplier inject(Fault fault, Replica target) {
        return switch (fault) {
            case KILL -> once(target::killAndRestart);
            case TERMINATE -> once(target::terminateAndRestart);
            case PAUSE -> {
                target.pause();
                yield after(LONG, target::resume);
            }
            case CLOCK_STEP ->
                once(() -> target.stepClock(Duration.ofMinutes(injected.get(fault) % 2 == 1 ? -30 : 45)));
            case API_SERVER_RESTART -> {
                sandbox.killApiServer();
                yield once(sandbox::startApiServer);
            }
            case TOO_MANY_REQUESTS -> failHalf(target, FaultProxy.Fault.TOO_MANY_REQUESTS, call -> true);
            case SERVER_ERRORS -> failHalf(target, FaultProxy.Fault.SERVER_ERROR, call -> true);
            case SPURIOUS_403 ->
                withNewLists(target, failHalf(target, FaultProxy.Fault.FORBIDDEN, call -> !confirmsRefusals(call)));
            case SPURIOUS_404 -> withNewLists(target, failHalf(target, FaultProxy.Fault.NOT_FOUND, call -> true));
            case LOST_REPLIES ->
                failHalf(
                        target,
                        FaultProxy.Fault.LOST_REPLY,
                        call -> !call.method().equals("GET"));
            case HANGING_LISTS -> withNewLists(target, hangLists(target));
            case DELAYED_WATCHES -> {
                target.proxy.delayWatches(Duration.ofSeconds(2 + random.nextInt(10)));
                yield after(LONG, () -> target.proxy.delayWatches(Duration.ZERO));
            }
            case CUT_WATCHES ->
                once(() -> target.proxy.endWatches(random.nextBoolean() ? FaultProxy.End.CUT : FaultProxy.End.EXPIRED));
            default -> throw new IllegalArgumentException(fault + " needs tenants or staff.");
        };
    }

    private static BooleanSupplier once(Runnable action) {
        action.run();
        return () -> true;
    }

    private static BooleanSupplier after(Duration time, Runnable end) {
        Instant due = Instant.now().plus(time);
        return () -> Instant.now().isAfter(due) && once(end).getAsBoolean();
    }

    private static BooleanSupplier repeatedly(Runnable action) {
        var left = new AtomicInteger(REPEATS);
        return () -> {
            action.run();
            return left.decrementAndGet() == 0;
        };
    }

    private BooleanSupplier failHalf(Replica target, FaultProxy.Fault fault, Predicate<FaultProxy.Call> which) {
        var coin = new Random(random.nextLong());
        return after(
                BRIEF, target.addRule(call -> which.test(call) && coin.nextBoolean() ? fault : FaultProxy.Fault.NONE));
    }

    /** Access reviews and discovery. A 403 that lasts and covers these too is a real loss of permission. */
    private static boolean confirmsRefusals(FaultProxy.Call call) {
        return call.uri().endsWith("reviews") || call.uri().matches("/apis?(/[^/]+){0,2}");
    }

    /** An informer lists only when its watch has expired. */
    private static BooleanSupplier withNewLists(Replica target, BooleanSupplier fault) {
        target.proxy.endWatches(FaultProxy.End.EXPIRED);
        return fault;
    }

    private static BooleanSupplier hangLists(Replica target) {
        var answer = new CompletableFuture<FaultProxy.Fault>();
        Runnable remove = target.addRule(call -> call.lists() ? answer.join() : FaultProxy.Fault.NONE);
        return after(LONG, () -> {
            remove.run();
            answer.complete(FaultProxy.Fault.NONE);
        });
    }

    private BooleanSupplier replaceProviderHostCrd(RandomTenants tenants) {
        Kube kube = sandbox.kube();
        String crd = Kube.path("CustomResourceDefinition", "", "providerhosts.akash.network");
        tenants.loseProviderHosts();
        kube.delete(crd);
        Await.patiently().until(() -> !kube.exists(crd));
        Definitions.AKASH.install(kube);
        return after(LONG, tenants::restoreProviderHosts);
    }

    /** Goes on with the faults that last, ends those whose time is over, and returns whether any remain. */
    boolean continueFaults() {
        active.values().removeIf(BooleanSupplier::getAsBoolean);
        return !active.isEmpty();
    }

    /** Runs the action while no operator runs. */
    void whileStopped(Runnable action) {
        replicas.forEach(Replica::terminate);
        action.run();
        replicas.forEach(Replica::killAndRestart);
    }

    /** Returns a condition that holds once both replicas have read what their watches are holding back now. */
    BooleanSupplier drainWatches() {
        List<BooleanSupplier> drained =
                replicas.stream().map(Replica::drainWatches).toList();
        return () -> drained.stream().allMatch(BooleanSupplier::getAsBoolean);
    }

    boolean haveSynced() {
        return replicas.stream().allMatch(Replica::hasSynced);
    }

    Map<Fault, Integer> injected() {
        return injected;
    }

    /** The requests of both replicas, in order. */
    List<FaultProxy.Call> calls() {
        return replicas.stream()
                .flatMap(replica -> replica.proxy.calls().stream())
                .sorted(comparing(FaultProxy.Call::at))
                .toList();
    }

    /** The logs of all processes that have run. */
    String logs() {
        return replicas.stream().map(Replica::logs).collect(joining());
    }

    @Override
    public void close() {
        replicas.forEach(Replica::close);
    }
}
