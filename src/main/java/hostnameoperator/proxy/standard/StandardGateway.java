package hostnameoperator.proxy.standard;

import hostnameoperator.core.PolicyField;
import hostnameoperator.proxy.spi.Answer;
import hostnameoperator.proxy.spi.CorsFilter;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.proxy.spi.GatewayImplementation;
import hostnameoperator.proxy.spi.GatewayRoute;
import hostnameoperator.resource.Kind;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Any conformant Gateway. It enforces no option: the Gateway API's own timeouts limit the whole response, and would cut
 * downloads off.
 */
public final class StandardGateway implements GatewayImplementation {

    @Override
    public String name() {
        return "standard";
    }

    @Override
    public Optional<String> controllerDomain() {
        return Optional.empty();
    }

    @Override
    public List<Kind> kinds() {
        return List.of();
    }

    @Override
    public void enforce(GatewayRoute route, Enforcement.Builder plan) {
        plan.answer(
                route.options().custom(), Answer.cannot("the gateway provider is standard, which enforces no option"));
    }

    @Override
    public Function<PolicyField, Answer> enforcePolicy(GatewayRoute route, Enforcement.Builder plan) {
        Answer cors = CorsFilter.enforce(route, plan);
        return field -> switch (field) {
            case ALLOW_FROM, DENY_FROM -> Answer.cannot("the Gateway API itself has no allow-list");
            case HTTPS_REDIRECT ->
                route.settings()
                        .aboutRedirect(
                                Kind.HTTP_ROUTE,
                                Answer.cannot("in the Gateway API itself, a route cannot tell HTTP from HTTPS"));
            case RATE_LIMIT, MAX_CONNECTIONS -> Answer.cannot("the Gateway API itself has no limits on traffic");
            case CORS -> cors;
            case BACKEND_PROTOCOL -> Answer.cannot("an HTTPRoute cannot choose its backend's protocol");
        };
    }
}
