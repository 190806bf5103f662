package hostnameoperator.cli;

import static java.util.concurrent.CompletableFuture.completedFuture;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Failure;
import hostnameoperator.config.Settings;
import hostnameoperator.core.Action;
import hostnameoperator.core.Claims;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.ReconcileState;
import hostnameoperator.core.Removal;
import hostnameoperator.core.RetryState;
import hostnameoperator.core.Snapshot;
import hostnameoperator.dns.NameServer;
import hostnameoperator.dns.Query;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.store.ClusterStore;
import hostnameoperator.plan.Inputs;
import hostnameoperator.plan.Plan;
import hostnameoperator.plan.Planner;
import hostnameoperator.plan.Snapshots;
import hostnameoperator.policy.AllowList;
import hostnameoperator.poll.FetchOnce;
import hostnameoperator.resource.Kind;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.serving.EndpointSlice;
import hostnameoperator.serving.HttpProbe;
import hostnameoperator.serving.PodQuery;
import hostnameoperator.serving.PodReader;
import hostnameoperator.serving.Probe;
import hostnameoperator.serving.Service;
import hostnameoperator.serving.ServingInputs;
import hostnameoperator.serving.ServingKinds;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.Outcome;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Makes the plans that an operator would make if it started now. The commands that only read show them. */
final class DryRunPlanner {
    private static final int PARALLEL_LOOKUPS = 100;

    /** So many hostnames are planned on all cores, and held in memory together. */
    private static final int BATCH = 32;

    private final CliContext cli;
    private final Function<String, ReconcileState> known;
    private final ClusterView cache;
    private final Snapshots snapshots;
    private final DryRunGuard guard;
    private final FetchOnce answers = new FetchOnce();

    private Optional<ServingInputs> serving = Optional.empty();

    private record Planned<T>(Snapshot snapshot, T result) {}

    DryRunPlanner(CliContext cli) throws ClusterAccessException {
        this(cli, hostname -> ReconcileState.NONE);
    }

    /** {@code known} is what the operator would remember of each hostname, from before a change that is assumed. */
    DryRunPlanner(CliContext cli, Function<String, ReconcileState> known) throws ClusterAccessException {
        this.cli = cli;
        this.known = known;
        this.snapshots = cli.snapshots();
        this.cache = cli.cluster().cache();
        this.guard = new DryRunGuard(cli.client(), cli.cluster(), cli.flags(), snapshots);
        guard.begin();
    }

    /**
     * Hands over the outcome for each hostname, and keeps none. Most are in order, and take one plan. The others follow
     * once all that they depend on is known.
     */
    void planEach(
            Collection<String> hostnames, Function<Action.Create, Optional<Failure>> refusal, Consumer<Outcome> each)
            throws ClusterAccessException {
        List<String> postponed = new ArrayList<>();
        planOnAllCores(
                hostnames,
                this::settled,
                (hostname, outcome) -> outcome.ifPresentOrElse(each, () -> postponed.add(hostname)));
        prepare(postponed);
        askPodsAndSites(postponed);
        for (String hostname : postponed) {
            each.accept(plan(hostname, refusal));
        }
    }

    /** Empty if the outcome depends on a request, or on other hostnames. */
    private Optional<Outcome> settled(Plan first) {
        return Optional.of(first)
                .filter(plan -> plan.actions().isEmpty()
                        && plan.removals().isEmpty()
                        && plan.needs().answers().isEmpty())
                .map(this::report)
                .filter(outcome -> outcome.needs().answers().isEmpty());
    }

    /** The hostnames that have such a report, in alphabetical order. */
    List<String> hostnamesWith(Predicate<HostnameReport> wanted) throws ClusterAccessException {
        List<String> found = new ArrayList<>();
        planOnAllCores(
                cache.hostnames().stream().sorted().toList(),
                plan -> report(plan).reports().stream().anyMatch(wanted),
                (hostname, matches) -> {
                    if (matches) {
                        found.add(hostname);
                    }
                });
        return found;
    }

    /** {@code examine} runs on several threads, so it must change nothing. {@code each} runs on this one, in order. */
    private <T> void planOnAllCores(Collection<String> hostnames, Function<Plan, T> examine, BiConsumer<String, T> each)
            throws ClusterAccessException {
        List<String> all = List.copyOf(hostnames);
        for (int from = 0; from < all.size(); from += BATCH) {
            List<Planned<T>> batch = all.subList(from, Math.min(from + BATCH, all.size())).parallelStream()
                    .map(snapshots::of)
                    .map(inputs -> new Planned<>(inputs.snapshot(), examine.apply(plan(inputs, RetryState.FIRST))))
                    .toList();
            for (Planned<T> planned : batch) {
                cli.requireListable(planned.snapshot.config().mode().kinds());
                each.accept(planned.snapshot.hostname(), planned.result);
            }
        }
    }

