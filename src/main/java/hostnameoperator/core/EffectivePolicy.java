package hostnameoperator.core;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.Restrictions;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What all HostnamePolicies together set for one hostname. Every value has been validated.
 *
 * @param revisions the policies that select the hostname
 * @param specs of those that select it and not only another hostname of its site, in order of precedence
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
        List<Sourced<HostnamePolicy.Spec>> specs,
        Optional<Sourced<HostnamePolicy.Block>> block,
        Optional<Sourced<List<String>>> allowFrom,
        Optional<String> unknown,
        Optional<Restrictions> restrictions,
        boolean needsRecord,
        boolean blockedByName,
        boolean allowedByName) {
    public static final EffectivePolicy NONE = new EffectivePolicy(
            List.of(),
            List.of(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            false,
            false,
            false);

    /**
     * A field of the first policy that sets it. The block and the allow-list have further rules, and their own
     * accessors.
     */
    public <T> Optional<Sourced<T>> first(Function<HostnamePolicy.Spec, @Nullable T> field) {
        return Sourced.first(specs, field);
    }

    public <T> Optional<T> value(Function<HostnamePolicy.Spec, @Nullable T> field) {
        return first(field).map(Sourced::value);
    }

    /** Equal unless something has changed. The revisions stand for the specs, which can be large. */
    public List<Object> version() {
        return List.of(revisions, block, allowFrom, unknown, restrictions, needsRecord, blockedByName, allowedByName);
    }

    public boolean allowsReserved() {
        return value(HostnamePolicy.Spec::allowReserved).orElse(false);
    }

    public Optional<Sourced<Boolean>> dnsCheck() {
        return first(spec -> spec.dns() == null ? null : spec.dns().check());
    }

    public boolean checksDns(RoutingConfig config) {
        return dnsCheck().map(Sourced::value).orElse(config.dns().check());
    }

    /** The tenant's options, with the policies' in their place. */
    public HttpOptions applyTo(HttpOptions tenants) {
        if (value(HostnamePolicy.Spec::options).isEmpty()) {
            return tenants;
        }
        Map<HttpOption, Long> numbers = new EnumMap<>(HttpOption.class);
        for (HttpOption option : HttpOption.values()) {
            number(option).ifPresent(set -> numbers.put(option, set.value()));
        }
        List<String> cases = nextCases().map(Sourced::value).orElse(null);
        return numbers.isEmpty() && cases == null ? tenants : tenants.overriddenBy(numbers, cases);
    }

    /** The policy that sets this option. */
    public Optional<String> sourceOf(HttpOption option) {
        return option == HttpOption.NEXT_CASES
                ? nextCases().map(Sourced::policy)
                : number(option).map(Sourced::policy);
    }

    /** The policy that sets this field. */
    public Optional<String> sourceOf(PolicyField field) {
        return field.describe(this).map(Sourced::policy);
    }

    private Optional<Sourced<List<String>>> nextCases() {
        return first(spec -> spec.options() == null ? null : spec.options().nextCases());
    }

    /** nginx checks the buffer sizes against each other, so all come from one policy. */
    private Optional<Sourced<Long>> number(HttpOption option) {
        Set<HttpOption> together = HttpOption.BUFFERS.contains(option) ? HttpOption.BUFFERS : Set.of(option);
        return this.<Map<String, Long>>first(spec ->
                        spec.options() == null ? null : setting(spec.options().numbers(), together))
                .flatMap(set -> Optional.ofNullable(set.value().get(option.toString()))
                        .map(number -> new Sourced<>(number, set.policy())));
    }

    private static @Nullable Map<String, Long> setting(Map<String, Long> numbers, Set<HttpOption> anyOf) {
        return anyOf.stream().anyMatch(option -> numbers.containsKey(option.toString())) ? numbers : null;
    }
}
