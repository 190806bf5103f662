package hostnameoperator.proxy.nginx;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.RouteEdit;
import hostnameoperator.proxy.spi.Answer;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.proxy.spi.GatewayRoute;
import hostnameoperator.proxy.spi.PolicyExtension;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The SnippetsFilter that carries a HostnamePolicy's fields. No other object of ours has any of its directives. */
record PolicyFilter(GatewayRoute route, Enforcement.Builder plan) {
    Answer write(Consumer<ObjectNode> spec) {
        if (extension().isAccepted()) {
            RouteEdit attach = FilterRefs.edit(Set.of(name()), Set.of());
            if (route.settings().clients().isPresent()) {
                plan.restrictRoute(attach);
            } else {
                plan.editRoute(attach);
            }
        }
        return extension()
                .apply(
                        spec,
                        "the Gateway has not accepted the SnippetsFilter. "
                                + "If this lasts, enable snippets in NGINX Gateway Fabric");
    }

    /** Names a filter of staff's that the route refers to, and that may have these directives. */
    Optional<String> setElsewhere(Pattern directives) {
        return Stream.ofNullable(route.current())
                .flatMap(current -> FilterRefs.of(current).stream())
                .filter(other -> !other.equals(name()))
                .flatMap(other -> route.extension(NginxKinds.SNIPPETS_FILTER, other).stream())
                .filter(other -> !NginxResource.belongsTo(other, route.ref()))
                .filter(other -> other.json().path("spec").findValuesAsText("value").stream()
                        .anyMatch(directives.asPredicate()))
                .map(other -> other.ref() + " has such directives already")
                .findFirst();
    }

    /** We do not watch that kind, but the controller marks a route that one applies to. */
    Optional<String> rateLimitPolicy() {
        return Optional.ofNullable(route.current())
                .filter(current -> current.isAffectedBy("RateLimitPolicy"))
                .map(unused -> "a RateLimitPolicy applies to the route");
    }

    /** The filter is deleted only after the reference to it is gone, because a dangling reference answers 500. */
    void remove() {
        Route current = route.current();
        if (current == null) {
            return;
        }
        if (!FilterRefs.of(current).contains(name())) {
            if (!current.awaitsGateway()) {
                extension().remove();
            }
        } else if (extension().existing().isPresent()
                || route.extension(NginxKinds.SNIPPETS_FILTER, name()).isEmpty()) {
            plan.editRoute(FilterRefs.edit(Set.of(), Set.of(name())));
        }
    }

    private PolicyExtension extension() {
        return new PolicyExtension(route, NginxKinds.SNIPPETS_FILTER);
    }

    private String name() {
        return PolicyExtension.nameFor(route.ref());
    }
}
