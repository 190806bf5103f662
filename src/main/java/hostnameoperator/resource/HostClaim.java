package hostnameoperator.resource;

/**
 * A route's claim on all requests for a hostname, at one IngressClass or Gateway.
 *
 * @param listener the Gateway's one listener that the route attaches to, or empty
 * @param hasBackend false for a route that only redirects
 */
public record HostClaim(String hostname, Ref parent, String listener, boolean hasBackend) {}
