package hostnameoperator.proxy.envoy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.core.PolicyField;
import hostnameoperator.net.Clients;
import hostnameoperator.proxy.spi.Answer;
import hostnameoperator.proxy.spi.CorsFilter;
import hostnameoperator.proxy.spi.GatewayRoute;
import hostnameoperator.proxy.spi.PolicyExtension;
import hostnameoperator.proxy.spi.SiteSettings;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The SecurityPolicy of one HTTPRoute, which carries its lists of clients and CORS. */
record SecurityPolicy(GatewayRoute route) {
    static final Kind KIND = Kind.extension("gateway.envoyproxy.io/v1alpha1", "SecurityPolicy", "securitypolicies");

    private static final String RULE_NAME = "/authorization/rules/0/name";
    private static final Duration FIRST_REMINDER = Duration.ofSeconds(10);
    private static final int MAX_DOUBLINGS = 6;

    static boolean restricts(JsonNode spec, Ref route, Clients clients) {
        return JsonTrees.names(spec.at("/targetRefs/0"), route)
                && !spec.at("/targetRefs/0").has("sectionName")
                && Authorization.served(spec.path("authorization")).isWithin(clients);
    }

    Answer enforce() {
        SiteSettings policy = route.settings();
        if (policy.wanted().allowsNobody()) {
            // The policy stays, because Envoy might lose it before it learns that the route is closed.
            return SiteSettings.NO_VALID_CIDR;
        }
        if (policy.clients().isEmpty() && cors().isEmpty()) {
            remove();
            return SiteSettings.NO_VALID_CIDR;
        }
        return rival().map(other -> other.ref() + " applies to the route, and is not ours")
                .or(() -> new Authorization(route).obstacle())
                .map(Answer::cannot)
                .orElseGet(
                        () -> extension().apply(this::shape, "the Gateway has not reported on the SecurityPolicy yet"));
    }

    /** Merged with staff's CORS, a tenant's origins would replace theirs, and would get their allowCredentials. */
    Optional<String> corsObstacle() {
        return EnvoyPlanner.onGateway(KIND, route)
                .filter(policy -> route.host().policy().isTenants(PolicyField.CORS)
                        && policy.json().path("spec").has("cors"))
                .map(policy -> policy.ref() + " sets CORS for the Gateway")
                .findFirst();
    }

    private Optional<HostnamePolicy.Cors> cors() {
        return route.settings()
                .value(HostnamePolicy.Spec::cors)
                .filter(unused -> corsObstacle().isEmpty());
    }

    void remove() {
        extension().remove();
    }

    private PolicyExtension extension() {
        return new PolicyExtension(route, KIND);
    }

    /** Someone else's policy that beats ours, because it is older or targets one rule. */
    private Optional<Extension> rival() {
        Optional<Extension> ours = extension().existing();
        return route.extensions().stream()
                .filter(other ->
                        other.meta().kind() == KIND && other.targets(route.ref()) && !ours.equals(Optional.of(other)))
                .filter(other -> other.json().path("spec").findValue("sectionName") != null
                        || ours.stream().allMatch(own -> Meta.OLDEST_FIRST.compare(other.meta(), own.meta()) < 0))
                .findFirst();
    }

    private void shape(ObjectNode spec) {
        // Otherwise it would replace the Gateway's own policy. Older CRDs drop the field, so it is written again only
        // where that matters.
        if (spec.isEmpty() || EnvoyPlanner.onGateway(KIND, route).findAny().isPresent()) {
            spec.put("mergeType", "StrategicMerge");
        }
        Optional<String> ruleName =
                reminder().or(() -> Optional.ofNullable(spec.at(RULE_NAME).textValue()));
        spec.remove(List.of("targetRef", "authorization", "cors"));
        JsonTrees.target(spec.putArray("targetRefs").addObject(), route.ref());
        new Authorization(route).addTo(spec);
        ruleName.filter(unused -> spec.has("authorization")).ifPresent(name -> JsonTrees.set(spec, RULE_NAME, name));

        cors().ifPresent(cors -> CorsFilter.describe(spec.putObject("cors"), cors)
                .put("maxAge", GatewayDurations.format(SiteSettings.CORS_MAX_AGE.toMillis())));
    }

    /**
     * Before 1.10, Envoy Gateway may never report on a policy that was deleted and created again at once, and the site
     * would stay closed. A new generation makes it report, so the rule gets a new name, less and less often.
     */
    private Optional<String> reminder() {
        return extension()
                .existing()
                .filter(found -> found.acceptance().isEmpty())
                .map(Extension::meta)
                .filter(meta -> route.effects()
                        .hasLasted(
                                "unreported " + meta.uid() + "/" + meta.generation(),
                                FIRST_REMINDER.multipliedBy(1L << Math.min(meta.generation() - 1, MAX_DOUBLINGS))))
                .map(meta -> "allow-list-" + meta.generation());
    }
}
