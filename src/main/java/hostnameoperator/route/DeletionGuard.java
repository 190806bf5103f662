package hostnameoperator.route;

import static java.util.Comparator.comparing;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.cluster.DeletionHolds.Cause;
import hostnameoperator.cluster.ProviderHostStorage;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.HoldLabel;
import hostnameoperator.core.Removal;
import hostnameoperator.core.Snapshot;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.DeletionDelays;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells an ordinary removal from an accident that would take many routes away, whatever its cause. A plan sees one
 * hostname only, so this collects what all plans have found. All instants that callers pass are on the monotonic clock.
 */
public final class DeletionGuard {
    /** The longest time that a delete waits while other hostnames keep going. */
    public static final Duration WAIT_LIMIT = Duration.ofMinutes(2);

    private static final int MIN_LEASES_TO_HOLD = 10;
    private static final int MIN_OWNERS_TO_HOLD = 3;
    private static final int MIN_LEASES_TO_WAIT = 3;

    /** Hostnames go together if less than this passes between one and the next. */
    private final Duration gap;

    private final Map<String, Declared> declared = new HashMap<>();
    private final Map<String, Going> going = new HashMap<>();
    private ProviderHostStorage storage = ProviderHostStorage.INTACT;
    private Instant storageReadAt = Instant.MIN;
    private Instant lastArrival = Instant.MIN;
    private boolean firstDecision = true;

    /** When a declared hostname last stopped being held. Others may be about to follow, as after a correction. */
    private Instant lastRelief = Instant.MIN;

    /** {@code domain} is false for a generated hostname. */
    private record Declared(Optional<LeaseId> lease, Instant created, boolean domain) {}

    /**
     * A hostname whose routes should go.
     *
     * @param basis see {@link HoldLabel#basis}
     * @param lastDeclared the latest timestamp at which it is known to have had a ProviderHost
     * @param cause null unless it is held
     */
    private record Going(
            List<Ref> routes,
            List<LeaseId> leases,
            Removal.Type type,
            String basis,
            Instant since,
            Instant lastDeclared,
            @Nullable Cause cause) {
        boolean vanished() {
            return type == Removal.Type.UNDECLARED;
        }

        boolean open() {
            return cause == null;
        }

        Going heldFor(@Nullable Cause why) {
            return open() ? new Going(routes, leases, type, basis, since, lastDeclared, why) : this;
        }

        Going heldAsOneOfMany() {
            return heldFor(vanished() ? Cause.MASS_DELETION : Cause.MASS_REFUSAL);
        }
    }

    public DeletionGuard(DeletionDelays delays) {
        this.gap = delays.grace();
    }

    /** Notes the removals in the latest plan of a hostname. Returns their type, if they are new. */
    public synchronized Optional<Removal.Type> observe(Snapshot snapshot, List<Removal> removals, Instant now) {
        String hostname = snapshot.hostname();
        Declared wasDeclared = declared.remove(hostname);
        Optional<Going> last = Optional.ofNullable(going.remove(hostname));
        snapshot.winner()
                .ifPresent(host -> declared.put(
                        hostname,
                        new Declared(
                                Optional.ofNullable(host.lease()),
                                host.meta().created(),
                                !snapshot.tenure().generated())));
        List<Route> routes = removals.stream()
                .flatMap(removal -> snapshot.route(removal.route()).stream())
                .toList();
        String basis = HoldLabel.basis(snapshot);
        Optional<Going> before = last.filter(earlier -> !routes.isEmpty() && earlier.basis.equals(basis));
        if (before.isEmpty()
                && last.filter(earlier -> !earlier.open() && !earlier.vanished())
                        .isPresent()) {
            lastRelief = now;
        }
        if (routes.isEmpty()) {
            return Optional.empty();
        }
        Removal.Type type = snapshot.winner().isEmpty()
                ? Removal.Type.UNDECLARED
                : removals.get(0).type();
        lastArrival = before.isEmpty() ? now : lastArrival;
        var found = new Going(
                routes.stream().map(Route::ref).toList(),
                routes.stream()
                        .flatMap(route -> snapshot.leaseOf(route.ref()).stream())
                        .toList(),
                type,
                basis,
                before.map(Going::since).orElse(now),
                before.map(Going::lastDeclared)
                        .orElseGet(() -> wasDeclared != null ? wasDeclared.created : lastWritten(snapshot, routes)),
                before.map(Going::cause).orElse(null));
        going.put(
                hostname,
                found.heldFor(routes.stream()
                        .flatMap(route -> HoldLabel.cause(route, snapshot).stream())
                        .findFirst()
                        .orElse(null)));
        return Optional.of(type).filter(unused -> before.isEmpty());
    }

