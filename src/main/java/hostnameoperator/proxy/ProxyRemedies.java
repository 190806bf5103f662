package hostnameoperator.proxy;

import hostnameoperator.remedy.Kubectl;
import hostnameoperator.remedy.Remedy;

/** What to do about something that the proxy does not support. */
public record ProxyRemedies(Kubectl kubectl) {
    public Remedy unsupportedOption() {
        return new Remedy(
                "an option is not in force",
                "The OptionsEnforced condition names the option, and what keeps the proxy from enforcing it.",
                kubectl.describeRoutes());
    }

    public Remedy unsupportedRoute() {
        return new Remedy(
                "this version of the proxy cannot take the route safely",
                "Upgrade the proxy with its CRDs, or ask the tenant for a shorter hostname.",
                Kubectl.describe(kubectl.gateway()));
    }
}
