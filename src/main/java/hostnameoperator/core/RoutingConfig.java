package hostnameoperator.core;

import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.resource.Kind;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a hostname is routed: its HostnameOperator's spec, with the flags filled in.
 *
 * @param tls null for no certificates
 * @param doubt why this may not be what staff have configured, as a phrase that follows "because", or null
 * @param configured what the HostnameOperator says, if something that the hostname keeps is added to that. Otherwise it
 *     is null.
 */
public record RoutingConfig(
        String operator,
        Routes routes,
        DnsConfig dns,
        HostnameOperator.@Nullable TlsSpec tls,
        Set<Switch> switches,
        @Nullable String doubt,
        @Nullable RoutingConfig configured) {
    public RoutingConfig(
            String operator,
            Routes routes,
            DnsConfig dns,
            HostnameOperator.@Nullable TlsSpec tls,
            Set<Switch> switches,
            @Nullable String doubt) {
        this(operator, routes, dns, tls, switches, doubt, null);
    }

    /** {@code provider} is a value of the flag {@code gateway-provider}. */
    public record Routes(
            Mode mode,
            ModeSource modeSource,
            ParentRef ingressClass,
            ParentRef gateway,
            String provider,
            Map<String, String> annotations) {}

    public enum ModeSource {
        /** Only this source makes the operator delete routes of another kind. */
        SPEC,
        FLAG,
        DETECTED
    }

    public enum Switch {
        SUSPEND,
        MIRROR_STATUS,
        /** {@code tenantSettings} is false. */
        TENANT_SETTINGS_OFF,
        /** {@code tls.enabled} is false. */
        TLS_OFF,
        /** Only for finding out what a paused route would need. Such a plan is never applied to that route. */
        IGNORE_PAUSE,
        /** The spec cannot be used. The other fields are then a fallback, which applies to new routes only. */
        NOT_ACCEPTED
    }

    /** This configuration, used for the hostnames of one that is not accepted. */
    public RoutingConfig asFallbackFor(RoutingConfig rejected) {
        Set<Switch> all = EnumSet.of(Switch.NOT_ACCEPTED);
        all.addAll(switches);
        if (rejected.suspended()) {
            all.add(Switch.SUSPEND);
        }
        all.remove(Switch.TENANT_SETTINGS_OFF);
        if (rejected.ignoresTenantSettings()) {
            all.add(Switch.TENANT_SETTINGS_OFF);
        }
        return new RoutingConfig(
                rejected.operator,
                routes,
                dns.withOwnershipAtLeast(rejected.dns.ownership()),
                tls,
                Set.copyOf(all),
                doubt);
    }

    /** This configuration, for new routes only. */
    public RoutingConfig inDoubt(String why) {
        return new RoutingConfig(operator, routes, dns, tls, switches, why);
    }

    /** Null for no certificates. */
    public HostnameOperator.@Nullable IssuerRef issuer() {
        return tls == null ? null : tls.issuerRef();
    }

    public HostnameOperator.@Nullable DelegationSpec delegation() {
        return tls == null ? null : tls.delegation();
    }

    public boolean placesInLease() {
        return tls != null && tls.placement() == HostnameOperator.Placement.LEASE;
    }

    public RoutingConfig withTls(HostnameOperator.@Nullable TlsSpec other) {
        return new RoutingConfig(operator, routes, dns, other, switches, doubt, asConfigured());
    }

    public RoutingConfig withAnnotations(Map<String, String> annotations) {
        var other = new Routes(
                routes.mode, routes.modeSource, routes.ingressClass, routes.gateway, routes.provider, annotations);
        return new RoutingConfig(operator, other, dns, tls, switches, doubt, asConfigured());
    }

    public RoutingConfig asConfigured() {
        return configured == null ? this : configured;
    }

    /** Whether staff have asked for certificates to end. A missing {@code tls} does not ask for that. */
    public boolean tlsOff() {
        return switches.contains(Switch.TLS_OFF);
    }

    /** Whether the hostname has a certificate although its HostnameOperator sets no {@code tls}. */
    public boolean keepsTls() {
        return tls != null && asConfigured().tls == null;
    }

    /** The annotations that stay although its HostnameOperator does not set them, sorted. */
    public List<String> keptAnnotations() {
        return routes.annotations.keySet().stream()
                .filter(key -> !asConfigured().routes.annotations.containsKey(key))
                .sorted()
                .toList();
    }

    public Mode mode() {
        return routes.mode;
    }

    /** Whether a route of a kind that the mode does not have is deleted. */
    public boolean deletesOtherKinds() {
        return routes.modeSource == ModeSource.SPEC && accepted();
    }

    public ParentRef parentRef(Kind route) {
        return route == Kind.INGRESS ? routes.ingressClass : routes.gateway;
    }

    public boolean suspended() {
        return switches.contains(Switch.SUSPEND);
    }

    public boolean ignoresTenantSettings() {
        return switches.contains(Switch.TENANT_SETTINGS_OFF);
    }

    public boolean mirrorsStatus() {
        return switches.contains(Switch.MIRROR_STATUS);
    }

    /** Whether it applies to routes that exist already. */
    public boolean accepted() {
        return doubt == null && !switches.contains(Switch.NOT_ACCEPTED);
    }

    /** Whether it is certain that staff have configured just this. */
    public boolean isKnown(Capabilities capabilities) {
        return accepted() && !capabilities.hidden(Kind.OPERATOR);
    }
}