    /** Gets what the operator would have before it acts on these hostnames: DNS answers, and the guard's decision. */
    private void prepare(Collection<String> hostnames) throws ClusterAccessException {
        boolean removes = lookUp(hostnames);
        // One hostname's removal depends on those of all the others.
        if (removes) {
            Set<String> others = new LinkedHashSet<>(cache.hostnames());
            others.removeAll(Set.copyOf(hostnames));
            lookUp(others);
        }
        guard.decide(removes ? cache.hostnames() : List.of(), inputs -> plan(inputs, RetryState.FIRST));
    }

    /** Returns whether a route should go. */
    private boolean lookUp(Collection<String> hostnames) {
        var nameServer = new NameServer(Settings.of(cli.values()).dnsServer(), Runnable::run);
        var dns = new FetchOnce.Source<>(
                Query.class, PARALLEL_LOOKUPS, query -> nameServer.lookUp(query).thenApply(NameServer.Answer::lookup));
        List<Removal> removals = new ArrayList<>();
        answers.complete(
                hostnames,
                hostname -> {
                    Plan plan = plan(snapshots.of(hostname), RetryState.FIRST);
                    removals.addAll(plan.removals());
                    return plan.needs();
                },
                List.of(dns));
        return !removals.isEmpty();
    }

    /** Makes the plans for these hostnames say whether their sites serve, with the caller's own access. */
    void checkServing(Collection<String> hostnames) {
        List<Claims> claims =
                hostnames.stream().map(hostname -> Claims.of(hostname, cache)).toList();
        if (claims.stream().allMatch(each -> each.all().isEmpty())) {
            return;
        }
        Set<String> namespaces = claims.stream()
                .flatMap(each -> each.winner().map(ProviderHost::declaration).stream())
                .map(declaration -> declaration.lease().namespace())
                .collect(Collectors.toSet());
        // The caller may have permissions in only one lease's namespace.
        String namespace = namespaces.size() == 1 ? namespaces.iterator().next() : "";
        var workloads = new ClusterStore(
                cli.client(),
                cli.flags().manifestNamespace(),
                ServingKinds.ALL,
                Map.of(Service.KIND, namespace, EndpointSlice.KIND, namespace),
                MonotonicClock.SYSTEM,
                Timings.DEFAULT);
        workloads.loadBackground();
        serving = Optional.of(new ServingInputs(cache, workloads, cli.probing()));
    }

    private void askPodsAndSites(List<String> hostnames) {
        if (serving.isEmpty() || hostnames.isEmpty()) {
            return;
        }
        var reader = new PodReader(cli.client());
        try (var http = new HttpProbe(Probe.TIMEOUT)) {
            answers.complete(
                    hostnames,
                    hostname -> report(plan(snapshots.of(hostname), RetryState.FIRST))
                            .needs(),
                    List.of(
                            new FetchOnce.Source<>(PodQuery.class, 1, query -> completedFuture(reader.read(query))),
                            new FetchOnce.Source<>(Probe.class, 1, http::decide)));
        }
    }

    /** A dry run shows why the API server refuses a new route, unless the user may not create routes at all. */
    Optional<Failure> tryCreate(Action.Create create) {
        try {
            String stored = cli.cluster().writer().dryRun(create.target(), create.json(), true);
            return AllowList.lostInAdmission(create.target(), create.json(), stored);
        } catch (RequestFailedException e) {
            return Optional.of(e.failure()).filter(failure -> !failure.message().contains("cannot create resource"));
        }
    }

    /** The planner cannot know whether the API server would refuse a new route, so {@code refusal} is asked. */
    private Outcome plan(String hostname, Function<Action.Create, Optional<Failure>> refusal) {
        Inputs inputs = snapshots.of(hostname);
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
                inputs,
                PlanContext.fresh(Instant.now(), retry, answers)
                        .with(known.apply(inputs.snapshot().hostname())));
    }

    private Outcome report(Plan plan) {
        return Outcome.of(plan, serving);
    }

    private Optional<Failure> missingNamespace(Action.Create create) {
        String namespace = create.target().namespace();
        // The namespace may have been created since the list.
        return (cache.namespace(namespace).isPresent()
                        ? Optional.of(!cache.isTerminating(namespace))
                        : cli.cluster().reader().namespaceExists(namespace))
                .filter(exists -> !exists)
                .map(unused -> new Failure(Failure.Type.NAMESPACE_MISSING, ""));
    }
}
