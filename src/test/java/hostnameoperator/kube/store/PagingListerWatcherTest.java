package hostnameoperator.kube.store;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hostnameoperator.cluster.Capabilities.Unavailability;
import hostnameoperator.cluster.Failure;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.runtime.ManualClock;
import hostnameoperator.runtime.Timings;
import io.kubernetes.client.util.CallGeneratorParams;
import io.kubernetes.client.util.Watchable;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Calls the lister-watcher as client-java's reflector does. Its pauses only advance a manual clock. */
@Execution(ExecutionMode.SAME_THREAD) // The tests share one logger.
class PagingListerWatcherTest {
    private static final Logger LOG = Logger.getLogger(PagingListerWatcher.class.getName());
    private static final int OK = 200;
    private static final int NO_RESPONSE = 0;
    private static final CallGeneratorParams FROM_VERSION_10 = new CallGeneratorParams(true, "10", 300);

    private final ManualClock clock = new ManualClock();
    private final List<Long> pausesInMillis = new ArrayList<>();
    private final List<Optional<Unavailability>> results = new ArrayList<>();
    private final List<String> calls = new ArrayList<>();
    private final List<String> logged = new ArrayList<>();
    private final Queue<Runnable> background = new ArrayDeque<>();
    private final Peer peer = new Peer();
    private final PagingListerWatcher<Document> lister =
            new PagingListerWatcher<>(peer, peer, clock, Timings.DEFAULT.informer());

    private Kind kind = Kind.INGRESS;
    private int status = OK;
    private Duration retryAfter = Duration.ZERO;
    private String latestVersion = "10";
    private boolean hidesFields;
    private int pendingDeltas;
    private UnavailabilityCheck.Result check = UnavailabilityCheck.Result.CONFIRMED;

    /** Both sides of the lister-watcher: the requests that it makes, and the informer that it feeds. */
    private final class Peer implements ListWatchClient<Document>, PagingListerWatcher.Informer {
        @Override
        public Kind kind() {
            return kind;
        }

        @Override
        public InformerEntry.All<Document> list() throws RequestFailedException {
            send("list");
            return new InformerEntry.All<>(kind, List.of(), "10");
        }

        @Override
        public String latestVersion() throws RequestFailedException {
            send("version");
            return latestVersion;
        }

        @Override
        public Watchable<InformerEntry<Document>> watch(String resourceVersion) throws RequestFailedException {
            send("watch");
            return null;
        }

        @Override
        public void cancelWatch() {
            calls.add("cancel");
        }

        @Override
        public boolean hidesFields() {
            return hidesFields;
        }

        @Override
        public void inBackground(Runnable task) {
            background.add(task);
        }

        @Override
        public UnavailabilityCheck.Result verify(Unavailability claimed) {
            return check;
        }

        private void send(String call) throws RequestFailedException {
            calls.add(call);
            if (status != OK) {
                throw new RequestFailedException(
                        status, new Failure(Failure.Type.TRANSIENT, "HTTP " + status, retryAfter));
            }
        }

        @Override
        public boolean hasPendingDeltas() {
            return pendingDeltas > 0;
        }

        @Override
        public void onListed(Optional<Unavailability> unavailability) {
            calls.add("onListed");
            results.add(unavailability);
        }

        @Override
        public void sleep(Duration time) {
            clock.advance(time);
            pausesInMillis.add(time.toMillis());
            if (pendingDeltas > 0 && !time.isZero()) {
                pendingDeltas--;
                calls.add("delta");
            }
        }
    }

    @BeforeEach
    void captureLog() {
        Thread test = Thread.currentThread();
        LOG.setFilter(
                record -> Thread.currentThread() != test || !logged.add(record.getLevel() + " " + record.getMessage()));
    }

    @AfterEach
    void releaseLog() {
        LOG.setFilter(null);
    }

    /** Lists and watches once for each status. Returns whether the last watch was opened. */
    private boolean listAndWatch(int... statuses) {
        boolean opened = false;
        for (int each : statuses) {
            status = each;
            try {
                lister.list(FROM_VERSION_10);
                lister.watch(FROM_VERSION_10);
                opened = true;
            } catch (RelistException e) {
                opened = false;
            }
        }
        return opened;
    }

    private static int[] times(int count, int status) {
        return IntStream.generate(() -> status).limit(count).toArray();
    }

    @Test
    void pendingDeltasAreAppliedBeforeAListAndBeforeItsResultIsReported() {
        pendingDeltas = 1;
        lister.list(FROM_VERSION_10);
        pendingDeltas = 2;
        lister.watch(FROM_VERSION_10);

        assertThat(calls).containsExactly("delta", "list", "delta", "delta", "watch", "onListed");
        assertThat(results).containsExactly(Optional.empty());
    }

    @Test
    void failedListsBackOffToEightSeconds() {
        kind = Kind.PROVIDER_HOST;

        listAndWatch(times(9, 500));

        assertThat(pausesInMillis).containsExactly(0L, 100L, 300L, 700L, 1500L, 3100L, 6300L, 8000L, 8000L);
    }

    @Test
    void retryAfterIsHonouredIncludingTheSecondThatTheInformerWaits() {
        retryAfter = ofSeconds(20);

        listAndWatch(429, OK);

        assertThat(pausesInMillis).containsExactly(0L, 19_000L);
    }

    @Test
    void watchesThatEndAtOnceBackOffUntilOneLasts() {
        listAndWatch(OK);

        lister.watch(FROM_VERSION_10);
        lister.watch(FROM_VERSION_10);
        clock.advance(ofSeconds(30));
        lister.watch(FROM_VERSION_10);

        assertThat(pausesInMillis).containsExactly(0L, 100L, 300L, 0L);
    }

