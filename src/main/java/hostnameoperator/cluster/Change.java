package hostnameoperator.cluster;

import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One event of a watch.
 *
 * @param before null unless the object was updated
 * @param own whether it reports a write of our own
 * @param cluster it already shows the change
 */
public record Change<T extends Resource>(T now, @Nullable T before, boolean deleted, boolean own, ClusterView cluster) {
    public Meta meta() {
        return now.meta();
    }

    public Stream<T> versions() {
        return before == null ? Stream.of(now) : Stream.of(now, before);
    }

    /** Whether the object was added, deleted or replaced, or has a new generation. */
    public boolean ofSpec() {
        return before == null
                || !before.meta().uid().equals(meta().uid())
                || before.meta().generation() != meta().generation();
    }

    /** Whether the object was added or deleted, or this part of it differs. */
    public boolean of(Function<T, ?> part) {
        return before == null || !Objects.equals(part.apply(before), part.apply(now));
    }

    public Set<String> allHostnamesIf(boolean matters) {
        return matters ? cluster.hostnames() : Set.of();
    }

    public Set<String> hostnamesInItsNamespace() {
        return cluster.hostnamesIn(meta().namespace());
    }

    public Set<String> ifDeclared(String hostname) {
        return cluster.isDeclared(hostname) ? Set.of(hostname) : Set.of();
    }
}
