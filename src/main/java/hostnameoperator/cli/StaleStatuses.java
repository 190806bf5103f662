package hostnameoperator.cli;

import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Route;
import hostnameoperator.config.Settings;
import hostnameoperator.core.EffectivePolicy;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.Snapshot;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.net.Clients;
import hostnameoperator.plan.Snapshots;
import hostnameoperator.policy.AllowList;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Notices that no operator is running. Statuses then say what was once true, and nothing enforces a policy. */
final class StaleStatuses {
    private static final int MAX_NAMED = 50;

    private StaleStatuses() {}

    /** Empty if an operator is running, if none has ever held the Lease, or if the Lease cannot be read. */
    private static Optional<Instant> vacantSince(CliContext cli) {
        try {
            return Settings.of(cli.values()).instance().elect() == Settings.Elect.FALSE
                    ? Optional.empty()
                    : cli.leaderCheck().vacantSince(Instant.now());
        } catch (RequestFailedException e) {
            return Optional.empty();
        }
    }

    static List<String> warnings(CliContext cli) {
        Optional<Instant> since = vacantSince(cli);
        if (since.isEmpty()) {
            return List.of();
        }
        List<String> lines = new ArrayList<>();
        lines.add(("No operator has held the Lease since %s, so stored statuses are stale, and nothing keeps blocks "
                        + "and allow-lists in force.")
                .formatted(since.get().truncatedTo(ChronoUnit.SECONDS)));
        List<String> open = openSites(cli);
        open.stream().limit(MAX_NAMED).forEach(lines::add);
        if (open.size() > MAX_NAMED) {
            lines.add(open.size() - MAX_NAMED + " more sites are open.");
        }
        return List.copyOf(lines);
    }

    private static List<String> openSites(CliContext cli) {
        ClusterView cache = cli.cluster().cache();
        Snapshots snapshots = cli.snapshots();
        return cache.hostnames().stream()
                .map(hostname -> snapshots.of(hostname).snapshot())
                .flatMap(snapshot ->
                        whyClosed(snapshot)
                                .map(why -> snapshot.hostname() + " is open, although " + why + ".")
                                .stream())
                .toList();
    }

    private static Optional<String> whyClosed(Snapshot snapshot) {
        List<Route> serving = snapshot.routes().stream()
                .filter(route -> route.lease().isPresent() && route.hasBackend())
                .toList();
        EffectivePolicy policy = snapshot.policy();
        return policy.block()
                .filter(unused -> !serving.isEmpty())
                .map(block -> "HostnamePolicy " + block.policy() + " blocks it")
                .or(() -> Optional.of(policy.clients())
                        .filter(Clients::hasList)
                        .filter(clients ->
                                serving.stream().anyMatch(route -> !AllowList.isEnforced(route, snapshot, clients)))
                        .map(clients -> policy.sourceOf(PolicyField.ALLOW_FROM)
                                .map(name -> "HostnamePolicy " + name + " gives it an allow-list")
                                .orElse("it should refuse some clients")));
    }
}
