package hostnameoperator.status;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.RouteReason;
import hostnameoperator.core.Effects;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.serving.Cause;
import hostnameoperator.serving.ServingReport;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Finds the conditions of a hostname that fail because of something that other hostnames use too. */
final class SharedCauses {
    private SharedCauses() {}

    /** By the type of the condition, the name of what is broken. */
    static Map<String, String> of(ConditionResult ready, RoutingConfig config, Effects effects, ServingReport serving) {
        Map<String, String> causes = new HashMap<>();
        Optional<Ref> proxy = serving.cause()
                .map(Cause::subject)
                .filter(subject -> subject.kind() == Kind.GATEWAY || subject.kind() == Kind.INGRESS_CLASS);
        proxy.ifPresent(subject -> causes.put(Condition.SERVING, subject.toString()));
        if (ready.hasReason(RouteReason.GATEWAY_NOT_FOUND)) {
            Ref gateway = proxy.filter(subject -> subject.kind() == Kind.GATEWAY)
                    .orElse(config.routes().gateway().ref());
            causes.put(Condition.READY, gateway.toString());
        } else if (proxy.isPresent()
                && effects.condition(Condition.ADMITTED).filter(ready::equals).isPresent()) {
            causes.put(Condition.READY, proxy.get().toString());
        } else if (ready.hasReason(CommonReason.SUSPENDED)) {
            causes.put(Condition.READY, Kind.OPERATOR + " " + config.operator());
        }
        causes.putAll(effects.sharedCauses());
        return Map.copyOf(causes);
    }
}
