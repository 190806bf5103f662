package hostnameoperator.plan;

import hostnameoperator.model.Access;
import hostnameoperator.model.Attachment;
import hostnameoperator.model.ClusterView;
import hostnameoperator.model.Gateway;
import hostnameoperator.model.Kind;
import hostnameoperator.model.Reason;
import hostnameoperator.model.Ref;
import hostnameoperator.model.Verdict;
import hostnameoperator.route.Route;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The classes and Gateways that routes can hang from. */
record Backends(Access access, Set<String> ingressClasses, List<Gateway> gateways) {
    static Backends of(ClusterView cluster) {
        return new Backends(cluster.access(), cluster.ingressClasses(), cluster.gateways());
    }

    /** False only if it is known not to exist. */
    Verdict exists(Attachment attachment) {
        Ref ref = attachment.ref();
        if (access.hidden(ref.kind())) {
            return Verdict.unknown(
                    Reason.FORBIDDEN,
                    "Whether %s exists is unknown, because %s."
                            .formatted(ref, access.obstacle(ref.kind()).orElseThrow()));
        }
        Optional<Gateway> gateway = gateway(attachment);
        boolean isClass = ref.kind() == Kind.INGRESS_CLASS;
        if (isClass ? !ingressClasses.contains(ref.name()) : gateway.isEmpty()) {
            return Verdict.no(
                    isClass ? Reason.INGRESS_CLASS_NOT_FOUND : Reason.GATEWAY_NOT_FOUND,
                    ref + " does not exist. Create it, or name another in the HostnameOperator.");
        }
        return gateway.filter(found ->
                        !attachment.listener().isEmpty() && !found.listeners().contains(attachment.listener()))
                .map(found -> Verdict.no(
                        Reason.LISTENER_NOT_FOUND,
                        "%s has no listener %s. Set gateway.sectionName to one of: %s."
                                .formatted(
                                        ref,
                                        attachment.listener(),
                                        String.join(", ", new TreeSet<>(found.listeners())))))
                .orElse(Verdict.yes(Reason.BACKEND_FOUND, ref + " exists."));
    }

    /** A route's own status, weighed against its Gateway's: a route keeps a stale {@code Accepted} when that goes. */
    Verdict admission(Route route) {
        Verdict own = route.admission();
        Attachment parent = route.attachment().orElse(null);
        if (parent == null || parent.ref().kind() != Kind.GATEWAY) {
            return own;
        }
        Verdict exists = exists(parent);
        if (exists.fails()) {
            return Verdict.no(Reason.GATEWAY_NOT_FOUND, exists.message());
        }
        if (own.fails()) {
            return own;
        }
        if (!exists.holds()) {
            return exists;
        }
        Verdict programmed = gateway(parent).map(Gateway::programmed).orElse(null);
        if (programmed != null && programmed.fails()) {
            return programmed.saying(parent.ref() + " is not programmed: " + programmed.message());
        }
        return programmed != null && programmed.holds()
                ? own
                : Verdict.unknown(
                        Reason.AWAITING_CONTROLLER,
                        parent.ref() + " is not programmed yet. If this lasts, check its controller.");
    }

    /** Where a route's controller says that it can be reached. */
    List<String> addresses(Route route) {
        return route.attachment().flatMap(this::gateway).map(Gateway::addresses).orElseGet(route::addresses);
    }

    Optional<Gateway> gateway(Attachment attachment) {
        return gateways.stream()
                .filter(gateway -> gateway.meta().ref().equals(attachment.ref()))
                .findFirst();
    }
}
