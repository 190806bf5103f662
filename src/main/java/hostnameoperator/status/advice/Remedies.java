package hostnameoperator.status.advice;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.OperatorReason;
import hostnameoperator.api.Problem;
import hostnameoperator.api.Reason;
import hostnameoperator.api.Reasons;
import hostnameoperator.api.ResolutionReason;
import hostnameoperator.api.RouteReason;
import hostnameoperator.api.ServingReason;
import hostnameoperator.api.TlsReason;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.dns.DnsRemedies;
import hostnameoperator.migration.MigrationRemedies;
import hostnameoperator.policy.PolicyRemedies;
import hostnameoperator.proxy.ProxyRemedies;
import hostnameoperator.remedy.Kubectl;
import hostnameoperator.remedy.Remedy;
import hostnameoperator.reservation.ReservationRemedies;
import hostnameoperator.route.RemovalRemedies;
import hostnameoperator.route.RouteRemedies;
import hostnameoperator.serving.ParentRemedies;
import hostnameoperator.serving.ServingRemedies;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.tls.TlsRemedies;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the remedy for a condition: that of its reason's feature, or else the plain one of the catalogue. */
record Remedies(HostnameReport report, Kubectl kubectl, ParentRemedies parents, RemovalRemedies removals) {
    static Remedies of(HostnameReport report, ClusterView cluster, String manifestNamespace) {
        var kubectl = new Kubectl(
                report.name(),
                report.hostname(),
                report.subject().lease().map(LeaseId::namespace).orElse(manifestNamespace),
                report.subject().routes(),
                report.config(),
                manifestNamespace);
        return new Remedies(
                report,
                kubectl,
                new ParentRemedies(kubectl, RouteParents.of(cluster)),
                new RemovalRemedies(kubectl, cluster.deletionHolds()));
    }

    /** Empty if the site is not down, or if {@code Ready} gives the cause. */
    private Optional<Remedy> forBrokenLink() {
        return report.serving().cause().flatMap(new ServingRemedies(kubectl, parents)::of);
    }

    Remedy of(Condition condition) {
        return Reasons.named(condition.reason())
                .map(reason -> ofFeature(reason, condition).orElseGet(() -> plain(reason, condition)))
                .orElseGet(() -> condition.type().equals(Condition.CERTIFICATE_READY)
                        ? new TlsRemedies(kubectl).listenerRejected()
                        : parents.rejected(condition.reason()));
    }

    /** A standby may show a stored reason without having found the same fault itself, and so lack the facts. */
    private Remedy plain(Reason reason, Condition condition) {
        return reason.entry().cause().isEmpty()
                ? new Remedy(
                        "its condition " + condition.type() + " has the reason " + condition.reason(),
                        "Read the message of that condition.",
                        kubectl.listWorkload())
                : Remedy.of(reason, kubectl.describeProviderHost());
    }

    private Optional<Remedy> ofFeature(Reason reason, Condition condition) {
        if (reason instanceof CommonReason common) {
            return ofCommon(common, condition);
        }
        if (reason instanceof ResolutionReason resolution) {
            return new RouteRemedies(kubectl).of(resolution);
        }
        if (reason instanceof RouteReason route) {
            return ofRoute(route, condition);
        }
        if (reason instanceof DnsReason dns) {
            return removals.ifHeld()
                    .filter(held -> dns == DnsReason.OWNER_NOT_AUTHORIZED)
                    .or(() -> new DnsRemedies(kubectl).of(dns, condition.message(), ownDomain(condition)));
        }
        if (reason instanceof TlsReason tls) {
            return new TlsRemedies(kubectl).of(tls);
        }
        if (reason == OperatorReason.LISTENER_NOT_FOUND) {
            return Optional.of(parents.missing(kubectl.gateway()));
        }
        return reason instanceof ServingReason ? forBrokenLink().or(this::forRejection) : Optional.empty();
    }

    private Optional<Remedy> forRejection() {
        return report.status()
                .condition(Condition.ADMITTED)
                .filter(admitted -> admitted.status() == Condition.Status.FALSE)
                .map(admitted -> parents.rejected(admitted.reason()));
    }

    /** The provider's own domain, if its records are at fault. */
    private @Nullable String ownDomain(Condition condition) {
        return report.problems().stream()
                .filter(problem -> problem.isOf(condition) && problem.shared())
                .map(Problem::subject)
                .findFirst()
                .orElse(null);
    }

    private Optional<Remedy> ofCommon(CommonReason reason, Condition condition) {
        return switch (reason) {
            case NOT_ROUTED -> forBrokenLink();
            case NOT_WRITTEN -> Optional.of(Remedy.of(reason, kubectl.operatorLog()));
            case REFUSED -> Optional.of(new RouteRemedies(kubectl).refused(condition.message()));
            case SUSPENDED -> Optional.of(new RouteRemedies(kubectl).suspended());
            case UNSUPPORTED -> Optional.of(unsupported(condition.type()));
            default -> Optional.empty();
        };
    }

    private Remedy unsupported(String type) {
        return switch (type) {
            case Condition.OPTIONS_ENFORCED -> new ProxyRemedies(kubectl).unsupportedOption();
            case Condition.CERTIFICATE_READY -> new TlsRemedies(kubectl).unsupported();
            default -> new ProxyRemedies(kubectl).unsupportedRoute();
        };
    }

    private Optional<Remedy> ofRoute(RouteReason reason, Condition condition) {
        var policies = new PolicyRemedies(kubectl, report.policy());
        return switch (reason) {
            case BLOCKED -> Optional.of(policies.blocked());
            case POLICY_NOT_ENFORCED -> Optional.of(removals.ifHeld().orElseGet(policies::notEnforced));
            case HOSTNAME_RESERVED -> Optional.of(new ReservationRemedies(kubectl).reserved());
            case MIGRATION_BLOCKED -> Optional.of(new MigrationRemedies(kubectl).blocked());
            case GATEWAY_NOT_FOUND -> Optional.of(parents.missing(kubectl.gateway()));
            case GATEWAY_NOT_PROGRAMMED, LISTENER_INVALID -> Optional.of(parents.defective(reason));
            case REMOVING, REMOVAL_STUCK -> Optional.of(removals.of(condition.message()));
            default -> new RouteRemedies(kubectl).of(reason);
        };
    }
}
