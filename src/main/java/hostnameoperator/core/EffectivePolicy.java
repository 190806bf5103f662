package hostnameoperator.core;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.TenantSettings;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.Restrictions;
import hostnameoperator.net.Clients;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What all HostnamePolicies together, and its tenant, set for one hostname. Every value has been validated.
 *
 * @param revisions the policies that select the hostname
 * @param specs of those that select it and not only another hostname of its site, in order of precedence
 * @param allowFrom canonical CIDRs. An empty list, which only an invalid policy gives, means that nobody is served.
 * @param unknown why there may be policies that are not seen, as a phrase that follows "because". The block and the
 *     allow-list are then at least those that the binding has recorded.
 * @param restrictions what the binding records
 * @param needsRecord whether the block or the allow-list would be lost with the binding
 * @param blockedByName whether a block selects the hostname or its owner, and not only a domain
 * @param allowedByName the same for the lists of clients. The tenant's own count too.
 * @param tenant it gives the fields that no policy sets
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
        boolean allowedByName,
        TenantSettings tenant) {
    public static final EffectivePolicy NONE = new EffectivePolicy(
            List.of(),
            List.of(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            false,
            false,
            false,
            TenantSettings.NONE);

    /** {@code kept} are those that the routes have recorded. They rank last. */
    public EffectivePolicy with(List<Sourced<HostnamePolicy.Spec>> kept, TenantSettings settings) {
        return kept.isEmpty() && settings.isEmpty()
                ? this
                : new EffectivePolicy(
                        revisions,
                        Stream.concat(specs.stream(), kept.stream()).toList(),
                        block,
                        allowFrom,
                        unknown,
                        restrictions,
                        needsRecord,
                        blockedByName,
                        allowedByName || settings.clients().hasList(),
                        settings);
    }

    /**
     * A field of the first policy that sets it. The block and the allow-list have further rules, and their own
     * accessors.
     */
    public <T> Optional<Sourced<T>> first(Function<HostnamePolicy.Spec, @Nullable T> field) {
        return Sourced.first(specs, field);
    }

    /** Staff's value, or else the tenant's. */
    public <T> Optional<T> value(Function<HostnamePolicy.Spec, @Nullable T> field) {
        return first(field).map(Sourced::value).or(() -> Optional.ofNullable(field.apply(tenant.spec())));
    }

    public Optional<Sourced<Object>> byStaff(PolicyField field) {
        return field == PolicyField.ALLOW_FROM
                ? allowFrom.map(set -> new Sourced<>(set.value(), set.policy()))
                : first(spec -> field.in(spec).orElse(null));
    }

    public Optional<Object> byTenant(PolicyField field) {
        return tenant.isEmpty() ? Optional.empty() : field.in(tenant.spec());
    }

    /** Whether only the tenant sets it. Such a value must never replace one that staff have set by hand. */
    public boolean isTenants(PolicyField field) {
        return byStaff(field).isEmpty() && byTenant(field).isPresent();
    }

    public Clients staffsClients() {
        return Clients.of(
                allowFrom.map(Sourced::value).orElse(null),
                first(HostnamePolicy.Spec::denyFrom).map(Sourced::value).orElse(null));
    }

    /** Those that both staff and the tenant let in. */
    public Clients clients() {
        return staffsClients().and(tenant.clients());
    }

    /** The lower of staff's rate and the tenant's. */
    public Optional<Integer> requestsPerSecond() {
        return Stream.concat(
                        value(HostnamePolicy.Spec::rateLimit).stream(),
                        Stream.ofNullable(tenant.spec().rateLimit()))
                .map(HostnamePolicy.RateLimit::requestsPerSecond)
                .min(Integer::compare);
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
        return byStaff(field).map(Sourced::policy);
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
