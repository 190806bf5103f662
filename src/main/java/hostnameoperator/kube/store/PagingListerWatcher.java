package hostnameoperator.kube.store;

import static java.util.Objects.requireNonNullElse;

import hostnameoperator.cluster.Capabilities.Unavailability;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Resource;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import io.kubernetes.client.informer.ListerWatcher;
import io.kubernetes.client.util.CallGeneratorParams;
import io.kubernetes.client.util.Watchable;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Lists and watches one kind for an informer. It replaces client-java's own lister, which has no paging or backoff,
 * and stops for good at an object that it cannot decode.
 */
final class PagingListerWatcher<T extends Resource> implements ListerWatcher<InformerEntry<T>, InformerEntry.All<T>> {
    private static final Logger LOG = Logger.getLogger(PagingListerWatcher.class.getName());

    /** After this many failed lists, the operator starts without an optional kind. */
    private static final int MAX_STARTUP_FAILURES = 5;

    /** The informer itself waits this long before it lists again. */
    private static final Duration INFORMER_DELAY = Duration.ofSeconds(1);

    private static final int NOTHING_LOGGED = -1;

    private final ListWatchClient<T> client;
    private final Informer informer;
    private final MonotonicClock clock;
    private final Timings.Informer timings;

    private Duration backoff = Duration.ZERO;
    private int failures;
    private boolean justListed;
    private boolean notInstalled;
    private boolean everWatched;
    private boolean everUnreachable;
    private @Nullable Instant watchOpened;
    private @Nullable Instant unavailableSince;

    /** Whether a watch was renewed, and it could not be told whether etcd had been restored. */
    private volatile boolean unchecked;

    /** Whether the cache may differ from etcd in a way that no watch would report. */
    private volatile boolean needsList;

    /** The HTTP status of the failure that was logged last, so that each is logged once. */
    private int loggedStatus = NOTHING_LOGGED;

    /** The informer that is being fed. Each method is called on its reflector thread. */
    interface Informer {
        /** Whether objects that were listed or watched are still waiting to be put into the cache. */
        boolean hasPendingDeltas();

        /** The cache now shows the result of a list: the objects, or else why the kind is unavailable. */
        void onListed(Optional<Unavailability> unavailability);

        /** It may return early. */
        void sleep(Duration time) throws InterruptedException;

        /** Runs the task on another thread. */
        void inBackground(Runnable task);
    }

    PagingListerWatcher(ListWatchClient<T> client, Informer informer, MonotonicClock clock, Timings.Informer timings) {
        this.client = client;
        this.informer = informer;
        this.clock = clock;
        this.timings = timings;
    }

    @Override
    public InformerEntry.All<T> list(CallGeneratorParams ignored) {
        backOff();
        // The informer would not delete an object that is missing from the list but still has a pending delta.
        awaitPendingDeltas();
        justListed = true;
        unchecked = false;
        needsList = false;
        notInstalled = false;
        try {
            return client.list();
        } catch (RequestFailedException e) {
            Optional<Unavailability> unavailability = confirmedUnavailability(e);
            // A CRD that is no longer served may still have objects, and forgetting a policy would lift its block.
            notInstalled =
                    unavailability.equals(Optional.of(Unavailability.NOT_INSTALLED)) && client.kind() != Kind.POLICY;
            if (notInstalled) {
                return new InformerEntry.All<>(client.kind(), List.of(), "");
            }
            throw handleFailure(e, unavailability);
        }
    }

    @Override
    public Watchable<InformerEntry<T>> watch(CallGeneratorParams params) {
        if (justListed) {
            awaitPendingDeltas();
        } else {
            backOff();
        }
        if (notInstalled) {
            throw reportUnavailable(Unavailability.NOT_INSTALLED);
        }
        if (!justListed && (needsList || client.hidesFields())) {
            throw new RelistException();
        }
        try {
            Watchable<InformerEntry<T>> events = client.watch(params.resourceVersion);
            if (!justListed) {
                informer.inBackground(() -> checkForRestore(params.resourceVersion));
            }
            onWatchOpened();
            return events;
        } catch (RequestFailedException e) {
            // If the CRD has just been deleted, the next list finds that out and also empties the cache.
            throw e.notFound() ? new RelistException() : handleFailure(e, confirmedUnavailability(e));
        }
    }

    /**
     * After etcd is restored, a watch from a version that it has not reached stays silent and never fails. The check
     * is a list, which may hang while watches work, so no event waits for it. A restored etcd may catch up while checks
     * fail, so the first one that works again also causes a list.
     */
    private void checkForRestore(String watchedFrom) {
        try {
            if (ResourceVersions.newer(watchedFrom, client.latestVersion()) || unchecked) {
                needsList = true;
                client.cancelWatch();
            }
        } catch (RequestFailedException e) {
            unchecked = true;
        }
    }

