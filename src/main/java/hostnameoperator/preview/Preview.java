package hostnameoperator.preview;

import static hostnameoperator.text.Text.quote;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.cluster.Difference;
import hostnameoperator.core.Action;
import hostnameoperator.core.Snapshot;
import hostnameoperator.plan.Plan;
import hostnameoperator.proxy.ProxyPlanner;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.route.PendingDeletion;
import hostnameoperator.status.Outcome;
import hostnameoperator.tls.RouteTls;
import java.util.ArrayList;
import java.util.List;

/**
 * A plan in the form that the {@code plan} command prints.
 *
 * @param waiting one sentence for each unwanted route that a run would not delete yet
 */
public record Preview(List<Change> changes, List<String> waiting) {

    /**
     * One write. The names of these components are keys of {@code plan --output json}.
     *
     * @param action create, change or delete
     * @param shrinks a phrase for each limit that it would lower
     */
    public record Change(
            String action,
            String kind,
            String namespace,
            String name,
            String why,
            List<Difference> fields,
            List<String> shrinks) {

        /** Whether it writes a route, and not one of a route's policies or certificates. */
        public boolean toRoute() {
            return Kind.ROUTES.stream().anyMatch(route -> route.toString().equals(kind));
        }
    }

    public static Preview of(Outcome outcome) {
        Plan plan = outcome.plan();
        Snapshot snapshot = plan.snapshot();
        List<Change> changes = new ArrayList<>();
        plan.actions().forEach(action -> changes.add(change(action, snapshot)));
        boolean createsRoute = plan.actions().stream()
                .anyMatch(action -> action instanceof Action.Create
                        && Kind.ROUTES.contains(action.target().kind()));
        boolean blocked =
                outcome.reports().stream().anyMatch(report -> report.progress().blocked());
        List<String> waiting = new ArrayList<>();
        for (PendingDeletion deletion : plan.pruning().deletions()) {
            if (deletion.obstacle() != null && (deletion.due() != null || (createsRoute && !blocked))) {
                changes.add(change(
                        "delete",
                        deletion.route().ref(),
                        deletion.why() + ". " + deletion.obstacle(),
                        List.of(),
                        snapshot));
            } else if (deletion.obstacle() != null) {
                waiting.add(deletion.describe());
            }
        }
        changes.addAll(certificatesThatFollow(snapshot, plan));
        return new Preview(changes, waiting);
    }

    /** The operator deletes a Certificate in a later plan, once it sees that no route uses it. */
    private static List<Change> certificatesThatFollow(Snapshot snapshot, Plan plan) {
        List<Ref> written = plan.actions().stream().map(Action::target).toList();
        boolean detaches = snapshot.config().tlsOff()
                && !written.isEmpty()
                && snapshot.routes().stream()
                        .filter(route -> !RouteTls.namespacesUsed(route).isEmpty())
                        .allMatch(route -> written.contains(route.ref()));
        if (!detaches) {
            return List.of();
        }
        return plan.inputs().tls().objects().stream()
                .filter(object -> object.isOursFor(snapshot.hostname()))
                .map(object -> object.meta().ref())
                .filter(ref -> !written.contains(ref))
                .map(ref -> change("delete", ref, "tls is off. It goes once no route uses it.", List.of(), snapshot))
                .toList();
    }

    private static Change change(Action action, Snapshot snapshot) {
        Ref target = action.target();
        if (action instanceof Action.Create create) {
            return change("create", target, purpose(target, snapshot), Difference.ofNew(create.finalJson()), snapshot);
        }
        if (action instanceof Action.Update update) {
            return change(
                    "change", target, "", Difference.between(update.before().json(), update.json()), snapshot);
        }
        List<Difference> lost = snapshot.extensions().stream()
                .filter(extension -> extension.meta().ref().equals(target))
                .flatMap(extension -> Difference.between(extension.document().json(), "{}").stream())
                .filter(field -> field.path().startsWith("spec"))
                .toList();
        var delete = (Action.Delete) action;
        String byHand = delete.lost() == null
                ? ""
                : " These settings were added by hand, and go with it: " + delete.lost() + ".";
        return change("delete", target, delete.why() + "." + byHand, lost, snapshot);
    }

    private static String purpose(Ref created, Snapshot snapshot) {
        ProviderHost.Declaration declared = snapshot.declaration().orElseThrow();
        return Kind.ROUTES.contains(created.kind())
                ? "requests must go from %s to service %s, port %d."
                        .formatted(
                                snapshot.config().parentRef(created.kind()),
                                quote(declared.serviceName()),
                                declared.externalPort())
                : "";
    }

    private static Change change(String action, Ref ref, String why, List<Difference> fields, Snapshot snapshot) {
        // A new route has no earlier limits to lower.
        boolean serving = snapshot.routes().stream()
                        .anyMatch(route -> route.ref().namespace().equals(ref.namespace()))
                && !(action.equals("create") && Kind.ROUTES.contains(ref.kind()));
        List<String> shrinks = serving ? ProxyPlanner.loweredLimits(ref, fields, snapshot) : List.of();
        return new Change(action, ref.kind().toString(), ref.namespace(), ref.name(), why, fields, shrinks);
    }
}
