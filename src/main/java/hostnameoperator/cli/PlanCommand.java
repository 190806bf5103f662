package hostnameoperator.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Mode;
import hostnameoperator.api.ReasonEntry.Trait;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Difference;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.plan.Planner;
import hostnameoperator.preview.Losses;
import hostnameoperator.preview.MigrationPreview;
import hostnameoperator.preview.PolicyPreview;
import hostnameoperator.preview.Preview;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.resource.Kind;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.Outcome;
import hostnameoperator.text.Text;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code plan}: prints what the operator would create, change and delete. */
final class PlanCommand {
    private static final int MAX_VALUE_LENGTH = 200;

    private final CliContext cli;
    private final Options options;
    private final Losses losses;
    private final Overlay overlay;
    private final Optional<MigrationPreview> migration;
    private final SettingsReport settings;
    private final PrintWriter out;
    private final List<Preview.Change> changes = new ArrayList<>();
    private final PolicyPreview policies = new PolicyPreview();
    private final List<String> notices = new ArrayList<>();

    /** The kinds of policy and filter that the Gateway implementations in use have. */
    private final Set<Kind> extensionKinds = new HashSet<>();

    private int hostnames;
    private boolean usesTls;
    private boolean hasBothKindsOfRoute;

    /** {@code namespace} is that of an object that names none. */
    record Options(
            List<Path> files, Optional<String> namespace, boolean prune, Optional<Mode> mode, boolean failOnLoss) {}

    /** {@code losses} counts every line that starts with an exclamation mark. */
    record Summary(int hostnames, long create, long change, long delete, long shrinkingLimits, long losses) {}

    PlanCommand(CliContext cli, Options options, PrintWriter out) throws ClusterAccessException {
        this.cli = cli;
        this.options = options;
        this.losses = new Losses(cli.cluster().cache(), cli.snapshots());
        this.overlay = new Overlay(cli);
        for (Path file : options.files) {
            overlay.apply(file, options.namespace.orElse(cli.credentials().namespace()), options.prune);
        }
        if (options.prune) {
            overlay.prune();
        }
        if (options.mode.isPresent()) {
            overlay.setMode(options.mode.get());
        }
        this.migration = options.mode.map(MigrationPreview::new);
        this.settings = new SettingsReport(cli);
        this.out = out;
    }

    int run(boolean json) throws ClusterAccessException {
        ClusterView cache = cli.cluster().cache();
        notices.addAll(json ? cli.warnings() : List.of());
        notices.addAll(overlay.notices());
        new DryRunPlanner(cli, losses::knownBefore).planEach(cache.hostnames(), create -> Optional.empty(), this::add);
        if (cache.deletionHolds().held().isEmpty()) {
            cli.requireManifestNamespace();
        }
        notices.addAll(policies.notices(cache.policies(), overlay.applied()));
        cache.deletionHolds().summary(cli.flags().manifestNamespace()).ifPresent(notices::add);
        if (hostnames == 0) {
            notices.add("There is no ProviderHost in the namespace "
                    + cli.flags().manifestNamespace() + ". Check k8s-manifest-ns.");
        }
        Planner.watchedKinds().stream()
                .filter(kind -> cache.capabilities().hidden(kind) && affectsPlan(kind))
                .forEach(kind -> notices.add("You may not list " + kind.resource() + ", so the plan leaves them out."));
        return print(json);
    }

    private void add(Outcome result) {
        Preview preview = Preview.of(result);
        changes.addAll(preview.changes());
        notices.addAll(preview.waiting());
        losses.add(result.plan(), preview);
        policies.add(result.reports());
        migration.ifPresent(each -> each.add(result, preview));
        RoutingConfig config = result.snapshot().config();
        usesTls |= config.issuer() != null;
        if (config.mode().kinds().contains(Kind.HTTP_ROUTE)) {
            extensionKinds.addAll(
                    GatewayImplementations.choose(config, result.snapshot().parents())
                            .kinds());
        }
        hasBothKindsOfRoute |= result.snapshot().routes().stream()
                        .map(route -> route.ref().kind())
                        .distinct()
                        .count()
                > 1;
        hostnames += result.snapshot().claims().size();
        result.reports().forEach(this::addNotices);
    }

    private int print(boolean json) throws ClusterAccessException {
        List<String> lost = new ArrayList<>(overlay.misplaced());
        cli.cluster().cache().policies().stream()
                .filter(policy -> !policy.valid()
                        && overlay.applied().contains(policy.meta().ref()))
                .map(policy -> "HostnamePolicy " + policy.meta().name() + " would not be accepted.")
                .sorted()
                .forEach(lost::add);
        lost.addAll(losses.sentences(cli.cluster().cache().policies()));
        long shrinking =
                changes.stream().mapToLong(change -> change.shrinks().size()).sum();
        long unmoved = migration.map(MigrationPreview::blockedCount).orElse(0);
        var summary = new Summary(
                hostnames,
                count("create"),
                count("change"),
                count("delete"),
                shrinking,
                lost.size() + shrinking + unmoved);
        if (json) {
            printJson(summary, lost);
        } else {
            printText(summary, lost);
        }
        if (options.failOnLoss && summary.losses > 0) {
            return ExitCode.LOSS;
        }
        return changes.isEmpty() && summary.losses == 0 ? ExitCode.OK : ExitCode.FOUND;
    }

