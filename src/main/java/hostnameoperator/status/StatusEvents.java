package hostnameoperator.status;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.HistoryEntry;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.RouteReason;
import hostnameoperator.cluster.Event;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out which Events a change of status calls for. */
public final class StatusEvents {
    private StatusEvents() {}

    /**
     * Events on the ProviderHost for staff, and on the route for its tenant.
     *
     * @param before the previous status, or null if the hostname is seen for the first time
     * @param wroteRoute whether a route has just been written. Adopting one that is up to date causes no Event.
     * @param redeclared whether the declaration has changed, so that the advice may be due in another lease
     */
    public static List<Event> of(
            HostnameReport report, @Nullable HostnameStatus before, boolean wroteRoute, boolean redeclared) {
        List<Event> events = new ArrayList<>();
        HostnameStatus status = report.status();
        Meta host = Optional.ofNullable(report.subject().host())
                .map(ProviderHost::meta)
                .orElse(null);
        if (host != null && isNews(status, before, wroteRoute)) {
            boolean warning = status.state() == HostnameStatus.State.FAILED;
            events.add(new Event(
                    host.ref(), host.uid(), warning, status.reason(), status.state() + ": " + status.message()));
        }

        forTenant(report).stream()
                .filter(event -> before == null
                        || wroteRoute
                        || redeclared
                        || !said(before, event).equals(said(status, event)))
                .forEach(events::add);
        if (before != null || wroteRoute) {
            Optional<HostnameStatus> known = Optional.ofNullable(before).filter(unused -> !redeclared);
            events.addAll(inLease(report, TenantNews.of(report.hostname(), status, known), false));
        }
        return events;
    }

    /** The moves to another lease or owner since that time, unless {@code before} has them already. */
    public static List<HistoryEntry> moves(HostnameStatus status, @Nullable HostnameStatus before, Instant since) {
        return status.changes().stream()
                .filter(entry -> entry.type() == null)
                .filter(entry -> entry.hasReason(RouteReason.MOVED) || entry.hasReason(DnsReason.OWNER_CHANGED))
                .filter(entry -> !entry.time().isBefore(since)
                        && (before == null || !before.changes().contains(entry)))
                .toList();
    }

    /** Staff are warned of a new owner, who may have taken over a domain whose DNS records still point here. */
    public static Optional<Event> ofMove(HostnameReport report, HistoryEntry move) {
        return Optional.ofNullable(report.subject().host())
                .filter(unused -> move.hasReason(DnsReason.OWNER_CHANGED))
                .map(host -> new Event(host.meta().ref(), host.meta().uid(), true, move.reason(), move.message()));
    }

    /** One Event for each problem that the tenant can fix, whether it is new or not. */
    public static List<Event> forTenant(HostnameReport report) {
        return inLease(report, report.tenantAdvice(), true);
    }

    private static List<Event> inLease(HostnameReport report, List<ConditionResult> messages, boolean warning) {
        ProviderHost host = report.subject().host();
        LeaseId lease = host == null ? null : host.lease();
        if (lease == null) {
            return List.of();
        }
        String namespace = lease.namespace();
        Optional<Meta> route = report.subject().routes().stream()
                .filter(found -> found.namespace().equals(namespace))
                .findFirst();
        Ref subject = route.map(Meta::ref)
                .orElse(new Ref(report.config().mode().kinds().get(0), namespace, report.hostname()));
        return messages.stream()
                .map(advice ->
                        new Event(subject, route.map(Meta::uid).orElse(""), warning, advice.reason(), advice.message()))
                .toList();
    }

    /** Advice that is new since the last report. No condition need show it, so {@link #of} may not find it. */
    public static List<Event> newForTenant(HostnameReport report, HostnameReport before) {
        List<Event> known = forTenant(before);
        return forTenant(report).stream()
                .filter(event -> !known.contains(event))
                .toList();
    }

    /** The message that a status has for the same reason as this Event. */
    private static Optional<String> said(HostnameStatus status, Event event) {
        return status.conditions().stream()
                .filter(condition -> condition.reason().equals(event.reason()))
                .map(Condition::message)
                .findFirst();
    }

    /** Whether the state or its reason has changed. */
    public static boolean isNews(HostnameStatus status, @Nullable HostnameStatus before, boolean wroteRoute) {
        return before == null
                ? wroteRoute || status.state() != HostnameStatus.State.ACTIVE
                : before.state() != status.state() || !before.reason().equals(status.reason());
    }
}
