package hostnameoperator.proxy.nginx;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Action;
import hostnameoperator.core.Dependent;
import hostnameoperator.net.Hostnames;
import hostnameoperator.proxy.spi.Answer;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.proxy.spi.GatewayRoute;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans the policies and the filter of one HTTPRoute.
 *
 * <p>If a directive reaches a route twice, nginx's reload fails for every tenant. The controller also sees changes to
 * different kinds in no fixed order. So a directive is added only after the controller has acknowledged its removal
 * from wherever it was before.
 */
final class NginxPlanner {
    private static final Kind FILTER = NginxKinds.SNIPPETS_FILTER;

    private final GatewayRoute route;
    private final Enforcement.Builder plan;
    private final Capabilities capabilities;
    private final @Nullable Route current;
    private final String ourName;
    private final Set<String> referenced;
    private final Set<String> attach = new TreeSet<>();
    private final Set<String> detach = new TreeSet<>();

    NginxPlanner(GatewayRoute route, Enforcement.Builder plan) {
        this.route = route;
        this.plan = plan;
        this.capabilities = route.capabilities();
        this.current = route.current();
        this.ourName = Hostnames.childName(route.ref().name());
        this.referenced = current == null ? Set.of() : FilterRefs.of(current);
    }

    /** Makes our objects carry just these options. */
    void enforce(Map<NginxOption, NginxOption.Value> wanted) {
        plan.answer(sources(wanted.keySet()), Answer.IN_FORCE);
        wanted.keySet().forEach(option -> option.reportRounding(route.options(), plan));
        planFilter(carriedBy(FILTER, wanted));
        planPolicy(NginxKinds.CLIENT_POLICY, carriedBy(NginxKinds.CLIENT_POLICY, wanted));
        planPolicy(NginxKinds.PROXY_POLICY, carriedBy(NginxKinds.PROXY_POLICY, wanted));
        reportStaleValues(wanted.keySet());
        editRoute();
    }

    /** For a Gateway that has another controller. That answers 500 for a reference to a filter, so nothing may wait. */
    void removeAtOnce() {
        ourFilterNames().forEach(detach::add);
        plan.editRoute(FilterRefs.edit(attach, detach));
        route.extensions().stream()
                .filter(this::isOurs)
                .forEach(ours -> route.delete(ours).ifPresent(plan::afterRoute));
    }

    private void editRoute() {
        if (route.frozen() == null) {
            plan.editRoute(FilterRefs.edit(attach, detach));
        }
    }

    /** The wanted options that our object of this kind should carry, and may. */
    private Map<NginxOption, NginxOption.Value> carriedBy(Kind kind, Map<NginxOption, NginxOption.Value> wanted) {
        Map<NginxOption, NginxOption.Value> carried = new EnumMap<>(NginxOption.class);
        wanted.forEach((option, value) -> {
            Optional<String> noPolicy = whyNoPolicy(option);
            if ((noPolicy.isPresent() ? FILTER : option.preferredKind()) == kind) {
                obstacle(option, kind)
                        .ifPresentOrElse(
                                why -> cannotEnforce(
                                        Set.of(option),
                                        noPolicy.map(first -> first + ", and ").orElse("") + why),
                                () -> carried.put(option, value));
            }
        });
        return carried;
    }

    /** Why an option goes into the filter although a policy has a field for it. */
    private Optional<String> whyNoPolicy(NginxOption option) {
        Kind kind = option.preferredKind();
        if (kind == FILTER) {
            return Optional.empty();
        }
        return capabilities
                .obstacle(kind)
                .or(() -> option.needsRecentCrd() && !capabilities.recentCrds().contains(kind)
                        ? Optional.of(
                                "the installed " + kind + " has no timeouts, which came with NGINX Gateway Fabric 2.6")
                        : Optional.empty());
    }

    private Optional<String> obstacle(NginxOption option, Kind kind) {
        return capabilities
                .obstacle(kind)
                .or(() -> route.extensions().stream()
                        .filter(other -> !isChangeable(other) && applies(other) && option.isSetBy(other))
                        .map(other -> other.ref() + " sets it already")
                        .findFirst())
                .or(() -> route.extension(kind, ourName)
                        .filter(other -> !isOurs(other))
                        .map(other -> Dependent.nameTaken(other.ref())))
                .or(() -> mayBeInHiddenPolicy(option)
                        ? Optional.of("a " + option.preferredKind() + " that we cannot read applies to the route, "
                                + "and may set it")
                        : Optional.empty());
    }

