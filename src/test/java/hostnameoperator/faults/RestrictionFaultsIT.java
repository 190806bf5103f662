package hostnameoperator.faults;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.faults.FaultInjector.Fault;
import hostnameoperator.faults.Incidents.Incident;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.StrippingWebhook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Changes HostnamePolicies, DNS answers and certificates while it injects faults. It takes the same properties as
 * {@link FaultsIT}. {@code -Dfaults.incidents=TXT_DROPPED,NXDOMAIN} runs only those incidents, one after the other,
 * with no random change and no other fault.
 */
@Execution(ExecutionMode.SAME_THREAD)
class RestrictionFaultsIT {
    private static final int CHANGES_PER_ROUND = 5;
    private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("faults.patience", 300));

    /** The guard does not notice a removal that comes slowly, so these are the faults that stall no operator. */
    private static final List<Fault> BESIDE_A_MASS_REMOVAL =
            List.of(Fault.KILL, Fault.TERMINATE, Fault.CLOCK_STEP, Fault.SERVER_ERRORS, Fault.CUT_WATCHES);

    private final StoredRoutes routes = new StoredRoutes();
    private Scenario scenario;
    private Random random;
    private RestrictionModel model;
    private ClusterState state;
    private StandInProxy proxy;
    private StandInIssuer issuer;
    private StandInResolver resolver;
    private RestrictionCheck check;
    private Actors actors;
    private Incidents incidents;
    private RandomRestrictions changes;
    private FaultInjector injector;
    private int answeredWrites;
    private int rounds;
    private int predictions;

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("hostnameoperator.faults.Scenario#seeds")
    void whatIsClosedStaysClosedAndWhatIsServedGoesOnlyForACause(long seed) throws IOException {
        scenario = new Scenario(seed);
        random = new Random(seed);
        model = new RestrictionModel(scenario);
        try (Sandbox sandbox = new Sandbox().start();
                var recorder = new RouteWriteRecorder(sandbox, StoredRoutes.KINDS);
                var webhook = new StrippingWebhook(sandbox, "");
                var listening = new StandInResolver()) {
            sandbox.with(
                            Definitions.AKASH,
                            Definitions.GATEWAY_API,
                            Definitions.ENVOY,
                            Definitions.CERT_MANAGER,
                            Definitions.OURS)
                    .withGarbageCollection();
            Provider provider = new Provider(sandbox, "restrictions").withOurPermissions();
            provider.grant("ClusterRole", "tls", Provider.ourRules("tls"));
            resolver = listening;
            state = new ClusterState(sandbox.kube(), provider);
            proxy = new StandInProxy(sandbox, state);
            issuer = new StandInIssuer(sandbox);
            check = new RestrictionCheck(recorder, model, routes);
            actors = new Actors(sandbox, provider, model, resolver, webhook, check);
            incidents = new Incidents(actors, routes);
            changes = new RandomRestrictions(actors, random);
            model.begin();
            try (var started = new FaultInjector(sandbox, provider, scenario, resolver)) {
                injector = started;
                runAndKeepLogs(seed);
            }
        }
    }

    private void runAndKeepLogs(long seed) throws IOException {
        try {
            Instant start = Instant.now();
            settle();
            String chosen = System.getProperty("faults.incidents", "");
            if (chosen.isEmpty()) {
                runTheOpening();
                while (Instant.now().isBefore(start.plusSeconds(Long.getLong("faults.seconds", 0)))) {
                    runARandomRound();
                }
            } else {
                Stream.of(chosen.split(",")).map(Incident::valueOf).forEach(this::runAlone);
            }
            assertThat(injector.logs())
                    .as("a stack trace, or a secret")
                    .doesNotContain("\tat hostnameoperator.", Lease.SECRET);
            System.out.printf(
                    "Seed %d: %d s, %d rounds, %d writes, %d predicted by plan, faults %s%n",
                    seed,
                    Duration.between(start, Instant.now()).toSeconds(),
                    rounds,
                    check.writes(),
                    predictions,
                    injector.injected());
        } finally {
            Path folder = Files.createDirectories(Path.of("target/operator-logs"));
            Files.writeString(folder.resolve("restrictions-" + seed + ".log"), injector.logs());
            Files.writeString(folder.resolve("restrictions-" + seed + "-journal.log"), actors.journal());
        }
    }

    /** The rounds that every run starts with. They take only brief faults, so that the default run is short. */
    private void runTheOpening() {
        runAMassRemoval(Incident.TXT_DROPPED, List.of(), false);
        runAMassRemoval(Incident.FLEET_BLOCKED, List.of(), false);
        runARound(
                List.of(Incident.STRIPPING_WEBHOOK, Incident.OPERATORS_DELETED, Incident.SERVICE_RENAMED),
                Fault.SERVER_ERRORS);
        runARound(List.of(Incident.STRIPPING_WRITER, Incident.TLS_DROPPED, Incident.NXDOMAIN), Fault.LOST_REPLIES);
        runAPlannedRound(List.of(Incident.TAKEDOWNS));
        assertThat(predictions).as("the writes to routes that plan predicted").isPositive();
    }

    private void runARandomRound() {
        List<Incident> chosen = Incident.GROUPS.stream()
                .filter(group -> random.nextInt(3) == 0)
                .map(this::any)
                .toList();
        int choice = random.nextInt(10);
        if (choice == 0) {
            endIncidents();
            runAMassRemoval(any(Incident.MASS_REMOVALS), List.of(any(BESIDE_A_MASS_REMOVAL)), random.nextBoolean());
        } else if (choice <= 2) {
            // A plan assumes that the API server stores each route as it is sent.
            runAPlannedRound(chosen.stream()
                    .filter(incident -> !Incident.GROUPS.get(0).contains(incident))
                    .toList());
        } else {
            runARound(chosen, any(Fault.OF_MACHINES));
        }
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private void runAlone(Incident incident) {
        incidents.start(incident);
        settle();
        endIncidents();
    }

    private void endIncidents() {
        incidents.endAll();
        settle();
    }

    private void runAMassRemoval(Incident cause, List<Fault> faults, boolean release) {
        incidents.start(cause);
        changes.changePolicyThatNamesItsSites();
        faults.forEach(this::inject);
        settleAfterFaults();
        if (release) {
            incidents.releaseHeldRoutes();
            settle();
        }
        endIncidents();
    }

    /** A fault of the connection comes before the changes, and one of a process comes while it works on them. */
    private void runARound(List<Incident> chosen, Fault fault) {
        boolean hitsProcess = fault.compareTo(Fault.API_SERVER_RESTART) <= 0;
        if (!hitsProcess) {
            inject(fault);
        }
        change(chosen);
        if (hitsProcess) {
            inject(fault);
        }
        settleAfterFaults();
    }

    private void runAPlannedRound(List<Incident> chosen) {
        List<Prediction> made = new ArrayList<>();
        injector.whileStopped(() -> {
            actors.note("The operators have stopped");
            change(chosen);
            check.checkWrites();
            made.add(new Prediction(state.provider(), scenario.flags(resolver), routes.all()));
        });
        predictions += made.get(0).size();
        settle(injector::haveSynced, () -> made.get(0).mismatches(routes.all()));
    }

    private void change(List<Incident> chosen) {
        incidents.endAll();
        chosen.forEach(incidents::start);
        IntStream.range(0, CHANGES_PER_ROUND).forEach(unused -> changes.change());
    }

    private void inject(Fault fault) {
        actors.note("Fault %s", fault);
        injector.inject(fault);
    }

    private static ConditionFactory patiently() {
        return Await.patiently().atMost(PATIENCE).pollInterval(Duration.ofMillis(100));
    }

    /** Checks the new writes, and lets the proxy's controller and cert-manager answer them. */
    private void step() {
        check.checkWrites();
        if (check.writes() > answeredWrites) {
            answeredWrites = check.writes();
            proxy.admitRoutes();
            proxy.acceptListenersAndPolicies();
            issuer.issueCertificates();
        }
    }

    /** A standby whose watches lag could take over in the next round, and would then act on this round's worlds. */
    private void settleAfterFaults() {
        patiently().until(() -> {
            step();
            incidents.continueStripping();
            return !injector.continueFaults() && injector.haveSynced();
        });
        settle(injector.drainWatches(), List::of);
    }

    private void settle() {
        settle(injector::haveSynced, List::of);
    }

    /** Waits until the operators are seen to have caught up with the model, and ends the round. */
    private void settle(BooleanSupplier watchesAreCurrent, Supplier<List<String>> alsoUnmet) {
        rounds++;
        patiently().failFast(this::step).untilAsserted(() -> {
            assertThat(incidents.continueStripping())
                    .as("the other writer waits for its list to come back")
                    .isFalse();
            assertThat(watchesAreCurrent.getAsBoolean())
                    .as("the watches are current")
                    .isTrue();
            assertThat(check.unmet()).as("round %d", rounds).isEmpty();
            assertThat(check.unseen(state, resolver)).as("round %d", rounds).isEmpty();
            assertThat(alsoUnmet.get()).as("round %d", rounds).isEmpty();
            check.checkWrites();
            check.assertNoViolation();
            assertThat(check.writes())
                    .as("the writes that have been judged and answered")
                    .isEqualTo(answeredWrites);
        });
        actors.note("Round %d has settled", rounds);
        model.settle();
    }
}
