package hostnameoperator.api;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.stream.Stream;

/** The reasons that our conditions give. Users' scripts match on them, so none is ever renamed or removed. */
public enum Reason {
    // Reasons of a hostname
    RESOLVED,
    INVALID_SPEC,
    HOSTNAME_CONFLICT,
    MANIFEST_NOT_FOUND,
    SERVICE_NOT_FOUND,
    PORT_NOT_EXPOSED,
    MANIFEST_TOO_LARGE,
    OBJECT_NOT_READ,
    ROUTED,
    NOT_RESOLVED,
    NOT_WRITTEN,
    NAMESPACE_NOT_FOUND,
    ROUTE_CONFLICT,
    REFUSED,
    REVERTED,
    PAUSED,
    SUSPENDED,
    ADMITTED,
    NOT_ROUTED,
    AWAITING_CONTROLLER,
    GATEWAY_NOT_FOUND,
    ENFORCED,
    INVALID_OPTION,
    UNSUPPORTED,
    POINTS_HERE,
    LOOKING_UP,
    NO_RECORD,
    POINTS_ELSEWHERE,
    LOOKUP_FAILED,
    PROXIED,
    OWNER_NOT_AUTHORIZED,
    HOSTNAME_RESERVED,
    OWNER_CHANGED,
    ISSUED,
    WAITING_FOR_DNS,
    ISSUING,
    ISSUANCE_FAILED,
    LISTENER_NOT_ALLOWED,
    NOT_MANAGED,
    CAA_FORBIDS,
    EXPIRED,
    QUEUED,
    READY,
    REMOVING,
    MIGRATION_BLOCKED,
    BLOCKED,
    POLICY_NOT_ENFORCED,
    SERVING,
    NOT_ADMITTED,
    PROXY_DOWN,
    SHADOWED,
    SERVICE_MISSING,
    NO_READY_ENDPOINTS,
    BLOCKED_BY_NETWORK_POLICY,
    PROBE_FAILED,
    STARTING,
    REMOVAL_STUCK,

    // Reasons of history entries that are not about a condition
    REPAIRED,
    MOVED,

    // Reasons of a HostnameOperator
    ACCEPTED,
    DOMAIN_CONFLICT,
    BACKEND_FOUND,
    INGRESS_CLASS_NOT_FOUND,
    LISTENER_NOT_FOUND,
    ISSUER_NOT_FOUND,
    ISSUER_NOT_READY,
    SOLVER_NOT_FOUND,
    SOLVER_FAILED,
    CRD_NOT_INSTALLED,
    FORBIDDEN,
    RECONCILING,
    SETTLED,
    DELETIONS_HELD,
    HOSTNAMES_NOT_READY,
    SITES_DOWN,
    ALL_READY;

    private final String camelCase = Stream.of(name().split("_"))
            .map(word -> word.equals("DNS") || word.equals("CAA")
                    ? word
                    : word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
            .collect(joining());

    @Override
    public String toString() {
        return camelCase;
    }
}
