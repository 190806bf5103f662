package hostnameoperator.policy;

import hostnameoperator.proxy.spi.OptionStatus.Standing;

/**
 * One value that a HostnamePolicy or the tenant sets for a hostname.
 *
 * @param field its path in the policy's spec, such as {@code options.read_timeout}
 * @param policy its name. It is empty if the tenant sets the value.
 * @param why a phrase that follows "because". It is empty if the value is in force.
 */
public record PolicySetting(String field, String value, String policy, Standing standing, String why) {
    public static final String TENANT = "";

    public boolean isTenants() {
        return policy.equals(TENANT);
    }

    /** Its word in JSON. */
    public String source() {
        return isTenants() ? "tenant" : "policy";
    }

    /** Who sets it, as the subject of a sentence. */
    public String setter() {
        return isTenants() ? "The tenant" : "HostnamePolicy " + policy;
    }

    /** Without a final full stop. */
    public String describe() {
        return "%s is %s, set by %s".formatted(field, value, isTenants() ? "the tenant" : setter());
    }
}
