package hostnameoperator.core;

import hostnameoperator.cluster.Failure;
import hostnameoperator.resource.Ref;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The current attempt to reconcile a hostname.
 *
 * @param number 1, plus the number of attempts in a row that failed before it
 * @param failures the writes that failed, which are not repeated within this attempt
 * @param failedDeletes the objects among those whose failed write was a delete
 */
public record RetryState(int number, Map<Ref, Failure> failures, Set<Ref> failedDeletes) {
    public static final RetryState FIRST = new RetryState(1, Map.of());

    public RetryState(int number, Map<Ref, Failure> failures) {
        this(number, failures, Set.of());
    }

    public Optional<Failure> failure(Ref target) {
        return Optional.ofNullable(failures.get(target));
    }

    public RetryState failed(Ref target, Failure failure) {
        Map<Ref, Failure> more = new HashMap<>(failures);
        more.put(target, failure);
        return new RetryState(number, Map.copyOf(more), failedDeletes);
    }

    public RetryState deleteFailed(Ref target) {
        Set<Ref> more = new HashSet<>(failedDeletes);
        more.add(target);
        return new RetryState(number, failures, Set.copyOf(more));
    }

    /** Allows the writes that failed in this way to be made again. */
    public RetryState without(Failure.Type type) {
        Map<Ref, Failure> fewer = new HashMap<>(failures);
        fewer.values().removeIf(failure -> failure.type() == type);
        return new RetryState(number, Map.copyOf(fewer), failedDeletes);
    }
}
