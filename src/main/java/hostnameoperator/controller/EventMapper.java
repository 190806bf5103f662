package hostnameoperator.controller;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import hostnameoperator.cluster.Change;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Urgency;
import hostnameoperator.cluster.Watch;
import hostnameoperator.controller.queue.LeaseIndex;
import hostnameoperator.controller.queue.Prioritizer;
import hostnameoperator.controller.queue.Priority;
import hostnameoperator.plan.Planner;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Resource;
import hostnameoperator.runtime.Component;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the {@link Watch} of a changed object which hostnames must be reconciled, and ranks them for the queue. */
@Component
final class EventMapper implements Prioritizer, LeaseIndex {
    private final Map<Kind, Watch<?>> watches = Planner.watches().stream().collect(toMap(Watch::kind, watch -> watch));
    private final ClusterView cluster;

    @Inject
    EventMapper(ClusterView cluster) {
        this.cluster = cluster;
    }

    @Override
    public Priority priorityOf(String hostname) {
        return Priority.of(hostname, cluster);
    }

    /** An undeclared hostname counts for the lease that has its route. With no route, it is on its own. */
    @Override
    public String leaseOf(String hostname) {
        return cluster.providerHosts(hostname).stream()
                .flatMap(host -> Stream.ofNullable(host.declaration()))
                .map(declared -> declared.lease().namespace())
                .findFirst()
                .or(() -> cluster.routes(hostname).stream()
                        .map(route -> route.meta().namespace())
                        .findFirst())
                .orElse(hostname);
    }

    @Override
    public int hostnameCount(String lease) {
        return cluster.hostnamesIn(lease).size();
    }

    /** {@code own} is whether one of our writes has caused the event. */
    Map<String, Priority> prioritized(Resource changed, @Nullable Resource before, boolean deleted, boolean own) {
        Mapped<?> event = event(watchOf(changed), changed, before, deleted, own);
        return event.hostnames().stream()
                .collect(toMap(hostname -> hostname, hostname -> rank(hostname, event.urgency(hostname))));
    }

    Set<String> hostnames(Resource object) {
        return event(watchOf(object), object, null, false, false).hostnames();
    }

    /** Whether the status of every hostname may change. */
    boolean concernsAll(Resource changed, @Nullable Resource before, boolean deleted) {
        return event(watchOf(changed), changed, before, deleted, false).concernsAll();
    }

    private Priority rank(String hostname, Urgency urgency) {
        return switch (urgency) {
            case URGENT -> Priority.URGENT;
            case BACKLOG -> priorityOf(hostname);
            case STATUS -> Priority.STATUS;
        };
    }

    private Watch<?> watchOf(Resource object) {
        return requireNonNull(watches.get(object.meta().kind()));
    }

    private <T extends Resource> Mapped<T> event(
            Watch<T> watch, Resource now, @Nullable Resource before, boolean deleted, boolean own) {
        return new Mapped<>(
                watch.events(),
                new Change<>(watch.cast(now), before == null ? null : watch.cast(before), deleted, own, cluster));
    }

    private record Mapped<T extends Resource>(Watch.Events<T> events, Change<T> change) {
        Set<String> hostnames() {
            return events.hostnames().apply(change);
        }

        Urgency urgency(String hostname) {
            return events.urgency().apply(change, hostname);
        }

        boolean concernsAll() {
            return events.concernsAll().test(change);
        }
    }
}
