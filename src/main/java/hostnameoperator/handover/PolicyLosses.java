package hostnameoperator.handover;

import static java.util.stream.Collectors.joining;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.OwnershipMode;
import hostnameoperator.core.EffectivePolicy;
import hostnameoperator.core.PolicyField;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What lapses when the operator is removed, because the Go operator knows no HostnamePolicies. */
public final class PolicyLosses {
    private PolicyLosses() {}

    /** For one hostname. Each phrase completes "It would lose ...". */
    public static List<String> restrictions(EffectivePolicy policy) {
        String open = ", so the Go operator would serve it to everyone, unless a leftover object still enforces it";
        return Stream.of(
                        policy.block()
                                .map(set -> "its block by HostnamePolicy " + set.policy()
                                        + ", so the Go operator would serve it again"),
                        policy.sourceOf(PolicyField.ALLOW_FROM)
                                .map(name -> "its allow-list from HostnamePolicy " + name + open),
                        policy.sourceOf(PolicyField.DENY_FROM)
                                .map(name -> "its deny-list from HostnamePolicy " + name + open),
                        Optional.of("its tenant's list of clients" + open)
                                .filter(unused -> policy.tenant().clients().hasList()))
                .flatMap(Optional::stream)
                .toList();
    }

    /** The Go operator writes the tenant's own options in their place. */
    public static Optional<String> options(EffectivePolicy policy) {
        return Optional.of(Stream.of(HttpOption.values())
                        .filter(option -> policy.sourceOf(option).isPresent())
                        .map(HttpOption::toString)
                        .collect(joining(", ")))
                .filter(names -> !names.isEmpty())
                .map(names -> "the " + names + " that a HostnamePolicy sets");
    }

    /** A policy also restricts hostnames that are declared later, so it counts even if it matches none now. */
    public static Optional<String> ofFutureHostnames(HostnamePolicy policy) {
        return policy.spec()
                .restriction()
                .map(what -> "The %s of HostnamePolicy %s will lapse under the Go operator, also for later leases."
                        .formatted(what, policy.meta().name()));
    }

    /** The rules of a HostnameOperator that keep tenants from taking a name. */
    public static List<String> ofFutureHostnames(HostnameOperator operator) {
        HostnameOperator.Spec spec = operator.spec();
        Stream<String> ownership = Stream.ofNullable(spec.dns())
                .flatMap(dns -> Stream.ofNullable(dns.ownership()))
                .filter(mode -> mode != OwnershipMode.OFF)
                .map(mode -> "check of ownership");
        Stream<String> reserved = Stream.ofNullable(spec.reservedDomains())
                .filter(domains -> !domains.isEmpty())
                .map(domains -> "reserved domains");
        return Stream.concat(ownership, reserved)
                .map(rule -> "The %s of HostnameOperator %s will lapse, so any tenant can then take those names."
                        .formatted(rule, operator.meta().name()))
                .toList();
    }
}
