package hostnameoperator.benchmark;

import static hostnameoperator.sandbox.Lease.aLease;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Fleet;
import hostnameoperator.sandbox.History;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lets 1,000 domains arrive together, and counts their orders against the limits of Let's Encrypt. It plays
 * cert-manager. Time is skipped by stopping the operator and dating its HostnameRecords back, so every round also shows
 * that the count outlasts a restart.
 */
final class ManyDomains {
    private static final int DOMAINS = 1000;
    private static final int IN_ONE_DOMAIN = 100;
    private static final String ISSUER = "letsencrypt";
    private static final Duration WINDOW = Duration.ofHours(3);
    private static final Duration WEEK = Duration.ofDays(7);
    private static final Duration MARGIN = Duration.ofMinutes(70);

    /** How long an order takes, so that orders overlap and renewals meet full places. */
    private static final Duration ORDER = Duration.ofMillis(500);

    private final BenchmarkCluster cluster;
    private final Kube kube;

    /** When each hostname was first ordered, with the skipped time added. */
    private final Map<String, Instant> ordered = new HashMap<>();

    private Duration skipped = Duration.ZERO;
    private int renewals;

    private ManyDomains(BenchmarkCluster cluster) {
        this.cluster = cluster;
        this.kube = cluster.kube;
    }

    static void run(Results results) {
        List<String> owners = Stream.concat(Stream.of(Lease.OWNER, Lease.OTHER_OWNER), Lease.MORE_OWNERS.stream())
                .toList();
        List<Lease> leases = IntStream.range(0, DOMAINS / 4)
                .mapToObj(i -> aLease().of(owners.get(i % owners.size())))
                .toList();
        IntStream.range(0, DOMAINS)
                .forEach(i -> leases.get(i / 4)
                        .withHost((i < IN_ONE_DOMAIN ? "s%d.one.example" : "www.d%d.example").formatted(i)));
        try (var cluster = new BenchmarkCluster(new Fleet(leases), Form.INGRESS)) {
            new ManyDomains(cluster).measure(results);
        }
    }

    private void measure(Results results) {
        cluster.sandbox.with(Definitions.CERT_MANAGER);
        cluster.provider.grant("ClusterRole", "tls", Provider.ourRules("tls"));
        cluster.sandbox.createClusterIssuer(ISSUER, Sandbox.GATEWAY);
        kube.put(
                "{apiVersion: hostname.akash.network/v1alpha1, kind: HostnameOperator, metadata: {name: default, "
                        + "namespace: lease}, spec: {dns: {check: false}, tls: {issuerRef: {name: %s}}}}",
                ISSUER);
        try (History certificates = kube.watch(Kube.path("Certificate", "", ""))) {
            while (ordered.size() < DOMAINS) {
                int before = ordered.size();
                round();
                System.out.printf("  %d ordered after %d h%n", ordered.size(), skipped.toHours());
                skip(ordered.size() - before < 100 ? WEEK.plus(MARGIN) : WINDOW.plus(MARGIN));
            }
            results.add("Renewals that were begun among the first orders", renewals);
            results.add(
                    "Renewals that had to wait",
                    certificates.events().stream()
                            .filter(event -> event.object()
                                    .at("/spec/issuerRef/name")
                                    .asText()
                                    .equals(TlsMarks.PAUSED_ISSUER))
                            .map(History.Event::name)
                            .distinct()
                            .count());
        }
        results.add("Most orders in 3 hours, of 300", most("", WINDOW));
        results.add("Most orders in a week for one registered domain, of 50", most(".one.example", WEEK));
    }

    /** Runs the operator until each hostname has a certificate or says that it waits for a limit. */
    private void round() {

        cluster.startOperator();
        Await.patiently()
                .atMost(Duration.ofMinutes(15))
                .pollInterval(ORDER)
                .until(() -> !playCertManager() && allAreSettled());
        cluster.provider.operator().stop();
    }

    private boolean allAreSettled() {
        return cluster.provider.web().get("/api/v1/hostnames?limit=" + DOMAINS).json().findParents("reason").stream()
                        .filter(condition -> condition.path("type").asText().equals("CertificateReady"))
                        .filter(condition -> condition.path("reason").asText().matches("Issued|RateLimited"))
                        .count()
                >= DOMAINS;
    }

    /** Finishes each order under way, and begins a renewal if first orders are running. Returns whether any was. */
    private boolean playCertManager() {
        List<JsonNode> all = kube.list(Kube.path("Certificate", "", ""));
        List<JsonNode> open = all.stream()
                .filter(each -> !Conditions.of(each, "Ready").startsWith("True")
                        || Conditions.of(each, "Issuing").startsWith("True"))
                .toList();
        boolean firstOrders =
                open.stream().anyMatch(each -> !each.path("status").has("notAfter"));
        for (JsonNode certificate : open) {
            ordered.putIfAbsent(
                    certificate.at("/metadata/name").asText(),
                    Instant.parse(certificate.at("/metadata/creationTimestamp").asText())
                            .plus(skipped));
            report(certificate, "");
        }
        all.stream()
                .filter(each -> firstOrders
                        && !open.contains(each)
                        && !each.at("/metadata/name").asText().endsWith(".one.example"))
                .skip(renewals)
                .findFirst()
                .ifPresent(certificate -> {
                    renewals++;
                    report(
                            certificate,
                            ", {type: Issuing, status: 'True', observedGeneration: %s}"
                                    .formatted(certificate.at("/metadata/generation")));
                });
        return !open.isEmpty();
    }

    private void report(JsonNode certificate, String moreConditions) {
        Instant from = Instant.parse(
                        certificate.at("/status/notBefore").asText(Instant.now().toString()))
                .truncatedTo(ChronoUnit.SECONDS);
        kube.patch(
                Kube.path(certificate) + "/status",
                "{status: {notBefore: '%s', notAfter: '%s', conditions: [{type: Ready, "
                        + "status: 'True', observedGeneration: %s}%s]}}",
                from,
                from.plus(Duration.ofDays(90)),
                certificate.at("/metadata/generation"),
                moreConditions);
    }

    private void skip(Duration time) {
        skipped = skipped.plus(time);
        Fleet.inParallel(
                4,
                kube.list(cluster.provider.path("HostnameRecord", "")),
                record -> kube.edit(Kube.path(record), object -> dateBack(object.path("spec"), "time", time)));
        Fleet.inParallel(
                4,
                kube.list(Kube.path("Certificate", "", "")),
                certificate -> kube.edit(
                        Kube.path(certificate) + "/status",
                        object -> dateBack(object.path("status"), "notBefore", time)));
    }

    private static void dateBack(JsonNode part, String field, Duration time) {
        part.findParents(field)
                .forEach(parent -> ((ObjectNode) parent)
                        .put(
                                field,
                                Instant.parse(parent.get(field).asText())
                                        .minus(time)
                                        .toString()));
    }

    private long most(String suffix, Duration period) {
        List<Instant> times = ordered.entrySet().stream()
                .filter(order -> order.getKey().endsWith(suffix))
                .map(Map.Entry::getValue)
                .toList();
        return times.stream()
                .mapToLong(from -> times.stream()
                        .filter(time -> !time.isBefore(from) && time.isBefore(from.plus(period)))
                        .count())
                .max()
                .orElseThrow();
    }
}
