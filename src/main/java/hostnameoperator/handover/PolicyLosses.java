package hostnameoperator.handover;

import static java.util.stream.Collectors.joining;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.OwnershipMode;
import hostnameoperator.core.EffectivePolicy;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What lapses when the operator is removed, because the Go operator knows no HostnamePolicies. */
public final class PolicyLosses {
    private PolicyLosses() {}

    /** For one hostname. Each phrase completes "It would lose ...". */
    public static List<String> restrictions(EffectivePolicy policy) {
        return Stream.concat(
                        policy.block().stream()
                                .map(set -> "its block by HostnamePolicy " + set.policy()
                                        + ", so the Go operator would serve it again"),
                        policy.allowFrom().stream()
                                .map(set -> "its allow-list from HostnamePolicy " + set.policy()
                                        + ", so the Go operator would serve it to everyone, "
                                        + "unless a leftover object still enforces it"))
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
        HostnamePolicy.Spec spec = policy.spec();
        if (spec.block() == null && spec.allowFrom() == null) {
            return Optional.empty();
        }
        return Optional.of("The %s of HostnamePolicy %s will lapse under the Go operator, also for later leases."
                .formatted(
                        spec.block() != null ? "block" : "allow-list",
                        policy.meta().name()));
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
