package hostnameoperator.tls;

import hostnameoperator.core.Effects;
import hostnameoperator.core.Loss;
import hostnameoperator.core.RouteEdits;
import hostnameoperator.resource.Kind;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a hostname's certificates need.
 *
 * @param oldRouteNeededUntil keeps the route of the former mode. It completes the sentence "It stays until ...".
 * @param withHttps the kinds of route that serve a certificate, whoever provides it
 * @param expiry that of the certificate that the hostname serves, or is about to serve
 */
public record TlsPlan(
        RouteEdits edits,
        List<Loss> losses,
        Optional<String> oldRouteNeededUntil,
        Consent consent,
        Set<Kind> withHttps,
        Optional<Instant> expiry,
        OrderReport order,
        Effects effects) {
    public static final TlsPlan NONE = unchanged(List.of(), Consent.NOT_ASKED, Set.of(), Effects.NONE);

    /** Whether a domain that another owner has had may get HTTPS. */
    public enum Consent {
        NOT_ASKED,
        MISSING,
        GIVEN
    }

    static TlsPlan unchanged(List<Loss> losses, Consent consent, Set<Kind> withHttps, Effects effects) {
        return new TlsPlan(
                RouteEdits.NONE,
                losses,
                Optional.empty(),
                consent,
                withHttps,
                Optional.empty(),
                OrderReport.NONE,
                effects);
    }
}
