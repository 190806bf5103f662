package hostnameoperator.migration;

import hostnameoperator.api.RouteReason;
import hostnameoperator.remedy.Kubectl;
import hostnameoperator.remedy.Remedy;

/** What to do about a change of mode that waits for staff. */
public record MigrationRemedies(Kubectl kubectl) {
    public Remedy blocked() {
        return Remedy.of(
                RouteReason.MIGRATION_BLOCKED,
                kubectl.forEachRoute(route -> Kubectl.change(
                        "Accept the loss of the " + route.kind(),
                        route.namespace(),
                        "annotate " + Kubectl.name(route) + " " + MigrationPlanner.ACCEPT_LOSS + "=true",
                        "The old route is then deleted, with any access restriction or HTTPS that only it has.")));
    }
}
