package hostnameoperator.status;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Problem;
import hostnameoperator.api.Reason;
import hostnameoperator.api.ReasonEntry;
import hostnameoperator.api.ReasonEntry.Course;
import hostnameoperator.api.ReasonEntry.Place;
import hostnameoperator.api.RouteReason;
import hostnameoperator.cluster.Failure;
import hostnameoperator.core.Effects;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.Resolution;
import hostnameoperator.core.Snapshot;
import hostnameoperator.plan.Steps;
import hostnameoperator.policy.PolicyReport;
import hostnameoperator.policy.PolicyReportBuilder;
import hostnameoperator.policy.TenantReport;
import hostnameoperator.proxy.spi.OptionsReport;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.route.PendingDeletion;
import hostnameoperator.route.Pruning;
import hostnameoperator.route.RoutePlan;
import hostnameoperator.route.RoutePlans;
import hostnameoperator.serving.Cause;
import hostnameoperator.serving.ServingPlan;
import hostnameoperator.serving.ServingPlanner;
import hostnameoperator.serving.ServingReport;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns what planning found into each ProviderHost's conditions and state. */
record StatusBuilder(Snapshot snapshot, PlanContext context, Pruning pruning, List<Meta> ours) {
    private static final ConditionResult UNRESOLVED =
            ConditionResult.unknown(CommonReason.NOT_RESOLVED, "The ProviderHost is not resolved.");

    /**
     * One report for each claim, in order, and then those for deleted ProviderHosts.
     *
     * @param steps those of the first claim. The others lose the hostname, so nothing is planned for them.
     * @param removing the names of the bindings whose ProviderHost is gone
     */
    public List<HostnameReport> reports(
            List<Resolution> resolutions, Steps steps, ServingPlan serving, List<String> removing) {
        List<HostnameReport> reports = new ArrayList<>();
        for (int i = 0; i < resolutions.size(); i++) {
            ProviderHost host = snapshot.claims().get(i);
            Resolution resolution = resolutions.get(i);
            reports.add(
                    i == 0
                            ? report(host, resolution, steps, serving, ours)
                            : report(host, resolution, Steps.NONE, lost(host, resolution), List.of()));
        }
        removing.forEach(name -> reports.add(removing(name, serving.report())));
        if (reports.isEmpty() && !pruning.deletions().isEmpty()) {
            reports.add(removing(snapshot.hostname(), serving.report()));
        }
        return List.copyOf(reports);
    }

    private static ServingPlan lost(ProviderHost host, Resolution resolution) {
        return new ServingPlan(
                ServingPlanner.notRouted(host.meta().ref(), resolution.result().message()), Effects.NONE);
    }

