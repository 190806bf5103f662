package hostnameoperator.status;

import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Problem;
import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.api.RouteReason;
import hostnameoperator.api.TlsReason;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a tenant is told once, when it happens. Nothing here is for the tenant to fix. */
final class TenantNews {
    private TenantNews() {}

    /** {@code before} is empty if the tenant of this lease has been told nothing yet. */
    static List<ConditionResult> of(String hostname, HostnameStatus status, Optional<HostnameStatus> before) {
        List<ConditionResult> news = new ArrayList<>();
        result(status, Condition.SETTINGS_ENFORCED)
                .filter(settings -> !settings.isFalse())
                .filter(settings -> !before.flatMap(last -> result(last, Condition.SETTINGS_ENFORCED))
                        .equals(Optional.of(settings)))
                .ifPresent(news::add);
        if (before.flatMap(last -> last.condition(Condition.SETTINGS_ENFORCED)).isPresent()
                && status.condition(Condition.SETTINGS_ENFORCED).isEmpty()
                && status.state() == HostnameStatus.State.ACTIVE) {
            news.add(ConditionResult.ofTrue(RouteReason.SETTINGS_IN_FORCE, hostname + " has no settings any more."));
        }
        boolean cleared = false;
        for (String type : List.of(Condition.ROUTED, Condition.DNS_READY)) {
            Optional<ConditionResult> now = result(status, type)
                    .filter(result -> result.isTrue() || result.hasReason(DnsReason.PROXIED))
                    .filter(result ->
                            before.filter(last -> hadDnsFault(last, type)).isPresent());
            now.ifPresent(result -> news.add(result.withMessage("The DNS records of " + hostname + " are right now.")));
            cleared |= now.isPresent();
        }
        Optional<ConditionResult> last = before.flatMap(found -> result(found, Condition.CERTIFICATE_READY));
        ConditionResult certificate =
                result(status, Condition.CERTIFICATE_READY).orElse(null);
        if (certificate == null) {
            return news;
        }
        boolean changed = last.filter(found -> found.reason().equals(certificate.reason()))
                .isEmpty();
        Instant expiry = status.certificateExpiry();
        // An older CRD stores no expiry.
        boolean renewed = before.map(HostnameStatus::certificateExpiry)
                .filter(time -> !time.equals(expiry))
                .isPresent();
        if (certificate.hasReason(TlsReason.ISSUED) && (changed || renewed || cleared)) {
            news.add(certificate.withMessage("HTTPS is ready for " + hostname + "."
                    + (expiry == null
                            ? ""
                            : " Its certificate is valid until " + expiry + ", and is renewed before then.")));
        } else if (certificate.hasReason(TlsReason.QUEUED) && changed) {
            news.add(certificate.withMessage("The certificate for " + hostname + " waits for other orders to finish."));
        }
        return news;
    }

    private static boolean hadDnsFault(HostnameStatus status, String type) {
        return result(status, type)
                .filter(result -> result.fails()
                        && result.knownReason()
                                .filter(DnsReason.class::isInstance)
                                .isPresent())
                .filter(result -> Problem.of(type, result).actor() == Actor.TENANT)
                .filter(result -> status.problems().stream()
                        .noneMatch(problem -> problem.type().equals(type) && problem.shared()))
                .isPresent();
    }

    private static Optional<ConditionResult> result(HostnameStatus status, String type) {
        return status.condition(type).map(Condition::result);
    }
}
