package hostnameoperator.plan.record;

import hostnameoperator.akash.GeneratedHostnames;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.api.Reason;
import hostnameoperator.plan.Ownership;
import hostnameoperator.plan.ReconcileState;
import hostnameoperator.plan.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out which other owners have had a tenant's domain lately. */
public record FormerHolders(Snapshot snapshot, ReconcileState state, Instant wallTime) {
    static final Duration KEPT_FOR = Duration.ofDays(90);

    /** So that one tenant who keeps changing hostnames cannot fill the cluster with records. */
    static final int MAX_PER_OWNER = 1000;

    /** The latest is first. */
    public List<HostnameRecord.Holder> all() {
        if (isGenerated()) {
            return List.of();
        }
        List<HostnameRecord.Holder> stored = snapshot.tenure().recorded().holders();
        Stream<HostnameRecord.Holder> leaving = leaving()
                .filter(owner -> !isPresent(owner)
                        && stored.stream().map(HostnameRecord.Holder::owner).noneMatch(owner::equals))
                .distinct()
                .filter(owner -> snapshot.winner().isPresent() || snapshot.recordsOf(owner) < MAX_PER_OWNER)
                .map(owner -> new HostnameRecord.Holder(owner, wallTime.truncatedTo(ChronoUnit.SECONDS)));
        return Stream.concat(leaving, stored.stream())
                .filter(holder -> !isPresent(holder.owner())
                        && holder.until().plus(KEPT_FOR).isAfter(wallTime))
                .limit(HostnameRecord.MAX_HOLDERS)
                .toList();
    }

    private boolean isGenerated() {
        return snapshot.declaration().isPresent()
                ? snapshot.tenure().generated()
                : GeneratedHostnames.hasForm(snapshot.hostname())
                        && snapshot.tenure().recorded().listedBy() == null;
    }

    private boolean isPresent(String owner) {
        return snapshot.winner().map(ProviderHost::owner).equals(Optional.of(owner));
    }

    /** The owners that other objects still name. While only its ProviderHost is missing, an owner may be back. */
    private Stream<String> leaving() {
        var ownership = new Ownership(snapshot, state);
        List<LeaseId> routed = snapshot.routes().stream()
                .filter(ownership::mayDelete)
                .flatMap(route -> route.lease().stream())
                .toList();
        if (snapshot.winner().map(ProviderHost::owner).isEmpty()) {
            return routed.isEmpty() && snapshot.claims().isEmpty() ? Stream.concat(bound(), refused()) : Stream.empty();
        }
        return Stream.of(
                        bound(),
                        routed.stream().map(LeaseId::owner),
                        snapshot.tls().ownersAtGateways(snapshot.flags().manifestNamespace()))
                .flatMap(owners -> owners);
    }

    /** A ProviderHost that lost the hostname to another never had it. */
    private Stream<String> bound() {
        return snapshot.bindings().values().stream()
                .filter(binding -> binding.spec().hostname().equals(snapshot.hostname()))
                .filter(binding -> !binding.spec().routes().isEmpty()
                        || Optional.ofNullable(binding.status())
                                .flatMap(status -> status.condition(Condition.RESOLVED))
                                .filter(resolved -> !resolved.result().hasReason(Reason.HOSTNAME_CONFLICT))
                                .isPresent())
                .flatMap(binding -> Stream.ofNullable(binding.spec().lease()))
                .flatMap(lease -> LeaseId.parse(lease).stream())
                .map(LeaseId::owner);
    }

    /** A record that is restored before its ProviderHost must not look as if it had expired. */
    private Stream<String> refused() {
        HostnameRecord.Spec recorded = snapshot.tenure().recorded();
        return Stream.concat(
                Stream.ofNullable(recorded.refusal()).map(HostnameRecord.Refusal::owner),
                Stream.ofNullable(recorded.listedBy()));
    }
}
