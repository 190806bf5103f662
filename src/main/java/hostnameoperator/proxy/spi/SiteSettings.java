package hostnameoperator.proxy.spi;

import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.core.Verdict;
import hostnameoperator.core.Verdicts;
import hostnameoperator.net.Clients;
import hostnameoperator.resource.Kind;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a hostname's proxies are asked to enforce.
 *
 * @param wanted the clients that are served
 * @param proxied whether a CDN may be in front of the hostname. It is empty while that is not known.
 * @param withHttps the kinds of route that serve a certificate for the hostname
 * @param verdicts those of earlier steps
 */
public record SiteSettings(
        ResolvedHostname host, Clients wanted, Optional<Boolean> proxied, Set<Kind> withHttps, Verdicts verdicts) {
    /** How long a browser may keep the answer to a preflight request. The proxies' own defaults differ widely. */
    public static final Duration CORS_MAX_AGE = Duration.ofMinutes(10);

    /** The answer for an allow-list that {@link #clients} does not give. */
    public static final Answer NO_VALID_CIDR = Answer.cannot("it has no valid CIDR");

    /** It changes no condition, because one policy may ask for the redirect on all hostnames. */
    public static final Answer NO_CERTIFICATE =
            Answer.awaiting("no certificate is served for the hostname").quietly();

    /** The lists to enforce. An empty allow-list is not given, because proxies take that for no restriction. */
    public Optional<Clients> clients() {
        return Optional.of(wanted).filter(clients -> clients.hasList() && !clients.allowsNobody());
    }

    /** Only a policy's allow-list takes the place of what staff have set by hand. Other lists must add to that. */
    public boolean replacesListsByHand() {
        return wanted.allow() != null && !host.policy().isTenants(PolicyField.ALLOW_FROM);
    }

    /** Whether this kind of route sends plain HTTP on to HTTPS now. */
    public boolean redirects(Kind route) {
        return value(HostnamePolicy.Spec::httpsRedirect).orElse(false) && withHttps.contains(route);
    }

    /** The answer for {@code httpsRedirect} from a proxy that does not redirect by itself. */
    public Answer aboutRedirect(Kind route, Answer ifRedirecting) {
        if (redirects(route)) {
            return ifRedirecting;
        }
        return value(HostnamePolicy.Spec::httpsRedirect).orElse(false) ? NO_CERTIFICATE : Answer.IN_FORCE;
    }

    /** Any other field of a HostnamePolicy. */
    public <T> Optional<T> value(Function<HostnamePolicy.Spec, @Nullable T> field) {
        return host.policy().value(field);
    }

    public boolean asksFor(PolicyField field) {
        return switch (field) {
            case ALLOW_FROM -> wanted.allow() != null;
            case DENY_FROM -> !wanted.deny().isEmpty();
            default -> field.isAskedFor(host.policy());
        };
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
