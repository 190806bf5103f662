package hostnameoperator.core;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.Restrictions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What all HostnamePolicies together set for one hostname. Every value has been validated.
 *
 * @param revisions the policies that select the hostname
 * @param options all but {@code next_cases}
 * @param allowFrom canonical CIDRs. An empty list, which only an invalid policy gives, means that nobody is served.
 * @param unknown why there may be policies that are not seen, as a phrase that follows "because". The block and the
 *     allow-list are then at least those that the binding has recorded.
 * @param restrictions what the binding records
 * @param needsRecord whether the block or the allow-list would be lost with the binding
 * @param blockedByName whether a block selects the hostname or its owner, and not only a domain
 * @param allowedByName the same for the allow-list
 */
public record EffectivePolicy(
        List<PolicyRevision> revisions,
        Optional<Sourced<HostnamePolicy.Block>> block,
        Map<HttpOption, Sourced<Long>> options,
        Optional<Sourced<List<String>>> nextCases,
        Optional<Sourced<List<String>>> allowFrom,
        Optional<Sourced<HostnamePolicy.Cors>> cors,
        Optional<Sourced<HostnamePolicy.BackendProtocol>> backendProtocol,
        Optional<Sourced<Boolean>> dnsCheck,
        Optional<Sourced<Boolean>> allowReserved,
        Optional<String> unknown,
        Optional<Restrictions> restrictions,
        boolean needsRecord,
        boolean blockedByName,
        boolean allowedByName) {

    public static final EffectivePolicy NONE = new EffectivePolicy(
            List.of(),
            Optional.empty(),
            Map.of(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            false,
            false,
            false);

    public boolean h2c() {
        return backendProtocol.map(Sourced::value).equals(Optional.of(HostnamePolicy.BackendProtocol.H2C));
    }

    public boolean allowsReserved() {
        return allowReserved.map(Sourced::value).orElse(false);
    }

    public boolean checksDns(RoutingConfig config) {
        return dnsCheck.map(Sourced::value).orElse(config.dns().check());
    }

    /** The tenant's options, with the policies' in their place. */
    public HttpOptions applyTo(HttpOptions tenants) {
        if (options.isEmpty() && nextCases.isEmpty()) {
            return tenants;
        }
        return tenants.overriddenBy(
                options.entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, entry -> entry.getValue().value())),
                nextCases.map(Sourced::value).orElse(null));
    }

    /** The policy that sets this option. */
    public Optional<String> sourceOf(HttpOption option) {
        return option == HttpOption.NEXT_CASES
                ? nextCases.map(Sourced::policy)
                : Optional.ofNullable(options.get(option)).map(Sourced::policy);
    }

    /** The policy that sets this field. */
    public Optional<String> sourceOf(PolicyField field) {
        return switch (field) {
            case ALLOW_FROM -> allowFrom.map(Sourced::policy);
            case CORS -> cors.map(Sourced::policy);
            case BACKEND_PROTOCOL -> backendProtocol.map(Sourced::policy);
        };
    }
}
