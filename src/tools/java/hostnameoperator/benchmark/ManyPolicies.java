package hostnameoperator.benchmark;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Fleet;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Compares the cold start of 10,000 hostnames with and without 1,000 HostnamePolicies. */
final class ManyPolicies {
    private static final int LEASES = 2500;
    private static final int POLICIES = 1000;

    /** The two runs of a pair take turns at going first, because the machine's speed drifts. */
    private static boolean policiesFirst;

    private ManyPolicies() {}

    /** Seconds from the launch of the process. */
    private record ColdStart(double routed, double reported) {}

    static void run(Results results) {
        policiesFirst = !policiesFirst;
        ColdStart first = coldStart(policiesFirst ? POLICIES : 0);
        ColdStart second = coldStart(policiesFirst ? 0 : POLICIES);
        ColdStart with = policiesFirst ? first : second;
        ColdStart without = policiesFirst ? second : first;
        results.add("Launch to the last route, no policies, s", without.routed);
        results.add("Launch to the last route, 1,000 policies, s", with.routed);
        results.add("Launch to the last route, with policies over without", with.routed / without.routed);
        results.add(
                "Launch to the last status and Event, with policies over without", with.reported / without.reported);
    }

    private static ColdStart coldStart(int policies) {
        Fleet fleet = Fleet.of(LEASES, 4, "example");
        List<String> hosts = fleet.hosts();
        try (var cluster = new BenchmarkCluster(fleet, Form.ENVOY);
                var created = cluster.watchRoutes()) {
            Fleet.inParallel(
                    8, IntStream.range(0, policies).boxed().toList(), number -> cluster.kube.create(policy(number)));
            long launched = System.nanoTime();
            cluster.startOperator();
            Await.patiently()
                    .atMost(Duration.ofMinutes(15))
                    .pollInterval(Duration.ofMillis(50))
                    .until(() -> created.count() >= hosts.size());
            double routed = (System.nanoTime() - launched) / 1e9;
            cluster.awaitBindingsAndEvents(hosts.size());
            Await.patiently()
                    .pollInterval(Duration.ofSeconds(1))
                    .until(() -> cluster.kube.list(cluster.provider.path("HostnamePolicy", "")).stream()
                            .allMatch(policy -> policy.at("/status/hostnames").asInt() > 0));
            return new ColdStart(routed, (System.nanoTime() - launched) / 1e9);
        }
    }

    /** One policy applies to every hostname. None blocks, so both runs write the same number of routes. */
    private static ObjectNode policy(int number) {
        String spec = number == 0
                ? "owners: [" + Lease.OWNER + "], options: {send_timeout: 120000}"
                : List.of(
                                "hostnames: [h0.lease%d.example], options: {max_body_size: 524288000}",
                                "domains: [lease%d.example], options: {read_timeout: 600000}",
                                "hostnames: [h1.lease%d.example], cors: {allowOrigins: ['https://app.example']}",
                                "domains: [lease%d.example], backendProtocol: h2c")
                        .get(number % 4)
                        .formatted(number);
        return Yaml.object(
                "{apiVersion: hostname.akash.network/v1alpha1, kind: HostnamePolicy, "
                        + "metadata: {name: p%d, namespace: lease}, spec: {%s}}",
                number, spec);
    }
}
