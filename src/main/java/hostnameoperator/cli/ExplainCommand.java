package hostnameoperator.cli;

import static hostnameoperator.text.Text.quote;
import static java.util.Comparator.comparing;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.net.Hostnames;
import hostnameoperator.plan.Inputs;
import hostnameoperator.policy.PolicyRemedies;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.resource.Kind;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.Outcome;
import hostnameoperator.status.StatusAction;
import hostnameoperator.status.advice.Advice;
import hostnameoperator.status.advice.UndeclaredHostname;
import hostnameoperator.text.Text;
import hostnameoperator.tls.TlsResource;
import hostnameoperator.view.HostnameQuery;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * {@code explain}: prints the objects from a ProviderHost to its route, and whether the site works. It needs no
 * running operator: the HostnameBinding adds only the past, and what the operator's own requests have shown.
 */
final class ExplainCommand {
    private final CliContext cli;
    private final ClusterView cache;
    private final PrintWriter out;
    private final ReportPrinter printer;

    private record Findings(Selection selection, List<Outcome> results) {}

    private record Explained(Explanation explanation, Inputs inputs) {}

    private ExplainCommand(CliContext cli, PrintWriter out) {
        this.cli = cli;
        this.cache = cli.cluster().cache();
        this.out = out;
        this.printer = new ReportPrinter(out);
    }

    /** It reads the whole cluster only if what it finds for the one hostname is not what the operator has found. */
    static int run(Invocation invocation, String typed) throws ClusterAccessException {
        String name = HostnameQuery.of(typed).name();
        if (Hostnames.isHostname(name) && name.contains(".")) {
            var command =
                    new ExplainCommand(CliContext.load(invocation, new Scope.OneHostname(name)), invocation.out());
            Optional<Findings> findings = command.confirmed(typed, name);
            if (findings.isPresent()) {
                return command.print(findings.get(), invocation.json());
            }
        }
        var command = new ExplainCommand(CliContext.open(invocation), invocation.out());
        return command.print(command.find(typed), invocation.json());
    }

    private Optional<Findings> confirmed(String typed, String name) throws ClusterAccessException {
        HostnameStatus stored = cache.binding(name).map(HostnameBinding::status).orElse(null);
        if (stored == null || !cache.isDeclared(name) || !operatorLeads()) {
            return Optional.empty();
        }
        return Optional.of(find(typed))
                .filter(findings -> findings.results.stream()
                        .allMatch(result -> result.plan().actions().isEmpty()
                                && result.plan().removals().isEmpty()
                                && result.statusActions().stream().allMatch(StatusAction.PatchStatus.class::isInstance)
                                && result.reports().size() == 1
                                && reasons(result.reports().get(0).status()).equals(reasons(stored))));
    }

    private boolean operatorLeads() {
        try {
            return cli.leaderCheck().isHeld(Instant.now());
        } catch (RequestFailedException e) {
            return false;
        }
    }

    private static List<String> reasons(HostnameStatus status) {
        return status.conditions().stream()
                .map(condition -> condition.type() + condition.status() + condition.reason())
                .toList();
    }

    private Findings find(String typed) throws ClusterAccessException {
        var planner = new DryRunPlanner(cli);
        Selection selection = Selection.of(typed, cache, planner);
        planner.checkServing(selection.hostnames());
        List<Outcome> results = new ArrayList<>();
        planner.planEach(selection.hostnames(), planner::tryCreate, results::add);
        results.sort(comparing(result -> result.snapshot().hostname()));
        return new Findings(selection, results);
    }

    private int print(Findings findings, boolean json) throws ClusterAccessException {
        Selection selection = findings.selection;
        List<Outcome> results = findings.results;
        List<Explained> explained = results.stream()
                .flatMap(result -> selection
                        .pick(Explanation.of(result, cli))
                        .map(each -> new Explained(each, result.plan().inputs())))
                .toList();
        List<Explanation> found = explained.stream().map(Explained::explanation).toList();
        List<String> notices = found.isEmpty() ? notFound(selection) : List.of();
        if (json) {
            out.println(JsonOutput.of(
                    found.stream().map(JsonOutput::inFull).toList(),
                    Stream.concat(cli.warnings().stream(), notices.stream()).toList()));
        } else {
            printSettings(results);
            notices.forEach(out::println);
            if (found.isEmpty()) {
                results.forEach(result -> printObjects(result.plan().inputs()));
            }
            if (found.size() > 1) {
                HostnameTable.print(found, out);
            }
            for (Explained each : explained) {
                if (found.size() > 1) {
                    out.printf("%n---%n%n");
                }
                print(each.explanation, each.inputs);
            }
        }
        return !found.isEmpty() && found.stream().allMatch(Explanation::ready) ? ExitCode.OK : ExitCode.FAILED;
    }

