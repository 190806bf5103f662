package hostnameoperator.controller;

import static java.util.Objects.requireNonNull;

import hostnameoperator.api.HistoryEntry;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.Reason;
import hostnameoperator.cluster.Event;
import hostnameoperator.cluster.Failure;
import hostnameoperator.controller.queue.Priority;
import hostnameoperator.controller.queue.WorkerPool;
import hostnameoperator.controller.queue.WriteThrottle;
import hostnameoperator.controller.status.EventRecorder;
import hostnameoperator.core.Action;
import hostnameoperator.core.RetryState;
import hostnameoperator.core.Snapshot;
import hostnameoperator.kube.ResourceWriter;
import hostnameoperator.kube.client.LeaderFence;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.store.ClusterCache;
import hostnameoperator.plan.Inputs;
import hostnameoperator.plan.Plan;
import hostnameoperator.record.RecordWrite;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.LogFields;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.status.Outcome;
import hostnameoperator.status.StatusAction;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Turns the actions of a plan into requests to the API server. */
@Component
final class PlanExecutor {
    private static final Logger LOG = Logger.getLogger(PlanExecutor.class.getName());

    /** More requests than this for one object in one reconcile mean that something keeps undoing our writes. */
    private static final int MAX_REQUESTS_PER_OBJECT = 8;

    private final ResourceWriter writer;
    private final TrackedWriter trackedWriter;
    private final ClusterCache cache;
    private final LeaderFence fence;
    private final WriteThrottle writeThrottle;
    private final WorkerPool workers;
    private final LiveProviderHostList hostList;
    private final StatusThrottle throttle;
    private final RepairTracker repairTracker = new RepairTracker();
    private final MonotonicClock clock;
    private final EventRecorder events;

    private interface Request {
        void send() throws RequestFailedException;
    }

    @Inject
    PlanExecutor(
            ResourceWriter writer,
            TrackedWriter trackedWriter,
            ClusterCache cache,
            LeaderFence fence,
            WriteThrottle writeThrottle,
            WorkerPool workers,
            LiveProviderHostList hostList,
            EventRecorder events,
            MonotonicClock clock,
            Timings timings) {
        this.writer = writer;
        this.trackedWriter = trackedWriter;
        this.cache = cache;
        this.fence = fence;
        this.writeThrottle = writeThrottle;
        this.workers = workers;
        this.hostList = hostList;
        this.throttle = new StatusThrottle(timings.retry().flappingStatus());
        this.clock = clock;
        this.events = events;
    }

    Execution begin(String hostname, RetryState retryState) {
        return new Execution(hostname, retryState);
    }

    /** The writes of one reconcile, which may apply several plans in turn. */
    final class Execution {
        private final String hostname;
        private final Map<Ref, Integer> requestCounts = new HashMap<>();
        private final Map<Ref, Meta> created = new HashMap<>();
        private final Set<Ref> updated = new HashSet<>();

        /** The objects whose removal has been checked against live reads. Each check allows one write. */
        private final Set<Ref> confirmed = new HashSet<>();

        private final List<Write> repairs = new ArrayList<>();
        private RetryState retryState;
        private boolean failed;
        private @Nullable Inputs basis;
        private boolean wroteRoute;
        private Optional<Instant> statusDue = Optional.empty();
        private Optional<LiveProviderHostList.Result> listed = Optional.empty();

        private Execution(String hostname, RetryState retryState) {
            this.hostname = hostname;
            this.retryState = retryState;
        }

        /**
         * Applies a plan, up to its first failure. Bindings and statuses are written only when no other action is left.
         *
         * @return false if nothing was attempted, because nothing is left to do now or this instance is a standby
         */
        boolean apply(Outcome outcome) {
            Plan plan = outcome.plan();
            Snapshot snapshot = plan.snapshot();
            basis = failed ? basis : plan.inputs();
            if (plan.actions().isEmpty()) {
                repairTracker.settle(outcome, retryState);
            }
            if (!fence.mayWrite()) {
                return false;
            }
            if (plan.dueRecord().isPresent()) {
                RecordWrite record = plan.dueRecord().get();
                send(record.target(), () -> writer.writeRecord(record.target(), record.before(), record.spec()));
                return true;
            }
            if (!plan.actions().isEmpty()) {
                List<Action> ready = plan.actions().stream()
                        .filter(action -> !needsLiveReads(action) || hasListed())
                        .toList();
                applyActions(ready, plan.inputs());
                return !ready.isEmpty();
            }
            List<StatusAction> due = unthrottled(outcome.statusActions(), snapshot);
            if (due.isEmpty()) {
                return false;
            }
            if (workers.shouldDeferStatus(hostname)) {
                // Other hostnames' routes are more urgent than this one's status.
                workers.add(hostname, Priority.STATUS);
                return false;
            }
            applyStatusActions(due, snapshot);
            return true;
        }

