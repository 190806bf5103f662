package hostnameoperator.interop;

import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Fleet;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Web;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The benchmark's part {@code traffic}. It is in this package because it runs the real Envoy and Envoy Gateway. */
public final class FirstResponse {
    private static final int SAMPLES = 10;
    private static final Duration LONG = Duration.ofMinutes(10);

    private FirstResponse() {}

    /** The milliseconds from declaring a hostname to its route's last write, and to its first 200. */
    public record Sample(double routed, double served) {}

    /** Adds hostnames one at a time, beside a fleet that is routed already. */
    public static List<Sample> beside(Fleet fleet) {
        try (var sandbox = new Sandbox();
                var workloads = new Workloads(sandbox)) {
            var envoy = new EnvoyGateway(sandbox);
            Kube kube = sandbox.start().with(Definitions.OURS).kube();
            Stream.of("akash", "gateway-api", "envoy-gateway")
                    .forEach(project -> InteropFolder.installCrds(kube, project));
            Web proxy = envoy.startController().createGateway().startProxy().proxy();
            try (var provider = new Provider(sandbox, "lease").withOurPermissions()) {
                fleet.declare(sandbox, provider);
                Fleet.inParallel(8, fleet.leases(), lease -> kube.create(lease.serviceObject()));
                Lease lease = Lease.aLease().withHost("first.example");
                workloads.start(lease, 1);
                provider.sendManifest(lease);
                provider.start();
                Await.patiently()
                        .atMost(LONG)
                        .pollInterval(Duration.ofSeconds(5))
                        .until(() -> hasBindings(kube, provider, fleet));
                return IntStream.rangeClosed(0, SAMPLES)
                        .mapToObj(i -> add("new" + i + ".example", lease, provider, kube, proxy))
                        .toList()
                        .subList(1, SAMPLES + 1);
            }
        }
    }

    private static boolean hasBindings(Kube kube, Provider provider, Fleet fleet) {
        return kube.get(provider.path("HostnameBinding", "") + "?limit=1")
                                .at("/metadata/remainingItemCount")
                                .asInt()
                        + 1
                >= fleet.hosts().size();
    }

    private static Sample add(String hostname, Lease lease, Provider provider, Kube kube, Web proxy) {
        long start = System.nanoTime();
        kube.create(lease.providerHost(provider.namespace(), hostname));
        String route = Kube.path("HTTPRoute", lease.namespace(), hostname);
        double routed = millisUntil(start, () -> kube.get(route).findValue("backendRefs") != null);
        return new Sample(
                routed, millisUntil(start, () -> proxy.get(hostname, "/").status() == 200));
    }

    private static double millisUntil(long start, Callable<Boolean> condition) {
        Await.patiently()
                .atMost(LONG)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .ignoreExceptions()
                .until(condition);
        return (System.nanoTime() - start) / 1e6;
    }
}