    /** The controller marks a route that a policy applies to. What the attached filter has now is known to be safe. */
    private boolean mayBeInHiddenPolicy(NginxOption option) {
        Kind policy = option.preferredKind();
        return current != null
                && policy != FILTER
                && capabilities.hidden(policy)
                && ourFilterNames()
                        .flatMap(name -> route.extension(FILTER, name).stream())
                        .noneMatch(option::isSetBy)
                && current.isAffectedBy(policy.toString());
    }

    private void planFilter(Map<NginxOption, NginxOption.Value> options) {
        if (!capabilities.canWrite(FILTER)) {
            ourFilterNames().filter(this::isDangling).forEach(detach::add);
            return;
        }
        Optional<Extension> filter = reusable(FILTER);
        boolean attached = referenced.contains(ourName)
                && filter.filter(NginxPlanner::isAccepted).isPresent();
        dropUnsafe(options, FILTER, filter);
        ourFilterNames()
                .filter(name -> !(attached && name.equals(ourName) && !options.isEmpty()))
                .forEach(detach::add);
        var wanted = new NginxResource(FILTER, route.ref(), options);
        write(wanted);
        if (options.isEmpty()) {
            return;
        }
        if (attached) {
            attach.add(ourName);
        } else if (filter.filter(found -> isAccepted(found) && found.acknowledged() && wanted.matchesSpecOf(found))
                .isEmpty()) {
            cannotEnforce(options.keySet(), whyNotAccepted(filter));
        } else if (route.frozen() == null
                && options.keySet().stream().allMatch(option -> isSafeToAdd(option, FILTER))) {
            attach.add(ourName);
        } else {
            awaiting(options.keySet(), "the route does not refer to its SnippetsFilter yet");
        }
    }

    private static String whyNotAccepted(Optional<Extension> filter) {
        return filter.flatMap(Extension::acceptance)
                .filter(ConditionResult::isFalse)
                .map(result -> "the Gateway rejected the SnippetsFilter (" + result.message() + ")")
                .orElse("the Gateway has not accepted the SnippetsFilter. If this lasts, "
                        + "enable snippets in NGINX Gateway Fabric");
    }

    private void planPolicy(Kind kind, Map<NginxOption, NginxOption.Value> options) {
        if (!capabilities.canWrite(kind)) {
            return;
        }
        Optional<Extension> policy = reusable(kind);
        dropUnsafe(options, kind, policy.filter(found -> found.targets(route.ref())));
        write(new NginxResource(kind, route.ref(), options));
        Optional<ConditionResult> accepted = policy.flatMap(Extension::currentAcceptance);
        if (accepted.filter(ConditionResult::isFalse).isPresent()) {
            cannotEnforce(options.keySet(), whyRejected(kind, accepted.get()));
        } else if (accepted.filter(ConditionResult::isTrue).isEmpty()) {
            awaiting(options.keySet(), "the Gateway has not reported on the " + kind + " yet");
        }
    }

    private static String whyRejected(Kind kind, ConditionResult rejection) {
        // The advice comes first, because the controller's own message may be long enough to be cut.
        return rejection.reason().equals("TargetConflict")
                ? "the Gateway rejected the " + kind + " with TargetConflict, because two routes overlap. "
                        + "That is normal while a hostname moves between leases. If it lasts, remove the duplicate "
                        + "route. Before 2.6.3, NGINX Gateway Fabric then rejects every tenant's policies ("
                        + rejection.message() + ")"
                : "the Gateway rejected the " + kind + " (" + rejection.message() + ")";
    }

    /** Drops the options that our object does not have yet, and that may still reach the route from elsewhere. */
    private void dropUnsafe(Map<NginxOption, NginxOption.Value> options, Kind kind, Optional<Extension> ours) {
        for (NginxOption option : List.copyOf(options.keySet())) {
            if (ours.filter(option::isSetBy).isEmpty() && !isSafeToAdd(option, kind)) {
                options.remove(option);
                if (referenced.stream()
                        .allMatch(name -> route.extension(FILTER, name).isPresent())) {
                    awaiting(Set.of(option), "the Gateway has yet to acknowledge a change to the route or its filters");
                } else {
                    cannotEnforce(
                            Set.of(option), "the route refers to a SnippetsFilter that cannot be read, and may set it");
                }
            }
        }
    }

