package hostnameoperator.cli;

import static java.util.stream.Collectors.joining;

import hostnameoperator.cluster.Capabilities;
import hostnameoperator.core.Action;
import hostnameoperator.handover.GatewaySwitchPlanner;
import hostnameoperator.handover.GatewaySwitchStep;
import hostnameoperator.handover.GatewaySwitchStep.Failed;
import hostnameoperator.handover.GatewaySwitchStep.Finished;
import hostnameoperator.handover.GatewaySwitchStep.Wait;
import hostnameoperator.handover.GatewaySwitchStep.Write;
import hostnameoperator.kube.ResourceWriter;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.proxy.spi.GatewayImplementation;
import hostnameoperator.resource.Kind;
import hostnameoperator.text.Text;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Logger;

/**
 * {@code migrate gateway}: rewrites the HTTPRoute of each declared hostname for another Gateway implementation.
 *
 * <p>It works in rounds, and reads the cluster again for each. It ends after a round with nothing to write and nothing
 * to wait for. So its summary is true even if an operator or a controller changes the same objects meanwhile.
 */
final class MigrateGatewayCommand {
    /** More writes than this for one hostname mean that something keeps undoing them. */
    private static final int MAX_WRITES_PER_HOSTNAME = 30;

    private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(3);

    private final Options options;
    private final PrintWriter out;
    private CliContext cli;
    private final Map<String, GatewaySwitchStep> results = new ConcurrentSkipListMap<>();
    private final Map<String, Integer> writeCounts = new ConcurrentHashMap<>();
    private boolean mayBeBlocked;

    /** Hostnames that are not tried again, because the API server refused one of their writes. */
    private final Set<String> refused = ConcurrentHashMap.newKeySet();

    /** {@code timeout} is how long to wait for the Gateway's controller after the last write. */
    record Options(GatewayImplementation target, boolean dryRun, int concurrency, Duration timeout) {}

    MigrateGatewayCommand(CliContext cli, Options options, PrintWriter out) {
        this.cli = cli;
        this.options = options;
        this.out = out;
    }

    int run() throws ClusterAccessException {
        requireKinds();
        cli.refuseMistypedNamespace();
        warnOfUnseenPolicies();
        List<String> hostnames = List.copyOf(cli.cluster().cache().hostnames());
        if (options.dryRun) {
            hostnames.forEach(hostname -> results.put(hostname, planner().next(hostname, Instant.now())));
            return report(List.of());
        }
        migrate(hostnames);
        return report(cli.cluster().cache().documents(Kind.HTTP_ROUTE).stream()
                .filter(planner()::isIncompatible)
                .map(route -> route.meta().namespace() + "/" + route.meta().name())
                .sorted()
                .toList());
    }

    /** Without these, the command would take tenants' options off the routes, or miss objects that must go. */
    private void requireKinds() throws ClusterAccessException {
        Capabilities capabilities = cli.cluster().cache().capabilities();
        cli.requireListable(List.of(Kind.HTTP_ROUTE));
        for (GatewayImplementation each : GatewayImplementations.all()) {
            if (each.kinds().stream().allMatch(capabilities::hidden)) {
                cli.requireListableIfInstalled(each.kinds());
            }
        }
        for (List<Kind> kinds : List.of(List.of(Kind.HTTP_ROUTE), options.target.kinds())) {
            if (kinds.stream().noneMatch(capabilities::canRead)) {
                throw new ClusterAccessException("Cannot migrate to %s. Install the CRDs first: %s."
                        .formatted(
                                options.target.name(),
                                kinds.stream().map(Kind::resource).collect(joining(", "))));
            }
        }
    }

    /** The summary has the Go command's layout, so this goes to the log. */
    private void warnOfUnseenPolicies() throws ClusterAccessException {
        if (cli.mayHaveUnseen(Kind.POLICY)) {
            Logger.getLogger(MigrateGatewayCommand.class.getName())
                    .warning("You may not list HostnamePolicies, so routes are written without their options. "
                            + "A hostname that has no route gets none, because it may be blocked.");
            mayBeBlocked = true;
        }
    }

    private void migrate(List<String> hostnames) throws ClusterAccessException {
        long lastWrite = System.nanoTime();
        Duration pause = FIRST_PAUSE;
        while (true) {
            boolean timedOut = System.nanoTime() - lastWrite >= options.timeout.toNanos();
            if (round(hostnames, timedOut)) {
                lastWrite = timedOut ? lastWrite : System.nanoTime();
                pause = FIRST_PAUSE;
            } else if (timedOut || results.values().stream().noneMatch(Wait.class::isInstance)) {
                return;
            }
            LockSupport.parkNanos(pause.toNanos());
            pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
            cli = cli.reload();
            requireKinds();
        }
    }

