package hostnameoperator.status.advice;

import static hostnameoperator.text.Text.quote;
import static java.util.Comparator.comparing;

import hostnameoperator.akash.Manifest;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.net.Hostnames;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the leases whose tenant probably expects a hostname to work, although no ProviderHost declares it. */
public final class UndeclaredHostname {
    /** The provider's daemon declares hostnames only for a global TCP port with this external number. */
    private static final int HTTP_PORT = 80;

    private static final int MAX_LEASES = 5;

    private UndeclaredHostname() {}

    /** One paragraph for each such lease, with what must change. It is empty if there is none. */
    public static List<String> explain(String hostname, ClusterView cluster, List<Manifest> manifests) {
        if (!Hostnames.isHostname(hostname)) {
            return List.of();
        }
        List<String> listed = manifests.stream()
                .sorted(comparing(manifest -> manifest.meta().name()))
                .flatMap(manifest -> listing(hostname, manifest).stream())
                .limit(MAX_LEASES)
                .toList();
        return listed.isEmpty() ? neighbours(hostname, cluster) : listed;
    }

    private static Optional<String> listing(String hostname, Manifest manifest) {
        String lease = manifest.lease() == null
                ? "The lease in the namespace " + manifest.meta().name()
                : "The lease %s (namespace %s)"
                        .formatted(manifest.lease(), manifest.meta().name());
        return manifest.services().stream()
                .flatMap(service -> service.globalExposes().stream()
                        .filter(expose -> expose.hosts().contains(hostname))
                        .map(expose -> Map.entry(service.name(), expose.port())))
                .min(comparing(found -> found.getValue() != HTTP_PORT))
                .map(found -> "%s lists %s for port %d of the service %s. %s"
                        .formatted(
                                lease,
                                hostname,
                                found.getValue(),
                                quote(found.getKey()),
                                whyNotDeclared(found.getValue())));
    }

    private static String whyNotDeclared(int port) {
        return port == HTTP_PORT
                ? "The provider's daemon has not declared it. Check that the lease is open and that the port is TCP, "
                        + "and look for the hostname in the daemon's log."
                : "The provider routes hostnames only to port 80, so the tenant must expose that port with as: 80.";
    }

    /** Tenants often expect a domain to include its subdomains, or {@code www} to include the bare domain. */
    private static List<String> neighbours(String hostname, ClusterView cluster) {
        return Stream.of(hostname.substring(hostname.indexOf('.') + 1), "www." + hostname)
                .flatMap(name -> cluster.providerHosts(name).stream())
                .flatMap(host -> Stream.ofNullable(host.declaration()))
                .filter(declared -> !declared.hostname().equals(hostname))
                .distinct()
                .limit(MAX_LEASES)
                .map(declared -> ("The lease %s has %s, and a route serves only its exact hostname. "
                                + "If %s should work too, the tenant must add it to accept for the service %s.")
                        .formatted(declared.lease(), declared.hostname(), hostname, quote(declared.serviceName())))
                .toList();
    }
}