    /** Renews the watch, and then lets its check run with this answer. Returns the calls. */
    private List<String> renew(int statusOfTheCheck) {
        calls.clear();
        lister.watch(FROM_VERSION_10);
        assertThat(calls).as("the watch waits for no other request").containsExactly("watch");
        status = statusOfTheCheck;
        background.remove().run();
        status = OK;
        return calls;
    }

    @Test
    void aWatchFromAVersionThatARestoredEtcdHasNotReachedIsEndedAndNotRenewed() {
        listAndWatch(OK);
        assertThat(renew(OK)).containsExactly("watch", "version");
        latestVersion = "9";

        assertThat(renew(OK)).containsExactly("watch", "version", "cancel");

        assertThatThrownBy(() -> lister.watch(FROM_VERSION_10)).isInstanceOf(RelistException.class);
        assertThat(listAndWatch(OK)).isTrue();
    }

    @Test
    void watchesGoOnWhileListsFailAndOneListFollowsBecauseARestoreMayHaveBeenMissed() {
        listAndWatch(OK);

        assertThat(renew(NO_RESPONSE)).doesNotContain("cancel");
        assertThat(renew(500)).doesNotContain("cancel");
        assertThat(renew(OK)).contains("cancel");

        listAndWatch(OK);
        assertThat(renew(OK)).doesNotContain("cancel");
    }

    @Test
    void whileACrdHidesFieldsEachWatchIsFollowedByAList() {
        hidesFields = true;

        assertThat(listAndWatch(OK)).isTrue();

        assertThatThrownBy(() -> lister.watch(FROM_VERSION_10)).isInstanceOf(RelistException.class);
    }

    @ParameterizedTest
    @CsvSource({"403, FORBIDDEN", "404, NOT_INSTALLED"})
    void atTheStartAnOptionalKindIsUnavailableAtOnceAndIsRetriedLater(int error, Unavailability expected) {
        assertThat(listAndWatch(error, OK)).isTrue();

        assertThat(results).containsExactly(Optional.of(expected), Optional.empty());
        assertThat(pausesInMillis).containsExactly(0L, 320_000L);
    }

    @ParameterizedTest
    @CsvSource({"200, 403, FORBIDDEN", "200, 404, NOT_INSTALLED", "0, 403, FORBIDDEN"})
    void ifTheApiServerMayBeRestartingTheErrorMustLastFiveSeconds(int earlier, int error, Unavailability expected) {
        listAndWatch(earlier);
        results.clear();

        listAndWatch(error, error, error);
        assertThat(results).isEmpty();

        clock.advance(ofSeconds(5));
        listAndWatch(error);
        assertThat(results).containsExactly(Optional.of(expected));
    }

    @ParameterizedTest
    @CsvSource({
        "false, UNCONFIRMED, 403, FAILING",
        "false, UNCONFIRMED, 404, FAILING",
        "false, REFUSED, 403, FORBIDDEN",
        "true, UNCONFIRMED, 404, FAILING",
        "true, REFUSED, 403, FAILING"
    })
    void anErrorThatIsNotConfirmedMustLastAndNeverEmptiesTheCache(
            boolean watchedBefore, UnavailabilityCheck.Result result, int error, Unavailability expected) {
        listAndWatch(times(watchedBefore ? 1 : 0, OK));
        results.clear();
        check = result;

        listAndWatch(error, error);
        assertThat(results).isEmpty();

        clock.advance(ofSeconds(5));
        assertThatThrownBy(() -> lister.list(FROM_VERSION_10)).isInstanceOf(RelistException.class);
        assertThat(results).containsExactly(Optional.of(expected));
    }

    @ParameterizedTest
    @CsvSource({"403, an access review", "404, discovery"})
    void theOperatorDoesNotStartWhileAnErrorForHostnameOperatorsIsNotConfirmed(int error, String witness) {
        kind = Kind.OPERATOR;
        check = UnavailabilityCheck.Result.UNCONFIRMED;

        listAndWatch(times(20, error));

        assertThat(results).isEmpty();
        assertThat(logged).singleElement().asString().contains(witness + " does not confirm it");
    }

    @Test
    void aMissingCrdGivesAnEmptyListSoThatTheCacheIsCleared() {
        status = 404;

        assertThat(lister.list(FROM_VERSION_10).getItems()).isEmpty();
    }

    @Test
    void anOptionalKindThatKeepsFailingStopsDelayingTheStart() {
        listAndWatch(times(4, 500));
        assertThat(results).isEmpty();

        listAndWatch(500);

        assertThat(results).containsExactly(Optional.of(Unavailability.FAILING));
    }

    static Stream<Arguments> failuresThatAreWaitedOut() {
        return Stream.of(
                Arguments.of(Kind.PROVIDER_HOST, 403),
                Arguments.of(Kind.MANIFEST, 404),
                Arguments.of(Kind.OPERATOR, 500),
                Arguments.of(Kind.INGRESS, NO_RESPONSE));
    }

    @ParameterizedTest
    @MethodSource("failuresThatAreWaitedOut")
    void theOperatorDoesNotStartWithoutWhatItsRoutesDependOn(Kind failing, int error) {
        kind = failing;

        assertThat(listAndWatch(times(20, error))).isFalse();

        assertThat(results).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"500, 1", "429, 3", "0, 1"})
    void aLastingFailureIsLoggedOnceAndSoIsTheRecovery(int error, int tolerated) {
        kind = Kind.PROVIDER_HOST;
        listAndWatch(times(tolerated, error));
        assertThat(logged).isEmpty();

        listAndWatch(error);
        assertThat(logged).singleElement().asString().startsWith("WARNING Cannot read providerhosts");

        listAndWatch(error, error, OK);
        assertThat(logged).hasSize(2).last().asString().startsWith("INFO Watching providerhosts");
    }
}
