package hostnameoperator.plan;

import hostnameoperator.core.Action;
import hostnameoperator.core.Needs;
import hostnameoperator.core.ReconcileState;
import hostnameoperator.core.Removal;
import hostnameoperator.dns.Query;
import hostnameoperator.record.RecordWrite;
import hostnameoperator.route.PendingDeletion;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.Outcome;
import hostnameoperator.status.StatusAction;
import hostnameoperator.tls.OrderReport;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A plan and its status, with short names for what tests look at. */
public record Planned(Outcome outcome) {
    public List<Action> actions() {
        return outcome.plan().actions();
    }

    public List<StatusAction> statusActions() {
        return outcome.statusActions();
    }

    public List<PendingDeletion> deletions() {
        return outcome.plan().pruning().deletions();
    }

    public Optional<RecordWrite> record() {
        return outcome.plan().dueRecord();
    }

    public List<Removal> removals() {
        return outcome.plan().removals();
    }

    public List<HostnameReport> reports() {
        return outcome.reports();
    }

    public ReconcileState state() {
        return outcome.state();
    }

    public Needs needs() {
        return outcome.needs();
    }

    public List<Query> queries() {
        return needs().of(Query.class);
    }

    public List<Query> wrongQueries() {
        return needs().wrong().stream().map(Query.class::cast).toList();
    }

    public OrderReport order() {
        return outcome.plan().order();
    }

    public Optional<Instant> nextCheck() {
        return outcome.nextCheck();
    }

    public boolean failing() {
        return outcome.failing();
    }
}