    private boolean isSafeToAdd(NginxOption option, Kind kind) {
        return (current == null || !current.awaitsGateway())
                && referenced.stream()
                        .filter(this::mayStillApply)
                        .filter(name -> !(kind == FILTER && name.equals(ourName)))
                        .allMatch(name -> route.extension(FILTER, name)
                                .filter(filter -> !option.isSetBy(filter))
                                .filter(filter ->
                                        filter.acknowledged() || filter.meta().generation() == 1)
                                .isPresent())
                && route.extensions().stream()
                        .noneMatch(policy ->
                                policy.meta().kind() != kind && policy.targets(route.ref()) && option.isSetBy(policy));
    }

    /** A reference that this plan removes stays in effect until the Gateway reports, if it ever does. */
    private boolean mayStillApply(String filter) {
        return current != null && referenced.contains(filter) && (current.reported() || !detach.contains(filter));
    }

    /** Writes our object of this kind, and deletes those of its kind that are obsolete. */
    private void write(NginxResource wanted) {
        Ref ref = wanted.ref();
        Optional<Extension> kept =
                reusable(ref.kind()).filter(found -> !wanted.options().isEmpty());
        boolean nameFree = true;
        for (Extension existing : route.extensions()) {
            if (existing.meta().kind() == ref.kind() && isOurs(existing) && !kept.equals(Optional.of(existing))) {
                boolean deleted = delete(existing);
                nameFree &= deleted || !existing.ref().equals(ref);
            }
        }
        Optional<Action> write = wanted.options().isEmpty()
                ? Optional.empty()
                : route.dependent(ref, this::isOurs, wanted::applyTo).write();
        Optional<String> hold = write.flatMap(needed -> route.hold(ref));
        if (hold.isPresent()) {
            cannotEnforce(wanted.options().keySet(), hold.get());
        } else if (nameFree) {
            write.ifPresent(plan::afterRoute);
        }
    }

    /** A filter is deleted only after the reference to it is gone, because a dangling reference answers 500. */
    private boolean delete(Extension obsolete) {
        boolean inUse = obsolete.meta().kind() == FILTER
                && (mayStillApply(obsolete.meta().name()) || (current != null && current.awaitsGateway()));
        Optional<Action> delete = inUse ? Optional.empty() : route.delete(obsolete);
        delete.ifPresent(plan::afterRoute);
        return delete.isPresent();
    }

    /** An option that is back at its default is not in force while an object of ours still has its old value. */
    private void reportStaleValues(Set<NginxOption> wanted) {
        for (Extension ours : route.extensions()) {
            if (isOurs(ours) && applies(ours) && route.hold(ours.ref()).isPresent()) {
                cannotEnforce(
                        Stream.of(NginxOption.values())
                                .filter(option -> !wanted.contains(option) && option.isSetBy(ours))
                                .toList(),
                        ours.ref() + " still has an earlier value, and cannot be changed now");
            }
        }
    }

    private Optional<Extension> reusable(Kind kind) {
        return route.extension(kind, ourName).filter(found -> isOurs(found) && route.isReusable(found));
    }

    /** The route's references to a filter of ours, or to a missing filter that has one of our names. */
    private Stream<String> ourFilterNames() {
        return referenced.stream()
                .filter(name -> name.equals(ourName) || name.equals(route.ref().name()))
                .filter(name -> route.extension(FILTER, name).map(this::isOurs).orElse(true));
    }

    private boolean isDangling(String filter) {
        return !capabilities.hidden(FILTER)
                && route.extension(FILTER, filter)
                        .filter(NginxPlanner::isAccepted)
                        .isEmpty();
    }

    private static boolean isAccepted(Extension filter) {
        return filter.acceptance().filter(ConditionResult::isTrue).isPresent();
    }

    private boolean isOurs(Extension extension) {
        return NginxResource.belongsTo(extension, route.ref());
    }

    private boolean isChangeable(Extension extension) {
        return isOurs(extension) && capabilities.canWrite(extension.meta().kind());
    }

    private boolean applies(Extension extension) {
        return extension.meta().kind() == FILTER
                ? mayStillApply(extension.meta().name())
                : extension.targets(route.ref());
    }

    private void cannotEnforce(Collection<NginxOption> options, String why) {
        plan.answer(sources(options), Answer.cannot(why));
    }

    private void awaiting(Collection<NginxOption> options, String why) {
        plan.answer(sources(options), Answer.awaiting(why));
    }

    private List<HttpOption> sources(Collection<NginxOption> options) {
        return options.stream()
                .flatMap(option -> option.sources(route.options()).stream())
                .toList();
    }
}
