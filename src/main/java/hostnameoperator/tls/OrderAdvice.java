package hostnameoperator.tls;

import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.TlsReason;
import hostnameoperator.core.Effects;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.dns.Delegation;
import java.time.Instant;
import java.util.Optional;

/**
 * Tells a tenant of an order that fails or waits. cert-manager's words are left out, because they name our addresses.
 */
record OrderAdvice(ResolvedHostname host, OrderGate gate, Effects.Builder effects) {
    /** Each method returns the result that it is given. */
    ConditionResult waits(ConditionResult result) {
        if (result.hasReason(TlsReason.RATE_LIMITED)) {
            tell(result, "The certificate for %s has to wait. %s".formatted(hostname(), result.message()));
        } else if (result.hasReason(TlsReason.SOLVER_NOT_FOUND)) {
            effects.reportToStaff(Condition.CERTIFICATE_READY, "the issuer");
        }
        return result;
    }

    ConditionResult failed(ConditionResult result, Order order, Instant nextTry) {
        tell(
                result,
                "The certificate for %s could not be %s%s. The next try is at %s. %s"
                        .formatted(
                                hostname(),
                                order.isRenewal() ? "renewed" : "issued",
                                order.wasRateLimited() ? ", because of a rate limit of its issuer" : "",
                                nextTry,
                                order.wasRateLimited() ? "" : aboutProxy().orElse("If this lasts, ask the provider.")));
        return result;
    }

    /** For an order whose challenge does not get through. */
    ConditionResult slow(ConditionResult result) {
        aboutProxy()
                .ifPresent(
                        advice -> tell(result, "No certificate has been issued for " + hostname() + " yet. " + advice));
        return result;
    }

    /** Only the tenant can open their own proxy. */
    private Optional<String> aboutProxy() {
        if (!gate.isProxied() || gate.delegation().isPresent()) {
            return Optional.empty();
        }
        gate.delegation().advice().ifPresent(unused -> Delegation.await(host, effects));
        return Optional.of("It is behind a proxy. "
                + gate.delegation()
                        .advice()
                        .map(record -> "So that the issuer need not pass that, create: " + record + ".")
                        .orElse(("Let requests for http://%s/.well-known/acme-challenge/ through to this provider, "
                                        + "with no redirect to HTTPS and no bot check.")
                                .formatted(hostname())));
    }

    private String hostname() {
        return host.declaration().hostname();
    }

    private void tell(ConditionResult result, String message) {
        effects.adviseTenant(result.withMessage(message));
    }
}
