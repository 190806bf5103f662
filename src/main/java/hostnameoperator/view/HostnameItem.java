package hostnameoperator.view;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HistoryEntry;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Outage;
import hostnameoperator.api.Problem;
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
    "site",
    "verified",
    "cause",
    "actor",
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
    "history",
    "outages"
})
public record HostnameItem(
        String name,
        String hostname,
        String operator,
        String state,
        String reason,
        String message,
        boolean attention,
        String site,
        boolean verified,
        @Nullable String cause,
        @Nullable String actor,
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
        @Nullable List<HistoryItem> history,
        @Nullable List<OutageItem> outages) {

    /** For a list, which the routes and the history would make several times as large. */
    public static HostnameItem of(HostnameReport report) {
        return of(report, null, null, null);
    }

    public static HostnameItem inFull(HostnameReport report, List<HistoryEntry> history, List<Outage> outages) {
        return of(
                report,
                RouteItem.of(report),
                history.stream().map(HistoryItem::of).toList(),
                outages.stream().map(OutageItem::of).toList());
    }

    private static HostnameItem of(
            HostnameReport report,
            @Nullable List<RouteItem> routes,
            @Nullable List<HistoryItem> history,
            @Nullable List<OutageItem> outages) {
        HostnameStatus status = report.status();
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
                report.site().toString(),
                report.verified(),
                report.problems().stream().findFirst().map(Problem::reason).orElse(null),
                report.actor().map(Object::toString).orElse(null),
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
                history,
                outages);
    }
}
