package hostnameoperator.controller;

import hostnameoperator.config.Settings;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.ReconcileState;
import hostnameoperator.core.RetryState;
import hostnameoperator.kube.store.LiveCluster;
import hostnameoperator.plan.Inputs;
import hostnameoperator.plan.Plan;
import hostnameoperator.plan.Planner;
import hostnameoperator.plan.Snapshots;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.DeletionDelays;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.status.Outcome;
import jakarta.inject.Inject;
import java.time.Clock;
import java.util.Optional;

/** Calls the planner with the caches, the clocks and the answers of a running operator. */
@Component
final class Planning {
    private final Snapshots snapshots;
    private final NeedMonitor needs;
    private final ServingMonitor serving;
    private final RouteActivity routeActivity;
    private final DeletionDelays delays;
    private final MonotonicClock clock;
    private final Clock wallClock;

    @Inject
    Planning(
            LiveCluster cache,
            NeedMonitor needs,
            ServingMonitor serving,
            RouteActivity routeActivity,
            Settings settings,
            Timings timings,
            MonotonicClock clock,
            Clock wallClock) {
        this.snapshots = new Snapshots(cache, settings.routing(), cache.store()::readWhole);
        this.needs = needs;
        this.serving = serving;
        this.routeActivity = routeActivity;
        this.delays = timings.deletion();
        this.clock = clock;
        this.wallClock = wallClock;
    }

    Inputs read(String hostname) {
        return snapshots.of(hostname);
    }

    Plan plan(Inputs inputs, ReconcileState state, RetryState attempt) {
        return Planner.plan(
                inputs,
                new PlanContext(
                        clock.now(), wallClock.instant(), routeActivity.quietSince(), state, attempt, needs, delays));
    }

    Outcome report(Plan plan) {
        return Outcome.of(plan, Optional.of(serving.inputs()));
    }

    /** See {@link Outcome#after}. */
    Outcome carryOver(Outcome earlier, Plan plan) {
        return earlier.after(plan, Optional.of(serving.inputs()));
    }

    /** The outcome for a hostname that has not been reconciled yet. It makes no request. */
    Outcome preview(String hostname) {
        return report(plan(snapshots.fromCache(hostname), ReconcileState.NONE, RetryState.FIRST));
    }
}
