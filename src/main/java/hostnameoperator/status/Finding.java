package hostnameoperator.status;

import static java.util.Objects.requireNonNull;

import hostnameoperator.api.Problem;
import hostnameoperator.api.ReasonEntry.Actor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The hostnames that have one problem.
 *
 * @param hostnames at least one
 * @param down how many of their sites are down because of it. No site counts in two findings.
 */
public record Finding(Problem problem, List<HostnameReport> hostnames, int down) {
    private static final Comparator<Finding> WORST_FIRST = Comparator.comparingInt((Finding finding) -> -finding.down)
            .thenComparingInt(finding -> -finding.hostnames.size())
            .thenComparing(finding -> finding.problem.toString());

    /** The one that takes most sites down is first. A hostname with two problems is in two findings. */
    public static List<Finding> of(Collection<HostnameReport> reports) {
        Map<Problem, List<HostnameReport>> byProblem = new HashMap<>();
        for (HostnameReport report : reports) {
            report.problems()
                    .forEach(problem -> byProblem
                            .computeIfAbsent(problem, unused -> new ArrayList<>())
                            .add(report));
        }
        List.copyOf(byProblem.keySet())
                .forEach(problem -> byProblem.keySet().stream()
                        .filter(problem::followsFrom)
                        .findFirst()
                        .ifPresent(cause ->
                                byProblem.merge(cause, requireNonNull(byProblem.remove(problem)), Finding::concat)));
        return byProblem.entrySet().stream()
                .map(group -> new Finding(group.getKey(), List.copyOf(group.getValue()), (int) group.getValue().stream()
                        .flatMap(report -> report.downBecause().stream())
                        .filter(group.getKey()::equals)
                        .count()))
                .sorted(WORST_FIRST)
                .toList();
    }

    private static List<HostnameReport> concat(List<HostnameReport> first, List<HostnameReport> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** The provider or the tenant. */
    public Actor actor() {
        return problem.actor();
    }

    /** The condition's message on the first hostname. It holds for the others only if the problem is shared. */
    public String message() {
        return hostnames.get(0).status().condition(problem.type()).orElseThrow().message();
    }
}