    /** Returns whether any write was tried. */
    private boolean round(List<String> hostnames, boolean timedOut) {
        ExecutorService workers = Executors.newFixedThreadPool(options.concurrency);
        try {
            List<CompletableFuture<Boolean>> tried = hostnames.stream()
                    .filter(hostname -> !refused.contains(hostname))
                    .map(hostname -> CompletableFuture.supplyAsync(() -> advance(hostname, timedOut), workers))
                    .toList();
            return tried.stream().map(CompletableFuture::join).reduce(false, Boolean::logicalOr);
        } finally {
            workers.shutdownNow();
        }
    }

    /** Makes one write at a time, and plans again after each. Returns whether any write was tried. */
    private boolean advance(String hostname, boolean timedOut) {
        for (boolean tried = false; ; tried = true) {
            GatewaySwitchStep step = planner().next(hostname, Instant.now());
            results.put(hostname, step);
            List<Action> due = step instanceof Wait && !timedOut ? List.of() : actions(step);
            if (due.isEmpty()) {
                return tried;
            }
            if (!write(hostname, due.get(0))) {
                return true;
            }
        }
    }

    private boolean write(String hostname, Action action) {
        ResourceWriter writer = cli.cluster().writer();
        int count = writeCounts.merge(hostname, 1, Integer::sum);
        if (count > MAX_WRITES_PER_HOSTNAME) {
            refuse(
                    hostname,
                    "Each write to " + action.target()
                            + " is undone. Stop the operator that does this, or set its gateway-provider to auto.");
            return false;
        }
        try {
            if (action instanceof Action.Create create) {
                writer.create(create.target(), create.json());
            } else if (action instanceof Action.Update update) {
                writer.update(update.target(), update.json());
            } else if (action instanceof Action.Delete delete) {
                writer.delete(delete.object());
            }
            return true;
        } catch (RequestFailedException e) {
            if (!e.failure().isTransient() || count == MAX_WRITES_PER_HOSTNAME) {
                refuse(
                        hostname,
                        "Writing " + action.target() + " failed: " + e.failure().message());
            }
            return false;
        }
    }

    private void refuse(String hostname, String why) {
        refused.add(hostname);
        results.put(hostname, new Failed(why));
    }

    private GatewaySwitchPlanner planner() {
        return new GatewaySwitchPlanner(
                cli.cluster().cache(),
                cli.flags(),
                options.target,
                cli.cluster().cache().store()::readWhole,
                mayBeBlocked);
    }

    private static List<Action> actions(GatewaySwitchStep step) {
        if (step instanceof Write write) {
            return write.actions();
        }
        return step instanceof Wait wait ? wait.afterTimeout() : List.of();
    }

    /** The layout is that of the Go command, because scripts may read it. */
    private int report(List<String> incompatible) {
        List<String> failed = new ArrayList<>();
        List<String> noManifest = new ArrayList<>();
        List<String> planned = new ArrayList<>();
        int migrated = 0;
        for (Map.Entry<String, GatewaySwitchStep> result : results.entrySet()) {
            String hostname = Text.line(result.getKey(), 253);
            GatewaySwitchStep step = result.getValue();
            if (step instanceof Failed failure) {
                failed.add(hostname + ": " + Text.line(failure.why(), 1000));
            } else if (step instanceof Wait wait && !options.dryRun) {
                failed.add(hostname + ": Timed out waiting for the Gateway. " + Text.line(wait.why(), 1000));
            } else if (step == Finished.NO_MANIFEST) {
                noManifest.add(hostname);
            } else if (step != Finished.NOT_APPLICABLE) {
                migrated++;
                actions(step)
                        .forEach(action -> planned.add(
                                action.getClass().getSimpleName().toLowerCase(Locale.ROOT) + " " + action.target()));
            }
        }
        out.println("gateway migration to " + options.target.name() + (options.dryRun ? " (dry run)" : ""));
        out.println("  migrated:     " + migrated);
        out.println("  failed:       " + failed.size());
        out.println("  no manifest:  " + noManifest.size());
        out.println("  incompatible: " + incompatible.size());
        failed.forEach(line -> out.println("  FAILED " + line));
        noManifest.forEach(hostname -> out.println("  no manifest " + hostname));
        incompatible.forEach(route -> out.println("  INCOMPATIBLE " + route));
        planned.forEach(write -> out.println("  would " + write));
        if (options.dryRun || (failed.isEmpty() && incompatible.isEmpty())) {
            return ExitCode.OK;
        }
        out.println("The migration is incomplete. Fix the routes above and run it again"
                + (GatewaySwitchPlanner.precedesClassChange(options.target)
                        ? " before you change the Gateway's class."
                        : "."));
        return ExitCode.FAILED;
    }
}
