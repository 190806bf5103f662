package hostnameoperator.view;

import hostnameoperator.api.Restrictions;
import hostnameoperator.policy.PolicySetting;
import jakarta.json.bind.annotation.JsonbPropertyOrder;
import org.jspecify.annotations.Nullable;

/** One value that a HostnamePolicy or the tenant sets for a hostname, in the API. */
@JsonbPropertyOrder({"field", "value", "source", "policy", "status", "cause"})
public record PolicyItem(
        String field,
        String value,
        String source,
        @Nullable String policy,
        String status,
        @Nullable String cause) {
    @JsonbPropertyOrder({"policy", "reason", "by"})
    public record Block(
            String policy, String reason, @Nullable String by) {
        static Block of(Restrictions.Blocked block) {
            return new Block(block.policy(), block.reason(), block.by());
        }
    }

    static PolicyItem of(PolicySetting setting) {
        return new PolicyItem(
                setting.field(),
                setting.value(),
                setting.source(),
                setting.isTenants() ? null : setting.policy(),
                setting.standing().toString(),
                setting.why().isEmpty() ? null : setting.why());
    }
}
