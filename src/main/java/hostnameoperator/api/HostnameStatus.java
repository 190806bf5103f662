package hostnameoperator.api;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The status of one hostname. */
public record HostnameStatus(
        @Schema("Active if Ready, Pending while a retry may fix it, Failed if someone must act, "
                + "Blocked while a HostnamePolicy blocks it, and Removing once its ProviderHost is gone.")
        State state,

        @Schema(value = "The message of the Ready condition.", maxLength = Condition.MAX_MESSAGE)
        String message,

        @Schema(
                value = "Resolved, Routed, Admitted, OptionsEnforced, Serving and Ready, and DNSReady and "
                        + "CertificateReady where they are asked for. Progressing is False while a removal is stuck, "
                        + "and GatewayReady while the Gateway or its listener has a fault. SettingsEnforced is "
                        + "about the tenant's variables.",
                key = "type")
        List<Condition> conditions,

        @Schema("When the hostname's certificate expires, if the operator manages one.") @Nullable
        Instant certificateExpiry,

        @Schema(value = "The last changes, newest first.", maxSize = HistoryEntry.MAX_ENTRIES) @Nullable
        List<HistoryEntry> history,

        @Schema("True only while the last probe through the proxy has reached the site.") @Nullable
        Boolean verified,

        @Schema("Whether the site works, why not, and who must act.") @Nullable
        Diagnosis diagnosis,

        @Schema(value = "The last periods in which Serving was False, newest first.", maxSize = Outage.MAX_ENTRIES)
        @Nullable
        List<Outage> outages) {

    public HostnameStatus(State state, String message, List<Condition> conditions) {
        this(state, message, conditions, null, null);
    }

    public HostnameStatus(
            State state,
            String message,
            List<Condition> conditions,
            @Nullable Instant certificateExpiry,
            @Nullable Boolean verified) {
        this(state, message, conditions, certificateExpiry, null, verified, null, null);
    }

    public enum State {
        FAILED,
        PENDING,
        REMOVING,
        BLOCKED,
        ACTIVE;

        @Override
        public String toString() {
            return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
        }
    }

    /** The reason of the Ready condition. */
    public String reason() {
        return Condition.find(conditions, Condition.READY)
                .map(Condition::reason)
                .orElse("");
    }

    /** Whether its route is up to date. */
    public boolean routed() {
        return Condition.find(conditions, Condition.ROUTED)
                .filter(found -> found.status() == Condition.Status.TRUE)
                .isPresent();
    }

    /** The same status, with transition times and generation adjusted to the object that it is written to. */
    public HostnameStatus following(List<Condition> stored, long generation) {
        return new HostnameStatus(
                state,
                message,
                conditions.stream()
                        .map(condition -> condition.following(stored, generation))
                        .toList(),
                certificateExpiry,
                history,
                verified,
                diagnosis,
                outages);
    }

    /** The conditions, without their times and generations. */
    public List<ConditionResult> results() {
        return conditions.stream().map(Condition::result).toList();
    }

    public Optional<Condition> condition(String type) {
        return Condition.find(conditions, type);
    }

    public boolean isFalse(String type) {
        return condition(type)
                .filter(found -> found.status() == Condition.Status.FALSE)
                .isPresent();
    }

    /** The history, newest first. */
    public List<HistoryEntry> changes() {
        return history == null ? List.of() : history;
    }

    /** The outages, newest first. */
    public List<Outage> downtime() {
        return outages == null ? List.of() : outages;
    }

    /** Whether the last probe reached the site. Without that, {@code Serving} says only that no fault was found. */
    public boolean probeSucceeded() {
        return Boolean.TRUE.equals(verified);
    }

    /** The one that matters most is first. */
    public List<Problem> problems() {
        return diagnosis == null ? List.of() : diagnosis.problems();
    }

    public HostnameStatus withPast(List<HistoryEntry> entries, List<Outage> periods) {
        return new HostnameStatus(
                state,
                message,
                conditions,
                certificateExpiry,
                entries.isEmpty() ? null : entries,
                verified,
                diagnosis,
                periods.isEmpty() ? null : periods);
    }

    public HostnameStatus with(Diagnosis other) {
        return new HostnameStatus(state, message, conditions, certificateExpiry, history, verified, other, outages);
    }

    /** Without the fields that a ProviderHost's CRD, and an older one for bindings, do not have. */
    public HostnameStatus conditionsOnly() {
        return new HostnameStatus(state, message, conditions);
    }
}
