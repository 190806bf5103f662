package hostnameoperator.status;

import static hostnameoperator.text.Text.quote;

import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.ReasonEntry.Trait;
import hostnameoperator.api.RouteReason;
import hostnameoperator.cluster.Failure;
import hostnameoperator.core.Resolution;
import hostnameoperator.proxy.spi.ProxyAnswers;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a tenant is told about a fault in the deployment. */
final class TenantFaults {
    private TenantFaults() {}

    /** This uses only the tenant's own input, because conditions also quote webhooks and the provider's settings. */
    static Optional<ConditionResult> of(
            ProviderHost host, Resolution resolution, ConditionResult ready, Stream<Failure> failures) {
        if (host.hasOnlyABadHostname() || ready.has(Trait.SHOWN_TO_TENANT)) {
            return Optional.of(ready);
        }
        ProviderHost.Declaration declared = host.declaration();
        if (declared != null && failures.map(Failure::message).anyMatch(Failure::refusesServiceName)) {
            return Optional.of(ready.withMessage(("Kubernetes does not allow the service name %s. "
                            + "Give the service a name that starts with a letter, "
                            + "and contains only lower-case letters, digits and '-'.")
                    .formatted(quote(declared.serviceName()))));
        }
        return Optional.of(withProblems(ProxyAnswers.ALL_ENFORCED, resolution.options()))
                .filter(ConditionResult::isFalse);
    }

    static ConditionResult withProblems(ConditionResult enforced, @Nullable HttpOptions options) {
        if (options == null || options.problems().isEmpty()) {
            return enforced;
        }
        return ConditionResult.ofFalse(
                RouteReason.INVALID_OPTION,
                "The tenant must correct http_options: " + String.join("; ", options.problems()) + "."
                        + (enforced.isFalse() ? " " + enforced.message() : ""));
    }
}
