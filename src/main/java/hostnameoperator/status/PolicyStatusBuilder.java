package hostnameoperator.status;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.OperatorReason;
import hostnameoperator.api.ResolutionReason;
import hostnameoperator.api.RouteReason;
import hostnameoperator.api.Selector;
import hostnameoperator.core.PolicyRevision;
import hostnameoperator.policy.PolicyReportBuilder;
import hostnameoperator.policy.PolicySetting;
import hostnameoperator.proxy.spi.OptionStatus.Standing;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Works out the status of a HostnamePolicy from the reports on its hostnames. */
public final class PolicyStatusBuilder {
    private static final int MAX_CAUSES = 5;

    private final Map<Selector, List<HostnameReport>> selected = new HashMap<>();

    /** The generated hostnames, by the lease and the service that they reach. */
    private final Map<List<Object>, List<HostnameReport>> generated = new HashMap<>();

    /** Reports are matched anew, because one that was made before a policy changed does not name that policy. */
    public PolicyStatusBuilder(Collection<HostnamePolicy> policies, Collection<HostnameReport> reports) {
        policies.stream()
                .flatMap(policy -> policy.spec().selectors())
                .forEach(selector -> selected.put(selector, new ArrayList<>()));
        List<Selector> patterns = Selector.patternsOf(policies);
        // Of several ProviderHosts for one hostname, the winner is reported first.
        Map<String, HostnameReport> winners = new LinkedHashMap<>();
        reports.stream()
                .filter(report -> report.subject().host() != null)
                .forEach(report -> winners.putIfAbsent(report.hostname(), report));
        winners.forEach((hostname, report) -> Selector.of(
                        hostname, report.owner().orElse(null), patterns)
                .forEach(selector -> Optional.ofNullable(selected.get(selector)).ifPresent(list -> list.add(report))));
        winners.values().stream()
                .filter(report -> report.subject().followsItsDomains())
                .forEach(report -> generated
                        .computeIfAbsent(siteOf(report), unused -> new ArrayList<>())
                        .add(report));
    }

    private static List<Object> siteOf(HostnameReport report) {
        ProviderHost.Declaration declared = report.declaration();
        return declared == null ? List.of() : List.of(declared.lease(), declared.serviceName());
    }

    public HostnamePolicy.Status statusOf(HostnamePolicy policy, Instant now) {
        Map<String, HostnameReport> reports = new LinkedHashMap<>();
        policy.spec()
                .selectors()
                .flatMap(selector -> selected.getOrDefault(selector, List.of()).stream())
                .forEach(report -> reports.put(report.hostname(), report));
        if (policy.spec().restricts()) {
            List.copyOf(reports.values()).stream()
                    .filter(report -> !report.subject().followsItsDomains())
                    .flatMap(report -> generated.getOrDefault(siteOf(report), List.of()).stream())
                    .forEach(report -> reports.put(report.hostname(), report));
        }
        List<Condition> before =
                policy.status() == null ? List.of() : policy.status().conditions();
        long generation = policy.meta().generation();
        return new HostnamePolicy.Status(
                reports.size(),
                List.of(
                        Condition.of(Condition.ACCEPTED, accepted(policy), generation, before, now),
                        Condition.of(Condition.ENFORCED, enforced(policy, reports.values()), generation, before, now)));
    }

    public static ConditionResult accepted(HostnamePolicy policy) {
        return policy.valid()
                ? ConditionResult.ofTrue(CommonReason.ACCEPTED, "The spec is valid.")
                : ConditionResult.ofFalse(
                        ResolutionReason.INVALID_SPEC,
                        String.join("; ", policy.problems()) + ". Until this is fixed, only the valid values apply, "
                                + "and no block or allow-list of this policy is lifted.");
    }

    private static ConditionResult enforced(HostnamePolicy policy, Collection<HostnameReport> reports) {
        var revision = PolicyRevision.of(policy);
        if (!reports.stream().allMatch(report -> report.policy().revisions().contains(revision))) {
            return ConditionResult.unknown(OperatorReason.RECONCILING, "It is being applied to its hostnames.");
        }
        Optional<ConditionResult> failed = causes(policy, reports, Standing.NOT_IN_FORCE)
                .map(causes -> ConditionResult.ofFalse(RouteReason.POLICY_NOT_ENFORCED, "Not in force: " + causes));
        if (failed.isEmpty() && !policy.valid()) {
            return ConditionResult.ofFalse(ResolutionReason.INVALID_SPEC, "Its invalid values are not in force.");
        }
        boolean behindCdn = policy.spec().restricts()
                && reports.stream().anyMatch(report -> report.hasReason(DnsReason.PROXIED.toString()));
        return failed.or(() -> causes(policy, reports, Standing.UNKNOWN)
                        .map(causes -> ConditionResult.unknown(
                                behindCdn ? DnsReason.PROXIED : CommonReason.AWAITING_CONTROLLER,
                                "Not known to be in force: " + causes)))
                .orElse(ConditionResult.ofTrue(
                        CommonReason.ENFORCED,
                        reports.isEmpty()
                                ? "No hostname matches at the moment."
                                : "Its values are in force, except where a block or another policy takes precedence."));
    }

    /** Hostnames with the same cause are named together. */
    private static Optional<String> causes(
            HostnamePolicy policy, Collection<HostnameReport> reports, Standing standing) {
        record Cause(String field, String why) {}
        Map<Cause, List<String>> hostnames = new LinkedHashMap<>();
        for (HostnameReport report : reports) {
            report.policy().settings().stream()
                    .filter(setting -> setting.standing() == standing && counts(setting, report, policy))
                    .forEach(setting -> hostnames
                            .computeIfAbsent(new Cause(setting.field(), setting.why()), unused -> new ArrayList<>())
                            .add(report.hostname()));
        }
        return Optional.of(hostnames.entrySet().stream()
                        .limit(MAX_CAUSES)
                        .map(entry -> "%s for %s, because %s."
                                .formatted(
                                        entry.getKey().field(),
                                        some(entry.getValue()),
                                        entry.getKey().why()))
                        .collect(Collectors.joining(" ")))
                .filter(text -> !text.isEmpty());
    }

    /** Of a blocked hostname only the block counts, and it does for every policy that has one. */
    private static boolean counts(PolicySetting setting, HostnameReport report, HostnamePolicy policy) {
        return report.policy().block().isPresent()
                ? setting.field().equals(PolicyReportBuilder.BLOCK)
                        && policy.spec().block() != null
                : setting.policy().equals(policy.meta().name());
    }

    private static String some(List<String> hostnames) {
        return hostnames.get(0) + (hostnames.size() == 1 ? "" : " and " + (hostnames.size() - 1) + " more");
    }
}