    private HostnameReport report(
            ProviderHost host, Resolution resolution, Steps steps, ServingPlan serving, List<Meta> routes) {
        Effects effects = Effects.merge(steps.effects(), serving.effects());
        Map<String, ConditionResult> conditions = conditions(resolution, effects, serving.report());
        var policy = new PolicyReportBuilder(snapshot.policy(), steps.routes(), effects);
        var tenant = new TenantReport(snapshot.hostname(), policy);
        tenant.condition().ifPresent(result -> conditions.put(Condition.SETTINGS_ENFORCED, result));
        ConditionResult ready = ready(conditions);
        conditions.put(Condition.READY, ready);

        String name = host.meta().name();
        List<RoutePlan> plans = steps.routes().wanted();
        Course course = course(ready, resolution);
        boolean retrying = course == Course.RETRIED && pruning.withheld().isEmpty();
        HostnameStatus.State state = switch (course) {
            case ACTIVE -> HostnameStatus.State.ACTIVE;
            case FAILED -> HostnameStatus.State.FAILED;
            case BLOCKED -> HostnameStatus.State.BLOCKED;
            default ->
                retrying
                                && (failures(plans).anyMatch(failure -> failure.type() == Failure.Type.INVALID)
                                        || triedEnough(name, ready))
                        ? HostnameStatus.State.FAILED
                        : HostnameStatus.State.PENDING;
        };
        HostnameStatus status = status(
                name, state, conditions, serving.report(), steps.tls().expiry().orElse(null));
        Optional<ConditionResult> ownFault = TenantFaults.of(host, resolution, ready, failures(plans));
        Optional<Cause> cause = serving.report().cause();
        List<Problem> problems = new Causes(
                        snapshot.config(),
                        effects,
                        cause,
                        tenant.isClosedByTenant() && ready.hasReason(RouteReason.POLICY_NOT_ENFORCED)
                                ? Optional.of(ready)
                                : ownFault)
                .of(status, snapshot.previousStatus(name, context.state()));
        return new HostnameReport(
                name,
                snapshot.hostname(),
                new HostnameReport.Subject(
                        host,
                        routes,
                        Optional.ofNullable(host.lease()).or(() -> formerLease(name)),
                        snapshot.tenure().followsItsDomains()),
                snapshot.config(),
                Diagnoses.addTo(status, problems, cause),
                progress(plans, steps.migration().blocked(), retrying),
                options(resolution.options(), steps.routes()),
                Stream.of(
                                ownFault.stream(),
                                effects.advice().stream(),
                                Stream.ofNullable(conditions.get(Condition.SETTINGS_ENFORCED))
                                        .filter(ConditionResult::isFalse))
                        .flatMap(each -> each)
                        .toList(),
                serving.report(),
                policy.build());
    }

    /** A Gateway's controller may refuse a route with any word, even one of ours. Such a refusal is retried. */
    private static Course course(ConditionResult ready, Resolution resolution) {
        if (ready.isTrue()) {
            return Course.ACTIVE;
        }
        return ready.knownReason()
                .map(Reason::entry)
                .filter(entry ->
                        ready.equals(resolution.result()) || entry.places().contains(Place.ROUTED))
                .map(ReasonEntry::course)
                .filter(course -> course != Course.NO_EFFECT)
                .orElse(Course.RETRIED);
    }

    /** A block comes before any fault of the ProviderHost. */
    private ConditionResult ready(Map<String, ConditionResult> conditions) {
        return (snapshot.policy().block().isPresent()
                        ? Stream.of(Condition.ROUTED, Condition.RESOLVED)
                        : Stream.of(Condition.RESOLVED, Condition.ROUTED, Condition.ADMITTED))
                .map(conditions::get)
                .filter(ConditionResult::isFalse)
                .findFirst()
                .orElse(ConditionResult.ofTrue(CommonReason.READY, "The hostname is routed."));
    }

    private List<OptionsReport> options(@Nullable HttpOptions asked, RoutePlans routes) {
        if (asked == null) {
            return List.of();
        }
        Map<Ref, OptionsReport> byRoute = new LinkedHashMap<>();
        routes.all().stream()
                .flatMap(plan -> Stream.ofNullable(plan.options()))
                .forEach(options -> byRoute.put(options.route(), options));
        pruning.leftovers()
                .forEach(route -> byRoute.putIfAbsent(route.ref(), OptionsReport.ofLeftover(route.ref(), asked)));
        return List.copyOf(byRoute.values());
    }

