package hostnameoperator.route;

import hostnameoperator.remedy.Kubectl;
import hostnameoperator.remedy.Remedy;
import java.util.Optional;

/** What to do about a write that the API server refused. */
record RefusalRemedies(Kubectl kubectl) {
    Optional<Remedy> of(String message) {
        return Refusal.of(message).map(refusal -> of(refusal.source(), refusal.name()));
    }

    private Remedy of(Refusal.Source source, String name) {
        return switch (source) {
            case QUOTA -> quota(name);
            case ADMISSION_POLICY -> policy(name);
            case DUPLICATE_HOST -> duplicate(name);
            case WEBHOOK_DENIES ->
                webhook(
                        "the admission webhook " + name + " denies the request",
                        "Ask the webhook's owner to allow the operator's requests.");
            case WEBHOOK_DOWN ->
                webhook(
                        "the admission webhook " + name + " does not answer",
                        "Bring the webhook's pods back. Until then, nothing that it checks can be written.");
            case PERMISSION -> permission(name);
        };
    }

    private Remedy quota(String name) {
        return new Remedy(
                "the quota " + name + " of the lease's namespace is used up",
                "Raise the quota.",
                kubectl.inLease("See what the quota allows", "describe quota " + name),
                Kubectl.change(
                        "Raise the quota",
                        kubectl.leaseNamespace(),
                        "edit quota " + name,
                        "This affects everything in this lease's namespace, and no other lease."));
    }

    private static Remedy policy(String name) {
        return new Remedy(
                "the admission policy " + name + " denies the request",
                "Find out why the policy exists. If it should not apply here, exempt the operator's requests from it.",
                Kubectl.read("Read the policy", "", "describe validatingadmissionpolicy " + name),
                Kubectl.change(
                        "Change the policy",
                        "",
                        "edit validatingadmissionpolicy " + name,
                        "This affects every request that the policy checks, in the whole cluster."));
    }

    private static Remedy duplicate(String namespace) {
        return new Remedy(
                "another Ingress already has the hostname",
                "Find out who created that Ingress, and remove the hostname from it if it is not needed.",
                Kubectl.read("List the Ingresses in its namespace", namespace, "get ingresses"));
    }

    private static Remedy webhook(String cause, String action) {
        return new Remedy(
                cause,
                action,
                Kubectl.read(
                        "Find the webhook and its Service",
                        "",
                        "describe validatingwebhookconfigurations,mutatingwebhookconfigurations"));
    }

    private Remedy permission(String resource) {
        return new Remedy(
                "the operator lacks an RBAC permission for " + resource,
                "Grant the permission to the operator's service account. The operator's chart has all of them.",
                kubectl.describeOperator());
    }
}
