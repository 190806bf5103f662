package hostnameoperator.route;

import hostnameoperator.net.Hostnames;
import hostnameoperator.remedy.Kubectl;
import hostnameoperator.remedy.Remedy;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What to do about a write that the API server refused. A quota, an admission policy and RBAC all answer with the same
 * status and reason, so only the API server's own words tell them apart. A condition quotes those words, which lets a
 * standby give the same advice as the leader.
 */
record RefusalRemedies(Kubectl kubectl) {
    private static final String NAME = "([-.a-z0-9]+)";
    private static final Pattern QUOTA = Pattern.compile("is forbidden: (?:exceeded|failed) quota: " + NAME);
    private static final Pattern POLICY = Pattern.compile("ValidatingAdmissionPolicy '" + NAME + "'");
    private static final Pattern DUPLICATE = Pattern.compile("is already defined in ingress " + NAME + "/");
    private static final Pattern WEBHOOK_DENIED = Pattern.compile("admission webhook \"" + NAME + "\" denied");
    private static final Pattern WEBHOOK_DOWN = Pattern.compile("failed calling webhook \"" + NAME + "\"");
    private static final Pattern RBAC = Pattern.compile("cannot [a-z]+ resource \"" + NAME + "\"");

    Optional<Remedy> of(String message) {
        return name(QUOTA, message)
                .map(this::quota)
                .or(() -> name(POLICY, message).map(RefusalRemedies::policy))
                .or(() -> name(DUPLICATE, message).map(RefusalRemedies::duplicate))
                .or(() -> name(WEBHOOK_DENIED, message)
                        .map(name -> webhook(
                                "the admission webhook " + name + " denies the request",
                                "Ask the webhook's owner to allow the operator's requests.")))
                .or(() -> name(WEBHOOK_DOWN, message)
                        .map(name -> webhook(
                                "the admission webhook " + name + " does not answer",
                                "Bring the webhook's pods back. Until then, nothing that it checks can be written.")))
                .or(() -> name(RBAC, message).map(this::permission));
    }

    private static Optional<String> name(Pattern pattern, String message) {
        return pattern.matcher(message)
                .results()
                .map(found -> found.group(1))
                .filter(Hostnames::isDnsName)
                .findFirst();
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
