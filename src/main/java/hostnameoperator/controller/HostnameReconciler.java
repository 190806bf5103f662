package hostnameoperator.controller;

import hostnameoperator.controller.queue.Reconciler;
import hostnameoperator.controller.queue.WriteThrottle;
import hostnameoperator.controller.status.Overview;
import hostnameoperator.controller.status.StatusCache;
import hostnameoperator.kube.client.LeaderFence;
import hostnameoperator.plan.Inputs;
import hostnameoperator.plan.Plan;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.status.Outcome;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** Reconciles one hostname. */
@Component
final class HostnameReconciler implements Reconciler {
    private final HostnameStates states;
    private final Planning planning;
    private final ApiRequests requests;
    private final WriteThrottle throttle;
    private final CertificateOrders orders;
    private final Publishing publishing;
    private final LeaderFence fence;
    private final MonotonicClock clock;

    @Inject
    HostnameReconciler(
            HostnameStates states,
            Planning planning,
            ApiRequests requests,
            WriteThrottle throttle,
            CertificateOrders orders,
            Publishing publishing,
            LeaderFence fence,
            MonotonicClock clock) {
        this.states = states;
        this.planning = planning;
        this.requests = requests;
        this.throttle = throttle;
        this.orders = orders;
        this.publishing = publishing;
        this.fence = fence;
        this.clock = clock;
    }

    @Override
    public Optional<Instant> reconcile(String hostname, Instant queuedAt) {
        HostnameState state = states.open(hostname);
        try {
            var run = new Run(hostname, state, queuedAt);
            Plan plan = run.applyUntilSettled(run.first);
            Outcome outcome = planning.report(plan);
            while (run.writeStatus(outcome)) {
                plan = run.applyUntilSettled(planning.read(hostname));
                outcome = planning.carryOver(outcome, plan);
            }
            return run.finish(outcome);
        } finally {
            states.close(hostname, state);
            orders.release(hostname);
            publishing.markReconciled(hostname);
        }
    }

    /** Lists a hostname that has not been reconciled yet. It makes no request. */
    void preview(String hostname) {
        publishing.preview(hostname, () -> planning.preview(hostname));
    }

    /** Failures from before a change of leader say nothing about the writes after it. */
    void forgetFailures() {
        throttle.reset();
        states.forgetFailures();
    }

    /** One reconcile. */
    private final class Run {
        private final String hostname;
        private final HostnameState state;
        private final Instant queuedAt;
        private final Instant started = clock.now();
        private final Inputs first;
        private final Retries.Attempt attempt;
        private final ApiRequests.Session session;
        private final Applier applier;

        /** When a status that was held back may be written. */
        private Optional<Instant> statusDue = Optional.empty();

        Run(String hostname, HostnameState state, Instant queuedAt) {
            this.hostname = hostname;
            this.state = state;
            this.queuedAt = queuedAt;
            this.first = planning.read(hostname);
            this.attempt = state.retries.begin(first, throttle.takeRetryRequest(hostname));
            this.session = requests.open(hostname, state);
            this.applier = new Applier(session, attempt.state());
            if (attempt.mayBeFixed()) {
                // The tenant may have fixed the cause, so it does not wait behind the hostnames that failed with it.
                throttle.forget(hostname);
            }
        }

        /** Each write, and each failure, changes what is left to do. So this plans again until nothing can be done. */
        Plan applyUntilSettled(Inputs inputs) {
            Plan plan = plan(inputs);
            while (orders.acquire(hostname, plan)
                    || (fence.mayWrite() && applier.apply(plan.nextWrites(), plan.inputs()))) {
                plan = plan(planning.read(hostname));
            }
            return plan;
        }

        private Plan plan(Inputs inputs) {
            Plan plan = planning.plan(
                    inputs, state.planned(), state.reverts.withBackoffs(inputs.snapshot(), applier.failures()));
            state.remember(plan);
            return plan;
        }

        /**
         * Bindings and statuses are written only when no other action is left. Returns whether any write was attempted.
         */
        boolean writeStatus(Outcome outcome) {
            state.remember(outcome, applier.failures());
            if (!fence.mayWrite() || !outcome.plan().actions().isEmpty()) {
                return false;
            }
            StatusThrottle.Due due = state.statusThrottle.due(outcome.statusActions(), outcome.snapshot(), clock.now());
            statusDue = due.rest();
            return !due.now().isEmpty()
                    && (due.takesSiteDown() || !throttle.defersStatus(hostname))
                    && applier.apply(due.now(), outcome.plan().inputs());
        }

        /** Schedules a retry if a write has failed, or if the status reports a problem. A standby schedules none. */
        Optional<Instant> finish(Outcome outcome) {
            boolean leader = fence.mayWrite();
            boolean writeFailed = !applier.failures().failures().isEmpty();
            if (attempt.failedBefore() && !writeFailed) {
                throttle.forget(hostname);
            }
            boolean newRetry = leader
                    && (outcome.failing() || writeFailed)
                    && state.retries.schedule(
                            attempt,
                            applier.failures(),
                            applier.failedOn().orElse(outcome.plan().inputs()));
            if (!leader) {
                state.adoptStoredHistory(outcome.snapshot());
            }
            Overview.Retries retries = state.retrySummary();
            Optional<Instant> requeueAt = earliest(outcome.nextCheck(), Optional.ofNullable(retries.next()));
            publishing.publish(
                    outcome,
                    new StatusCache.Update(
                            outcome.reports(),
                            leader ? first.snapshot().storedStatuses() : outcome.leadersStatuses(),
                            leader,
                            session.wroteRoute(),
                            queuedAt,
                            retries),
                    started);
            publishing.measure(started, requeueAt.isPresent(), newRetry, writeFailed);
            return earliest(requeueAt, statusDue);
        }

        private static Optional<Instant> earliest(Optional<Instant> one, Optional<Instant> other) {
            return Stream.concat(one.stream(), other.stream()).min(Instant::compareTo);
        }
    }
}
