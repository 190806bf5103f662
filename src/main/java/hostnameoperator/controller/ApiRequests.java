package hostnameoperator.controller;

import hostnameoperator.api.HistoryEntry;
import hostnameoperator.api.RouteReason;
import hostnameoperator.cluster.Difference;
import hostnameoperator.cluster.Event;
import hostnameoperator.cluster.Failure;
import hostnameoperator.controller.queue.WriteThrottle;
import hostnameoperator.controller.status.EventRecorder;
import hostnameoperator.core.Action;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.Write;
import hostnameoperator.kube.ResourceWriter;
import hostnameoperator.kube.client.LeaderFence;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.store.LiveCluster;
import hostnameoperator.plan.Inputs;
import hostnameoperator.policy.AllowList;
import hostnameoperator.record.RecordWrite;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.status.StatusAction;
import jakarta.inject.Inject;
import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Sends the requests of an {@link Applier} to the API server, and keeps track of what each write means. */
@Component
final class ApiRequests {
    private static final Logger LOG = Logger.getLogger(ApiRequests.class.getName());

    private final ResourceWriter writer;
    private final LiveCluster cache;
    private final OwnWrites ownWrites;
    private final WriteThrottle throttle;
    private final LiveProviderHostList hostList;
    private final EventRecorder events;
    private final LeaderFence fence;
    private final MonotonicClock clock;
    private final Clock wallClock;

    @Inject
    ApiRequests(
            ResourceWriter writer,
            LiveCluster cache,
            OwnWrites ownWrites,
            WriteThrottle throttle,
            LiveProviderHostList hostList,
            EventRecorder events,
            LeaderFence fence,
            MonotonicClock clock,
            Clock wallClock) {
        this.writer = writer;
        this.cache = cache;
        this.ownWrites = ownWrites;
        this.throttle = throttle;
        this.hostList = hostList;
        this.events = events;
        this.fence = fence;
        this.clock = clock;
        this.wallClock = wallClock;
    }

    Session open(String hostname, HostnameState state) {
        return new Session(hostname, state);
    }

    private record Updated(Meta stored, WriteLog log) {}

    /** The requests of one reconcile. */
    final class Session implements Applier.Cluster {
        private final String hostname;
        private final HostnameState state;
        private final Map<Ref, Meta> created = new HashMap<>();
        private final Set<Ref> updated = new HashSet<>();
        private boolean wroteRoute;

        private Session(String hostname, HostnameState state) {
            this.hostname = hostname;
            this.state = state;
        }

        /** Whether a route, or one of its objects, has been written. */
        boolean wroteRoute() {
            return wroteRoute;
        }

        @Override
        public void send(Write write, Inputs inputs) throws RequestFailedException {
            throttle.recordRequest();
            Meta stored = null;
            ownWrites.begin(write.target());
            try {
                stored = request(write, inputs);
            } finally {
                ownWrites.end(write.target(), hostname, stored, write instanceof Action.Delete);
            }
        }

        /** Returns the object as it was stored or deleted, or null if the event of this write should not be skipped. */
        private @Nullable Meta request(Write write, Inputs inputs) throws RequestFailedException {
            if (write instanceof Action action) {
                return send(action, inputs);
            }
            if (write instanceof StatusAction.ApplyBinding apply) {
                return writer.applyBinding(apply.target(), apply.owner(), apply.spec(), apply.before());
            }
            if (write instanceof StatusAction.PatchStatus patch) {
                Meta stored = writer.patchStatus(patch.subject(), patch.status());
                state.statusThrottle.recordWrite(patch, inputs.snapshot(), clock.now());
                return stored;
            }
            if (write instanceof RecordWrite record) {
                writer.writeRecord(record.target(), record.before(), record.spec());
            } else if (write instanceof StatusAction.ReleaseBinding release) {
                writer.release(release.binding());
            } else {
                throw new IllegalArgumentException("No request is known for " + write);
            }
            return null;
        }

        private Meta send(Action action, Inputs inputs) throws RequestFailedException {
            Snapshot snapshot = inputs.snapshot();
            boolean repair = !(action instanceof Action.Delete) && state.repairs.isRepair(inputs, action.target());
            var written = new WriteLog(action, List.of(), repair, Optional.empty());
            Meta stored;
            if (action instanceof Action.Create create) {
                stored = create(create, snapshot);
            } else if (action instanceof Action.Update update) {
                Updated result = update(update, snapshot, repair);
                written = result.log;
                stored = result.stored;
            } else {
                stored = delete((Action.Delete) action, snapshot);
            }
            written.logFields(snapshot).log(LOG, Level.INFO, written.message());
            state.repairs.forget(action.target());
            if (repair) {
                state.rememberRepair(HistoryEntry.of(wallClock.instant(), RouteReason.REPAIRED, written.message()));
            }
            wroteRoute = true;
            throttle.recordSuccess(action);
            return stored;
        }

        private Meta create(Action.Create create, Snapshot snapshot) throws RequestFailedException {
            Meta owner = create.owner() == null ? null : created.get(create.owner());
            String json = owner == null ? create.json() : create.jsonOwnedBy(owner);
            requireAllowListSurvives(create.target(), json, true);
            Meta stored = writer.create(create.target(), json);
            state.reverts.recordCreate(snapshot, stored);
            created.put(create.target(), stored);
            return stored;
        }

        private Updated update(Action.Update update, Snapshot snapshot, boolean repair) throws RequestFailedException {
            Meta before = update.before().meta();
            requireAllowListSurvives(before.ref(), update.json(), false);
            List<Difference> changes = Difference.between(update.before().json(), update.json());
            List<String> fields = changes.stream().map(Difference::path).toList();
            // This is read first, because our update takes the fields over and may remove the other manager's entry.
            Optional<String> otherWriter = repair || state.reverts.nextRepairBacksOff(before.ref())
                    ? writer.otherManagerOf(before.ref(), fields)
                    : Optional.empty();
            Meta stored = writer.update(before.ref(), update.json());
            state.reverts.recordUpdate(snapshot, before, changes, stored, otherWriter);
            if (!updated.add(before.ref())) {
                throttle.recordFurtherChange(hostname);
            }
            return new Updated(stored, new WriteLog(update, fields, repair, otherWriter));
        }

        private Meta delete(Action.Delete delete, Snapshot snapshot) throws RequestFailedException {
            writer.delete(delete.object());
            state.reverts.recordDelete(delete.target());
            reportLoss(delete, snapshot);
            return delete.object();
        }

        @Override
        public void refresh(Ref object) throws RequestFailedException {
            throttle.recordRequest();
            if (cache.capabilities().canRead(object.kind())) {
                cache.store().refresh(object);
            }
        }

        @Override
        public Optional<LiveProviderHostList.Result> providerHostList() {
            return hostList.poll(hostname);
        }

        @Override
        public Optional<Failure> heldBack(Action action) {
            return throttle.check(action);
        }

        @Override
        public void reportFailure(Action action, Failure failure) {
            if (fence.mayWrite()) {
                throttle.recordFailure(action, failure);
            }
        }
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

    /** The answer to the real request would come too late, because the route would be open by then. */
    private void requireAllowListSurvives(Ref target, String json, boolean create) throws RequestFailedException {
        Optional<Failure> lost = AllowList.isCarriedBy(target, json)
                ? AllowList.lostInAdmission(target, json, writer.dryRun(target, json, create))
                : Optional.empty();
        if (lost.isPresent()) {
            throw new RequestFailedException(0, lost.get());
        }
    }
}
