package hostnameoperator.proxy.spi;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.cluster.Difference;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.Pod;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.RouteEdit;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.RouteRelease;
import hostnameoperator.core.Snapshot;
import hostnameoperator.net.Clients;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * How one kind of Gateway enforces a tenant's options. To support another, implement this in a new package and add it
 * to {@code GatewayImplementations}. The flag's values, the CRD's enum, the informers and the RBAC rules follow from
 * that.
 */
public interface GatewayImplementation {
    /** The Gateway API asks that this label be on what an implementation creates for a Gateway. */
    Kind STANDARD_PROXY_PODS = Kind.pods("gateway.networking.k8s.io/gateway-name");

    /** Its value for {@code gateway-provider}. */
    String name();

    /** The domain of the {@code controllerName} of its GatewayClasses. Each installation may choose the rest. */
    Optional<String> controllerDomain();

    /** Whether it is the controller with this name. That is how {@code auto} detects it. */
    default boolean isController(String name) {
        return controllerDomain()
                .filter(domain -> name.startsWith(domain + "/"))
                .isPresent();
    }

    /** The kinds of its policies and filters. */
    List<Kind> kinds();

    /** The pods that may be its proxies. */
    default Kind proxyPods() {
        return STANDARD_PROXY_PODS;
    }

    /** The pods of its controller, if that runs apart from the proxies. */
    default Optional<Kind> controllerPods() {
        return Optional.empty();
    }

    /** Whether this pod is a proxy that it runs for this Gateway. */
    default boolean isProxyOf(Ref gateway, Pod pod) {
        return pod.labels().get(STANDARD_PROXY_PODS.labelSelector()).equals(gateway.name())
                && pod.meta().namespace().equals(gateway.namespace());
    }

    /**
     * Plans the route edits and the objects that enforce the options. It is called if this implementation is chosen.
     */
    void enforce(GatewayRoute route, Enforcement.Builder plan);

    /** Plans the removal of its objects and route edits. It is called if another implementation is chosen. */
    default void remove(GatewayRoute route, Enforcement.Builder plan) {}

    /** Further kinds that only a HostnamePolicy needs. */
    default List<Kind> policyKinds() {
        return List.of();
    }

    /**
     * Plans what enforces a HostnamePolicy's fields, apart from its options. It is called if this implementation serves
     * the Gateway now, even if routes are being prepared for another.
     *
     * @return the answer for each field. Write it as a switch with no default, so that a new field must be answered.
     */
    Function<PolicyField, Answer> enforcePolicy(GatewayRoute route, Enforcement.Builder plan);

    /**
     * Plans the removal of what {@link #enforcePolicy} added. It is called if another implementation serves the
     * Gateway.
     */
    default void removePolicy(GatewayRoute route, Enforcement.Builder plan) {}

    /**
     * Whether its object for this route lets in only these clients. One that cannot be read is not known to be gone.
     */
    default boolean restricts(Route route, Snapshot snapshot, Clients clients) {
        return false;
    }

    /** Where staff tell it to take a client's address from a CDN's header, as a phrase that follows "in". */
    default String trustedProxiesSetting() {
        return "the Gateway's own settings";
    }

    /** Whether we, or the Go operator, made this object to carry this route's options. */
    default boolean owns(Extension extension, Ref route) {
        return false;
    }

    /** Whether this route is in a form that only this implementation should be given. */
    default boolean isUsedBy(Route route, List<Extension> extensions) {
        return false;
    }

    /**
     * An edit that makes a route receive no more requests. In a move to another lease, it is applied to the old route
     * some seconds before that is deleted. It is needed only if the proxy fails requests while it deletes a route.
     */
    default Optional<RouteEdit> drain() {
        return Optional.empty();
    }

    /**
     * Whether this hostname needs a second route while it has two ListenerSets, and may have one. None of the first
     * route's policies applies to that.
     */
    default boolean takesHandoverRoute(Snapshot snapshot) {
        return false;
    }

    /**
     * How long its objects are left alone when someone else adds them before the Gateway's class has changed. If it is
     * not zero, {@code migrate gateway} is meant to run before that change too, and so waits for no status.
     */
    default Duration migrationGrace() {
        return Duration.ZERO;
    }

    /**
     * The kinds that {@link #release} deletes. The command stops if it cannot read one of them. Objects of its other
     * kinds stay with their routes.
     */
    default List<Kind> releasedKinds() {
        return List.of();
    }

    /** Says what the {@code release} command takes off this route, and which of its objects it deletes. */
    default void release(Route route, List<Extension> extensions, RouteRelease release) {}

    /** The directives that someone has added to an object that it {@link #owns}. They go with the next write. */
    default List<String> addedByHand(Extension extension) {
        return List.of();
    }

    /** The options of a policy that keep each limit which was above {@code wanted} before this change. */
    default Map<HttpOption, Long> limitsToKeep(Difference change, HttpOptions wanted) {
        return Map.of();
    }

    /** For the {@code plan} command: one phrase for each limit that these changes to an object would lower. */
    default List<String> loweredLimits(Ref target, List<Difference> changes, Snapshot snapshot) {
        return List.of();
    }
}
