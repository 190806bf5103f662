package hostnameoperator.core;

import static java.util.Comparator.comparing;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.api.HistoryEntry;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameStatus;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the next plan needs in order to continue a hostname's history. It is ahead of the bindings while their writes
 * wait, and it outlives them, because the provider's daemon may delete a ProviderHost and create it again.
 *
 * @param recorded by ProviderHost, the conditions that its history has been told of, and that history
 * @param holder the last valid declaration, or null if none is known
 * @param repairs those that have been made since the last plan, newest first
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

    public static Optional<Holder> storedHolder(Snapshot snapshot) {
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

    public HistoryState withRepairs(List<HistoryEntry> newestFirst) {
        return newestFirst.isEmpty() ? this : new HistoryState(recorded, holder, newestFirst, departed);
    }
}
