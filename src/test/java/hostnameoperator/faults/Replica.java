package hostnameoperator.faults;

import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.FaultProxy;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** One operator process, with its own wall clock and behind its own {@link FaultProxy}. */
final class Replica implements AutoCloseable {
    private static final List<String> INPUTS =
            List.of("providerhosts", "manifests", "hostnameoperators", "hostnamepolicies", "ingresses");

    final String name;
    final FaultProxy proxy;

    private final Provider provider;
    private final String[] flags;
    private final Path clockFile;
    private final StringBuilder earlierLogs = new StringBuilder();
    private final List<Function<FaultProxy.Call, FaultProxy.Fault>> rules = new CopyOnWriteArrayList<>();
    private final Map<String, Integer> reads = new ConcurrentHashMap<>();
    private final FaultProxy.Fault firstList;
    private Duration clockOffset = Duration.ZERO;
    private volatile boolean restarted;
    private boolean paused;

    /** {@code firstList} is the answer to a process's first list of a kind. Its first read of an object gets a 404. */
    Replica(Sandbox sandbox, Provider of, String name, FaultProxy.Fault firstList, String... flags) {
        this.name = name;
        this.proxy = new FaultProxy(sandbox);
        this.provider = of.replica(name, proxy);
        this.firstList = firstList;
        this.flags = flags;
        this.clockFile = sandbox.folder().resolve("clock-" + name);
        SteppedClock.setOffset(clockFile, clockOffset);
        rules.add(this::refuseFirstRead);
        proxy.injectFaults(call -> rules.stream()
                .map(rule -> rule.apply(call))
                .filter(fault -> fault != FaultProxy.Fault.NONE)
                .findFirst()
                .orElse(FaultProxy.Fault.NONE));
        launch();
    }

    /**
     * An operator that started without its HostnameOperators would do harm only if it could list routes, and only until
     * its next try. So the first process may read most other things, and HostnameOperators are refused repeatedly.
     */
    private FaultProxy.Fault refuseFirstRead(FaultProxy.Call call) {
        String path = call.uri().split("\\?")[0];
        boolean operators = path.endsWith("/hostnameoperators");
        if (!call.method().equals("GET")
                || !(restarted || operators || path.contains("/providerhosts/"))
                || reads.merge(path, 1, Integer::sum) > (operators ? 2 : 1)) {
            return FaultProxy.Fault.NONE;
        }
        return call.lists() ? firstList : FaultProxy.Fault.NOT_FOUND;
    }

    private void launch() {
        reads.clear();
        provider.launch(Command.java(OperatorProcess.class)
                .plus(provider.withCredentials(flags).toArray(String[]::new))
                .plus("--pod-name", name)
                .with(OperatorProcess.CLOCK_FILE, clockFile.toString()));
        paused = false;
    }

    boolean hasSynced() {
        return provider.operator().until(() -> true).log().contains(OperatorProcess.SYNCED);
    }

    /** Whether this process is running and has led. The Lease alone could name an earlier process of the same name. */
    boolean hasLed() {
        return !paused && provider.log().contains("Leading");
    }

    void killAndRestart() {
        provider.operator().close();
        earlierLogs.append(provider.log());
        restarted = true;
        launch();
    }

    void terminateAndRestart() {
        terminate();
        killAndRestart();
    }

    void terminate() {
        resume();
        provider.operator().stop();
    }

    /** The end of a watch is queued behind its events, so a replica that watches again has read them all. */
    BooleanSupplier drainWatches() {
        Set<String> waiting = ConcurrentHashMap.newKeySet();
        waiting.addAll(INPUTS);
        Runnable remove = addRule(call -> {
            waiting.removeIf(plural -> call.watches() && call.uri().contains("/" + plural + "?"));
            return FaultProxy.Fault.NONE;
        });
        proxy.endWatches(FaultProxy.End.CLEANLY);
        return () -> {
            if (waiting.isEmpty()) {
                remove.run();
            }
            return waiting.isEmpty();
        };
    }

    void pause() {
        provider.operator().signal("STOP");
        paused = true;
    }

    void resume() {
        provider.operator().signal("CONT");
        paused = false;
    }

    void stepClock(Duration by) {
        clockOffset = clockOffset.plus(by);
        SteppedClock.setOffset(clockFile, clockOffset);
    }

    /** Applies a rule to its requests, beside any others. The result removes the rule again. */
    Runnable addRule(Function<FaultProxy.Call, FaultProxy.Fault> rule) {
        rules.add(rule);
        return () -> rules.remove(rule);
    }

    String logs() {
        return earlierLogs + provider.log();
    }

    @Override
    public void close() {
        provider.close();
        proxy.close();
    }
}
