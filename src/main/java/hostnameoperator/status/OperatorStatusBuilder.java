package hostnameoperator.status;

import static java.util.stream.Collectors.joining;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Mode;
import hostnameoperator.api.OperatorReason;
import hostnameoperator.api.Problem;
import hostnameoperator.api.RouteReason;
import hostnameoperator.api.ServingReason;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Gateway;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.cluster.Store;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.core.RoutingFlags;
import hostnameoperator.operator.RoutingConfigs;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.resource.Kind;
import hostnameoperator.tls.TlsPrerequisites;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Works out the status of each HostnameOperator from the reports on its hostnames. */
public final class OperatorStatusBuilder {
    private final RoutingConfigs configs;
    private final RouteParents routeParents;
    private final Capabilities capabilities;
    private final Store store;
    private final List<HostnameOperator> operators;
    private final Optional<String> deletionsHeld;

    public OperatorStatusBuilder(ClusterView cluster, RoutingFlags flags) {
        this.operators = cluster.operators();
        this.configs = new RoutingConfigs(operators, cluster, flags);
        this.routeParents = configs.parents();
        this.capabilities = routeParents.capabilities();
        this.store = cluster;
        this.deletionsHeld = cluster.deletionHolds().summary(flags.manifestNamespace());
    }

    /** The objects that the statuses were worked out for. */
    public List<HostnameOperator> operators() {
        return operators;
    }

    /**
     * The status of each HostnameOperator by name, including {@code default} where it exists only as flags.
     *
     * @param remembered the previous result, for the transition times of those that have no stored status
     */
    public SortedMap<String, HostnameOperator.Status> statuses(
            Collection<HostnameReport> reports, Map<String, HostnameOperator.Status> remembered, Instant now) {
        Map<String, List<HostnameReport>> byOperator = new HashMap<>();
        Map<String, Integer> changing = new HashMap<>();
        for (HostnameReport report : reports) {
            if (report.status().state() != HostnameStatus.State.REMOVING) {
                RoutingConfig current = configs.of(report.hostname());
                byOperator
                        .computeIfAbsent(current.operator(), unused -> new ArrayList<>())
                        .add(report);
                // A report from before a change of spec says nothing about the new spec.
                changing.merge(
                        current.operator(),
                        report.progress().changing()
                                        || (report.config().doubt() == null
                                                && !report.config()
                                                        .asConfigured()
                                                        .equals(current))
                                ? 1
                                : 0,
                        Integer::sum);
            }
        }
        Map<String, HostnameOperator> objects = new HashMap<>();
        operators.forEach(operator -> objects.put(operator.meta().name(), operator));
        SortedMap<String, HostnameOperator.Status> statuses = new TreeMap<>();
        for (RoutingConfigs.Entry entry : configs.entries()) {
            String name = entry.config().operator();
            List<HostnameReport> own = byOperator.getOrDefault(name, List.of());
            Optional<HostnameOperator> object = Optional.ofNullable(objects.get(name));
            List<Condition> before = object.filter(operator -> capabilities.canWrite(Kind.OPERATOR))
                    .map(HostnameOperator::status)
                    .or(() -> Optional.ofNullable(remembered.get(name)))
                    .map(HostnameOperator.Status::conditions)
                    .orElse(List.of());
            long generation =
                    object.map(operator -> operator.meta().generation()).orElse(1L);
            List<Condition> conditions = results(entry, own, changing.getOrDefault(name, 0)).entrySet().stream()
                    .map(result -> Condition.of(result.getKey(), result.getValue(), generation, before, now))
                    .toList();
            statuses.put(name, new HostnameOperator.Status(counts(own), conditions));
        }
        return statuses;
    }

    private static HostnameOperator.Counts counts(List<HostnameReport> reports) {
        int blocked = (int) reports.stream()
                .filter(report -> report.status().state() == HostnameStatus.State.BLOCKED)
                .count();
        return new HostnameOperator.Counts(
                reports.size(), reports.size() - blocked - notReady(reports).size(), blocked == 0 ? null : blocked);
    }

