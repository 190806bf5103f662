package hostnameoperator.web.observability;

import hostnameoperator.controller.status.StatusGauge;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.eclipse.microprofile.metrics.Metadata;
import org.eclipse.microprofile.metrics.Tag;

/** Every metric except those of {@link StatusGauge}, declared once. The table in the reference comes from here. */
public enum Metric {
    CONTROLLER_RUNTIME_RECONCILE(
            Type.COUNTER, "controller result", "Reconciles, by result: success, requeue_after or error"),
    CONTROLLER_RUNTIME_RECONCILE_ERRORS(
            Type.COUNTER, "controller", "Reconciles in which a write failed or an unexpected error occurred"),
    CONTROLLER_RUNTIME_RECONCILE_TIME(Type.HISTOGRAM, "controller", "Time that a reconcile takes"),
    WORKQUEUE_DEPTH(Type.GAUGE, "name controller", "Hostnames waiting in the queue"),
    WORKQUEUE_ADDS(Type.COUNTER, "name controller", "Hostnames added to the queue"),
    WORKQUEUE_RETRIES(Type.COUNTER, "name controller", "Retries scheduled after a failure"),
    WORKQUEUE_QUEUE_DURATION(Type.HISTOGRAM, "name controller", "Time that a hostname waits in the queue"),
    REST_CLIENT_REQUESTS(Type.COUNTER, "code host method", "Requests to the API server"),
    LEADER_ELECTION_MASTER_STATUS(Type.GAUGE, "name", "1 if this instance writes routes, else 0"),
    HOSTNAME_OPERATOR_READY(Type.GAUGE, "", "1 once the caches have synced, else 0"),
    HOSTNAME_OPERATOR_HOSTNAMES(
            Type.GAUGE,
            "state reason",
            "Hostnames, by state and by the reason of their Ready condition. A series appears with its first hostname"),
    HOSTNAME_OPERATOR_TIME_TO_ROUTE(
            Type.HISTOGRAM,
            "",
            "Time from seeing a new ProviderHost to writing its route, including any wait for the Manifest"),
    HOSTNAME_OPERATOR_WATCH_STALENESS_SECONDS(
            Type.GAUGE,
            "resource",
            "Time since the last activity on the watch of each kind. Up to 30 s is normal. It is 0 if the kind's CRD "
                    + "or RBAC permission is missing"),
    HOSTNAME_OPERATOR_DELETIONS_HELD(Type.GAUGE, "", "Routes that the deletion guard keeps"),
    HOSTNAME_OPERATOR_GO_OPERATOR_PODS(Type.GAUGE, "", "Pods of the Go operator that the leader could not stop"),
    HOSTNAME_OPERATOR_CERTIFICATE_EARLIEST_EXPIRY_TIMESTAMP_SECONDS(
            Type.GAUGE,
            "",
            "When the first of the tenants' certificates expires, or NaN if there is none. A hostname does not count "
                    + "if its DNSReady is False, or is Proxied while its order is stuck, because an abandoned domain "
                    + "would hide all others"),
    HOSTNAME_OPERATOR_CERTIFICATE_ORDERS(
            Type.GAUGE,
            "state",
            "Orders for certificates, by state: issuing, queued or stuck. One is stuck from when it fails or gives up "
                    + "its place until the hostname's next success, unless DNSReady is False or Proxied. So is one "
                    + "that cert-manager has not begun for an hour");

    /** Liberty adds the suffix to the name. */
    public enum Type {
        COUNTER("_total"),
        GAUGE(""),
        HISTOGRAM("_seconds");

        private final String suffix;

        Type(String suffix) {
            this.suffix = suffix;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Type type;
    private final String labels;
    private final String description;

    Metric(Type type, String labels, String description) {
        this.type = type;
        this.labels = labels;
        this.description = description;
    }

    public Type type() {
        return type;
    }

    public List<String> labels() {
        return labels.isEmpty() ? List.of() : List.of(labels.split(" "));
    }

    public String description() {
        return description;
    }

    /** Its name in {@code /metrics}. */
    public String exportedName() {
        return metadata().getName() + type.suffix;
    }

    Metadata metadata() {
        return metadata(name().toLowerCase(Locale.ROOT), description);
    }

    static Metadata metadata(String name, String description) {
        return Metadata.builder().withName(name).withDescription(description).build();
    }

    /** Takes one value for each of its labels, in their order. */
    Tag[] tags(String... values) {
        return tags(labels(), List.of(values));
    }

    static Tag[] tags(List<String> labels, List<String> values) {
        return IntStream.range(0, labels.size())
                .mapToObj(i -> new Tag(labels.get(i), values.get(i)))
                .toArray(Tag[]::new);
    }
}