    private boolean affectsPlan(Kind kind) {
        return switch (kind.role()) {
            case TLS -> usesTls;
            case ISSUANCE -> false;
            case NAMESPACE, WORKLOAD -> hasBothKindsOfRoute;
            case EXTENSION -> extensionKinds.contains(kind);
            default -> kind != Kind.INGRESS_CLASS;
        };
    }

    private void addNotices(HostnameReport report) {
        HostnameStatus status = report.status();
        boolean fixedByOperator = status.state() == HostnameStatus.State.REMOVING
                || status.reason().equals(CommonReason.NOT_WRITTEN.toString());
        if (status.state() != HostnameStatus.State.ACTIVE && !fixedByOperator) {
            notices.add(report.name() + " is not Ready (" + status.reason() + "): " + status.message());
        }
        Stream.of(Condition.DNS_READY, Condition.CERTIFICATE_READY)
                .flatMap(type -> Condition.find(status.conditions(), type).stream())
                .filter(condition -> condition.status() != Condition.Status.TRUE
                        && !condition.result().has(Trait.NOT_CHECKED)
                        && !condition.result().hasReason(CommonReason.NOT_WRITTEN))
                .forEach(condition -> notices.add("%s is not %s (%s): %s"
                        .formatted(report.name(), condition.type(), condition.reason(), condition.message())));
    }

    private long count(String action) {
        return changes.stream().filter(change -> change.action().equals(action)).count();
    }

    private void printJson(Summary summary, List<String> lost) {
        Map<String, Object> document = new LinkedHashMap<>();
        document.put("settings", settings.settings());
        document.put("routing", settings.routing());
        document.put("changes", changes);
        document.put("policies", policies.entries());
        document.put("losses", lost);
        document.put("notices", notices);
        migration.ifPresent(each -> document.put("migration", each.operators()));
        document.put("summary", summary);
        out.println(new ObjectMapper().valueToTree(document).toPrettyString());
    }

    private void printText(Summary summary, List<String> lost) throws ClusterAccessException {
        settings.print(out, settings.routing());
        for (Preview.Change change : changes) {
            out.println("%s %s %s/%s%s"
                    .formatted(
                            change.action(),
                            change.kind(),
                            change.namespace(),
                            change.name(),
                            change.why().isEmpty() ? "" : ", because " + change.why()));
            // The fields of a new route are always the same, so they are left out.
            boolean newRoute = change.toRoute() && change.action().equals("create");
            for (Difference field : newRoute ? List.<Difference>of() : change.fields()) {
                printField("-", field.path(), field.from());
                printField("+", field.path(), field.to());
            }
            change.shrinks().forEach(limit -> out.println("  ! shrinks " + Text.line(limit, MAX_VALUE_LENGTH)));
            out.println();
        }
        printParagraph(
                "",
                policies.entries().stream().map(PolicyPreview.Entry::describe).toList());
        printParagraph("note: ", notices);
        printParagraph("! ", lost);
        migration.ifPresent(this::printMigration);
        if (changes.stream().noneMatch(Preview.Change::toRoute)) {
            out.print(
                    changes.isEmpty()
                            ? "No route would change. "
                            : "No route would change. Policies, filters and TLS objects: ");
        }
        if (!changes.isEmpty()) {
            out.print("%d to create, %d to change, %d to delete. Limits that would shrink: %d. "
                    .formatted(summary.create, summary.change, summary.delete, summary.shrinkingLimits));
        }
        int held = cli.cluster().cache().deletionHolds().held().size();
        out.print(summary.losses == 0 ? "" : "Losses: " + summary.losses + ". ");
        out.println((held == 0 ? "" : "Routes held back from a mass deletion: " + held + ". ") + "Hostnames: "
                + hostnames + ".");
    }

    private void printParagraph(String prefix, List<String> lines) {
        lines.forEach(line -> out.println(prefix + line));
        if (!lines.isEmpty()) {
            out.println();
        }
    }

    private void printMigration(MigrationPreview preview) {
        for (MigrationPreview.Operator each : preview.operators()) {
            out.println("HostnameOperator %s: %d of %d hostnames would reach the mode %s."
                    .formatted(
                            each.hostnameOperator(),
                            each.hostnames() - each.blocked().size(),
                            each.hostnames(),
                            preview.mode()));
            each.blocked().forEach(blocked -> out.println("  ! " + blocked.hostname() + ": " + blocked.why()));
        }
        out.println();
    }

    private void printField(String sign, String path, @Nullable String value) {
        if (value != null) {
            out.println("  " + sign + " " + Text.line(path, MAX_VALUE_LENGTH) + ": "
                    + (value.isEmpty() ? "\"\"" : Text.line(value, MAX_VALUE_LENGTH)));
        }
    }
}
