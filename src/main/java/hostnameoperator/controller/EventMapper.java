package hostnameoperator.controller;

import static java.util.stream.Collectors.toSet;

import hostnameoperator.akash.HostnameSet;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.Restrictions;
import hostnameoperator.cluster.Challenge;
import hostnameoperator.cluster.Gateway;
import hostnameoperator.cluster.GatewayClass;
import hostnameoperator.cluster.Namespace;
import hostnameoperator.cluster.Route;
import hostnameoperator.controller.queue.LeaseIndex;
import hostnameoperator.controller.queue.Prioritizer;
import hostnameoperator.controller.queue.Priority;
import hostnameoperator.core.Attachment;
import hostnameoperator.core.Bindings;
import hostnameoperator.core.Sites;
import hostnameoperator.kube.store.ClusterCache;
import hostnameoperator.policy.AllowList;
import hostnameoperator.policy.PolicyResolver;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.HostClaim;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import hostnameoperator.runtime.Component;
import hostnameoperator.tls.TlsResource;
import jakarta.inject.Inject;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Maps a changed object to the hostnames that must be reconciled because of it. */
@Component
final class EventMapper implements Prioritizer, LeaseIndex {
    private final ClusterCache cache;
    private final OwnWrites ownWrites;

    @Inject
    EventMapper(ClusterCache cache, OwnWrites ownWrites) {
        this.cache = cache;
        this.ownWrites = ownWrites;
    }

    @Override
    public Priority priorityOf(String hostname) {
        return Priority.of(hostname, cache);
    }

    /** An undeclared hostname counts for the lease that has its route. With no route, it is on its own. */
    @Override
    public String leaseOf(String hostname) {
        return cache.providerHosts(hostname).stream()
                .flatMap(host -> Stream.ofNullable(host.declaration()))
                .map(declared -> declared.lease().namespace())
                .findFirst()
                .or(() -> cache.routes(hostname).stream()
                        .map(route -> route.meta().namespace())
                        .findFirst())
                .orElse(hostname);
    }

    @Override
    public int hostnameCount(String lease) {
        return cache.hostnamesIn(lease).size();
    }

    /**
     * A tenant's change, and someone else's edit or delete of what we wrote, have the highest priority. Changes of
     * status, and the events for our own writes, have the lowest.
     */
    Map<String, Priority> prioritized(Resource changed, @Nullable Resource before, boolean deleted) {
        Function<String, Priority> priority = switch (changed.meta().kind().role()) {
            case PROVIDER_HOST ->
                hostname -> before instanceof ProviderHost then
                                && changed instanceof ProviderHost now
                                && then.revision() == now.revision()
                        ? Priority.STATUS
                        : Priority.URGENT;
            case MANIFEST, POLICY -> hostname -> Priority.URGENT;
            case ROUTE, EXTENSION, TLS -> {
                boolean repair = mayNeedRepair(changed, before, deleted);
                yield hostname ->
                        repair && isRepairUrgent(hostname, changed.meta()) ? Priority.URGENT : Priority.STATUS;
            }
            case NAMESPACE ->
                hostname -> !deleted
                                && !changed.meta().deleting()
                                && LeaseId.isNamespace(changed.meta().name())
                                && !hasRoute(hostname, changed.meta().name())
                        ? Priority.URGENT
                        : Priority.STATUS;
            case OPERATOR, ROUTE_PARENT -> this::priorityOf;
            default -> hostname -> Priority.STATUS;
        };
        return hostnames(changed, before).stream().collect(Collectors.toMap(hostname -> hostname, priority));
    }

