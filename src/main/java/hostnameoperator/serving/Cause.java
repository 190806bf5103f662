package hostnameoperator.serving;

import hostnameoperator.api.Condition;
import hostnameoperator.api.Diagnosis;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A fault and where it lies. Hostnames that are down for one cause have equal values, so this is the key to group by.
 *
 * @param subject the IngressClass or Gateway for a fault of the proxy and an overdue admission, the older route for
 *     {@link Fault#SHADOWED}, the lease's Namespace for {@link Fault#BLOCKED}, the hostname's own route for its other
 *     faults, and otherwise the Service
 */
public record Cause(Fault fault, Ref subject) {
    private static final List<Kind> SUBJECTS = List.of(
            Kind.GATEWAY,
            Kind.INGRESS_CLASS,
            Kind.INGRESS,
            Kind.HTTP_ROUTE,
            Kind.NAMESPACE,
            Kind.PROVIDER_HOST,
            Kind.POD,
            Service.KIND);

    /** Empty if the status has none, or one that another release has written and that does not fit its condition. */
    public static Optional<Cause> storedIn(HostnameStatus status) {
        Diagnosis.Cause stored =
                status.diagnosis() == null ? null : status.diagnosis().cause();
        if (stored == null || !status.isFalse(Condition.SERVING)) {
            return Optional.empty();
        }
        String reason = status.condition(Condition.SERVING).orElseThrow().reason();
        return Stream.of(Fault.values())
                .filter(fault ->
                        fault.reason().toString().equals(reason) && fault.word().equals(stored.fault()))
                .flatMap(fault -> SUBJECTS.stream()
                        .filter(kind -> kind.toString().equals(stored.kind()))
                        .map(kind -> new Cause(fault, new Ref(kind, stored.namespace(), stored.name()))))
                .findFirst();
    }

    /** Whether the Service or its pods are simply not there, as after a lease is closed or a service is renamed. */
    public boolean isWorkloadGone() {
        return fault.link() == Link.SERVICE || fault == Fault.NO_PODS || fault == Fault.NO_ENDPOINTS;
    }

    public Diagnosis.Cause toStored() {
        return new Diagnosis.Cause(fault.word(), subject.kind().toString(), subject.namespace(), subject.name());
    }
}