        private List<StatusAction> unthrottled(List<StatusAction> actions, Snapshot snapshot) {
            List<StatusAction> due = new ArrayList<>();
            statusDue = Optional.empty();
            for (StatusAction action : actions) {
                Optional<Instant> held = action instanceof StatusAction.PatchStatus patch
                        ? throttle.heldUntil(patch, snapshot, clock.now())
                        : Optional.empty();
                held.ifPresentOrElse(until -> statusDue = held, () -> due.add(action));
            }
            return due;
        }

        /** When a status that was held back may be written. */
        Optional<Instant> statusDue() {
            return statusDue;
        }

        /** The repairs since the last call, newest first. */
        List<HistoryEntry> takeRepairs(Instant wallTime) {
            List<HistoryEntry> entries = new ArrayList<>();
            repairs.forEach(repair -> entries.add(0, HistoryEntry.of(wallTime, Reason.REPAIRED, repair.message())));
            repairs.clear();
            return entries;
        }

        /** Includes the writes that have failed, so that the next plan leaves them out and reports them. */
        RetryState retryState() {
            return retryState;
        }

        /** The snapshot that was being applied when the first failure happened, or else the last one. */
        Inputs basis() {
            return requireNonNull(basis);
        }

        boolean wroteRoute() {
            return wroteRoute;
        }

        private static boolean needsLiveReads(Action action) {
            return action instanceof Action.Delete delete
                    && !delete.atOnce()
                    && Kind.ROUTES.contains(action.target().kind());
        }

        private boolean hasListed() {
            listed = listed.or(() -> hostList.poll(hostname));
            return listed.isPresent();
        }

        private void applyActions(List<Action> actions, Inputs inputs) {
            for (Action action : actions) {
                Ref target = action.target();
                if (needsLiveReads(action) && !confirmed.remove(target)) {
                    if (!confirm(target, () -> refreshRouteInputs(inputs.snapshot()))) {
                        noteFailedDelete(action);
                    }
                    return;
                }
                Optional<Failure> heldBack = writeThrottle.check(action);
                if (heldBack.isPresent()) {
                    recordFailure(target, heldBack.get());
                    return;
                }
                if (!send(target, () -> write(action, inputs))) {
                    retryState
                            .failure(target)
                            .filter(unused -> fence.mayWrite())
                            .ifPresent(failure -> writeThrottle.recordFailure(action, failure));
                    noteFailedDelete(action);
                    return;
                }
                writeThrottle.recordSuccess(action);
            }
        }

        private void applyStatusActions(List<StatusAction> actions, Snapshot snapshot) {
            for (StatusAction action : actions) {
                if (action instanceof StatusAction.ReleaseBinding release && !confirmed.remove(action.target())) {
                    confirm(action.target(), () -> refreshBindingInputs(release.binding()));
                    return;
                }
                if (!send(action.target(), () -> write(action, snapshot))) {
                    return;
                }
            }
        }

        /** A removal cannot be undone. So its inputs are read live, and it is sent only if it is planned again. */
        private boolean confirm(Ref target, Request liveReads) {
            boolean read = send(target, liveReads);
            if (read) {
                confirmed.add(target);
            }
            return read;
        }

        /** A takedown is planned despite a failed update of its route, so it must be told apart from one. */
        private void noteFailedDelete(Action action) {
            if (action instanceof Action.Delete
                    && retryState.failure(action.target()).isPresent()) {
                retryState = retryState.deleteFailed(action.target());
            }
        }

        private void refreshRouteInputs(Snapshot snapshot) throws RequestFailedException {
            listed.orElseThrow().requireSuccess();
            Set<Ref> inputs = new LinkedHashSet<>();
            snapshot.routes().forEach(route -> inputs.add(route.ref()));
            snapshot.claims().forEach(claim -> inputs.add(claim.meta().ref()));
            inputs.add(new Ref(Kind.PROVIDER_HOST, cache.namespaceOf(Kind.PROVIDER_HOST.scope()), hostname));
            refresh(inputs);
        }

