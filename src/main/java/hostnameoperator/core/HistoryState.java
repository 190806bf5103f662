package hostnameoperator.core;

import static java.util.Comparator.comparing;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.api.HistoryEntry;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.resource.Meta;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the next plan needs in order to continue a hostname's history. It is ahead of the bindings while their writes
 * wait, and it outlives them, because the provider's daemon may delete a ProviderHost and create it again.
 *
 * @param recorded by ProviderHost, the conditions that its history has been told of, and that history
 * @param holder the last valid declaration, or null if none is known
 * @param repairs those that have been made since the last status, newest first
 * @param departed whether the hostname has neither a ProviderHost nor a binding any more
 */
public record HistoryState(
        Map<String, HostnameStatus> recorded, @Nullable Holder holder, List<HistoryEntry> repairs, boolean departed) {
    public static final HistoryState NONE = new HistoryState(Map.of(), null, List.of(), false);

    /** The name of a ProviderHost that has had the hostname, and its lease. */
    public record Holder(String name, LeaseId lease) {}

    /** What the bindings say. A standby starts from this, because only the leader's history counts. */
    public static HistoryState stored(Snapshot snapshot) {
        return new HistoryState(
                Map.copyOf(snapshot.storedStatuses()), storedHolder(snapshot).orElse(null), List.of(), false);
    }

    private static Optional<Holder> storedHolder(Snapshot snapshot) {
        return snapshot.bindings().values().stream()
                .sorted(comparing((HostnameBinding binding) ->
                                binding.spec().routes().isEmpty())
                        .thenComparing(binding -> !isWinner(binding, snapshot)))
                .flatMap(binding -> Optional.ofNullable(binding.spec().lease())
                        .flatMap(LeaseId::parse)
                        .map(lease -> new Holder(binding.meta().name(), lease))
                        .stream())
                .findFirst();
    }

    private static boolean isWinner(HostnameBinding binding, Snapshot snapshot) {
        return snapshot.winner()
                .filter(host -> host.meta().name().equals(binding.meta().name()))
                .isPresent();
    }

    /** After a start, the binding tells who had the hostname. If that is gone, the former lease's route does. */
    public Optional<Holder> formerHolder(Snapshot snapshot, List<Meta> ours) {
        return Optional.ofNullable(holder)
                .or(() -> storedHolder(snapshot))
                .or(() -> ours.stream()
                        .sorted(Meta.OLDEST_FIRST)
                        .flatMap(route -> snapshot.leaseOf(route.ref()).stream())
                        .findFirst()
                        .map(lease -> new Holder(snapshot.hostname(), lease)));
    }

    /** Notes the former holder before writes are made, because they may delete the route that names it. */
    public HistoryState knowingHolder(Ownership ownership) {
        return holder != null
                ? this
                : new HistoryState(
                        recorded,
                        formerHolder(ownership.snapshot(), ownership.ours()).orElse(null),
                        repairs,
                        departed);
    }

    public HistoryState withRepair(HistoryEntry newest) {
        return new HistoryState(
                recorded,
                holder,
                Stream.concat(Stream.of(newest), repairs.stream()).toList(),
                departed);
    }
}
