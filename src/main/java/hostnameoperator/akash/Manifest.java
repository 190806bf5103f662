package hostnameoperator.akash;

import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a lease's Manifest that routing needs. The tenant's secrets are never decoded.
 *
 * @param excess a phrase for the limit that it exceeds, in which case it has no services. Otherwise it is null.
 * @param lease null unless the Manifest names the lease that its own name is derived from
 */
public record Manifest(
        Meta meta,
        List<Service> services,
        @Nullable String excess,
        @Nullable LeaseId lease) implements Resource {

    /** Whether the tenant asks for this hostname, on any global port. */
    public boolean lists(String hostname) {
        return listsAny(HostnameSet.of(List.of(hostname)));
    }

    public TenantSettings settingsOf(String serviceName) {
        return services.stream()
                .filter(service -> service.name().equals(serviceName) && service.running())
                .findFirst()
                .map(Service::settings)
                .orElse(TenantSettings.NONE);
    }

    public boolean listsAny(HostnameSet hostnames) {
        return services.stream()
                .flatMap(service -> service.globalExposes().stream())
                .anyMatch(expose -> expose.hosts().overlaps(hostnames));
    }

    public record Service(String name, boolean running, List<Expose> globalExposes, TenantSettings settings) {
        public Service(String name, boolean running, List<Expose> globalExposes) {
            this(name, running, globalExposes, TenantSettings.NONE);
        }
    }

    /** A port that is open to the world. {@code port} is the external one, and {@code hosts} are normalized. */
    public record Expose(int port, int containerPort, HostnameSet hosts, HttpOptions options) {
        public Expose(int port, int containerPort, Set<String> hosts, HttpOptions options) {
            this(port, containerPort, HostnameSet.of(hosts), options);
        }
    }
}