    private Map<String, ConditionResult> conditions(Resolution resolution, Effects effects, ServingReport serving) {
        HttpOptions asked = resolution.options();
        Function<String, ConditionResult> planned =
                type -> effects.condition(type).orElse(UNRESOLVED);
        Map<String, ConditionResult> conditions = new LinkedHashMap<>();
        conditions.put(Condition.RESOLVED, resolution.result());
        conditions.put(
                Condition.ROUTED,
                effects.condition(Condition.ROUTED)
                        .map(routed -> reverted()
                                .filter(unused -> snapshot.policy().block().isEmpty())
                                .orElse(withOtherRoutes(routed)))
                        .orElse(UNRESOLVED));
        conditions.put(Condition.ADMITTED, planned.apply(Condition.ADMITTED));
        effects.condition(Condition.GATEWAY_READY).ifPresent(defect -> conditions.put(Condition.GATEWAY_READY, defect));
        conditions.put(
                Condition.OPTIONS_ENFORCED,
                TenantFaults.withProblems(
                        planned.apply(Condition.OPTIONS_ENFORCED),
                        asked == null ? null : snapshot.policy().applyTo(asked)));
        conditions.put(Condition.SERVING, serving.result());
        if (snapshot.policy().checksDns(snapshot.config())) {
            conditions.put(Condition.DNS_READY, planned.apply(Condition.DNS_READY));
        }
        if (snapshot.config().issuer() != null) {
            conditions.put(Condition.CERTIFICATE_READY, planned.apply(Condition.CERTIFICATE_READY));
        }
        return conditions;
    }

    /** For a ProviderHost that is gone while its route is not. */
    private HostnameReport removing(String name, ServingReport ofRoutes) {
        String routes =
                pruning.deletions().stream().map(PendingDeletion::describe).collect(joining(" "));
        ConditionResult ready = ConditionResult.ofFalse(
                RouteReason.REMOVING, "The ProviderHost is gone. " + (routes.isEmpty() ? whyKept() : routes));
        Map<String, ConditionResult> conditions = new LinkedHashMap<>();
        if (pruning.deletions().stream().anyMatch(PendingDeletion::stuck)
                || (routes.isEmpty() && Kind.ROUTES.stream().anyMatch(snapshot.capabilities()::hidden))) {
            conditions.put(Condition.PROGRESSING, ConditionResult.ofFalse(RouteReason.REMOVAL_STUCK, ready.message()));
        }
        ServingReport serving = snapshot.claims().isEmpty()
                ? ofRoutes
                : ServingPlanner.notRouted(
                        new Ref(Kind.PROVIDER_HOST, snapshot.flags().manifestNamespace(), name),
                        "Another ProviderHost has the hostname.");
        conditions.put(Condition.SERVING, serving.result());
        conditions.put(Condition.READY, ready);
        return new HostnameReport(
                name,
                snapshot.hostname(),
                new HostnameReport.Subject(null, ours, formerLease(name), false),
                snapshot.config(),
                Diagnoses.addTo(
                        status(name, HostnameStatus.State.REMOVING, conditions, serving, null),
                        List.of(),
                        serving.cause()),
                HostnameReport.Progress.NONE,
                List.of(),
                List.of(),
                serving,
                PolicyReport.NONE);
    }

    private String whyKept() {
        return snapshot.policy().needsRecord()
                ? "This binding keeps its block or allow-list while its policy is invalid, missing or unreadable."
                : "Its route may still exist.";
    }

    private Optional<LeaseId> formerLease(String name) {
        return ours.stream()
                .findFirst()
                .flatMap(route -> snapshot.leaseOf(route.ref()))
                .or(() -> Optional.ofNullable(snapshot.bindings().get(name))
                        .map(binding -> binding.spec().lease())
                        .flatMap(LeaseId::parse));
    }

    private HostnameReport.Progress progress(List<RoutePlan> plans, boolean blocked, boolean retrying) {
        boolean resolved = !plans.isEmpty();
        return new HostnameReport.Progress(
                resolved && (!pruning.deletions().isEmpty() || plans.stream().anyMatch(this::changing)),
                blocked,
                resolved && !pruning.leftovers().isEmpty(),
                retrying);
    }

    /** A route that fails for a lasting reason makes its HostnameOperator Degraded, and not Progressing. */
    private boolean changing(RoutePlan plan) {
        return plan.target().pinned()
                || plan.routed().hasReason(CommonReason.NOT_WRITTEN)
                || context.attempt()
                        .failure(plan.ref())
                        .filter(Failure::isTransient)
                        .isPresent();
    }

