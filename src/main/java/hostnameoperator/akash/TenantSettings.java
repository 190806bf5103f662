package hostnameoperator.akash;

import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.PolicySpecs;
import hostnameoperator.net.Clients;
import java.util.List;

/**
 * What the {@code HOSTNAME_OPERATOR_} variables of one service ask for.
 *
 * @param spec only values that have been parsed, so each is safe to put in a proxy's configuration
 * @param problems one sentence for each variable that is not used as it was given. None has any part of a value.
 */
public record TenantSettings(HostnamePolicy.Spec spec, List<String> problems) {
    public static final TenantSettings NONE = new TenantSettings(PolicySpecs.EMPTY, List.of());

    public boolean isEmpty() {
        return equals(NONE);
    }

    public Clients clients() {
        return Clients.of(spec.allowFrom(), spec.denyFrom());
    }

    /** What is left of them where staff have set {@code tenantSettings} to false. */
    public TenantSettings turnedOff() {
        return isEmpty()
                ? this
                : new TenantSettings(
                        PolicySpecs.EMPTY,
                        List.of("This provider has turned the HOSTNAME_OPERATOR_ variables off, so none is in force."
                                + (clients().hasList() ? " Your list of clients keeps nobody out." : "")));
    }
}
