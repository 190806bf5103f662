package hostnameoperator.proxy.spi;

import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.core.Verdict;
import hostnameoperator.core.Verdicts;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a hostname's proxies are asked to enforce.
 *
 * @param allowList as CIDRs, if there is one. An empty list means that nobody is served.
 * @param proxied whether a CDN may be in front of the hostname. It is empty while that is not known.
 * @param verdicts those of earlier steps
 */
public record SiteSettings(
        ResolvedHostname host, Optional<List<String>> allowList, Optional<Boolean> proxied, Verdicts verdicts) {
    /** How long a browser may keep the answer to a preflight request. The proxies' own defaults differ widely. */
    public static final Duration CORS_MAX_AGE = Duration.ofMinutes(10);

    /** The answer for an allow-list that {@link #allowFrom} does not give. */
    public static final Answer NO_VALID_CIDR = Answer.cannot("it has no valid CIDR");

    /** The clients to serve. An empty list is not given, because proxies take that for no restriction. */
    public Optional<List<String>> allowFrom() {
        return allowList.filter(cidrs -> !cidrs.isEmpty());
    }

    /** Any other field of a HostnamePolicy. */
    public <T> Optional<T> value(Function<HostnamePolicy.Spec, @Nullable T> field) {
        return host.policy().value(field);
    }

    public boolean asksFor(PolicyField field) {
        return field == PolicyField.ALLOW_FROM ? allowList.isPresent() : field.isAskedFor(host.policy());
    }

    /** Whether the policies cannot be read, so that what they may have set must not be removed. */
    public boolean unknown() {
        return host.policy().unknown().isPresent();
    }

    /** Whether nothing but its allow-list may be written to this route. */
    public boolean isHeld(Route route) {
        return host.config().suspended()
                || host.gate().paused(route).isPresent()
                || verdicts.strictest(route.ref()) instanceof Verdict.Refuse;
    }

    /** The class or Gateway that will serve the route. A route that is not written stays on the one that it has. */
    public Optional<ParentRef> parent(RouteTarget target) {
        Route current = target.current();
        return current != null && isHeld(current) ? current.parentRef() : Optional.ofNullable(target.parent());
    }
}
