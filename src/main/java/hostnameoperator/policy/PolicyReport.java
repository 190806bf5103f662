package hostnameoperator.policy;

import hostnameoperator.api.Restrictions;
import hostnameoperator.core.PolicyRevision;
import java.util.List;
import java.util.Optional;

/**
 * What HostnamePolicies set for a hostname, and whether each value is in force.
 *
 * @param revisions the policies that it was planned with
 */
public record PolicyReport(
        List<PolicyRevision> revisions, Optional<Restrictions.Blocked> block, List<PolicySetting> settings) {
    public static final PolicyReport NONE = new PolicyReport(List.of(), Optional.empty(), List.of());

    /** The policy that sets an option, given by its name in {@code http_options}. */
    public Optional<String> sourceOfOption(String name) {
        return settings.stream()
                .filter(setting -> setting.field().equals(PolicyReportBuilder.OPTIONS + name))
                .map(PolicySetting::policy)
                .findFirst();
    }
}
