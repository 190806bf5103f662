package hostnameoperator.preview;

import static java.util.Comparator.comparing;

import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.policy.PolicySetting;
import hostnameoperator.proxy.spi.OptionStatus.Standing;
import hostnameoperator.proxy.spi.SiteSettings;
import hostnameoperator.resource.Ref;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.PolicyStatusBuilder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects for the {@code plan} command who sets each value, and for which hostnames. */
public final class PolicyPreview {
    private static final int MAX_NAMED = 5;

    private final Map<Value, List<String>> hostnames = new LinkedHashMap<>();

    private record Value(String source, String policy, String field, String value, String obstacle) {}

    /**
     * The names of these components are keys of {@code plan --output json}.
     *
     * @param policy empty if the source is the tenant
     * @param obstacle why it is not in force, as a phrase that follows "because", or empty
     */
    public record Entry(
            String source, String policy, String field, String value, String obstacle, List<String> hostnames) {
        public String describe() {
            int more = hostnames.size() - MAX_NAMED;
            return "%s sets %s to %s for %s%s.%s"
                    .formatted(
                            policy.isEmpty() ? "The tenant" : "HostnamePolicy " + policy,
                            field,
                            value,
                            hostnames.stream().limit(MAX_NAMED).collect(Collectors.joining(", ")),
                            more > 0 ? " and " + more + " more" : "",
                            obstacle.isEmpty() ? "" : " It is not in force, because " + obstacle + ".");
        }
    }

    /** Takes the reports on one hostname, of which only the first has it. */
    public void add(List<HostnameReport> reports) {
        for (HostnameReport report : reports.stream().limit(1).toList()) {
            for (PolicySetting setting : report.policy().settings()) {
                String obstacle = setting.standing() == Standing.NOT_IN_FORCE
                                || setting.why().equals(SiteSettings.NO_CERTIFICATE.why())
                        ? setting.why()
                        : "";
                hostnames
                        .computeIfAbsent(
                                new Value(
                                        setting.source(), setting.policy(), setting.field(), setting.value(), obstacle),
                                unused -> new ArrayList<>())
                        .add(report.hostname());
            }
        }
    }

    public List<Entry> entries() {
        return hostnames.entrySet().stream()
                .map(each -> new Entry(
                        each.getKey().source,
                        each.getKey().policy,
                        each.getKey().field,
                        each.getKey().value,
                        each.getKey().obstacle,
                        each.getValue()))
                .sorted(comparing(Entry::policy))
                .toList();
    }

    /** A sentence for each policy that is invalid, and for each of those in {@code fromFiles} that has no effect. */
    public List<String> notices(Collection<HostnamePolicy> policies, Set<Ref> fromFiles) {
        Set<String> effective = hostnames.keySet().stream().map(Value::policy).collect(Collectors.toSet());
        return policies.stream()
                .sorted(comparing(policy -> policy.meta().name()))
                .flatMap(policy -> {
                    String name = policy.meta().name();
                    if (!policy.valid()) {
                        return Stream.of("HostnamePolicy " + name + " is not accepted: "
                                + PolicyStatusBuilder.accepted(policy).message());
                    }
                    return fromFiles.contains(policy.meta().ref()) && !effective.contains(name)
                            ? Stream.of("HostnamePolicy " + name + " sets no value for any hostname: it matches "
                                    + "none, or other policies take precedence.")
                            : Stream.empty();
                })
                .toList();
    }
}