    Set<String> hostnames(Resource changed, @Nullable Resource before) {
        Meta meta = changed.meta();
        return switch (meta.kind().role()) {
            case RECORD -> Set.of(meta.name());
            case PROVIDER_HOST, BINDING, ROUTE ->
                Stream.concat(Stream.of(changed), Stream.ofNullable(before))
                        .flatMap(this::namedBy)
                        .flatMap(this::withFormerBindings)
                        .collect(toSet());
            case MANIFEST -> cache.hostnamesIn(meta.name());
            case NAMESPACE ->
                relabelledProxyNamespace(changed, before) ? cache.hostnames() : cache.hostnamesIn(meta.name());
            // A policy in a Gateway's namespace may apply to every route.
            case EXTENSION ->
                inGatewayNamespace(meta) && affectsRouting(changed, before)
                        ? cache.hostnames()
                        : attachedTo(changed, before);
            case TLS -> LeaseId.isNamespace(meta.namespace()) ? attachedTo(changed, before) : placedAtGateway(changed);
            case ISSUANCE ->
                changed instanceof Challenge challenge ? declared(challenge.hostname()) : cache.hostnames();
            case WORKLOAD -> cache.hostnamesIn(meta.namespace());
            case POLICY -> affectsRouting(changed, before) ? selectedBy(changed, before) : Set.of();
            case OPERATOR, ROUTE_PARENT -> affectsRouting(changed, before) ? cache.hostnames() : Set.of();
        };
    }

    /** Whether someone else has deleted an object, or has changed more than the status of one that may be ours. */
    private boolean mayNeedRepair(Resource changed, @Nullable Resource before, boolean deleted) {
        if (!(changed instanceof Document now)) {
            return false;
        }
        if (deleted) {
            // Someone else's route matters too, because it may have had the name that we need.
            return !ownWrites.takeDelete(now.meta())
                    && (now.hasLeaseLabels() || now.meta().kind().role() == Kind.Role.ROUTE);
        }
        if (before == null
                && now.meta().kind() == Kind.HTTP_ROUTE
                && cache.providerHosts(now.meta().name()).isEmpty()) {
            // A restore may bring a route before the object that enforces its allow-list.
            return AllowList.isMarked(new Route(now));
        }
        if (!(before instanceof Document then) || ownWrites.takeUpdate(then.meta(), now.meta())) {
            return false;
        }
        boolean statusOnly = now.meta().uid().equals(then.meta().uid())
                && now.meta().generation() == then.meta().generation()
                && now.statusHash() != then.statusHash();
        return !statusOnly && (now.hasLeaseLabels() || then.hasLeaseLabels());
    }

    /** The garbage collector deletes a route's policies after the route, and those need no repair. */
    private boolean isRepairUrgent(String hostname, Meta object) {
        return object.kind().role() == Kind.Role.ROUTE
                || hasRoute(hostname, object.namespace())
                || (object.kind().role() == Kind.Role.TLS && !LeaseId.isNamespace(object.namespace()));
    }

    private boolean hasRoute(String hostname, String namespace) {
        return cache.routes(hostname).stream()
                .anyMatch(route -> route.meta().namespace().equals(namespace));
    }

    /** The hostnames of a policy, filter, Certificate or ListenerSet. If in doubt, all those of its lease. */
    private Set<String> attachedTo(Resource changed, @Nullable Resource before) {
        String namespace = changed.meta().namespace();
        Set<String> names = new HashSet<>();
        for (Resource version : before == null ? List.of(changed) : List.of(changed, before)) {
            Optional<Set<String>> found =
                    version instanceof Document document ? Attachment.namesOf(document) : Optional.empty();
            if (found.isEmpty()) {
                return cache.hostnamesIn(namespace);
            }
            names.addAll(found.get());
        }
        names.removeIf(name -> cache.providerHosts(name).isEmpty() && !hasRoute(name, namespace));
        return names;
    }

    private Set<String> selectedBy(Resource changed, @Nullable Resource before) {
        Set<HostnamePolicy.Selector> selectors = Stream.concat(Stream.of(changed), Stream.ofNullable(before))
                .flatMap(version -> ((HostnamePolicy) version).spec().selectors())
                .collect(toSet());
        boolean byNameOnly = selectors.stream().allMatch(each -> each.type() == HostnamePolicy.Selector.Type.HOSTNAME);
        Stream<String> selected = byNameOnly
                ? selectors.stream().map(HostnamePolicy.Selector::value)
                : cache.hostnames().stream()
                        .filter(hostname -> PolicyResolver.selectorsOf(hostname, cache).stream()
                                .anyMatch(selectors::contains));
        // An invalid policy may still restrict hostnames that it no longer selects.
        Stream<String> restricted = cache.bindings().stream()
                .filter(binding -> Stream.ofNullable(binding.spec().restrictions())
                        .flatMap(Restrictions::sources)
                        .map(Restrictions.Source::policy)
                        .anyMatch(changed.meta().name()::equals))
                .map(binding -> Bindings.keyOf(binding, cache));
        return Stream.concat(withGenerated(selected.toList()), restricted).collect(toSet());
    }

