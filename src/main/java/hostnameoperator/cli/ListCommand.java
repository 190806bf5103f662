package hostnameoperator.cli;

import static java.util.Comparator.comparing;

import hostnameoperator.api.Condition;
import hostnameoperator.api.ServingReason;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.status.DisabledFeatures;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.text.Build;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** {@code list}: prints the hostnames that need attention. It sends no probe, and uses the operator's last results. */
record ListCommand(CliContext cli, PrintWriter out) {
    private static final Comparator<Explanation> WORST_FIRST = comparing(
            Explanation::report,
            Comparator.<HostnameReport, Boolean>comparing(report -> !report.down())
                    .thenComparing(report -> !report.needsAttention())
                    .thenComparing(HostnameReport::name));

    int run(boolean all, boolean json) throws ClusterAccessException {
        List<Explanation> every = explainAll();
        List<Explanation> shown = every.stream()
                .filter(each -> all || each.report().needsAttention())
                .sorted(WORST_FIRST)
                .toList();

        List<String> notices = new ArrayList<>(json ? cli.warnings() : List.of());
        notices.addAll(unchecked(every));
        HostnameReport.unverified(every.stream().map(Explanation::report).toList())
                .ifPresent(notices::add);
        DisabledFeatures.olderCrds(cli.cluster().cache().capabilities()).ifPresent(notices::add);

        long attention =
                every.stream().filter(each -> each.report().needsAttention()).count();
        if (json) {
            out.println(JsonOutput.of(shown.stream().map(JsonOutput::brief).toList(), notices));
        } else {
            if (!shown.isEmpty()) {
                HostnameTable.print(shown, out);
                out.println();
            }
            notices.forEach(out::println);
            out.println("Hostnames that need attention: %d of %d.%s"
                    .formatted(
                            attention,
                            every.size(),
                            attention == 0 ? "" : " For what to do, run: " + Build.NAME + " explain HOSTNAME"));
        }
        return attention == 0 ? ExitCode.OK : ExitCode.FOUND;
    }

    private List<Explanation> explainAll() throws ClusterAccessException {
        var planner = new DryRunPlanner(cli);
        Collection<String> hostnames = cli.cluster().cache().hostnames();
        planner.checkServing(hostnames);
        List<Explanation> every = new ArrayList<>();
        planner.planEach(hostnames, planner::tryCreate, outcome -> every.addAll(Explanation.of(outcome, cli)));
        if (cli.cluster().cache().deletionHolds().held().isEmpty()) {
            cli.requireManifestNamespace();
        }
        return every;
    }

    /** An empty list must not read as "all is well" if the sites could not be judged. */
    private static List<String> unchecked(List<Explanation> every) {
        List<Condition> unknown = every.stream()
                .flatMap(each -> each.report().status().condition(Condition.SERVING).stream())
                .filter(serving -> serving.status() == Condition.Status.UNKNOWN)
                .filter(serving -> !serving.result().hasReason(ServingReason.STARTING))
                .toList();
        return unknown.isEmpty()
                ? List.of()
                : List.of("Sites that could not be checked: %d. For example: %s"
                        .formatted(unknown.size(), unknown.get(0).message()));
    }
}
