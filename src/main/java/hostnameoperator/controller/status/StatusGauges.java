package hostnameoperator.controller.status;

import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.ReasonEntry.Trait;
import hostnameoperator.api.ServingReason;
import hostnameoperator.status.HostnameReport;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Keeps the value of each {@link StatusGauge} as statuses change, so that a scrape need not read them all. */
final class StatusGauges {
    /** For each gauge. A Gateway controller's reasons are copied into our conditions, so there is no natural limit. */
    private static final int MAX_SERIES = 1000;

    private final StatusMetrics metrics;
    private final Map<StatusGauge, Map<List<String>, AtomicLong>> values = new EnumMap<>(StatusGauge.class);

    /** For each owner that has a site down, how many it has. */
    private final Map<String, Integer> sitesDownByOwner = new ConcurrentHashMap<>();

    private record Series(StatusGauge gauge, List<String> labels) {
        Series(StatusGauge gauge, String... labels) {
            this(gauge, List.of(labels));
        }
    }

    StatusGauges(StatusMetrics metrics) {
        this.metrics = metrics;
        metrics.seriesSeen(StatusGauge.OWNERS_DOWN, List.of(), sitesDownByOwner::size);
        // These are exported from the start, so that a dashboard shows 0 and not a gap.
        add(new Series(StatusGauge.CONDITIONS, Condition.SERVING, "True", ServingReason.SERVING.toString()), 0);
        add(new Series(StatusGauge.FINDINGS, Condition.SERVING, ServingReason.PROXY_DOWN.toString(), "true"), 0);
        add(new Series(StatusGauge.SITES_DOWN, ServingReason.PROXY_DOWN.toString()), 0);
    }

    void replaceHostname(List<HostnameReport> before, List<HostnameReport> after) {
        ownersDown(after).forEach(owner -> sitesDownByOwner.merge(owner, 1, Integer::sum));
        ownersDown(before)
                .forEach(owner ->
                        sitesDownByOwner.computeIfPresent(owner, (unused, sites) -> sites == 1 ? null : sites - 1));
        replace(before.stream().flatMap(StatusGauges::seriesOf), after.stream().flatMap(StatusGauges::seriesOf));
    }

    private static Stream<String> ownersDown(List<HostnameReport> reports) {
        return reports.stream()
                .filter(report -> report.down() && !report.status().isFalse(Condition.RESOLVED))
                .filter(report -> report.status().conditions().stream()
                        .noneMatch(condition -> condition.result().has(Trait.NO_OUTAGE)))
                .flatMap(report -> report.owner().stream());
    }

    void replaceOperators(Map<String, HostnameOperator.Status> before, Map<String, HostnameOperator.Status> after) {
        replace(seriesOf(before), seriesOf(after));
    }

    /** Only the difference is applied, so that a scrape never sees an unchanged series dip. */
    private synchronized void replace(Stream<Series> before, Stream<Series> after) {
        Map<Series, Integer> difference = new HashMap<>();
        before.forEach(series -> difference.merge(series, -1, Integer::sum));
        after.forEach(series -> difference.merge(series, 1, Integer::sum));
        difference.forEach(this::add);
    }

    private void add(Series series, int amount) {
        Map<List<String>, AtomicLong> known = values.computeIfAbsent(series.gauge, unused -> new HashMap<>());
        AtomicLong value = known.get(series.labels);
        if (value != null) {
            value.addAndGet(amount);
        } else if (known.size() < MAX_SERIES) {
            var first = new AtomicLong(amount);
            known.put(series.labels, first);
            metrics.seriesSeen(series.gauge, series.labels, first::get);
        }
    }

    private static Stream<Series> seriesOf(HostnameReport report) {
        return Stream.of(
                        report.status().conditions().stream()
                                .map(condition -> new Series(
                                        StatusGauge.CONDITIONS,
                                        condition.type(),
                                        condition.status().toString(),
                                        condition.reason())),
                        report.problems().stream()
                                .map(problem -> new Series(
                                        StatusGauge.FINDINGS,
                                        problem.type(),
                                        problem.reason(),
                                        Boolean.toString(problem.shared()))),
                        report
                                .downBecause()
                                .map(problem -> new Series(StatusGauge.SITES_DOWN, problem.reason()))
                                .stream())
                .flatMap(series -> series);
    }

    private static Stream<Series> seriesOf(Map<String, HostnameOperator.Status> operators) {
        return operators.entrySet().stream()
                .flatMap(operator -> operator.getValue().conditions().stream()
                        .map(condition -> new Series(
                                StatusGauge.OPERATOR_CONDITIONS,
                                operator.getKey(),
                                condition.type(),
                                condition.status().toString(),
                                condition.reason())));
    }
}