    private void onWatchOpened() {
        if (justListed) {
            informer.onListed(Optional.empty());
        }
        if (loggedStatus != NOTHING_LOGGED) {
            LOG.info("Watching " + client.kind().resource() + ".");
        }
        justListed = false;
        everWatched = true;
        unavailableSince = null;
        watchOpened = clock.now();
        loggedStatus = NOTHING_LOGGED;
        failures = 0;
    }

    private void backOff() {
        if (watchOpened != null) {
            boolean healthy = clock.now().isAfter(watchOpened.plus(timings.minWatchDuration()));
            backoff = healthy ? Duration.ZERO : nextBackoff();
            watchOpened = null;
        }
        sleep(backoff);
    }

    private Duration nextBackoff() {
        return Collections.min(List.of(backoff.multipliedBy(2).plusMillis(100), timings.maxBackoff()));
    }

    /** What a 403 or 404 means for the kind. It is empty while that is not known. */
    private Optional<Unavailability> confirmedUnavailability(RequestFailedException error) {
        Optional<Unavailability> claimed = client.unavailability(error);
        if (claimed.isEmpty()) {
            return claimed;
        }
        Instant now = clock.now();
        unavailableSince = requireNonNullElse(unavailableSince, now);
        boolean lasting = now.isAfter(unavailableSince.plus(timings.unavailableAfter()));
        // The API server may be restarting if the kind worked before, or if it was unreachable.
        if (!lasting && (everWatched || everUnreachable)) {
            return Optional.empty();
        }
        UnavailabilityCheck.Result result = client.verify(claimed.get());
        // Some clusters forbid the check itself. There, a status that lasts from the start is all that we can get.
        if (result == UnavailabilityCheck.Result.CONFIRMED
                || (result == UnavailabilityCheck.Result.REFUSED && lasting && !everWatched)) {
            return claimed;
        }
        if (!lasting) {
            return Optional.empty();
        }
        log(error);
        return everWatched || mayStartWithoutKind() ? Optional.of(Unavailability.FAILING) : Optional.empty();
    }

    /** Without these of our kinds, the operator cannot tell what is suspended, blocked or refused. */
    private boolean mayStartWithoutKind() {
        return !client.kind().required()
                && !List.of(Kind.OPERATOR, Kind.POLICY, Kind.RECORD).contains(client.kind());
    }

    private RelistException handleFailure(RequestFailedException error, Optional<Unavailability> unavailability) {
        everUnreachable |= !error.answered();
        if (unavailability.isPresent()) {
            return reportUnavailable(unavailability.get());
        }
        failures++;
        boolean awaitingConfirmation = client.unavailability(error).isPresent();
        if (!awaitingConfirmation) {
            logOnce(error);
            if (mayStartWithoutKind() && !everWatched && error.answered() && failures >= MAX_STARTUP_FAILURES) {
                return reportUnavailable(Unavailability.FAILING);
            }
        }
        backoff = Collections.max(
                List.of(nextBackoff(), error.failure().retryAfter().minus(INFORMER_DELAY)));
        return new RelistException();
    }

    private void logOnce(RequestFailedException error) {
        // One failure is normal. So are a few 429s, which a CRD's storage returns while it starts.
        boolean persistent = failures > (error.code() == 429 ? 3 : 1);
        // An unreachable API server is logged for one kind only.
        boolean relevant = error.answered() || client.kind().equals(Kind.PROVIDER_HOST);
        if (persistent && relevant) {
            log(error);
        }
    }

    private void log(RequestFailedException error) {
        if (error.code() != loggedStatus && !Thread.currentThread().isInterrupted()) {
            LOG.warning(client.explain(error) + ". Trying again until it works.");
            loggedStatus = error.code();
        }
    }

    private RelistException reportUnavailable(Unavailability unavailability) {
        informer.onListed(Optional.of(unavailability));
        failures = unavailability == Unavailability.FAILING ? failures : 0;
        backoff = unavailability == Unavailability.FAILING ? timings.maxBackoff() : timings.unavailablePause();
        return new RelistException();
    }

    private void awaitPendingDeltas() {
        while (informer.hasPendingDeltas()) {
            sleep(Duration.ofMillis(10));
        }
    }

    private void sleep(Duration time) {
        try {
            informer.sleep(time);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RelistException();
        }
    }
}