    private List<String> notFound(Selection selection) {
        String none = "No ProviderHost in the namespace " + cli.flags().manifestNamespace();
        if (selection.byLease()) {
            return List.of("%s has the name, dseq, owner or lease %s."
                    .formatted(none, quote(selection.query().text())));
        }
        String hostname = selection.hostnames().get(0);
        List<String> leases = UndeclaredHostname.explain(hostname, cache, cache.manifests());
        String first = "%s declares %s%s."
                .formatted(none, quote(hostname), leases.isEmpty() ? ", so no lease has this hostname" : "");
        List<String> next = leases.isEmpty()
                ? List.of("Check the spelling. To see every hostname, run: hostname-operator list --all")
                : leases;
        return Stream.of(
                        Stream.of(first),
                        PolicyRemedies.blockOfUndeclared(
                                hostname, cache, cli.flags().manifestNamespace())
                                .stream(),
                        next.stream())
                .flatMap(lines -> lines)
                .toList();
    }

    private void printSettings(List<Outcome> results) {
        var settings = new SettingsReport(cli);
        settings.print(
                out,
                results.stream()
                        .map(result -> settings.routing(
                                result.snapshot().config(),
                                result.reports().stream().findFirst().flatMap(HostnameReport::gatewayProvider)))
                        .distinct()
                        .toList());
    }

    private void print(Explanation explanation, Inputs inputs) {
        HostnameReport report = explanation.report();
        Advice advice = explanation.advice();
        out.println(report.hostname()
                + (explanation.ready()
                        ? " is Ready."
                        : " is not Ready: " + report.status().reason() + "."));
        out.println((explanation.ready() && report.down() ? "Ready means only that its route is in place. " : "")
                + advice.summary());
        out.println(advice.action());
        report.actor().ifPresent(actor -> out.println("Who must act: the " + actor + "."));
        out.println();
        explanation.host().ifPresent(host -> printChain(host, inputs.snapshot().config()));
        if (inputs.snapshot().routes().isEmpty()) {
            row("Route", "MISSING");
        }
        printObjects(inputs);
        out.println();
        printReport(report, explanation.stored());
        if (advice.evidence().isPresent()) {
            printer.commands(advice.commands());
        }
    }

    private void printReport(HostnameReport report, Optional<HostnameStatus> stored) {
        printer.conditions(report.status());
        stored.ifPresent(status -> printer.differences(status, report.status()));
        printer.links(report.serving());
        report.options().forEach(printer::options);
        printer.policies(report.policy().settings());
        stored.ifPresent(status -> printer.outages(status.downtime()));
        stored.ifPresent(status -> printer.history(status.changes()));
    }

    private void printChain(ProviderHost host, RoutingConfig policy) {
        row("ProviderHost", host.meta().namespace() + "/" + host.meta().name());
        ProviderHost.Declaration declared = host.declaration();
        if (declared != null) {
            String namespace = declared.lease().namespace();
            row("Lease", declared.lease().toString());
            row(
                    "Namespace",
                    namespace
                            + cli.cluster()
                                    .reader()
                                    .namespaceExists(namespace)
                                    .map(exists -> exists ? "" : "  MISSING")
                                    .orElse("  (not checked)"));
            row(
                    "Manifest",
                    host.meta().namespace() + "/" + namespace
                            + (cache.manifest(namespace).isPresent() ? "" : "  MISSING"));
            row("Service", quote(declared.serviceName()) + ", port " + declared.externalPort());
        }
        row("HostnameOperator", policy.operator() + ", mode " + policy.mode());
    }

    private void printObjects(Inputs inputs) {
        inputs.snapshot().routes().forEach(route -> {
            row("Route", route.ref().toString());
            printExtensions(route);
        });
        inputs.tls().objects().stream()
                .map(TlsResource::meta)
                .forEach(object -> row(object.kind().toString(), object.namespace() + "/" + object.name()));
    }

    /** Lists our policies and filters for an HTTPRoute, and anyone else's policy that targets it. */
    private void printExtensions(Route route) {
        if (route.ref().kind() != Kind.HTTP_ROUTE) {
            return;
        }
        List<Extension> all = Extension.in(cache, route.ref().namespace());
        List<Extension> ours = GatewayImplementations.extensionsOf(route.ref(), all);
        all.stream()
                .filter(extension -> ours.contains(extension) || extension.targets(route.ref()))
                .sorted(comparing(extension -> extension.ref().toString()))
                .forEach(extension -> row(
                        "Policy or filter",
                        extension.ref() + "  " + acceptance(extension)
                                + (ours.contains(extension) ? "" : ", not ours")));
    }

    private static String acceptance(Extension extension) {
        return extension
                .currentAcceptance()
                .map(accepted -> accepted.isTrue() ? "accepted" : "NOT ACCEPTED: " + Text.line(accepted.reason(), 80))
                .orElse("no current status");
    }

    private void row(String label, String text) {
        printer.row(label, text);
    }
}
