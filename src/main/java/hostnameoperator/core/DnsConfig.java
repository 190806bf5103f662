package hostnameoperator.core;

import static java.util.Objects.requireNonNullElse;

import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.OwnershipMode;
import hostnameoperator.net.Cidr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A HostnameOperator's {@code spec.dns}, with the defaults filled in.
 *
 * @param check whether hostnames get {@code DNSReady}
 * @param expect the names and addresses that they should resolve to, or empty for those that the controller reports
 * @param ownership null if it is not set
 */
public record DnsConfig(
        boolean check,
        List<String> expect,
        List<Cidr> proxies,
        @Nullable OwnershipMode ownership) {
    /** The ranges that Cloudflare published in February 2026. */
    private static final List<Cidr> CLOUDFLARE = Cidr.listOf("""
            173.245.48.0/20 103.21.244.0/22 103.22.200.0/22 103.31.4.0/22 141.101.64.0/18 108.162.192.0/18
            190.93.240.0/20 188.114.96.0/20 197.234.240.0/22 198.41.128.0/17 162.158.0.0/15 104.16.0.0/13
            104.24.0.0/14 172.64.0.0/13 131.0.72.0/22 2400:cb00::/32 2606:4700::/32 2803:f800::/32 2405:b500::/32
            2405:8100::/32 2a06:98c0::/29 2c0f:f248::/32
            """);

    public static DnsConfig of(HostnameOperator.@Nullable DnsSpec spec, boolean tls) {
        if (spec == null) {
            return new DnsConfig(tls, List.of(), CLOUDFLARE, null);
        }
        List<String> proxies = spec.proxies();
        return new DnsConfig(
                requireNonNullElse(spec.check(), true),
                requireNonNullElse(spec.expect(), List.of()),
                proxies == null
                        ? CLOUDFLARE
                        : proxies.stream()
                                .flatMap(range -> Cidr.parse(range).stream())
                                .toList(),
                spec.ownership());
    }

    /** A mistake elsewhere in a spec must not let in a hostname that its {@code ownership} would refuse. */
    DnsConfig withOwnershipAtLeast(@Nullable OwnershipMode other) {
        return other != null && other.compareTo(requireNonNullElse(ownership, OwnershipMode.OFF)) > 0
                ? new DnsConfig(check, expect, proxies, other)
                : this;
    }

    public boolean isProxy(String address) {
        return proxies.stream().anyMatch(range -> range.contains(address));
    }
}