    private Stream<Failure> failures(List<RoutePlan> plans) {
        return plans.stream().flatMap(plan -> context.attempt().failure(plan.ref()).stream());
    }

    /** A restart resets the count of tries. A hostname that had failed for the same reason stays Failed. */
    private boolean triedEnough(String name, ConditionResult ready) {
        return context.attempt().number() >= snapshot.flags().failureLimit()
                || Stream.concat(
                                snapshot.previousStatus(name, context.state()).stream(),
                                Stream.ofNullable(context.state().statuses().get(name)))
                        .anyMatch(status -> status.state() == HostnameStatus.State.FAILED
                                && status.reason().equals(ready.reason()));
    }

    /** This holds even while the object is as we wrote it, because that is not expected to last. */
    private Optional<ConditionResult> reverted() {
        return context.attempt().failures().values().stream()
                .filter(failure -> failure.type() == Failure.Type.REVERTED)
                .map(Failure::message)
                .min(String::compareTo)
                .map(cause -> ConditionResult.ofFalse(
                        RouteReason.REVERTED,
                        cause
                                + ", so the operator restores it less and less often. "
                                + "Stop the other writer, or pause the route."));
    }

    /** Adds a sentence for each route that is still there, and is not wanted. */
    private ConditionResult withOtherRoutes(ConditionResult routed) {
        if (!routed.isTrue()) {
            return routed.hasReason(DnsReason.OWNER_NOT_AUTHORIZED) || routed.hasReason(RouteReason.POLICY_NOT_ENFORCED)
                    ? withRouteThatStays(routed)
                    : routed;
        }
        return routed.withMessage(Stream.of(
                        Stream.of(routed.message()),
                        Stream.ofNullable(snapshot.config().doubt())
                                .map(why -> "It keeps its kind, class, Gateway and annotations, because " + why + "."),
                        snapshot.config().keptAnnotations().stream()
                                .map(key -> "It keeps the annotation " + key
                                        + ", because the HostnameOperator that set it is gone or no longer applies."),
                        pruning.deletions().stream().map(PendingDeletion::describe),
                        pruning.leftovers().stream()
                                .map(route -> ("%s is left over from another mode. Set spec.mode in "
                                                + "HostnameOperator %s to remove it.")
                                        .formatted(
                                                route.ref(), snapshot.config().operator())))
                .flatMap(sentences -> sentences)
                .collect(joining(" ")));
    }

    /** An ownership refusal's message is used again while DNS is silent, so the sentence is added only once. */
    private ConditionResult withRouteThatStays(ConditionResult routed) {
        String stays = pruning.withheld().stream()
                .findFirst()
                .map(waiting -> " The route still serves. " + waiting.obstacle())
                .orElse(
                        snapshot.config().suspended()
                                        && routed.hasReason(DnsReason.OWNER_NOT_AUTHORIZED)
                                        && !ours.isEmpty()
                                ? " The route stays while routing is suspended."
                                : "");
        return routed.withMessage(
                routed.message().replaceFirst(" The route (still serves\\.|stays while).*", "") + stays);
    }

    private HostnameStatus status(
            String name,
            HostnameStatus.State state,
            Map<String, ConditionResult> conditions,
            ServingReport serving,
            @Nullable Instant certificateExpiry) {
        List<Condition> before = snapshot.previousStatus(name, context.state())
                .map(HostnameStatus::conditions)
                .orElse(List.of());
        HostnameBinding binding = snapshot.bindings().get(name);
        long generation = binding == null ? 1 : binding.meta().generation();
        return new HostnameStatus(
                state,
                requireNonNull(conditions.get(Condition.READY)).message(),
                conditions.entrySet().stream()
                        .map(entry ->
                                Condition.of(entry.getKey(), entry.getValue(), generation, before, context.wallTime()))
                        .toList(),
                certificateExpiry,
                serving.verified());
    }
}
