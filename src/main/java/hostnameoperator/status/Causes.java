package hostnameoperator.status;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Problem;
import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.api.RouteReason;
import hostnameoperator.api.ServingReason;
import hostnameoperator.core.Effects;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.serving.Cause;
import java.util.List;
import java.util.Optional;

/**
 * Tells apart the causes of one reason: which fault it is, whether other hostnames share it, and who must act.
 *
 * @param ownFault what the tenant is told about the declaration, if it is at fault
 */
record Causes(RoutingConfig config, Effects effects, Optional<Cause> cause, Optional<ConditionResult> ownFault) {

    /** One for each condition that fails, whether or not it only follows from another. */
    List<Problem> of(HostnameStatus status) {
        // Nobody else would notice that the provider's own zone cannot be looked up, which is Unknown and not False.
        return status.conditions().stream()
                .filter(condition -> condition.status() == Condition.Status.FALSE
                        || condition.result().hasReason(ServingReason.PROBE_UNAVAILABLE)
                        || (condition.type().equals(Condition.DNS_READY)
                                && effects.sharedCauses().containsKey(Condition.DNS_READY)))
                .map(condition -> of(condition.type(), condition.result()))
                .toList();
    }

    private Problem of(String type, ConditionResult result) {
        Problem plain = Problem.of(type, result);
        Problem problem = switch (type) {
            case Condition.SERVING -> serving(plain);
            case Condition.READY -> ready(plain, result);
            default -> plain;
        };
        return Optional.ofNullable(effects.sharedCauses().get(type))
                .map(problem::sharing)
                .orElse(problem);
    }

    private Problem serving(Problem plain) {
        if (plain.reason().equals(ServingReason.PROBE_UNAVAILABLE.toString())) {
            return plain.sharing("the probe");
        }
        Problem problem = cause.map(Cause::fault)
                .map(fault -> plain.causedBy(fault.word(), fault.actor()))
                .orElse(plain);
        return proxy().map(subject -> problem.sharing(subject.toString())).orElse(problem);
    }

    private Problem ready(Problem plain, ConditionResult ready) {
        if (ownFault.filter(told -> told.reason().equals(ready.reason())).isPresent()) {
            return plain.causedBy("", Actor.TENANT);
        }
        if (ready.hasReason(RouteReason.GATEWAY_NOT_FOUND)) {
            return plain.sharing(proxy().filter(subject -> subject.kind() == Kind.GATEWAY)
                    .orElse(config.routes().gateway().ref())
                    .toString());
        }
        return ready.hasReason(CommonReason.SUSPENDED) ? plain.sharing(Kind.OPERATOR + " " + config.operator()) : plain;
    }

    private Optional<Ref> proxy() {
        return cause.map(Cause::subject)
                .filter(subject -> subject.kind() == Kind.GATEWAY || subject.kind() == Kind.INGRESS_CLASS);
    }
}
