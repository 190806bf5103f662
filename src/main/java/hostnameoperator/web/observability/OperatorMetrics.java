package hostnameoperator.web.observability;

import static java.util.Objects.requireNonNull;

import hostnameoperator.api.HostnameStatus;
import hostnameoperator.check.Report.Result;
import hostnameoperator.controller.ControllerMetrics;
import hostnameoperator.controller.ControllerStarted;
import hostnameoperator.controller.TakeOverMonitor;
import hostnameoperator.controller.status.Overview;
import hostnameoperator.controller.status.StatusGauge;
import hostnameoperator.resource.Kind;
import hostnameoperator.runtime.Component;
import hostnameoperator.text.Build;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.eclipse.microprofile.metrics.Counter;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.eclipse.microprofile.metrics.Timer;

/** The metrics, with the names that controller-runtime dashboards expect. No label contains a hostname. */
@Component
final class OperatorMetrics implements ControllerMetrics {
    /** The name of the controller and of its queue. */
    private static final String NAME = "hostname";

    /** A Gateway controller's reasons are copied into our conditions, so the number of series needs a limit. */
    private static final int MAX_SERIES = 200;

    private final MetricRegistry registry;
    private final Counter adds;
    private final Counter retries;
    private final Counter errors;
    private final Timer waiting;
    private final Timer working;
    private final Timer routing;
    private final Map<Result, Counter> results = new EnumMap<>(Result.class);
    private final Map<List<String>, Counter> requests = new ConcurrentHashMap<>();
    private final Set<List<Object>> series = ConcurrentHashMap.newKeySet();

    @Inject
    OperatorMetrics(MetricRegistry registry) {
        this.registry = registry;
        adds = counter(Metric.WORKQUEUE_ADDS, NAME, NAME);
        retries = counter(Metric.WORKQUEUE_RETRIES, NAME, NAME);
        waiting = timer(Metric.WORKQUEUE_QUEUE_DURATION, NAME, NAME);
        errors = counter(Metric.CONTROLLER_RUNTIME_RECONCILE_ERRORS, NAME);
        working = timer(Metric.CONTROLLER_RUNTIME_RECONCILE_TIME, NAME);
        routing = timer(Metric.HOSTNAME_OPERATOR_TIME_TO_ROUTE);
        for (Result result : Result.values()) {
            results.put(
                    result,
                    counter(
                            Metric.CONTROLLER_RUNTIME_RECONCILE,
                            NAME,
                            result.name().toLowerCase(Locale.ROOT)));
        }
    }

    void registerGauges(@Observes ControllerStarted started, Overview overview, TakeOverMonitor takeOver) {
        gauge(Metric.WORKQUEUE_DEPTH, overview::queueDepth, NAME, NAME);
        gauge(Metric.HOSTNAME_OPERATOR_READY, () -> overview.synced() ? 1 : 0);
        gauge(
                Metric.LEADER_ELECTION_MASTER_STATUS,
                () -> overview.synced() && overview.leadership().writes() ? 1 : 0,
                Build.NAME);
        gauge(Metric.HOSTNAME_OPERATOR_DELETIONS_HELD, overview::heldRoutes);
        gauge(Metric.HOSTNAME_OPERATOR_GO_OPERATOR_PODS, takeOver::running);
        for (Kind kind : overview.watchedKinds()) {
            gauge(
                    Metric.HOSTNAME_OPERATOR_WATCH_STALENESS_SECONDS,
                    () -> overview.staleness(kind).orElse(Duration.ZERO).toMillis() / 1000.0,
                    kind.plural());
        }
    }

    private Counter counter(Metric metric, String... labelValues) {
        return registry.counter(metric.metadata(), metric.tags(labelValues));
    }

    private Timer timer(Metric metric, String... labelValues) {
        return registry.timer(metric.metadata(), metric.tags(labelValues));
    }

    private void gauge(Metric metric, Supplier<Number> value, String... labelValues) {
        registry.gauge(metric.metadata(), value, metric.tags(labelValues));
    }

    @Override
    public void queued() {
        adds.inc();
    }

    @Override
    public void dequeued(Duration waited) {
        waiting.update(waited);
    }

    @Override
    public void reconciled(Result result, Duration duration) {
        requireNonNull(results.get(result)).inc();
        errors.inc(result == Result.ERROR ? 1 : 0);
        working.update(duration);
    }

    @Override
    public void retryScheduled() {
        retries.inc();
    }

    @Override
    public void routed(Duration duration) {
        routing.update(duration);
    }

    @Override
    public void count(String host, String method, String code) {
        requests.computeIfAbsent(List.of(method, code), key -> counter(Metric.REST_CLIENT_REQUESTS, code, host, method))
                .inc();
    }

    @Override
    public void seriesSeen(StatusGauge gauge, List<String> labelValues, LongSupplier count) {
        registry.gauge(
                Metric.metadata(gauge.toString(), gauge.description()),
                count::getAsLong,
                Metric.tags(gauge.labels(), labelValues));
    }

    @Override
    public void statusSeen(HostnameStatus.State state, String reason, LongSupplier count) {
        if (series.size() < MAX_SERIES && series.add(List.of(state, reason))) {
            gauge(Metric.HOSTNAME_OPERATOR_HOSTNAMES, count::getAsLong, state.toString(), reason);
        }
    }
}
