package hostnameoperator.serving;

import hostnameoperator.resource.Ref;

/**
 * A fault and where it lies. Hostnames that are down for one cause have equal values, so this is the key to group by.
 *
 * @param subject the IngressClass or Gateway for a fault of the proxy and an overdue admission, the older route for
 *     {@link Fault#SHADOWED}, the lease's Namespace for {@link Fault#BLOCKED}, the hostname's own route for its other
 *     faults, and otherwise the Service
 */
public record Cause(Fault fault, Ref subject) {}
