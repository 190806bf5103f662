package hostnameoperator.dns;

import hostnameoperator.net.RegisteredDomains;
import java.util.List;
import java.util.Optional;

/** The content delivery networks that a tenant puts in front of a site with a CNAME record. */
final class Cdns {
    /** Amazon, Akamai, Azure, Fastly, Cloudflare, Bunny, KeyCDN, CDN77, Gcore and Imperva, in that order. */
    private static final List<String> DOMAINS = List.of("""
            cloudfront.net edgekey.net edgesuite.net akamaized.net azureedge.net azurefd.net fastly.net
            cdn.cloudflare.net b-cdn.net kxcdn.com cdn77.org gcdn.co incapdns.net impervadns.net
            """.strip().split("\\s+"));

    private Cdns() {}

    /**
     * Only the first name outside the tenant's own domain counts. A hosting service may use a CDN too, and a site that
     * points there is not here.
     */
    static Optional<String> inFrontOf(String hostname, Lookup found) {
        return found.aliases().stream()
                .filter(alias -> !RegisteredDomains.of(alias).equals(RegisteredDomains.of(hostname)))
                .findFirst()
                .flatMap(alias -> DOMAINS.stream()
                        .filter(domain -> alias.endsWith("." + domain))
                        .findFirst());
    }
}
