package hostnameoperator.reservation;

import hostnameoperator.remedy.Kubectl;
import hostnameoperator.remedy.Remedy;

/** What to do about a hostname that is reserved for the provider. */
public record ReservationRemedies(Kubectl kubectl) {
    public Remedy reserved() {
        return new Remedy(
                "the hostname is reserved for the provider",
                (kubectl.routes().isEmpty()
                                ? "The tenant must use another hostname."
                                : "The tenant's route stays until you block the hostname.")
                        + " Leave any route of the provider's own as it is. If this tenant should have the hostname, "
                        + "create a HostnamePolicy for it with allowReserved: true.",
                kubectl.describeProviderHost());
    }
}
