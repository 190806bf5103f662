package hostnameoperator.proxy.standard;

import hostnameoperator.proxy.spi.GatewayImplementation;
import hostnameoperator.proxy.spi.GatewayRoute;
import hostnameoperator.proxy.spi.OptionsPlan;
import hostnameoperator.resource.Kind;
import java.util.List;
import java.util.Optional;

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
    public Optional<String> controllerName() {
        return Optional.empty();
    }

    @Override
    public List<Kind> kinds() {
        return List.of();
    }

    @Override
    public void enforce(GatewayRoute route, OptionsPlan plan) {
        plan.cannotEnforce(route.options().custom(), "the gateway provider is standard, which enforces no option");
    }
}