        /** The watch on bindings may report an owner's deletion before the watch on ProviderHosts does. */
        private void refreshBindingInputs(HostnameBinding binding) throws RequestFailedException {
            Set<Ref> inputs = new LinkedHashSet<>();
            inputs.add(new Ref(
                    Kind.PROVIDER_HOST,
                    binding.meta().namespace(),
                    binding.meta().name()));
            binding.spec().routes().forEach(route -> inputs.add(route.ref()));
            refresh(inputs);
        }

        private void refresh(Collection<Ref> refs) throws RequestFailedException {
            for (Ref ref : refs) {
                if (cache.capabilities().canRead(ref.kind())) {
                    cache.refresh(ref);
                }
            }
        }

        private void write(Action action, Inputs inputs) throws RequestFailedException {
            Snapshot snapshot = inputs.snapshot();
            Ref target = action.target();
            boolean repair = !(action instanceof Action.Delete) && repairTracker.isRepair(inputs, target);
            var write = new Write(action, List.of(), repair, Optional.empty());
            if (action instanceof Action.Create create) {
                Meta owner = create.owner() == null ? null : created.get(create.owner());
                String json = owner == null ? create.json() : create.jsonOwnedBy(owner);
                created.put(target, trackedWriter.create(snapshot, target, json));
            } else if (action instanceof Action.Update update) {
                write = trackedWriter.update(snapshot, update, repair);
                if (!updated.add(target)) {
                    workers.countChange(hostname);
                }
            } else if (action instanceof Action.Delete delete) {
                trackedWriter.delete(snapshot, delete.object());
                reportLoss(delete, snapshot);
                retryState = retryState.without(Failure.Type.DUPLICATE_HOST);
            }
            write.logFields(snapshot).log(LOG, Level.INFO, write.message());
            repairTracker.forget(hostname, target);
            if (repair) {
                repairs.add(write);
            }
            wroteRoute = true;
        }

        private void reportLoss(Action.Delete delete, Snapshot snapshot) {
            if (delete.lost() == null) {
                return;
            }
            String message = ("%s was deleted, because %s. These settings were added to it by hand, and no longer "
                            + "apply: %s. If they are still needed, add them to the hostname's next route.")
                    .formatted(delete.target(), delete.why(), delete.lost());
            LOG.warning(message);
            snapshot.winner()
                    .map(host -> new Event(host.meta().ref(), host.meta().uid(), true, "SettingsLost", message))
                    .ifPresent(event -> events.record(delete.target().namespace(), event));
        }

        private void write(StatusAction action, Snapshot snapshot) throws RequestFailedException {
            if (action instanceof StatusAction.ApplyBinding apply) {
                writer.applyBinding(apply.target(), apply.owner(), apply.spec(), apply.before());
            } else if (action instanceof StatusAction.PatchStatus patch) {
                writer.patchStatus(patch.subject(), patch.status());
                throttle.recordWrite(patch, snapshot, clock.now());
            } else if (action instanceof StatusAction.ReleaseBinding release) {
                writer.release(release.binding());
            }
        }

        /** Returns whether the request succeeded. A conflict is not a failure: the object is read for the next plan. */
        private boolean send(Ref target, Request request) {
            workers.recordProgress();
            int count = requestCounts.merge(target, 1, Integer::sum);
            if (count > MAX_REQUESTS_PER_OBJECT) {
                String cause = "its inputs keep changing, or a webhook or another controller undoes each write";
                recordFailure(target, new Failure(Failure.Type.REFUSED, cause));
                return false;
            }
            try {
                request.send();
                return true;
            } catch (RequestFailedException e) {
                if (e.failure().type() == Failure.Type.STALE && count < MAX_REQUESTS_PER_OBJECT) {
                    refreshAfterConflict(target);
                } else {
                    recordFailure(target, e.failure());
                }
                return false;
            }
        }

        private void refreshAfterConflict(Ref target) {
            try {
                cache.refresh(target);
            } catch (RequestFailedException e) {
                recordFailure(target, e.failure());
            }
        }

        private void recordFailure(Ref target, Failure failure) {
            // Conditions report a route's failure. Only the log can report that a binding or a status cannot be
            // written.
            boolean warn = target.kind().scope() == Kind.Scope.MANIFEST_NAMESPACE && retryState.number() == 1;
            LogFields.of(
                            hostname,
                            Optional.ofNullable(basis)
                                    .flatMap(inputs -> inputs.snapshot().leaseOf(target)),
                            Reason.REFUSED.toString())
                    .with("object", target.toString())
                    .log(LOG, warn ? Level.WARNING : Level.FINE, "Writing " + target + " failed: " + failure.message());
            retryState = retryState.failed(target, failure);
            failed = true;
        }
    }
}
