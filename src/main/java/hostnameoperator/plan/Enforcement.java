package hostnameoperator.plan;

import hostnameoperator.model.Reason;
import hostnameoperator.model.Verdict;
import hostnameoperator.route.NginxOption;
import hostnameoperator.route.RouteSpec;
import java.util.List;
import java.util.Set;

/** What it takes to put a tenant's options in force on one route, and whether they are. */
record Enforcement(RouteSpec.FilterEdit filters, List<Action> actions, Verdict verdict, Set<NginxOption> unenforced) {
    static final Verdict ALL = Verdict.yes(Reason.ENFORCED, "Every option is in force.");
    static final Enforcement BY_ANNOTATIONS = new Enforcement(RouteSpec.FilterEdit.NONE, List.of(), ALL, Set.of());
}