    private Stream<String> withGenerated(List<String> hostnames) {
        HostnameSet undeclared = HostnameSet.of(hostnames.stream()
                .filter(hostname -> cache.providerHosts(hostname).isEmpty())
                .toList());
        return Stream.of(
                        hostnames.stream(),
                        hostnames.stream()
                                .flatMap(hostname -> cache.providerHosts(hostname).stream())
                                .flatMap(host -> Stream.ofNullable(host.declaration()))
                                .flatMap(new Sites(cache)::generatedFor),
                        cache.manifests().stream()
                                .filter(manifest -> manifest.listsAny(undeclared))
                                .flatMap(manifest ->
                                        cache.hostnamesIn(manifest.meta().name()).stream()))
                .flatMap(names -> names);
    }

    /** NetworkPolicies admit a proxy by the labels of its namespace. */
    private boolean relabelledProxyNamespace(Resource changed, @Nullable Resource before) {
        return changed instanceof Namespace now
                && before instanceof Namespace then
                && !now.labels().equals(then.labels())
                && cache.workloads().stream()
                        .flatMap(workloads -> workloads.proxyPods().stream())
                        .anyMatch(
                                pod -> pod.meta().namespace().equals(now.meta().name()));
    }

    /** Someone else's object matters too, because it may have the name that we need. */
    private Set<String> placedAtGateway(Resource changed) {
        return new TlsResource((Document) changed)
                .placedFor(cache.namespaceOf(Kind.Scope.MANIFEST_NAMESPACE))
                .map(Set::of)
                .orElseGet(() -> declared(changed.meta().name()));
    }

    private Set<String> declared(String hostname) {
        return cache.providerHosts(hostname).isEmpty() ? Set.of() : Set.of(hostname);
    }

    private boolean inGatewayNamespace(Meta object) {
        return cache.gateways().stream()
                .anyMatch(gateway -> gateway.meta().namespace().equals(object.namespace()));
    }

    private Stream<String> namedBy(Resource resource) {
        String name = resource.meta().name();
        if (resource instanceof ProviderHost host) {
            return Stream.of(
                            Stream.of(name, host.key()),
                            cache.binding(name).stream().flatMap(this::namedBy),
                            Stream.ofNullable(host.declaration()).flatMap(new Sites(cache)::dependentsOf))
                    .flatMap(names -> names);
        }
        if (resource instanceof HostnameBinding binding) {
            return Stream.concat(binding.hostnames().stream(), Stream.of(Bindings.keyOf(binding, cache)));
        }
        Stream<String> claimed =
                resource instanceof Document route ? route.claims().stream().map(HostClaim::hostname) : Stream.empty();
        return Stream.concat(
                Stream.of(name),
                claimed.filter(hostname -> !cache.providerHosts(hostname).isEmpty()));
    }

    /** A binding whose hostname was edited waits until the route of its former hostname is deleted. */
    private Stream<String> withFormerBindings(String hostname) {
        return Stream.concat(
                Stream.of(hostname), cache.bindings(hostname).stream().map(binding -> Bindings.keyOf(binding, cache)));
    }

    /**
     * The status of a Gateway counts its routes, and the status of a HostnameOperator counts its hostnames. A change in
     * those counts is no reason to reconcile every hostname.
     */
    private static boolean affectsRouting(Resource after, @Nullable Resource before) {
        if (before == null
                || !before.meta().uid().equals(after.meta().uid())
                || before.meta().generation() != after.meta().generation()) {
            return true;
        }
        if (after instanceof GatewayClass now && before instanceof GatewayClass then) {
            return now.supportsCors() != then.supportsCors();
        }
        return after instanceof Gateway now
                && before instanceof Gateway then
                && !(Objects.equals(now.programmed(), then.programmed())
                        && now.addresses().equals(then.addresses()));
    }
}
