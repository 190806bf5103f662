package hostnameoperator.controller.status;

import static java.util.Objects.requireNonNull;

import hostnameoperator.api.HostnameOperator;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.CrdFields;
import hostnameoperator.cluster.Failure;
import hostnameoperator.config.Settings;
import hostnameoperator.controller.queue.Backoff;
import hostnameoperator.core.RoutingFlags;
import hostnameoperator.kube.ResourceWriter;
import hostnameoperator.kube.client.LeaderFence;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.resource.Kind;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.OperatorStatusBuilder;
import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Logger;

/** Keeps the status of each HostnameOperator up to date, and creates the one named {@code default} if it is missing. */
@Component
public final class OperatorStatusWriter {
    private static final Logger LOG = Logger.getLogger(OperatorStatusWriter.class.getName());

    /** Counting goes through all hostnames. This pause keeps it to a small share of the CPU in a fleet of any size. */
    private static final Duration PAUSE_PER_HOSTNAME = Duration.ofNanos(500_000);

    private final ClusterView cache;
    private final StatusCache hostnames;
    private final ResourceWriter writer;
    private final LeaderFence fence;
    private final RoutingFlags flags;
    private final Backoff backoff;
    private final MonotonicClock clock;
    private final Clock wallClock;
    private final AtomicBoolean dirty = new AtomicBoolean(true);

    private volatile SortedMap<String, HostnameOperator.Status> statuses = new TreeMap<>();
    private volatile SortedMap<String, HostnameOperator.Status> previews = new TreeMap<>();
    private int failures;
    private Instant retryAt = Instant.EPOCH;
    private Instant recountAt = Instant.EPOCH;

    @Inject
    public OperatorStatusWriter(
            ClusterView cache,
            StatusCache hostnames,
            ResourceWriter writer,
            LeaderFence fence,
            Settings settings,
            MonotonicClock clock,
            Clock wallClock,
            Timings timings) {
        this.cache = cache;
        this.hostnames = hostnames;
        this.writer = writer;
        this.fence = fence;
        this.flags = settings.routing();
        Timings.Range transientError = timings.retry().transientError();
        this.backoff =
                new Backoff(new Timings.Range(settings.work().retryDelay(), transientError.max()), transientError);
        this.clock = clock;
        this.wallClock = wallClock;
    }

    public void markDirty() {
        dirty.set(true);
    }

    SortedMap<String, HostnameOperator.Status> statuses() {
        return statuses.isEmpty() ? previews : statuses;
    }

    /** Works out first statuses to show, unless there are some. They are not written. */
    void preview() {
        if (statuses.isEmpty()) {
            var builder = new OperatorStatusBuilder(cache, flags);
            previews = builder.statuses(hostnames.reports(), Map.of(), wallClock.instant());
        }
    }

    /** Called periodically, so that a thousand changed hostnames cost only a few writes. */
    void update() {
        if (!clock.now().isBefore(recountAt) && hostnames.takeChanged()) {
            markDirty();
        }
        if (!hostnames.complete() || !dirty.getAndSet(false)) {
            return;
        }
        boolean leader = fence.mayWrite();
        var builder = new OperatorStatusBuilder(cache, flags);
        List<HostnameReport> reports = hostnames.reports();
        recountAt = clock.now().plus(PAUSE_PER_HOSTNAME.multipliedBy(reports.size()));
        SortedMap<String, HostnameOperator.Status> built = builder.statuses(reports, statuses, wallClock.instant());
        if (!leader) {
            // A standby shows the status that the leader has written.
            builder.operators()
                    .forEach(operator -> Optional.ofNullable(operator.status())
                            .ifPresent(stored -> built.put(operator.meta().name(), stored)));
        }
        hostnames.gauges().replaceOperators(statuses, built);
        statuses = built;
        if (leader && clock.now().isBefore(retryAt)) {
            markDirty();
        } else if (leader && cache.capabilities().canWrite(Kind.OPERATOR)) {
            write(builder.operators());
        }
    }

    private void write(List<HostnameOperator> operators) {
        try {
            Capabilities capabilities = cache.capabilities();
            for (HostnameOperator operator : operators) {
                HostnameOperator.Status status =
                        requireNonNull(statuses.get(operator.meta().name()));
                // With an older CRD, even a write of the status erases the fields of the spec that it lacks.
                boolean lossless =
                        !CrdFields.isPartial(operator.meta()) && capabilities.canStore(Kind.OPERATOR, operator.spec());
                if (lossless && !capabilities.isSameStatus(Kind.OPERATOR, status, operator.status())) {
                    writer.patchStatus(operator.meta(), status);
                }
            }
            if (operators.stream().noneMatch(operator -> operator.meta().name().equals(HostnameOperator.DEFAULT))) {
                writer.createDefaultOperator();
            }
            failures = 0;
        } catch (RequestFailedException e) {
            if (failures++ == 0 && e.failure().type() != Failure.Type.STALE) {
                LOG.warning("Writing a HostnameOperator failed and will be retried: " + e.getMessage());
            }
            retryAt = clock.now().plus(backoff.delay(failures, List.of(e.failure()), 1));
            markDirty();
        }
    }
}
