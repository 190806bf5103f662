package hostnameoperator.web.ui;

import static java.util.stream.Collectors.joining;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ReasonEntry.Trait;
import hostnameoperator.api.Severity;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.advice.Advice;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One hostname in the overview's table.
 *
 * @param concern what its view leads with, or null if nothing is wrong
 */
public record HostnameRow(HostnameReport report, @Nullable Concern concern, Instant now) {
    private static final StatusBadge NOT_CHECKED = new StatusBadge(Severity.NONE, "Off");

    public record Concern(String reason, String text) {
        /** The message of a refusal is the API server's own text, which is left for the hostname's view. */
        static Optional<Concern> of(Advice advice) {
            return advice.evidence()
                    .map(found -> new Concern(
                            found.reason(),
                            found.result().hasReason(CommonReason.REFUSED)
                                    ? Formats.sentence(advice.cause())
                                    : found.message()));
        }
    }

    public String name() {
        return report.name();
    }

    public StatusBadge site() {
        return StatusBadge.of(report);
    }

    public String actor() {
        return report.actor().map(Formats::mustAct).orElse("");
    }

    public String owner() {
        return report.owner().orElse("");
    }

    /** Every address starts with the same six characters. */
    public String shortOwner() {
        String owner = owner();
        return owner.length() <= 16 ? owner : owner.substring(0, 10) + "\u2026" + owner.substring(owner.length() - 4);
    }

    public String dseq() {
        return report.subject().lease().map(lease -> lease.dseq().toString()).orElse("");
    }

    public String service() {
        ProviderHost.Declaration declared = report.declaration();
        return declared == null ? "" : declared.serviceName() + ":" + declared.externalPort();
    }

    public StatusBadge route() {
        String kinds = report.subject().routes().stream()
                .map(route -> route.kind().toString())
                .distinct()
                .sorted()
                .collect(joining(", "));
        if (kinds.isEmpty()) {
            return new StatusBadge(report.down() ? Severity.BAD : Severity.OFF, "None");
        }
        Severity worst = Stream.of(Condition.ROUTED, Condition.ADMITTED)
                .map(type -> report.status().condition(type).map(Severity::of).orElse(Severity.PENDING))
                .sorted()
                .findFirst()
                .orElseThrow();
        return new StatusBadge(worst, kinds);
    }

    public StatusBadge dns() {
        return report.status()
                .condition(Condition.DNS_READY)
                .map(dns -> dns.result().isTrue() ? new StatusBadge(Severity.GOOD, "Points here") : byReason(dns))
                .orElse(NOT_CHECKED);
    }

    public StatusBadge certificate() {
        Instant expiry = report.status().certificateExpiry();
        return report.status()
                .condition(Condition.CERTIFICATE_READY)
                .map(certificate -> certificate.result().isTrue() && expiry != null
                        ? timeLeft(certificate, Duration.between(now, expiry))
                        : byReason(certificate))
                .orElse(NOT_CHECKED);
    }

    private static StatusBadge timeLeft(Condition certificate, Duration left) {
        return new StatusBadge(
                certificate.result().fails() ? Severity.WARN : Severity.GOOD, Formats.duration(left) + " left");
    }

    private static StatusBadge byReason(Condition condition) {
        return condition.result().has(Trait.NOT_CHECKED)
                ? new StatusBadge(Severity.NONE, "Not checked")
                : new StatusBadge(Severity.of(condition), condition.reason());
    }
}