    private Map<String, ConditionResult> results(
            RoutingConfigs.Entry entry, List<HostnameReport> reports, int changing) {
        ConditionResult backend = backend(entry, reports);
        Map<String, ConditionResult> results = new LinkedHashMap<>();
        results.put(Condition.ACCEPTED, entry.accepted());
        results.put(Condition.BACKEND_READY, backend);
        results.put(Condition.PROGRESSING, progressing(entry.config(), reports, changing));
        results.put(
                Condition.DEGRADED,
                deletionsHeld
                        .filter(summary -> entry.config().operator().equals(HostnameOperator.DEFAULT))
                        .map(summary -> ConditionResult.ofTrue(OperatorReason.DELETIONS_HELD, summary))
                        .orElseGet(() -> degraded(reports)));
        results.put(Condition.SERVING, serving(reports));
        results.put(
                Condition.READY,
                Stream.of(entry.accepted(), backend)
                        .filter(ConditionResult::isFalse)
                        .findFirst()
                        .orElse(ConditionResult.ofTrue(
                                CommonReason.READY,
                                "Hostnames are routed in mode " + entry.config().mode() + "."
                                        + keptCertificates(reports))));
        return results;
    }

    private static String keptCertificates(List<HostnameReport> reports) {
        long kept =
                reports.stream().filter(report -> report.config().keepsTls()).count();
        return kept == 0
                ? ""
                : " Hostnames that keep their certificate although spec.tls is not set: " + kept
                        + ". To end their HTTPS, set spec.tls.enabled to false.";
    }

    private ConditionResult backend(RoutingConfigs.Entry entry, List<HostnameReport> reports) {
        RoutingConfig config = entry.config();
        List<ConditionResult> findings = new ArrayList<>();
        for (Kind kind : config.mode().kinds()) {
            findings.add(unwritable(kind).orElseGet(() -> routeParents.exists(config.parentRef(kind))));
        }
        if (config.mode() != Mode.INGRESS) {
            routeParents
                    .gateway(config.routes().gateway())
                    .flatMap(Gateway::addressNote)
                    .ifPresent(note -> findings.add(ConditionResult.ofTrue(OperatorReason.BACKEND_FOUND, note)));
        }
        if (config.issuer() != null) {
            Kind.TLS.stream()
                    .filter(kind -> kind == Kind.CERTIFICATE || config.mode() != Mode.INGRESS)
                    .forEach(kind -> unwritable(kind).ifPresent(findings::add));
            findings.addAll(new TlsPrerequisites(
                            config,
                            entry.domains(),
                            routeParents,
                            store,
                            reports.stream().map(HostnameReport::hostname).toList(),
                            reports.stream().map(HostnameReport::status).toList())
                    .findings());
        }
        if (config.mirrorsStatus()) {
            capabilities
                    .mirrorObstacle()
                    .ifPresent(why ->
                            findings.add(unavailable(!capabilities.hostStatus(), "mirrorStatus has no effect", why)));
        }
        ConditionResult worst = Collections.min(findings, ConditionResult.WORST_FIRST);
        // Routes serve without their policies and filters, so the message mentions those but the status does not
        // change.
        Stream<String> optional = config.mode() == Mode.INGRESS
                ? Stream.of()
                : GatewayImplementations.kindsNeeded(config, routeParents).stream()
                        .flatMap(kind -> capabilities.obstacle(kind).stream())
                        .map(why -> "Some options may not be enforced, because " + why + ".");
        return worst.withMessage(Stream.concat(
                        findings.stream()
                                .filter(finding -> finding.status() == worst.status())
                                .map(ConditionResult::message),
                        optional)
                .collect(joining(" ")));
    }

    private Optional<ConditionResult> unwritable(Kind kind) {
        return capabilities
                .obstacle(kind)
                .map(why -> unavailable(capabilities.notInstalled(kind), "No " + kind + " can be written", why));
    }

    private static ConditionResult unavailable(boolean crd, String effect, String why) {
        return ConditionResult.ofFalse(
                crd ? OperatorReason.CRD_NOT_INSTALLED : CommonReason.FORBIDDEN, effect + ", because " + why + ".");
    }

