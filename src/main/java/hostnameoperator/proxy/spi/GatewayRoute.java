package hostnameoperator.proxy.spi;

import hostnameoperator.akash.HttpOptions;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Action;
import hostnameoperator.core.Dependent;
import hostnameoperator.core.Effects;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.core.WriteGate;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One HTTPRoute, as a {@link GatewayImplementation} gets it.
 *
 * @param current null if the route is yet to be created
 * @param options the tenant's, with the flag {@code proxy-buffer-size} added
 * @param frozen why its policies and filters must stay as they are, or null if they may be changed. An implementation
 *     then only reports, and keeps what it has added to the route.
 * @param effects for the writes that do not wait for the route's own, and for waits
 */
public record GatewayRoute(
        SiteSettings settings,
        Ref ref,
        @Nullable Route current,
        ParentRef gateway,
        HttpOptions options,
        @Nullable String frozen,
        Effects.Builder effects) {

    public GatewayRoute on(ParentRef other) {
        return new GatewayRoute(settings, ref, current, other, options, frozen, effects);
    }

    public ResolvedHostname host() {
        return settings.host();
    }

    public Capabilities capabilities() {
        return host().snapshot().capabilities();
    }

    /** The policies and filters in the route's namespace, whoever made them. */
    public List<Extension> extensions() {
        return host().snapshot().extensions();
    }

    public Optional<Extension> extension(Kind kind, String name) {
        return extensions().stream()
                .filter(found ->
                        found.meta().kind() == kind && found.meta().name().equals(name))
                .findFirst();
    }

    /** The policies and filters in the Gateway's namespace. */
    public List<Extension> gatewayExtensions() {
        return host().snapshot().gatewayExtensions();
    }

    /** The Gateway's controller, if that is known. */
    public Optional<String> controllerName() {
        return host().snapshot().parents().controllerName(gateway);
    }

    /** Whether the Gateway's controller is known to be this implementation. */
    public boolean isServedBy(GatewayImplementation implementation) {
        return controllerName().filter(implementation::isController).isPresent();
    }

    /** Whether an object of ours can be updated in place. One that an earlier route owns awaits garbage collection. */
    public boolean isReusable(Extension ours) {
        return current != null
                && !ours.meta().deleting()
                && ours.ownerUid(ref).orElse(uid()).equals(uid());
    }

    /** One of the route's policies or filters. Its shape includes the lease's labels, and the route as its owner. */
    public Dependent<Extension> dependent(Ref target, Predicate<Extension> ours, Dependent.Shape shape) {
        Dependent.Shape adopted = object -> {
            JsonTrees.label(object, host().declaration().lease());
            JsonTrees.own(object, ref, uid());
        };
        return Dependent.of(
                target,
                extension(target.kind(), target.name()),
                ours,
                this::isReusable,
                adopted.and(shape),
                current == null ? ref : null);
    }

    /** The delete of an object, unless that is under way or not allowed now. */
    public Optional<Action> delete(Extension extension) {
        return Dependent.delete(extension, "its route no longer needs it")
                .filter(unused -> hold(extension.ref()).isEmpty());
    }

    /** Why this object may not be written now. */
    public Optional<String> hold(Ref target) {
        return Optional.ofNullable(frozen)
                .or(() -> host().gate().request(target).map(WriteGate.Hold::why));
    }

    private String uid() {
        return current == null ? "" : current.meta().uid();
    }
}
