package hostnameoperator.record;

import static java.util.stream.Collectors.toMap;

import hostnameoperator.akash.GeneratedHostnames;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.api.ResolutionReason;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.core.Ownership;
import hostnameoperator.core.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Works out which other owners have had a tenant's domain lately.
 *
 * @param certificateOwners those for whom a certificate outlives a lease
 * @param recordCounts for each owner who may be leaving, how many records name it as their latest former holder
 */
public record FormerHolders(
        Ownership ownership, Instant wallTime, List<String> certificateOwners, Map<String, Integer> recordCounts) {
    static final Duration KEPT_FOR = Duration.ofDays(90);

    /** So that one tenant who keeps changing hostnames cannot fill the cluster with records. */
    static final int MAX_PER_OWNER = 1000;

    /** The limit applies only once the hostname has no ProviderHost. */
    public static Map<String, Integer> recordCounts(Snapshot snapshot, ClusterView cluster) {
        return snapshot.winner().isPresent()
                ? Map.of()
                : Stream.concat(bound(snapshot), refused(snapshot))
                        .distinct()
                        .collect(toMap(owner -> owner, owner -> RecordKinds.recordsOf(cluster, owner)));
    }

    private Snapshot snapshot() {
        return ownership.snapshot();
    }

    /** The latest is first. */
    public List<HostnameRecord.Holder> all() {
        if (isGenerated()) {
            return List.of();
        }
        List<HostnameRecord.Holder> stored = snapshot().tenure().recorded().holders();
        Stream<HostnameRecord.Holder> leaving = leaving()
                .filter(owner -> !isPresent(owner)
                        && stored.stream().map(HostnameRecord.Holder::owner).noneMatch(owner::equals))
                .distinct()
                .filter(owner -> snapshot().winner().isPresent() || recordCounts.getOrDefault(owner, 0) < MAX_PER_OWNER)
                .map(owner -> new HostnameRecord.Holder(owner, wallTime.truncatedTo(ChronoUnit.SECONDS)));
        return Stream.concat(leaving, stored.stream())
                .filter(holder -> !isPresent(holder.owner())
                        && holder.until().plus(KEPT_FOR).isAfter(wallTime))
                .limit(HostnameRecord.MAX_HOLDERS)
                .toList();
    }

    private boolean isGenerated() {
        return snapshot().declaration().isPresent()
                ? snapshot().tenure().generated()
                : GeneratedHostnames.hasForm(snapshot().hostname())
                        && snapshot().tenure().recorded().listedBy() == null;
    }

    private boolean isPresent(String owner) {
        return snapshot().winner().map(ProviderHost::owner).equals(Optional.of(owner));
    }

    /** The owners that other objects still name. While only its ProviderHost is missing, an owner may be back. */
    private Stream<String> leaving() {

        List<LeaseId> routed = snapshot().routes().stream()
                .filter(ownership::mayDelete)
                .flatMap(route -> route.lease().stream())
                .toList();
        if (snapshot().winner().map(ProviderHost::owner).isEmpty()) {
            return routed.isEmpty() && snapshot().claims().isEmpty()
                    ? Stream.concat(bound(snapshot()), refused(snapshot()))
                    : Stream.empty();
        }
        return Stream.of(bound(snapshot()), routed.stream().map(LeaseId::owner), certificateOwners.stream())
                .flatMap(owners -> owners);
    }

    /** A ProviderHost that lost the hostname to another never had it. */
    private static Stream<String> bound(Snapshot snapshot) {
        return snapshot.bindings().values().stream()
                .filter(binding -> binding.spec().hostname().equals(snapshot.hostname()))
                .filter(binding -> !binding.spec().routes().isEmpty()
                        || Optional.ofNullable(binding.status())
                                .flatMap(status -> status.condition(Condition.RESOLVED))
                                .filter(resolved -> !resolved.result().hasReason(ResolutionReason.HOSTNAME_CONFLICT))
                                .isPresent())
                .flatMap(binding -> Stream.ofNullable(binding.spec().lease()))
                .flatMap(lease -> LeaseId.parse(lease).stream())
                .map(LeaseId::owner);
    }

    /** A record that is restored before its ProviderHost must not look as if it had expired. */
    private static Stream<String> refused(Snapshot snapshot) {
        HostnameRecord.Spec recorded = snapshot.tenure().recorded();
        return Stream.concat(
                Stream.ofNullable(recorded.refusal()).map(HostnameRecord.Refusal::owner),
                Stream.ofNullable(recorded.listedBy()));
    }
}
