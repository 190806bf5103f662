package hostnameoperator.policy;

import static java.util.Objects.requireNonNullElse;

import hostnameoperator.api.ReasonEntry;
import hostnameoperator.api.Restrictions;
import hostnameoperator.api.RouteReason;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.core.PolicyField;
import hostnameoperator.net.Hostnames;
import hostnameoperator.remedy.Command;
import hostnameoperator.remedy.Kubectl;
import hostnameoperator.remedy.Remedy;
import hostnameoperator.text.Text;
import java.util.Optional;
import java.util.stream.Stream;

/** The commands that block a hostname, and what to do about a block or an allow-list. */
public record PolicyRemedies(Kubectl kubectl, PolicyReport policy) {
    private static final int MAX_WHO = 1024;

    /**
     * Empty if it is blocked already, or if the ProviderHost gives no valid hostname. Offer it only if
     * {@link #whyBlocksAreOff} is empty.
     *
     * <p>The reason has a line of its own, where neither the shell nor YAML gives any character a meaning. The policy
     * gets a new name each time, so that it cannot replace someone else's.
     */
    public static Optional<Command> block(String hostname, PolicyReport policy, String manifestNamespace) {
        if (policy.block().isPresent() || !Hostnames.isHostname(hostname)) {
            return Optional.empty();
        }
        String script = """
                { cat; printf '    by: >-\\n      %%s\\n' "${USER:-$(id -un)}"; } <<'EOF' | kubectl -n %s create -f -
                apiVersion: hostname.akash.network/v1alpha1
                kind: HostnamePolicy
                metadata: {generateName: block-%s-}
                spec:
                  hostnames: ["%s"]
                  block:
                    reason: >-
                      abuse report
                EOF""".formatted(manifestNamespace, Hostnames.childName(hostname), hostname);
        return Optional.of(new Command(
                "Block the hostname, after putting your own reason in place of \"abuse report\"",
                script,
                "This takes the site down at once, and keeps it down whatever lease declares the hostname. "
                        + "Settings that were added to its route by hand are lost. "
                        + "The tenant is told of the block, but not of the reason."));
    }

    /** Empty if a new block would take effect. Otherwise kubectl might create it, and the site would stay up. */
    public static Optional<String> whyBlocksAreOff(String hostname, ClusterView cluster, String manifestNamespace) {
        return PolicyResolver.resolve(hostname, cluster, manifestNamespace)
                .unknown()
                .map(why -> "Blocks are off, because " + why + ". A new HostnamePolicy would not take this site down.");
    }

    /** Who has blocked a hostname that no ProviderHost declares, and why. Empty if nobody has. */
    public static Optional<String> blockOfUndeclared(String hostname, ClusterView cluster, String manifestNamespace) {
        if (!Hostnames.isHostname(hostname)) {
            return Optional.empty();
        }
        return PolicyResolver.resolve(hostname, cluster, manifestNamespace)
                .restrictions()
                .map(Restrictions::block)
                .map(block -> who(block) + " It gets no route, whatever lease declares it.");
    }

    private static String who(Restrictions.Blocked block) {
        return Text.line(
                "%s blocked it with HostnamePolicy %s, for this reason: \"%s\"."
                        .formatted(requireNonNullElse(block.by(), "Someone"), block.policy(), block.reason()),
                MAX_WHO);
    }

    /** No command ends the block, because someone who was paged could take that for a repair. */
    public Remedy blocked() {
        String who = policy.block().map(block -> who(block) + " ").orElse("");
        ReasonEntry entry = RouteReason.BLOCKED.entry();
        return new Remedy(entry.cause(), who + entry.action(), describe());
    }

    public Remedy notEnforced() {
        if (policy.block().isEmpty() && name().isEmpty() && lists().findAny().isPresent()) {
            return new Remedy(
                    "its tenant's list of clients is not in force",
                    "The Routed condition says what is missing. Provide that, or let the "
                            + "tenant correct or remove the list.",
                    kubectl.describeProviderHost());
        }
        return policy.block().isPresent()
                ? new Remedy(
                        "the hostname is blocked and its route has not been deleted",
                        "The Routed condition says what keeps the route. Fix that, or delete the route by hand.",
                        kubectl.describeRoutes(),
                        describe())
                : new Remedy(
                        "its allow-list is not in force",
                        "The Routed condition says what is missing. Provide that, or remove the list from the policy.",
                        describe());
    }

    private Command describe() {
        return kubectl.inManifestNamespace("Inspect the HostnamePolicy", ("describe hp " + name().orElse("")).strip());
    }

    /** The name may come from a binding, where Kubernetes has not validated it. */
    private Optional<String> name() {
        return policy.block()
                .map(Restrictions.Blocked::policy)
                .or(() -> lists().map(PolicySetting::policy).findFirst())
                .filter(Hostnames::isDnsName);
    }

    private Stream<PolicySetting> lists() {
        return Stream.of(PolicyField.values())
                .filter(PolicyField::restrictsClients)
                .flatMap(field -> policy.settings().stream()
                        .filter(setting -> setting.field().equals(field.toString())));
    }
}