    private static ConditionResult progressing(RoutingConfig config, List<HostnameReport> reports, int changing) {
        if (config.suspended()) {
            return ConditionResult.ofFalse(
                    CommonReason.SUSPENDED, "No route is written or deleted while spec.suspend is true.");
        }
        long blocked = reports.stream()
                .filter(report -> report.progress().blocked()
                        && report.config().asConfigured().equals(config))
                .count();
        if (blocked > 0) {
            return ConditionResult.ofTrue(
                    RouteReason.MIGRATION_BLOCKED,
                    ("The mode change would lose something for %d of %d hostnames, so they keep their old route. "
                                    + "The Routed condition of their bindings says what.")
                            .formatted(blocked, reports.size()));
        }
        if (changing > 0) {
            long unadmitted = reports.stream()
                    .filter(report -> report.progress().changing())
                    .flatMap(report -> Condition.find(report.status().conditions(), Condition.ADMITTED).stream())
                    .filter(admitted -> admitted.status() != Condition.Status.TRUE)
                    .count();
            return ConditionResult.ofTrue(
                    OperatorReason.RECONCILING,
                    "Routes match the spec for %d of %d hostnames.".formatted(reports.size() - changing, reports.size())
                            + (unadmitted == 0
                                    ? ""
                                    : " New routes that are not admitted yet: " + unadmitted
                                            + ". Their bindings' Admitted condition says why."));
        }
        long leftovers =
                reports.stream().filter(report -> report.progress().leftover()).count();
        return ConditionResult.ofFalse(
                OperatorReason.SETTLED,
                "No route is being changed."
                        + (leftovers == 0
                                ? ""
                                : " Routes left over from another mode: " + leftovers
                                        + ". Set spec.mode to remove them."));
    }

    private static ConditionResult degraded(List<HostnameReport> reports) {
        List<HostnameReport> notReady = notReady(reports);
        if (notReady.isEmpty()) {
            return ConditionResult.ofFalse(
                    OperatorReason.ALL_READY, "Every hostname is Ready, unless staff have blocked it.");
        }

        return ConditionResult.ofTrue(
                OperatorReason.HOSTNAMES_NOT_READY,
                "Not Ready: %d of %d (%s). See kubectl get hb."
                        .formatted(
                                notReady.size(),
                                reports.size(),
                                tally(notReady.stream()
                                        .map(report -> report.status().reason())
                                        .toList())));
    }

    /** It is Unknown only if no site is known to serve, because some are always starting. */
    private static ConditionResult serving(List<HostnameReport> reports) {
        List<String> down = reports.stream()
                .flatMap(report -> report.downBecause().stream())
                .map(Problem::reason)
                .toList();
        if (!down.isEmpty()) {
            return ConditionResult.ofFalse(
                    OperatorReason.SITES_DOWN,
                    "Sites that are down: %d of %d (%s). See kubectl get hb."
                            .formatted(down.size(), reports.size(), tally(down)));
        }
        List<Condition> known = reports.stream()
                .flatMap(report -> report.status().condition(Condition.SERVING).stream())
                .toList();
        List<String> unknown = known.stream()
                .filter(condition -> condition.status() == Condition.Status.UNKNOWN)
                .map(Condition::reason)
                .toList();
        if (unknown.isEmpty()) {
            return ConditionResult.ofTrue(
                    ServingReason.SERVING, HostnameReport.unverified(reports).orElse("No site is down."));
        }
        String message = "No site is known to be down. Not fully checked: %d of %d (%s)."
                .formatted(unknown.size(), reports.size(), tally(unknown));
        return known.stream().anyMatch(condition -> condition.status() == Condition.Status.TRUE)
                ? ConditionResult.ofTrue(ServingReason.SERVING, message)
                : ConditionResult.unknown(
                        unknown.contains(CommonReason.FORBIDDEN.toString())
                                ? CommonReason.FORBIDDEN
                                : ServingReason.STARTING,
                        message);
    }

    private static String tally(List<String> reasons) {
        Map<String, Integer> byReason = new TreeMap<>();
        reasons.forEach(reason -> byReason.merge(reason, 1, Integer::sum));
        return byReason.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(joining(", "));
    }

    private static List<HostnameReport> notReady(List<HostnameReport> reports) {
        return reports.stream()
                .filter(report -> report.status().state() != HostnameStatus.State.ACTIVE)
                .filter(report -> report.status().state() != HostnameStatus.State.BLOCKED)
                .toList();
    }
}