    /** Routes and bindings are created only for a hostname that has a ProviderHost. */
    private static Instant lastWritten(Snapshot snapshot, List<Route> routes) {
        return Stream.concat(
                        routes.stream().map(Route::meta),
                        snapshot.bindings().values().stream().map(HostnameBinding::meta))
                .map(Meta::created)
                .max(Instant::compareTo)
                .orElseThrow();
    }

    /** A CRD may be missing only for a moment, so it is read repeatedly just after a hostname has vanished. */
    public synchronized boolean needsStorageRead(Instant now) {
        return (storage.namespaceDeleted() && now.isAfter(storageReadAt.plus(gap)))
                || matching(each -> each.open() && each.vanished()).stream()
                        .anyMatch(each -> !each.since.plus(gap).isBefore(storageReadAt));
    }

    public synchronized void observe(ProviderHostStorage read, Instant startedAt) {
        storage = read;
        storageReadAt = startedAt;
    }

    /** The first call must come after every hostname has been observed. */
    public synchronized DeletionHolds decide(Instant now, boolean namespaceDeleted) {
        boolean noNamespace = namespaceDeleted || storage.namespaceDeleted();
        going.replaceAll((hostname, each) ->
                each.vanished() ? each.heldFor(noNamespace ? Cause.NAMESPACE_DELETED : crdCause(each)) : each);
        holdStragglers();
        boolean settling = now.isBefore(lastRelief.plus(gap));
        Predicate<Going> counts = each -> each.open() || !(each.vanished() || settling);
        // A record that refuses one owner is no part of another accident, and would stay held when that has ended.
        Predicate<Going> byRecord = each -> each.type == Removal.Type.OWNER_RECORD;
        boolean manyByRecord = holdIfMany(byRecord, counts);
        if (!holdIfMany(byRecord.negate(), counts) && !manyByRecord) {
            holdIfMany(each -> true, counts);
        }
        firstDecision = false;

        Map<Ref, Cause> held = new HashMap<>();
        Map<Ref, String> bases = new HashMap<>();
        Set<Ref> cleared = new HashSet<>();
        Predicate<Going> mayGo = mayGo(now, settling);
        for (Going each : going.values()) {
            Cause cause = each.cause;
            if (cause != null) {
                each.routes.forEach(route -> held.put(route, cause));
                each.routes.forEach(route -> bases.put(route, each.basis));
            } else if (mayGo.test(each)) {
                cleared.addAll(each.routes);
            }
        }
        return new DeletionHolds(true, Map.copyOf(held), Map.copyOf(bases), Set.copyOf(cleared), noNamespace);
    }

