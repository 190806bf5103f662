package hostnameoperator.proxy.nginx;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Route;
import hostnameoperator.proxy.spi.Answer;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.proxy.spi.GatewayRoute;
import hostnameoperator.proxy.spi.PolicyExtension;
import hostnameoperator.proxy.spi.SiteSettings;
import java.util.List;
import java.util.Set;

/**
 * The SnippetsFilter with one HTTPRoute's allow-list. nginx lets its directives repeat, so it is a filter of its own.
 */
record AllowListFilter(GatewayRoute route, Enforcement.Builder plan) {
    Answer enforce() {
        List<String> cidrs = route.settings().allowFrom().orElse(null);
        if (cidrs == null) {
            remove();
            return SiteSettings.NO_VALID_CIDR;
        }
        if (extension().isAccepted()) {
            plan.restrictRoute(FilterRefs.edit(Set.of(name()), Set.of()));
        }
        return extension()
                .apply(
                        spec -> shape(spec, cidrs),
                        "the Gateway has not accepted the SnippetsFilter. "
                                + "If this lasts, enable snippets in NGINX Gateway Fabric");
    }

    private static void shape(ObjectNode spec, List<String> cidrs) {
        NginxResource.putSnippet(
                spec, cidrs.stream().map(cidr -> "allow " + cidr + ";\n").collect(joining()) + "deny all;\n");
    }

    /** Whether a filter's spec is one that {@link #shape} gives for some of these clients. */
    static boolean restricts(JsonNode spec, Set<String> cidrs) {
        List<String> allowed = spec.findValuesAsText("value").stream()
                .flatMap(String::lines)
                .map(line -> line.replaceAll("^allow |;$", ""))
                .filter(cidrs::contains)
                .toList();
        ObjectNode expected = JsonTrees.parse("{}");
        shape(expected, allowed);
        return expected.path("snippets").equals(spec.path("snippets"));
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
