package hostnameoperator.operator;

import hostnameoperator.api.HostnameOperator.DnsSpec;
import hostnameoperator.api.HostnameOperator.GatewaySpec;
import hostnameoperator.api.HostnameOperator.Spec;
import hostnameoperator.api.HostnameOperator.TlsSpec;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Fills in the unset fields of a HostnameOperator from {@code default}. A list or a map counts as one field. */
final class Inheritance {
    private Inheritance() {}

    static Spec merge(Spec own, Spec defaults) {
        return new Spec(
                own.domains(),
                either(own.mode(), defaults.mode()),
                either(own.ingressClassName(), defaults.ingressClassName()),
                merged(own.gateway(), defaults.gateway(), Inheritance::gateway),
                either(own.annotations(), defaults.annotations()),
                either(own.suspend(), defaults.suspend()),
                either(own.mirrorStatus(), defaults.mirrorStatus()),
                merged(own.dns(), defaults.dns(), Inheritance::dns),
                merged(own.tls(), defaults.tls(), Inheritance::tls),
                own.inherit(),
                own.reservedDomains(),
                either(own.tenantSettings(), defaults.tenantSettings()));
    }

    /** A listener's name means nothing on another Gateway. */
    private static GatewaySpec gateway(GatewaySpec own, GatewaySpec defaults) {
        boolean sameGateway = agrees(own.name(), defaults.name()) && agrees(own.namespace(), defaults.namespace());
        return new GatewaySpec(
                either(own.name(), defaults.name()),
                either(own.namespace(), defaults.namespace()),
                either(own.sectionName(), sameGateway ? defaults.sectionName() : null),
                either(own.provider(), defaults.provider()));
    }

    private static DnsSpec dns(DnsSpec own, DnsSpec defaults) {
        return new DnsSpec(
                either(own.check(), defaults.check()),
                either(own.expect(), defaults.expect()),
                either(own.proxies(), defaults.proxies()),
                either(own.ownership(), defaults.ownership()));
    }

    /** Another issuer may use another certificate authority. */
    private static TlsSpec tls(TlsSpec own, TlsSpec defaults) {
        boolean sameIssuer = own.issuerRef() == null || own.issuerRef().equals(defaults.issuerRef());
        return new TlsSpec(
                either(own.issuerRef(), defaults.issuerRef()),
                either(own.placement(), defaults.placement()),
                either(own.caaIdentity(), sameIssuer ? defaults.caaIdentity() : null),
                either(own.enabled(), defaults.enabled()),
                either(own.delegation(), sameIssuer ? defaults.delegation() : null));
    }

    private static boolean agrees(@Nullable String own, @Nullable String inherited) {
        return own == null || own.equals(inherited);
    }

    private static <T> @Nullable T merged(@Nullable T own, @Nullable T inherited, BinaryOperator<T> merge) {
        return own != null && inherited != null ? merge.apply(own, inherited) : either(own, inherited);
    }

    private static <T> @Nullable T either(@Nullable T own, @Nullable T inherited) {
        return own != null ? own : inherited;
    }
}
