package hostnameoperator.core;

import hostnameoperator.cluster.Change;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Urgency;
import hostnameoperator.resource.Document;
import java.util.HashSet;
import java.util.Set;

/** What the changes of routes, and of the objects that belong to routes, have in common. */
public final class DocumentChanges {
    private DocumentChanges() {}

    /** Whether someone else has deleted an object that may be ours, or has changed more than its status. */
    public static boolean mayNeedRepair(Change<Document> change) {
        Document now = change.now();
        Document before = change.before();
        if (change.own()) {
            return false;
        }
        if (before == null) {
            return change.deleted() && now.hasLeaseLabels();
        }
        boolean statusOnly = !change.ofSpec() && now.statusHash() != before.statusHash();
        return !statusOnly && (now.hasLeaseLabels() || before.hasLeaseLabels());
    }

    /** The garbage collector deletes what belongs to a route after the route, and that needs no repair. */
    public static Urgency urgencyBesideRoute(Change<Document> change, String hostname) {
        return Urgency.urgentIf(mayNeedRepair(change)
                && change.cluster().hasRoute(hostname, change.meta().namespace()));
    }

    /** The hostnames of a policy, filter, Certificate or ListenerSet. If in doubt, all those of its lease. */
    public static Set<String> attachedTo(Change<Document> change) {
        Set<String> names = new HashSet<>();
        for (Document version : change.versions().toList()) {
            if (version.attachedTo().isEmpty()) {
                return change.hostnamesInItsNamespace();
            }
            names.addAll(version.attachedTo());
        }
        ClusterView cluster = change.cluster();
        names.removeIf(name -> !cluster.isDeclared(name)
                && !cluster.hasRoute(name, change.meta().namespace()));
        return names;
    }
}
