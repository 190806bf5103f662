package hostnameoperator.control;

import hostnameoperator.model.HostnameStatus;
import hostnameoperator.plan.Report;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The latest report on each hostname. */
final class Board {
    private static final Logger LOG = Logger.getLogger(Board.class.getName());

    private final Map<String, List<Posted>> posted = new ConcurrentSkipListMap<>();
    private final Set<String> awaited = ConcurrentHashMap.newKeySet();
    private final Runnable onChange;

    private record Posted(Report report, Overview.Hostname view) {}

    Board(Runnable onChange) {
        this.onChange = onChange;
    }

    /** Counts are not to be trusted until each of these has been visited. */
    void await(Set<String> hostnames) {
        awaited.addAll(hostnames);
    }

    void visited(String hostname) {
        awaited.remove(hostname);
    }

    boolean complete() {
        return awaited.isEmpty();
    }

    void post(String hostname, List<Report> reports, boolean wroteRoute, int failures, Instant triedAt) {
        List<Posted> before = posted.getOrDefault(hostname, List.of());
        List<Posted> after = reports.stream()
                .map(report -> {
                    Optional<Posted> old = before.stream()
                            .filter(other -> other.report.name().equals(report.name()))
                            .findFirst();
                    log(report, old.map(Posted::report));
                    Instant updated = old.filter(unused -> !wroteRoute)
                            .map(same -> same.view.updated())
                            .orElseGet(Instant::now);
                    return new Posted(
                            report,
                            new Overview.Hostname(
                                    report.name(),
                                    hostname,
                                    report.policy().operator(),
                                    report.declaration(),
                                    report.status(),
                                    updated,
                                    failures,
                                    triedAt));
                })
                .toList();
        if (after.isEmpty()) {
            posted.remove(hostname);
        } else {
            posted.put(hostname, after);
        }
        if (!reports.equals(before.stream().map(Posted::report).toList())) {
            onChange.run();
        }
    }

    /** A hostname that is well when first seen is no news: its route's creation is logged already. */
    private static void log(Report report, Optional<Report> old) {
        HostnameStatus status = report.status();
        boolean active = status.state() == HostnameStatus.State.ACTIVE;
        if (old.map(Report::status)
                .map(was -> was.state() != status.state() || !was.reason().equals(status.reason()))
                .orElse(!active)) {
            LOG.log(
                    status.state() == HostnameStatus.State.FAILED ? Level.WARNING : Level.INFO,
                    "%s is %s (%s): %s%s"
                            .formatted(
                                    report.name(),
                                    status.state(),
                                    status.reason(),
                                    status.message(),
                                    report.declaration() == null
                                            ? ""
                                            : " lease=" + report.declaration().lease()));
        }
    }

    List<Report> reports() {
        return posted.values().stream()
                .flatMap(List::stream)
                .map(Posted::report)
                .toList();
    }

    List<Overview.Hostname> hostnames() {
        return posted.values().stream().flatMap(List::stream).map(Posted::view).toList();
    }
}
