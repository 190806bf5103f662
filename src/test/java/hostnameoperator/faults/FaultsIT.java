package hostnameoperator.faults;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.FaultProxy;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Makes random changes while it injects random faults. {@code -Dfaults.seeds=1,2,3} and {@code -Dfaults.seconds=600}
 * make the run longer, and {@code -Dfaults.pause=200} makes it use less CPU. A seed fixes the choices, but not the
 * timing of the processes.
 */
@Execution(ExecutionMode.SAME_THREAD)
class FaultsIT {
    private static final Duration BETWEEN_CHANGES = Duration.ofMillis(Long.getLong("faults.pause", 30));

    /** Faults follow the count of changes and not the time, so that a slow machine does not test less. */
    private static final int CHANGES_PER_FAULT = 15;

    /** So many renewals of the Lease take longer than the grace period before a delete, and than each periodic task. */
    private static final int QUIET_RENEWALS = 9;

    private static final String WRITTEN_KINDS =
            "ingresses|httproutes|backendtrafficpolicies|hostnamebindings|hostnameoperators|hostnamerecords|events";

    private Random random;
    private Model model;
    private ClusterState state;
    private StandInProxy proxy;
    private RandomTenants tenants;
    private RandomStaff staff;
    private FaultInjector injector;
    private SafetyCheck safety;
    private int changes;

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("hostnameoperator.faults.Scenario#seeds")
    void routesConvergeAfterAnyFaultAndNothingWantedIsLost(long seed) throws IOException {
        var scenario = new Scenario(seed);
        try (Sandbox sandbox = new Sandbox().start()) {
            sandbox.with(Definitions.AKASH, Definitions.GATEWAY_API, Definitions.ENVOY, Definitions.OURS)
                    .withGarbageCollection();
            Provider provider = new Provider(sandbox, "faults").withOurPermissions();
            random = new Random(seed);
            model = new Model(scenario);
            state = new ClusterState(sandbox.kube(), provider);
            proxy = new StandInProxy(sandbox, state);
            tenants = new RandomTenants(sandbox, provider, scenario, model, random);
            staff = new RandomStaff(sandbox.kube(), provider, model, random);
            try (var recorder = new RouteWriteRecorder(sandbox, List.of("Ingress", "HTTPRoute"));
                    var resolver = new StandInResolver();
                    var started = new FaultInjector(sandbox, provider, scenario, resolver)) {
                injector = started;
                safety = new SafetyCheck(recorder, model);
                runAndKeepLogs(seed);
            }
        }
    }

    private void runAndKeepLogs(long seed) throws IOException {
        try {
            patiently().until(injector::haveSynced);
            Instant start = Instant.now();
            runChangesAndFaults(start.plusSeconds(Long.getLong("faults.seconds", 0)));
            long seconds = Duration.between(start, Instant.now()).toSeconds();
            checkConvergence();
            checkQuiet();
            System.out.printf(
                    "Seed %d: %d s, %d changes, %d writes to routes, %d faults %s%n",
                    seed, seconds, changes, safety.writes(), faults(), injector.injected());
        } finally {
            Path folder = Files.createDirectories(Path.of("target/operator-logs"));
            Files.writeString(folder.resolve("faults-" + seed + ".log"), injector.logs());
        }
    }

    /** Backoffs and a lease's rate limit add up, and on a busy machine the leader changes often. */
    private static ConditionFactory patiently() {
        return Await.patiently().atMost(Duration.ofMinutes(5)).pollInterval(BETWEEN_CHANGES.multipliedBy(10));
    }

    private int faults() {
        return injector.injected().values().stream().mapToInt(count -> count).sum();
    }

    private void runChangesAndFaults(Instant end) {
        Await.patiently().forever().pollInterval(BETWEEN_CHANGES).until(() -> {
            change();
            safety.check();
            boolean more = Instant.now().isBefore(end) || faults() < FaultInjector.Fault.values().length;
            if (more && changes % CHANGES_PER_FAULT == 0) {
                injector.injectNext(tenants, staff);
            }
            return !injector.continueFaults() && !more;
        });
    }

    private void change() {
        changes++;
        int choice = random.nextInt(20);
        if (choice == 0) {
            proxy.admitRoutes();
            staff.releaseHeldRoutes();
        } else if (choice < 9) {
            staff.change();
        } else {
            tenants.change();
        }
    }

    private void checkConvergence() {
        patiently().until(injector::haveSynced);
        staff.switchModeIfSettled();
        awaitTheModel();
        tenants.closeTheLeaseWithoutNamespace();
        awaitTheModel();
    }

    private void awaitTheModel() {
        patiently().failFast(safety::check).untilAsserted(() -> {
            proxy.admitRoutes();
            staff.releaseHeldRoutes();
            assertThat(differences(model.expected(), state.found()))
                    .as("routes, policies and conditions")
                    .isEmpty();
        });
    }

    /** The whole lists are so long that a log would lose the lines that matter. */
    private static List<String> differences(List<String> expected, List<String> found) {
        List<String> surplus = new ArrayList<>(found);
        List<String> lines = new ArrayList<>();
        expected.stream().filter(line -> !surplus.remove(line)).forEach(line -> lines.add("missing: " + line));
        surplus.forEach(line -> lines.add("not expected: " + line));
        return lines;
    }

    /** Events, retries and delayed statuses may follow later. Once they have ended, nothing more may be written. */
    private void checkQuiet() {
        Instant settled = Instant.now();
        patiently()
                .untilAsserted(() -> assertThat(lastWrites(settled))
                        .as("the last writes")
                        .hasSize(QUIET_RENEWALS)
                        .allMatch(FaultProxy.Call::onLease));
        assertThat(injector.calls())
                .filteredOn(FaultProxy.Call::writes)
                .as("the kinds that were written")
                .allMatch(call -> call.uri().matches(".*/(" + WRITTEN_KINDS + ")(/.*)?"));
        awaitTheModel();
        safety.check();
        assertThat(safety.deletions()).as("the deletions that were checked").isPositive();
        assertThat(injector.logs())
                .as("a stack trace, or a secret")
                .doesNotContain("\tat hostnameoperator.", Lease.SECRET);
    }

    private List<FaultProxy.Call> lastWrites(Instant since) {
        List<FaultProxy.Call> writes = injector.calls().stream()
                .filter(call -> call.at().isAfter(since)
                        && (call.writes() || (call.onLease() && call.method().equals("PUT"))))
                .toList();
        return writes.subList(Math.max(0, writes.size() - QUIET_RENEWALS), writes.size());
    }
}
