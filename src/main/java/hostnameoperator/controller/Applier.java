package hostnameoperator.controller;

import hostnameoperator.api.CommonReason;
import hostnameoperator.cluster.Failure;
import hostnameoperator.core.Action;
import hostnameoperator.core.RetryState;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.Write;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.plan.Inputs;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.LogFields;
import hostnameoperator.status.StatusAction;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Applies the writes of one reconcile, which may take several plans. It sends them in order, stops at the first that
 * fails, and remembers the failure so that the next plan leaves that write out and reports it.
 */
final class Applier {
    /** More requests than this for one object in one reconcile mean that something keeps undoing our writes. */
    static final int MAX_REQUESTS_PER_OBJECT = 8;

    private static final Logger LOG = Logger.getLogger(Applier.class.getName());

    private final Cluster cluster;
    private final Map<Ref, Integer> requestCounts = new HashMap<>();

    /** The objects whose removal has been checked against live reads. Each check allows one write. */
    private final Set<Ref> confirmed = new HashSet<>();

    private RetryState failures;
    private Optional<Inputs> failedOn = Optional.empty();
    private Optional<LiveProviderHostList.Result> listed = Optional.empty();

    /** Where the requests go. */
    interface Cluster {
        void send(Write write, Inputs inputs) throws RequestFailedException;

        /** Reads an object from the API server into the cache, unless its kind cannot be read. */
        void refresh(Ref object) throws RequestFailedException;

        /** A recent list of ProviderHosts. If there is none yet, the hostname is reconciled again when there is. */
        Optional<LiveProviderHostList.Result> providerHostList();

        /** Why this write must wait, because the same write has failed for many hostnames. */
        Optional<Failure> heldBack(Action action);

        void reportFailure(Action action, Failure failure);
    }

    private interface Request {
        void send() throws RequestFailedException;
    }

    Applier(Cluster cluster, RetryState failures) {
        this.cluster = cluster;
        this.failures = failures;
    }

    RetryState failures() {
        return failures;
    }

    /** The inputs that were being applied when the first failure happened. */
    Optional<Inputs> failedOn() {
        return failedOn;
    }

    /** Returns whether anything was attempted, so that the hostname must be planned again. */
    boolean apply(List<? extends Write> writes, Inputs inputs) {
        List<? extends Write> ready = writes.stream()
                .filter(write -> !deletesRouteAtLeisure(write) || hasListed())
                .toList();
        for (Write write : ready) {
            if (!apply(write, inputs)) {
                // A takedown is planned despite a failed update of its route, so it must be told apart from one.
                if (write instanceof Action.Delete
                        && failures.failure(write.target()).isPresent()) {
                    failures = failures.deleteFailed(write.target());
                }
                break;
            }
        }
        return !ready.isEmpty();
    }

    /** Returns whether the next write may follow. */
    private boolean apply(Write write, Inputs inputs) {
        Ref target = write.target();
        // A removal cannot be undone. So its inputs are read live, and it is sent only if it is planned again.
        if ((deletesRouteAtLeisure(write) || write instanceof StatusAction.ReleaseBinding)
                && !confirmed.remove(target)) {
            if (send(target, inputs, () -> readLive(write, inputs.snapshot()))) {
                confirmed.add(target);
            }
            return false;
        }
        Optional<Action> action =
                Optional.of(write).filter(Action.class::isInstance).map(Action.class::cast);
        Optional<Failure> heldBack = action.flatMap(cluster::heldBack);
        if (heldBack.isPresent()) {
            fail(target, inputs, heldBack.get());
            return false;
        }
        if (!send(target, inputs, () -> cluster.send(write, inputs))) {
            action.ifPresent(
                    failed -> failures.failure(target).ifPresent(failure -> cluster.reportFailure(failed, failure)));
            return false;
        }
        if (write instanceof Action.Delete) {
            failures = failures.without(Failure.Type.DUPLICATE_HOST);
        }
        return true;
    }

    private static boolean deletesRouteAtLeisure(Write write) {
        return write instanceof Action.Delete delete
                && !delete.atOnce()
                && Kind.ROUTES.contains(write.target().kind());
    }

    private boolean hasListed() {
        listed = listed.or(cluster::providerHostList);
        return listed.isPresent();
    }

    private void readLive(Write removal, Snapshot snapshot) throws RequestFailedException {
        String namespace = snapshot.flags().manifestNamespace();
        Set<Ref> inputs = new LinkedHashSet<>();
        if (removal instanceof StatusAction.ReleaseBinding release) {
            // The watch on bindings may report an owner's deletion before the watch on ProviderHosts does.
            inputs.add(new Ref(Kind.PROVIDER_HOST, namespace, release.target().name()));
            release.binding().spec().routes().forEach(route -> inputs.add(route.ref()));
        } else {
            listed.orElseThrow().requireSuccess();
            snapshot.routes().forEach(route -> inputs.add(route.ref()));
            snapshot.claims().forEach(claim -> inputs.add(claim.meta().ref()));
            inputs.add(new Ref(Kind.PROVIDER_HOST, namespace, snapshot.hostname()));
        }
        for (Ref input : inputs) {
            cluster.refresh(input);
        }
    }

    /** Returns whether the request succeeded. A conflict is not a failure: the object is read for the next plan. */
    private boolean send(Ref target, Inputs inputs, Request request) {
        int count = requestCounts.merge(target, 1, Integer::sum);
        if (count > MAX_REQUESTS_PER_OBJECT) {
            String cause = "its inputs keep changing, or a webhook or another controller undoes each write";
            fail(target, inputs, new Failure(Failure.Type.REFUSED, cause));
            return false;
        }
        try {
            request.send();
            return true;
        } catch (RequestFailedException e) {
            if (e.failure().type() == Failure.Type.STALE && count < MAX_REQUESTS_PER_OBJECT) {
                refreshAfterConflict(target, inputs);
            } else {
                fail(target, inputs, e.failure());
            }
            return false;
        }
    }

    private void refreshAfterConflict(Ref target, Inputs inputs) {
        try {
            cluster.refresh(target);
        } catch (RequestFailedException e) {
            fail(target, inputs, e.failure());
        }
    }

    private void fail(Ref target, Inputs inputs, Failure failure) {
        // Conditions report a route's failure. Only the log can report that a binding or a status cannot be written.
        boolean warn = target.kind().scope() == Kind.Scope.MANIFEST_NAMESPACE && failures.number() == 1;
        LogFields.of(inputs.snapshot().hostname(), inputs.snapshot().leaseOf(target), CommonReason.REFUSED.toString())
                .with("object", target.toString())
                .log(LOG, warn ? Level.WARNING : Level.FINE, "Writing " + target + " failed: " + failure.message());
        failures = failures.failed(target, failure);
        failedOn = failedOn.or(() -> Optional.of(inputs));
    }
}
