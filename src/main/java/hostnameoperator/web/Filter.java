package hostnameoperator.web;

import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.SiteState;
import hostnameoperator.status.HostnameReport;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A query parameter that narrows the list of hostnames. */
public enum Filter {
    SITE,
    ATTENTION,
    REASON,
    STATE,
    OPERATOR,
    SERVING,
    DNS,
    CERTIFICATE,
    FINDING;

    /** The values that it takes. It is empty if they are not a closed set, as other controllers' reasons are not. */
    public List<String> allowed() {
        return switch (this) {
            case SITE -> Stream.of(SiteState.values()).map(Object::toString).toList();
            case ATTENTION -> List.of("true", "false");
            case STATE ->
                Stream.of(HostnameStatus.State.values()).map(Object::toString).toList();
            case REASON, OPERATOR, SERVING, DNS, CERTIFICATE, FINDING -> List.of();
        };
    }

    boolean matches(HostnameReport report, String value) {
        return switch (this) {
            case SITE -> report.site().toString().equals(value);
            case ATTENTION -> report.needsAttention() == Boolean.parseBoolean(value);
            case REASON -> report.hasReason(value);
            case STATE -> report.status().state().toString().equals(value);
            case OPERATOR -> report.config().operator().equals(value);
            case SERVING -> hasStatusOrReason(report, Condition.SERVING, value);
            case DNS -> hasStatusOrReason(report, Condition.DNS_READY, value);
            case CERTIFICATE -> hasStatusOrReason(report, Condition.CERTIFICATE_READY, value);
            case FINDING -> report.problems().stream().anyMatch(problem -> problem.isPartOf(value));
        };
    }

    private static boolean hasStatusOrReason(HostnameReport report, String type, String value) {
        return report.status()
                .condition(type)
                .filter(found ->
                        value.equalsIgnoreCase(found.status().toString()) || value.equalsIgnoreCase(found.reason()))
                .isPresent();
    }

    /** The parameter's name. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
