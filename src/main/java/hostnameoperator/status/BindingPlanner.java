package hostnameoperator.status;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Restrictions;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.CrdFields;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.WriteGate;
import hostnameoperator.plan.Plan;
import hostnameoperator.policy.AllowList;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.route.PendingDeletion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans the writes to HostnameBindings, and to the status of ProviderHosts where {@code mirrorStatus} asks for it. */
record BindingPlanner(Snapshot snapshot, WriteGate gate, List<Meta> ours, List<PendingDeletion> deletions) {
    static BindingPlanner of(Plan plan) {
        return new BindingPlanner(
                plan.snapshot(),
                plan.gate(),
                AllowList.adopted(plan.ownership()),
                plan.pruning().deletionsThatKeepBindings(plan.snapshot()));
    }

    /** The names of the bindings whose ProviderHost is gone, and that stay until a route is deleted. */
    List<String> outlivingTheirHost() {
        return snapshot.bindings().values().stream()
                .filter(binding -> snapshot.claim(binding.meta().name()).isEmpty() && needsFinalizer(binding))
                .map(binding -> binding.meta().name())
                .toList();
    }

    public List<StatusAction> actions(List<HostnameReport> reports) {
        List<StatusAction> actions = new ArrayList<>();
        if (snapshot.capabilities().canWrite(Kind.BINDING)) {
            List<HostnameBinding> finished = snapshot.bindings().values().stream()
                    .filter(this::isFinished)
                    .toList();
            finished.stream()
                    .filter(binding ->
                            !binding.meta().deleting() || binding.finalizers().contains(HostnameBinding.FINALIZER))
                    .forEach(binding -> actions.add(new StatusAction.ReleaseBinding(binding)));
            reports.stream()
                    .filter(report -> finished.stream()
                            .noneMatch(binding -> binding.meta().name().equals(report.name())))
                    .forEach(report -> nextWrite(report).ifPresent(actions::add));
        }
        if (snapshot.config().mirrorsStatus()
                && snapshot.capabilities().mirrorObstacle().isEmpty()) {
            reports.forEach(report -> snapshot.claim(report.name())
                    .flatMap(host -> patchStatus(
                            host.meta(), host.status(), report.status().conditionsOnly()))
                    .ifPresent(actions::add));
        }
        return actions.stream()
                .filter(action -> gate.failed(action.target()).isEmpty())
                .toList();
    }

    /** The spec is written first, because the status must name the generation that results. */
    private Optional<StatusAction> nextWrite(HostnameReport report) {
        HostnameBinding binding = snapshot.bindings().get(report.name());
        Optional<ProviderHost> claim = snapshot.claim(report.name());
        if (needsNewerCrd(claim, binding)) {
            return Optional.empty();
        }
        return claim.flatMap(host -> apply(host, binding))
                .or(() -> binding == null
                        ? Optional.empty()
                        : patchStatus(binding.meta(), binding.status(), report.status()));
    }

    /** An older CRD would drop a part of the spec that is wanted, or erase a part of the one that is stored. */
    private boolean needsNewerCrd(Optional<ProviderHost> claim, @Nullable HostnameBinding binding) {
        Capabilities capabilities = snapshot.capabilities();
        return capabilities.missingFields().containsKey(Kind.BINDING)
                && (claim.filter(host -> !capabilities.canStore(Kind.BINDING, spec(host, binding)))
                                .isPresent()
                        || (binding != null
                                && (CrdFields.isPartial(binding.meta())
                                        || !capabilities.canStore(Kind.BINDING, binding.spec()))));
    }

    private Optional<StatusAction> apply(ProviderHost host, @Nullable HostnameBinding binding) {
        HostnameBinding.Spec spec = spec(host, binding);
        boolean upToDate = binding != null
                && binding.spec().equals(spec)
                && binding.labelsMatchSpec()
                && (binding.meta().deleting()
                        || (binding.ownerUid().equals(host.meta().uid())
                                && binding.finalizers().contains(HostnameBinding.FINALIZER)));
        Ref ref = new Ref(Kind.BINDING, host.meta().namespace(), host.meta().name());
        return upToDate
                ? Optional.empty()
                : Optional.of(new StatusAction.ApplyBinding(ref, host.meta(), spec, binding));
    }

    private Optional<StatusAction> patchStatus(Meta subject, @Nullable HostnameStatus stored, HostnameStatus wanted) {
        HostnameStatus status =
                wanted.following(stored == null ? List.of() : stored.conditions(), subject.generation());
        return snapshot.capabilities().isSameStatus(subject.kind(), status, stored)
                ? Optional.empty()
                : Optional.of(new StatusAction.PatchStatus(subject, stored, status));
    }

    private HostnameBinding.Spec spec(ProviderHost host, @Nullable HostnameBinding binding) {
        List<HostnameBinding.RouteRecord> listed =
                binding == null ? List.of() : binding.spec().routes();
        List<HostnameBinding.RouteRecord> routes = Stream.concat(
                        ours.stream()
                                .map(HostnameBinding.RouteRecord::of)
                                .filter(route -> host.equals(snapshot.claims().get(0)) || listed.contains(route)),
                        listed.stream().filter(this::mayStillExist))
                .distinct()
                .toList();
        ProviderHost.Declaration declared = host.declaration();
        Restrictions restrictions = snapshot.policy().restrictions().orElse(null);
        return declared == null
                ? new HostnameBinding.Spec(host.key(), null, null, null, null, routes, restrictions)
                : new HostnameBinding.Spec(
                        host.key(),
                        declared.lease().toString(),
                        declared.lease().namespace(),
                        declared.serviceName(),
                        declared.externalPort(),
                        routes,
                        restrictions);
    }

    private boolean isFinished(HostnameBinding binding) {
        return (binding.meta().deleting()
                        || snapshot.claim(binding.meta().name()).isEmpty())
                && !needsFinalizer(binding);
    }

    /**
     * Whether a route that only this binding accounts for is still to be deleted, or a redeploy would otherwise escape
     * a restriction. The next binding of a ProviderHost that still exists lists the routes in its lease again.
     */
    private boolean needsFinalizer(HostnameBinding binding) {
        if (snapshot.policy().needsRecord()
                && !snapshot.isTerminating(binding.meta().namespace())) {
            return true;
        }
        HostnameBinding.Spec spec = binding.spec();
        Optional<ProviderHost> host = snapshot.claim(binding.meta().name());
        Stream<HostnameBinding.RouteRecord> pending = deletions.stream()
                .map(deletion -> HostnameBinding.RouteRecord.of(deletion.route()))
                .filter(route -> route.namespace().equals(spec.leaseNamespace())
                        || spec.routes().contains(route));
        return Stream.concat(spec.routes().stream().filter(this::mayStillExist), pending)
                .anyMatch(route -> host.filter(claim -> keeps(claim, route)).isEmpty());
    }

    /** Whether a ProviderHost asks for this route, or protects it by being invalid. */
    private static boolean keeps(ProviderHost host, HostnameBinding.RouteRecord route) {
        ProviderHost.Declaration declared = host.declaration();
        return declared == null
                || (route.name().equals(declared.hostname())
                        && route.namespace().equals(declared.lease().namespace()));
    }

    /** A listed route that this snapshot does not show: it has another hostname, or its kind cannot be read. */
    private boolean mayStillExist(HostnameBinding.RouteRecord route) {
        return snapshot.isFormerRoute(route)
                || snapshot.capabilities().hidden(route.ref().kind());
    }
}
