package hostnameoperator.cli;

import hostnameoperator.cluster.Failure;
import hostnameoperator.config.Settings;
import hostnameoperator.core.Action;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.RetryState;
import hostnameoperator.dns.NameServer;
import hostnameoperator.kube.client.ClusterAccessException;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.informer.ClusterCache;
import hostnameoperator.net.Lookup;
import hostnameoperator.net.Query;
import hostnameoperator.plan.Inputs;
import hostnameoperator.plan.Plan;
import hostnameoperator.plan.Planner;
import hostnameoperator.plan.Snapshots;
import hostnameoperator.policy.AllowList;
import hostnameoperator.resource.Kind;
import hostnameoperator.status.Outcome;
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
        guard.decide(removes ? cache.hostnames() : List.of(), inputs -> plan(inputs, RetryState.FIRST));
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
                if (!lookups.keySet().containsAll(plan.lookups().all())) {
                    queries.addAll(plan.lookups().all());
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
        List<Inputs> declared = hostnames.stream()
                .map(snapshots::of)
                .filter(inputs -> !inputs.snapshot().claims().isEmpty())
                .toList();
        if (declared.isEmpty()) {
            return;
        }
        Set<String> namespaces = declared.stream()
                .flatMap(inputs -> inputs.snapshot().declaration().stream())
                .map(declaration -> declaration.lease().namespace())
                .collect(Collectors.toSet());
        var checks = new ServingChecks(cli, namespaces, probeAddress);
        serving = Optional.of(checks);
        for (Inputs inputs : declared) {
            boolean learned = true;
            while (learned) {
                learned = checks.fetch(
                        inputs.snapshot().hostname(),
                        report(plan(inputs, RetryState.FIRST)).servingNeeds());
            }
        }
    }

    /** A dry run shows why the API server refuses a new route, unless the user may not create routes at all. */
    Outcome planWithDryRun(String hostname) throws ClusterAccessException {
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
    Outcome plan(String hostname, Function<Action.Create, Optional<Failure>> refusal) throws ClusterAccessException {
        Inputs inputs = snapshots.of(hostname);
        cli.requireListable(inputs.snapshot().config().mode().kinds());
        RetryState retry = RetryState.FIRST;
        Plan plan = plan(inputs, retry);
        for (Action action : plan.actions()) {
            if (action instanceof Action.Create create
                    && Kind.ROUTES.contains(create.target().kind())) {
                Optional<Failure> failure = missingNamespace(create).or(() -> refusal.apply(create));
                retry = failure.isPresent() ? retry.failed(create.target(), failure.get()) : retry;
            }
        }
        return report(retry.failures().isEmpty() ? plan : plan(inputs, retry));
    }

    private Plan plan(Inputs inputs, RetryState retry) {
        return Planner.plan(
                inputs, PlanContext.fresh(Instant.now(), retry, query -> Optional.ofNullable(lookups.get(query))));
    }

    private Outcome report(Plan plan) {
        return Outcome.of(
                plan, serving.map(checks -> checks.inputs(plan.snapshot().hostname())));
    }

    private Optional<Failure> missingNamespace(Action.Create create) {
        return cli.cluster()
                .reader()
                .namespaceExists(create.target().namespace())
                .filter(exists -> !exists)
                .map(unused -> new Failure(Failure.Type.NAMESPACE_MISSING, ""));
    }
}
