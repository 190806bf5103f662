package hostnameoperator.cli;

import hostnameoperator.cluster.Failure;
import hostnameoperator.config.Settings;
import hostnameoperator.dns.NameServer;
import hostnameoperator.kube.client.ClusterAccessException;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.informer.ClusterCache;
import hostnameoperator.net.Lookup;
import hostnameoperator.net.Query;
import hostnameoperator.plan.Action;
import hostnameoperator.plan.Plan;
import hostnameoperator.plan.PlanContext;
import hostnameoperator.plan.Planner;
import hostnameoperator.plan.RetryState;
import hostnameoperator.plan.Snapshot;
import hostnameoperator.plan.Snapshots;
import hostnameoperator.plan.policy.AllowList;
import hostnameoperator.resource.Kind;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Makes the plans that an operator would make if it started now. The commands that only read show them. */
final class DryRunPlanner {
    private static final int PARALLEL_LOOKUPS = 100;

    private final CliContext cli;
    private final ClusterCache cache;
    private final Snapshots snapshots;
    private final DryRunGuard guard;
    private final Map<Query, Lookup> lookups = new HashMap<>();

    private Optional<ServingChecks> serving = Optional.empty();

    record Result(Snapshot snapshot, Plan plan) {}

    DryRunPlanner(CliContext cli) throws ClusterAccessException {
        this.cli = cli;
        this.snapshots = cli.snapshots();
        this.cache = cli.cluster().cache();
        this.guard = new DryRunGuard(cli.client(), cache, cli.flags(), snapshots);
        guard.begin();
    }

    /** Gets what the operator would have before it acts on these hostnames: DNS answers, and the guard's decision. */
    void prepare(Collection<String> hostnames) throws ClusterAccessException {
        boolean removes = lookUp(hostnames);
        // One hostname's removal depends on those of all the others.
        if (removes) {
            Set<String> others = new LinkedHashSet<>(cache.hostnames());
            others.removeAll(Set.copyOf(hostnames));
            lookUp(others);
        }
        guard.decide(removes ? cache.hostnames() : List.of(), snapshot -> plan(snapshot, RetryState.FIRST));
    }

    /** An answer can lead to a further query, so it plans until none is new. Returns whether a route should go. */
    private boolean lookUp(Collection<String> hostnames) {
        boolean removes = false;
        for (Collection<String> waiting = hostnames; !waiting.isEmpty(); ) {
            Set<Query> queries = new LinkedHashSet<>();
            List<String> next = new ArrayList<>();
            for (String hostname : waiting) {
                Plan plan = plan(snapshots.of(hostname), RetryState.FIRST);
                removes |= !plan.removals().isEmpty();
                if (!lookups.keySet().containsAll(plan.dns().all())) {
                    queries.addAll(plan.dns().all());
                    next.add(hostname);
                }
            }
            queries.removeAll(lookups.keySet());
            resolve(List.copyOf(queries));
            waiting = next;
        }
        return removes;
    }

    private void resolve(List<Query> queries) {
        var nameServer = new NameServer(Settings.of(cli.values()).dnsServer(), Runnable::run);
        for (int from = 0; from < queries.size(); from += PARALLEL_LOOKUPS) {
            queries.stream()
                    .skip(from)
                    .limit(PARALLEL_LOOKUPS)
                    .collect(Collectors.toMap(query -> query, nameServer::lookUp))
                    .forEach((query, answer) -> lookups.put(query, answer.join().lookup()));
        }
    }

    /** Makes the plans for these hostnames say whether their sites serve. */
    void checkServing(Collection<String> hostnames, Optional<InetSocketAddress> probeAddress) {
        List<Snapshot> declared = hostnames.stream()
                .map(snapshots::of)
                .filter(snapshot -> !snapshot.claims().isEmpty())
                .toList();
        if (declared.isEmpty()) {
            return;
        }
        Set<String> namespaces = declared.stream()
                .flatMap(snapshot -> snapshot.declaration().stream())
                .map(declaration -> declaration.lease().namespace())
                .collect(Collectors.toSet());
        var checks = new ServingChecks(cli, namespaces, probeAddress);
        serving = Optional.of(checks);
        for (Snapshot snapshot : declared) {
            boolean learned = true;
            while (learned) {
                learned = checks.fetch(snapshot.hostname(), plan(snapshot, RetryState.FIRST));
            }
        }
    }

    /** A dry run shows why the API server refuses a new route, unless the user may not create routes at all. */
    Result planWithDryRun(String hostname) throws ClusterAccessException {
        return plan(hostname, this::tryCreate);
    }

    private Optional<Failure> tryCreate(Action.Create create) {
        try {
            String stored = cli.cluster().writer().dryRun(create.target(), create.json(), true);
            return AllowList.lostInAdmission(create.target(), create.json(), stored);
        } catch (RequestFailedException e) {
            return Optional.of(e.failure()).filter(failure -> !failure.message().contains("cannot create resource"));
        }
    }

    /** The planner cannot know whether the API server would refuse a new route, so {@code refusal} is asked. */
    Result plan(String hostname, Function<Action.Create, Optional<Failure>> refusal) throws ClusterAccessException {
        Snapshot snapshot = snapshots.of(hostname);
        cli.requireListable(snapshot.config().mode().kinds());
        RetryState retry = RetryState.FIRST;
        Plan plan = plan(snapshot, retry);
        for (Action action : plan.actions()) {
            if (action instanceof Action.Create create
                    && Kind.ROUTES.contains(create.target().kind())) {
                Optional<Failure> failure = missingNamespace(create).or(() -> refusal.apply(create));
                retry = failure.isPresent() ? retry.failed(create.target(), failure.get()) : retry;
            }
        }
        return new Result(snapshot, retry.failures().isEmpty() ? plan : plan(snapshot, retry));
    }

    private Plan plan(Snapshot snapshot, RetryState retry) {
        PlanContext context = PlanContext.fresh(Instant.now(), retry, query -> Optional.ofNullable(lookups.get(query)));
        return Planner.plan(
                snapshot,
                serving.map(checks -> context.with(checks.inputs(snapshot.hostname())))
                        .orElse(context));
    }

    private Optional<Failure> missingNamespace(Action.Create create) {
        return cli.cluster()
                .reader()
                .namespaceExists(create.target().namespace())
                .filter(exists -> !exists)
                .map(unused -> new Failure(Failure.Type.NAMESPACE_MISSING, ""));
    }
}
