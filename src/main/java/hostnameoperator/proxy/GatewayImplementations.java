package hostnameoperator.proxy;

import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.proxy.envoy.EnvoyGateway;
import hostnameoperator.proxy.nginx.NginxGatewayFabric;
import hostnameoperator.proxy.spi.GatewayImplementation;
import hostnameoperator.proxy.standard.StandardGateway;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The registry of Gateway implementations. */
public final class GatewayImplementations {
    /** The value of {@code gateway-provider} that follows the Gateway's class. */
    public static final String AUTO = "auto";

    /** What {@code auto} means for a class that cannot be read. */
    private static final GatewayImplementation FALLBACK = new NginxGatewayFabric();

    private static final GatewayImplementation STANDARD = new StandardGateway();

    private static final List<GatewayImplementation> ALL = List.of(new EnvoyGateway(), FALLBACK, STANDARD);

    private static final List<String> NAMES = Stream.concat(
                    Stream.of(AUTO), ALL.stream().map(GatewayImplementation::name))
            .toList();

    private GatewayImplementations() {}

    public static List<GatewayImplementation> all() {
        return ALL;
    }

    /** The values that {@code gateway-provider} and {@code spec.gateway.provider} accept. */
    public static List<String> names() {
        return NAMES;
    }

    /** The implementation for a new route under this configuration. */
    public static GatewayImplementation choose(RoutingConfig config, RouteParents parents) {
        return choose(
                config.routes().provider(),
                parents.controllerName(config.routes().gateway()),
                any -> false);
    }

    /** The kinds that options need. There are none while {@code auto} has no Gateway to follow. */
    public static List<Kind> kindsNeeded(RoutingConfig config, RouteParents parents) {
        return config.routes().provider().equals(AUTO)
                        && parents.isMissing(config.routes().gateway())
                ? List.of()
                : List.copyOf(choose(config, parents).kinds());
    }

    /**
     * While the Gateway's controller is not known, {@code auto} keeps the implementation that a route already uses.
     * So a Gateway that is deleted, or a class that cannot be read, changes no route.
     */
    static GatewayImplementation choose(
            String provider, Optional<String> controller, Predicate<GatewayImplementation> inUse) {
        if (provider.equals(AUTO) && controller.isPresent()) {
            return ofController(controller.get()).orElse(STANDARD);
        }
        return ALL.stream()
                .filter(provider.equals(AUTO) ? inUse : each -> each.name().equals(provider))
                .findFirst()
                .orElse(FALLBACK);
    }

    /** Empty for a controller that we do not know. */
    public static Optional<GatewayImplementation> ofController(String name) {
        return ALL.stream().filter(each -> each.isController(name)).findFirst();
    }

    /**
     * The implementation that serves a Gateway now. An unknown controller is taken on trust only if staff have named
     * one.
     */
    static GatewayImplementation serving(String provider, Optional<String> controller, GatewayImplementation chosen) {
        return controller
                .flatMap(GatewayImplementations::ofController)
                .orElse(controller.isPresent() && provider.equals(AUTO) ? STANDARD : chosen);
    }

    /** Whether a route is still in the form of another implementation than the one with this name. */
    public static boolean isIncompatible(Route route, List<Extension> extensions, String name) {
        return ALL.stream().anyMatch(each -> !each.name().equals(name) && each.isUsedBy(route, extensions));
    }

    /** The policies and filters that we, or the Go operator, made for this route. */
    public static List<Extension> extensionsOf(Ref route, List<Extension> extensions) {
        return extensions.stream()
                .filter(extension -> ALL.stream().anyMatch(each -> each.owns(extension, route)))
                .toList();
    }
}