    /** A removal waits while it may be the first of many, on a provider that is large enough for a hold. */
    private Predicate<Going> mayGo(Instant now, boolean settling) {
        List<Going> open = matching(Going::open);
        boolean large = !open.isEmpty()
                && leasesOfAll().distinct().limit(MIN_LEASES_TO_HOLD).count() == MIN_LEASES_TO_HOLD;
        boolean manyOwners = large && hasEnoughOwners(leasesOfAll());
        boolean spreading =
                large && now.isBefore(lastArrival.plus(gap)) && leasesOf(open).count() >= MIN_LEASES_TO_WAIT;
        return each -> {
            boolean overdue = !now.isBefore(each.since.plus(WAIT_LIMIT));
            // A vanished hostname has its grace time anyway. Any other gets the same here.
            return each.vanished()
                    ? !each.since.isAfter(storageReadAt) && (overdue || !spreading)
                    : !manyOwners || overdue || !(spreading || settling || now.isBefore(each.since.plus(gap)));
        };
    }

    /**
     * ProviderHosts that vanish are an accident whoever owns them. Ownership is measured against the tenants' domains,
     * because each lease also has a generated hostname, so refusals could never reach half of all hostnames.
     * Returns whether those {@code among} the removals are too many by themselves.
     */
    private boolean holdIfMany(Predicate<Going> among, Predicate<Going> counts) {
        List<Going> vanished = matching(each -> each.open() && each.vanished());
        Predicate<Going> refused = among.and(counts).and(each -> each.type.isRefusal());
        int total = declared.size() + vanished.size();
        Predicate<Going> held;
        if (isMost(matching(among.and(Going::open)), total)
                || (vanished.size() > declared.size() && leasesOf(vanished).count() >= MIN_LEASES_TO_HOLD)) {
            held = among;
        } else if (isMost(matching(among.and(counts)), total)) {
            // The rest of a refusal joins its hold. A hostname that a tenant drops meanwhile does not.
            held = among.and(each -> !each.vanished());
        } else if (matching(refused).size() >= MIN_LEASES_TO_HOLD
                && isMost(
                        matching(refused),
                        declared.values().stream().filter(Declared::domain).count())) {
            held = refused;
        } else {
            return false;
        }
        going.replaceAll((hostname, each) -> held.test(each) ? each.heldAsOneOfMany() : each);
        return true;
    }

    private static boolean isMost(List<Going> hostnames, long total) {
        return 2L * hostnames.size() > total
                && leasesOf(hostnames).count() >= MIN_LEASES_TO_HOLD
                && hasEnoughOwners(leasesOf(hostnames));
    }

    private static boolean hasEnoughOwners(Stream<LeaseId> leases) {
        return leases.map(LeaseId::owner).distinct().limit(MIN_OWNERS_TO_HOLD).count() == MIN_OWNERS_TO_HOLD;
    }

    private @Nullable Cause crdCause(Going hostname) {
        boolean deleted = storage.crdDeleted() && !hostname.since.isAfter(storageReadAt);
        return deleted || storage.crdCreated().isAfter(hostname.lastDeclared) ? Cause.CRD_DELETED : null;
    }

    /** The last hostnames to vanish are too few to count as an accident. After a restart, their order is not known. */
    private void holdStragglers() {
        Going latest = matching(each -> each.vanished() && !each.open()).stream()
                .max(comparing(Going::since))
                .orElse(null);
        if (latest == null) {
            return;
        }
        Instant end = latest.since;
        for (Instant since : matching(each -> each.vanished() && each.open()).stream()
                .map(Going::since)
                .sorted()
                .toList()) {
            if (since.isAfter(end) && (firstDecision || !since.isAfter(end.plus(gap)))) {
                end = since;
            }
        }
        Instant last = end;
        going.replaceAll(
                (hostname, each) -> each.since.isAfter(last) || !each.vanished() ? each : each.heldFor(latest.cause));
    }

    private List<Going> matching(Predicate<Going> test) {
        return going.values().stream().filter(test).toList();
    }

    private Stream<LeaseId> leasesOfAll() {
        return Stream.concat(
                leasesOf(matching(Going::open)), declared.values().stream().flatMap(each -> each.lease.stream()));
    }

    private static Stream<LeaseId> leasesOf(List<Going> hostnames) {
        return hostnames.stream().flatMap(each -> each.leases.stream()).distinct();
    }
}
