package hostnameoperator.view;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HistoryEntry;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.policy.PolicyReport;
import hostnameoperator.status.HostnameReport;
import jakarta.json.bind.annotation.JsonbPropertyOrder;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A hostname in the API. Null fields are omitted, such as the lease and the service of an invalid ProviderHost. */
@JsonbPropertyOrder({
    "name",
    "hostname",
    "operator",
    "state",
    "reason",
    "message",
    "attention",
    "owner",
    "lease",
    "leaseNamespace",
    "serviceName",
    "externalPort",
    "gatewayProvider",
    "certificateExpiry",
    "block",
    "policies",
    "conditions",
    "routes",
    "history"
})
public record HostnameItem(
        String name,
        String hostname,
        String operator,
        String state,
        String reason,
        String message,
        boolean attention,
        @Nullable String owner,
        @Nullable String lease,
        @Nullable String leaseNamespace,
        @Nullable String serviceName,
        @Nullable Integer externalPort,
        @Nullable String gatewayProvider,
        @Nullable Instant certificateExpiry,
        PolicyItem.@Nullable Block block,
        @Nullable List<PolicyItem> policies,
        List<ConditionItem> conditions,
        @Nullable List<RouteItem> routes,
        @Nullable List<HistoryItem> history) {

    /** For a list, which the routes and the history would make several times as large. */
    public static HostnameItem of(HostnameReport report, HostnameStatus status) {
        return of(report, status, null, null);
    }

    public static HostnameItem inFull(HostnameReport report, HostnameStatus status, List<HistoryEntry> history) {
        return of(
                report,
                status,
                RouteItem.of(report),
                history.stream().map(HistoryItem::of).toList());
    }

    private static HostnameItem of(
            HostnameReport report,
            HostnameStatus status,
            @Nullable List<RouteItem> routes,
            @Nullable List<HistoryItem> history) {
        ProviderHost.Declaration declared = report.declaration();
        PolicyReport policy = report.policy();
        return new HostnameItem(
                report.name(),
                report.hostname(),
                report.config().operator(),
                status.state().toString(),
                status.reason(),
                status.message(),
                report.needsAttention(),
                report.owner().orElse(null),
                declared == null ? null : declared.lease().toString(),
                declared == null ? null : declared.lease().namespace(),
                declared == null ? null : declared.serviceName(),
                declared == null ? null : declared.externalPort(),
                report.gatewayProvider().orElse(null),
                status.certificateExpiry(),
                policy.block().map(PolicyItem.Block::of).orElse(null),
                policy.settings().isEmpty()
                        ? null
                        : policy.settings().stream().map(PolicyItem::of).toList(),
                ConditionItem.of(status.conditions()),
                routes,
                history);
    }
}
