package hostnameoperator.interop;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.History;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Sandbox;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Watches what cert-manager does for the Certificates in the Gateway's namespace, and hurries it along. */
final class Issuance implements AutoCloseable {
    private final Kube kube;
    private final History orders;

    Issuance(Kube kube) {
        this.kube = kube;
        this.orders = kube.watch(Kube.path("Order", "", ""));
    }

    static String certificate(String hostname) {
        return Kube.path("Certificate", Sandbox.GATEWAY, hostname);
    }

    /** The hostnames that have a Challenge. */
    List<String> challenges() {
        return kube.list(Kube.path("Challenge", "", "")).stream()
                .map(challenge -> challenge.at("/spec/dnsName").asText())
                .toList();
    }

    long ordersFor(String hostname) {
        return orders.events().stream()
                .filter(event -> event.type().equals("ADDED"))
                .filter(event -> event.object().at("/spec/dnsNames/0").asText().equals(hostname))
                .count();
    }

    /** Makes the renewal due once, by cert-manager's own clock, when the certificate is 15 s old. */
    void beginRenewal(String hostname) {
        long before = ordersFor(hostname);
        kube.patch(
                certificate(hostname),
                "{spec: {renewBefore: %ds}}",
                Pebble.VALIDITY.minusSeconds(15).toSeconds());
        Await.patiently().atMost(Duration.ofMinutes(4)).until(() -> ordersFor(hostname) > before);
        kube.patch(certificate(hostname), "{spec: {renewBefore: null}}");
    }

    /** Stands in for the passing of time. */
    void backdateOrder(String hostname, Duration age) {
        String began = Instant.now().minus(age).truncatedTo(ChronoUnit.SECONDS).toString();
        kube.patch(certificate(hostname), "{metadata: {annotations: {%s: '%s'}}}", TlsMarks.ORDERED_AT, began);
        kube.edit(
                certificate(hostname) + "/status",
                object -> object.at("/status/conditions")
                        .valueStream()
                        .filter(condition -> condition.path("type").asText().equals("Issuing"))
                        .forEach(condition -> ((ObjectNode) condition).put("lastTransitionTime", began)));
    }

    @Override
    public void close() {
        orders.close();
    }
}
