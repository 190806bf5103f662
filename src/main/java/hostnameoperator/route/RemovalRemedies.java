package hostnameoperator.route;

import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.remedy.Command;
import hostnameoperator.remedy.Kubectl;
import hostnameoperator.remedy.Remedy;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What to do about a route that is still there although it should go. */
public record RemovalRemedies(Kubectl kubectl, DeletionHolds holds) {

    public Remedy of(String message) {
        return ifHeld().orElseGet(() -> notHeld(message));
    }

    public Optional<Remedy> ifHeld() {
        return kubectl.routes().stream()
                .flatMap(route -> Stream.ofNullable(holds.held().get(route)))
                .findFirst()
                .map(this::held);
    }

    private Remedy notHeld(String message) {
        if (kubectl.config().suspended()) {
            return suspended();
        }
        if (kubectl.ours().stream().anyMatch(Meta::deleting)) {
            return new Remedy(
                    "the route waits for another controller's finalizer",
                    "Find the controller that the route's finalizer belongs to, and check that it is running.",
                    kubectl.inLease(
                            "Read the route's finalizers",
                            "get ingress,httproute " + kubectl.hostname() + " --ignore-not-found -o yaml"));
        }
        return new RefusalRemedies(kubectl)
                .of(message)
                .map(refusal -> new Remedy(
                        "the route cannot be deleted: " + refusal.cause(), refusal.action(), refusal.commands()))
                .orElseGet(() -> new Remedy(
                        "the route has not been deleted yet",
                        "The operator deletes it by itself, usually within a minute. If it stays, the Ready "
                                + "condition says what it waits for.",
                        kubectl.describeRoutes()));
    }

    private Remedy held(DeletionHolds.Cause cause) {
        return new Remedy(
                "the route is held back from a mass deletion",
                (cause == DeletionHolds.Cause.MASS_REFUSAL
                                ? "If a HostnamePolicy selects too much, correct it. "
                                        + "If TXT records seem to be missing, check the operator's DNS resolver."
                                : "If the ProviderHosts were deleted by mistake, restore them.")
                        + " Otherwise release the held routes.",
                kubectl.inManifestNamespace("See why the routes are held", "describe ho default"),
                new Command(
                        "Release all held routes",
                        DeletionHolds.releaseCommand(
                                holds.held().keySet().stream().map(Ref::kind)),
                        "This takes down every site whose route is held, and not only this one."));
    }

    private Remedy suspended() {
        List<Command> commands = new ArrayList<>(List.of(kubectl.describeOperator()));
        for (Ref route : kubectl.routes()) {
            commands.add(Kubectl.change(
                    "Delete only this " + route.kind(),
                    route.namespace(),
                    "delete " + Kubectl.name(route),
                    "This takes the site down, and affects no other hostname."));
        }
        commands.add(kubectl.resume());
        return new Remedy(
                "the route stays while HostnameOperator " + kubectl.config().operator() + " is suspended",
                "Nothing is deleted until it is resumed. Ask whoever suspended it, or delete this one route by hand.",
                commands);
    }
}
