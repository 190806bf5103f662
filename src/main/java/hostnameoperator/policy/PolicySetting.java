package hostnameoperator.policy;

import hostnameoperator.proxy.spi.OptionStatus.Standing;

/**
 * One value that a HostnamePolicy sets for a hostname.
 *
 * @param field its path in the policy's spec, such as {@code options.read_timeout}
 * @param why a phrase that follows "because". It is empty if the value is in force.
 */
public record PolicySetting(String field, String value, String policy, Standing standing, String why) {
    /** Without a final full stop. */
    public String describe() {
        return "%s is %s, set by HostnamePolicy %s".formatted(field, value, policy);
    }
}
