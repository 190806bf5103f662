package hostnameoperator.cli;

import hostnameoperator.check.ChartObjects;
import hostnameoperator.check.DomainChecks;
import hostnameoperator.check.HandSettings;
import hostnameoperator.check.InstallChecks;
import hostnameoperator.check.Item;
import hostnameoperator.check.MonitoringCheck;
import hostnameoperator.check.ProxyChecks;
import hostnameoperator.check.Report;
import hostnameoperator.check.Report.Result;
import hostnameoperator.check.Survey;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.Watch;
import hostnameoperator.config.Settings;
import hostnameoperator.dns.NameServer;
import hostnameoperator.dns.Query;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.YamlFiles;
import hostnameoperator.kube.store.ClusterStore;
import hostnameoperator.operator.RoutingConfigs;
import hostnameoperator.plan.Plan;
import hostnameoperator.preview.Losses;
import hostnameoperator.preview.Preview;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.serving.ServingKinds;
import hostnameoperator.text.Build;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** {@code check}: lists the prerequisites, or prints the chart's values. */
record CheckCommand(CliContext cli, Invocation invocation) {
    int run() throws ClusterAccessException {
        cli.refuseMistypedNamespace();
        var report = new Report();
        Survey survey = survey();
        var install = new InstallChecks(survey, report);
        boolean installable = install.run(cli.warnings());
        new ChartObjects(survey, report).run();
        new ProxyChecks(survey, report).run();
        new DomainChecks(survey, report).run();
        new MonitoringCheck(survey, report).run();
        previewTheSwitch(report);
        List<Item> unmet = report.items().stream().filter(item -> !item.ok()).toList();
        PrintWriter out = invocation.out();
        if (invocation.output().equals(Invocation.VALUES)) {
            if (!installable) {
                throw new ClusterAccessException(
                        "The chart cannot be installed. " + unmet.get(0).message());
            }
            printValues(report, install);
            return ExitCode.OK;
        }
        if (invocation.json()) {
            out.println(Json.MAPPER.valueToTree(Map.of("items", report.items())).toPrettyString());
        } else {
            new SettingsReport(cli).print(out, List.of());
            report.items().forEach(item -> print(item, out));
            out.printf(
                    "%nTo be fixed: %d of %d.%n", unmet.size(), report.items().size());
        }
        return unmet.isEmpty() ? ExitCode.OK : ExitCode.FOUND;
    }

    private Survey survey() {
        var pods = new ClusterStore(
                cli.client(),
                cli.flags().manifestNamespace(),
                List.<Watch<?>>copyOf(ServingKinds.PROXY_PODS),
                MonotonicClock.SYSTEM,
                Timings.DEFAULT);
        pods.loadBackground();
        Settings settings = Settings.of(cli.values());
        var nameServer = new NameServer(settings.dnsServer(), Runnable::run);
        ClusterView cache = cli.cluster().cache();
        return new Survey(
                cache,
                pods,
                cli.flags(),
                settings.probing(),
                new RoutingConfigs(cache, cli.flags()),
                cli.installation(),
                name -> nameServer.lookUp(Query.addresses(name)).join().lookup());
    }

    /** Plans twice: once to find what staff have set by hand, and once as the operator would with the values. */
    private void previewTheSwitch(Report report) throws ClusterAccessException {
        var losses = new Losses(cli.cluster().cache(), cli.snapshots());
        var byHand = new HandSettings(report);
        planAll(losses, (plan, preview) -> byHand.add(plan, preview));
        new Overlay(cli).applyValues(report.values());
        List<Preview.Change> changes = new ArrayList<>();
        List<String> lost = new ArrayList<>();
        planAll(losses, (plan, preview) -> {
            changes.addAll(preview.changes());
            losses.add(plan, preview);
            preview.changes().stream()
                    .flatMap(change -> change.shrinks().stream())
                    .forEach(limit -> lost.add(
                            "%s would shrink %s.".formatted(plan.snapshot().hostname(), limit)));
        });
        lost.addAll(0, losses.sentences(cli.cluster().cache().policies()));
        String summary = "Routes that these values would write or delete: %d. Other objects: %d."
                .formatted(
                        changes.stream().filter(Preview.Change::toRoute).count(),
                        changes.stream().filter(change -> !change.toRoute()).count());
        int policies = report.values().path("hostnamePolicies").size();
        summary += policies == 0 ? "" : " HostnamePolicies in them, which keep what staff have set: " + policies + ".";
        report.add(
                "switch",
                lost.isEmpty()
                        ? Result.met(summary + " Nothing would be lost.")
                        : Result.unmet(
                                summary + " Losses: " + lost.size() + ". The command shows each change of a field, "
                                        + "but without the values.",
                                Build.NAME + " plan"),
                lost);
    }

    private void planAll(Losses losses, BiConsumer<Plan, Preview> each) throws ClusterAccessException {
        new DryRunPlanner(cli, losses::knownBefore)
                .planEach(
                        cli.cluster().cache().hostnames(),
                        create -> Optional.empty(),
                        outcome -> each.accept(outcome.plan(), Preview.of(outcome)));
    }

    /** The values go to a file, so what staff must read goes to the terminal. */
    private void printValues(Report report, InstallChecks install) throws ClusterAccessException {
        String command;
        try {
            command = install.helmCommand();
        } catch (RequestFailedException e) {
            throw new ClusterAccessException("Cannot tell whether the chart is installed: " + e.getMessage());
        }
        invocation.out().printf("# For: %s%n%s", command, YamlFiles.format(report.values()));
        cli.warnings().forEach(invocation.err()::println);
        report.items().forEach(item -> print(item, invocation.err()));
        invocation.err().printf("%nNext: %s%n", command);
        invocation.err().flush();
    }

    private static void print(Item item, PrintWriter to) {
        to.printf("%-4s %s: %s%n", item.ok() ? "ok" : "FIX", item.name(), item.message());
        item.commands().forEach(command -> to.println("       " + command));
    }
}
