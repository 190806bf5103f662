package hostnameoperator.status;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Problem;
import hostnameoperator.api.Reason;
import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.api.RouteReason;
import hostnameoperator.api.ServingReason;
import hostnameoperator.core.Effects;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.dns.LookupFault;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.route.Refusal;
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
    List<Problem> of(HostnameStatus status, Optional<HostnameStatus> previous) {
        return status.conditions().stream()
                .filter(condition -> condition.result().fails())
                .map(condition -> previous.flatMap(last -> kept(condition, last))
                        .orElseGet(() -> of(condition.type(), condition.result())))
                .toList();
    }

    /** Until the first answer from DNS, a condition stays as it is stored. So does the zone that it is about. */
    private Optional<Problem> kept(Condition condition, HostnameStatus last) {
        boolean same = condition.result().knownReason().orElse(null) instanceof DnsReason
                && !effects.sharedCauses().containsKey(condition.type())
                && last.results().contains(condition.result());
        return last.problems().stream()
                .filter(problem -> same && problem.isOf(condition))
                .findFirst();
    }

    private Problem of(String type, ConditionResult result) {
        Problem plain = Problem.of(type, result);
        String shared = effects.sharedCauses().get(type);
        if (shared != null) {
            return plain.sharing(shared);
        }
        if (type.equals(Condition.SERVING)) {
            return serving(plain);
        }
        if (type.equals(Condition.READY) && isOwnFault(result)) {
            return plain.causedBy("", Actor.TENANT);
        }
        if (result.hasReason(DnsReason.LOOKUP_FAILED)) {
            LookupFault fault = LookupFault.in(result.message());
            return plain.causedBy(Reason.camelCase(fault.name()), fault.actor());
        }
        if (result.hasReason(CommonReason.REFUSED)) {
            return Refusal.of(result.message())
                    .map(refusal -> refused(plain, refusal))
                    .orElse(plain);
        }
        return type.equals(Condition.READY) ? ready(plain, result) : plain;
    }

    private boolean isOwnFault(ConditionResult ready) {
        return ownFault.filter(told -> told.reason().equals(ready.reason())).isPresent();
    }

    private static Problem refused(Problem plain, Refusal refusal) {
        Problem problem = plain.causedBy(Reason.camelCase(refusal.source().name()), Actor.PROVIDER);
        return refusal.sharedSubject().map(problem::sharing).orElse(problem);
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
