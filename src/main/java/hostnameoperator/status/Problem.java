package hostnameoperator.status;

import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.RouteReason;
import hostnameoperator.api.ServingReason;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One reason why a hostname needs attention. Hostnames that have the same problem make one {@link Finding}.
 *
 * @param type the condition that fails
 * @param subject what is broken for all of them, such as {@code Gateway ns/name}. It is empty unless shared.
 */
public record Problem(String type, String reason, String subject) {
    /** A fault that only follows from another is left out, such as a missing route for want of a Manifest. */
    static List<Problem> of(HostnameStatus status, Map<String, String> sharedCauses) {
        Stream<String> types = switch (status.state()) {
            case REMOVING -> Stream.of(Condition.PROGRESSING);
            case BLOCKED -> Stream.of();
            case ACTIVE, PENDING, FAILED ->
                Stream.of(Condition.READY, Condition.SERVING, Condition.DNS_READY, Condition.CERTIFICATE_READY);
        };
        // Nobody else would notice that the provider's own zone cannot be looked up, which is Unknown and not False.
        return types.filter(type ->
                        status.isFalse(type) || (type.equals(Condition.DNS_READY) && sharedCauses.containsKey(type)))
                .map(type -> status.condition(type).orElseThrow())
                .filter(condition -> !isConsequence(condition, status))
                .map(condition -> new Problem(
                        condition.type(), condition.reason(), sharedCauses.getOrDefault(condition.type(), "")))
                .toList();
    }

    private static boolean isConsequence(Condition condition, HostnameStatus status) {
        ConditionResult result = condition.result();
        return switch (condition.type()) {
            // A Gateway whose proxy is down is not programmed, and so admits no route.
            case Condition.READY ->
                hasReason(status, Condition.ADMITTED, condition.reason())
                        && hasReason(status, Condition.SERVING, ServingReason.PROXY_DOWN.toString());
            case Condition.SERVING ->
                followsAnother(result, status)
                        || (result.hasReason(ServingReason.SHADOWED)
                                && hasReason(status, Condition.READY, RouteReason.HOSTNAME_RESERVED.toString()));
            default -> followsAnother(result, status) || result.hasReason(RouteReason.HOSTNAME_RESERVED);
        };
    }

    private static boolean followsAnother(ConditionResult result, HostnameStatus status) {
        return result.knownReason().stream()
                .flatMap(reason -> reason.entry().follows().stream())
                .anyMatch(earlier -> status.isFalse(earlier.type()));
    }

    private static boolean hasReason(HostnameStatus status, String type, String reason) {
        return status.condition(type)
                .filter(found -> found.reason().equals(reason))
                .isPresent();
    }

    /** Tenants' aliases of the provider's own names cannot be looked up while those names have no record. */
    boolean followsFrom(Problem cause) {
        return shared()
                && equals(new Problem(Condition.DNS_READY, DnsReason.LOOKUP_FAILED.toString(), subject))
                && cause.equals(new Problem(Condition.DNS_READY, DnsReason.NO_RECORD.toString(), subject));
    }

    /** Names the finding that has this problem. */
    public String id() {
        return type + "/" + reason + (shared() ? "/" + subject : "");
    }

    public boolean isPartOf(String findingId) {
        var noRecord = new Problem(type, DnsReason.NO_RECORD.toString(), subject);
        return id().equals(findingId) || (noRecord.id().equals(findingId) && followsFrom(noRecord));
    }

    public boolean shared() {
        return !subject.isEmpty();
    }
}
