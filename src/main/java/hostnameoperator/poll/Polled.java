package hostnameoperator.poll;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One need in a {@link PollingCache}, whose lock guards it. A subclass adds what its schedule must remember. */
public abstract class Polled<N, T> {
    /** The hostnames that depend on it, each with the account that owns its lease. */
    final Map<String, String> dependents = new HashMap<>();

    boolean fetching;

    @Nullable
    T answer;

    private final N need;

    protected Polled(N need) {
        this.need = need;
    }

    public final N need() {
        return need;
    }

    public final Optional<T> answer() {
        return Optional.ofNullable(answer);
    }

    public final Stream<String> tenants() {
        return dependents.values().stream().distinct();
    }

    /** When to fetch it next. */
    protected abstract Instant due();

    /** Learns whether the answer is wrong for a hostname. It is not wrong for one that no longer needs it. */
    protected void setWrong(String hostname, boolean wrong, Instant now) {}

    /** The hostnames to plan again after a fetch that has not changed the answer. */
    protected Set<String> affectedAnyway() {
        return Set.of();
    }
}
