package hostnameoperator.core;

import hostnameoperator.akash.GeneratedHostnames;
import hostnameoperator.akash.HostnameSet;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.cluster.ClusterView;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tells the hostnames that the provider's daemon generates from tenants' domains. A site is one service of one lease:
 * its generated hostname, and the domains that reach the same service.
 */
public record Sites(ClusterView cluster) {
    private static final String DAEMON = "provider.";
    private static final String INGRESS = "ingress.";

    /**
     * A name that its tenant has listed in a Manifest never counts, even after the Manifest has dropped it. A Manifest
     * that is too large to read may list any name.
     */
    public boolean isGenerated(ProviderHost.Declaration declared) {
        return mayBeGenerated(declared)
                && !mayBeListed(declared, cluster.manifest(declared.lease().namespace()));
    }

    private boolean mayBeGenerated(ProviderHost.Declaration declared) {
        return GeneratedHostnames.hasForm(declared.hostname())
                && cluster.record(declared.hostname())
                        .filter(record ->
                                declared.lease().owner().equals(record.spec().listedBy()))
                        .isEmpty();
    }

    static boolean mayBeListed(ProviderHost.Declaration declared, Optional<Manifest> manifest) {
        return manifest.filter(found ->
                        found.lists(declared.hostname()) || (found.excess() != null && !hasItsLeasesLabel(declared)))
                .isPresent();
    }

    /**
     * The lease's hostnames that are generated unless {@link #mayBeListed}, which costs too much to ask of them all.
     */
    List<ProviderHost.Declaration> mayBeGeneratedIn(LeaseId lease) {
        return declarations(cluster.providerHostsIn(lease.namespace()))
                .filter(this::mayBeGenerated)
                .flatMap(declared ->
                        Claims.of(declared.hostname(), cluster).winner().map(ProviderHost::declaration).stream())
                .filter(winner -> winner.lease().equals(lease))
                .toList();
    }

    /** Whether it shares the restrictions of its site's domains. Listing the daemon's own name is no way out. */
    public boolean followsItsDomains(ProviderHost.Declaration declared) {
        return GeneratedHostnames.hasForm(declared.hostname())
                && (isGenerated(declared) || hasItsLeasesLabel(declared));
    }

    private static boolean hasItsLeasesLabel(ProviderHost.Declaration declared) {
        return declared.hostname().startsWith(GeneratedHostnames.labelOf(declared.lease(), declared.serviceName()));
    }

    /** The domains that are declared for the same site, sorted. */
    public List<String> domainsOf(ProviderHost.Declaration declared) {
        return siteOf(declared)
                .filter(other -> !followsItsDomains(other))
                .map(ProviderHost.Declaration::hostname)
                .sorted()
                .toList();
    }

    /** What the Manifest lists for the site. The daemon declares those one by one, and so does a restore. */
    public HostnameSet listedFor(ProviderHost.Declaration declared) {
        return HostnameSet.union(cluster.manifest(declared.lease().namespace()).stream()
                .flatMap(manifest -> manifest.services().stream())
                .filter(service -> service.name().equals(declared.serviceName()))
                .flatMap(service -> service.globalExposes().stream())
                .map(Manifest.Expose::hosts));
    }

    /** The hostnames whose plans depend on this declaration, apart from its own. */
    Stream<String> dependentsOf(ProviderHost.Declaration declared) {
        String domain = GeneratedHostnames.domainOf(declared.hostname());
        Stream<String> daemon = GeneratedHostnames.hasForm(declared.hostname()) && domain.startsWith(INGRESS)
                ? Stream.of(DAEMON + domain.substring(INGRESS.length()))
                        .filter(name -> !cluster.providerHosts(name).isEmpty())
                : Stream.empty();
        return Stream.concat(daemon, generatedFor(declared));
    }

    /** The hostnames that may be the generated one of this site. */
    public Stream<String> generatedFor(ProviderHost.Declaration declared) {
        return siteOf(declared).map(ProviderHost.Declaration::hostname).filter(GeneratedHostnames::hasForm);
    }

    private Stream<ProviderHost.Declaration> siteOf(ProviderHost.Declaration declared) {
        return declarations(cluster.providerHostsIn(declared.lease().namespace()))
                .filter(other -> other.serviceName().equals(declared.serviceName()));
    }

    /** Whether this is {@code provider.<domain>}, and the daemon generates hostnames under {@code ingress.<domain>}. */
    public boolean isDaemon(String hostname) {
        return hostname.startsWith(DAEMON)
                && declarations(cluster.providerHostsUnder(INGRESS + hostname.substring(DAEMON.length())))
                        .anyMatch(declared ->
                                cluster.manifest(declared.lease().namespace()).isPresent() && isGenerated(declared));
    }

    /** The daemon declares a lease's hostnames in any order, so the one that would show its name may be to come. */
    public boolean mayProveToBeDaemon(ProviderHost.Declaration declared) {
        return declared.hostname().startsWith(DAEMON) && siteOf(declared).noneMatch(this::isGenerated);
    }

    private static Stream<ProviderHost.Declaration> declarations(List<ProviderHost> hosts) {
        return hosts.stream().flatMap(host -> Stream.ofNullable(host.declaration()));
    }
}
