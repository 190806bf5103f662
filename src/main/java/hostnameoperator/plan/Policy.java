package hostnameoperator.plan;

import static java.util.Objects.requireNonNullElse;

import hostnameoperator.model.Attachment;
import hostnameoperator.model.Defaults;
import hostnameoperator.model.GatewayProvider;
import hostnameoperator.model.HostnameOperator;
import hostnameoperator.model.Kind;
import hostnameoperator.model.Mode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a hostname is routed: a HostnameOperator's spec, with the flags filled in.
 *
 * @param exclusive whether the spec itself names the mode, so that routes of another kind are to go
 * @param dns what hostnames should lead to, empty for what their controller reports, or null for no check
 * @param issuer null for no certificates
 * @param held whether the spec is unusable. Then the other fields are a fallback that serves new routes only.
 */
public record Policy(
        String operator,
        Mode mode,
        boolean exclusive,
        Attachment ingressClass,
        Attachment gateway,
        GatewayProvider provider,
        Map<String, String> annotations,
        boolean suspended,
        boolean mirrored,
        @Nullable List<String> dns,
        HostnameOperator.@Nullable IssuerRef issuer,
        boolean held) {

    static Policy of(String operator, HostnameOperator.Spec spec, Defaults flags) {
        var gateway = requireNonNullElse(spec.gateway(), new HostnameOperator.GatewaySpec(null, null, null, null));
        var dns = requireNonNullElse(spec.dns(), new HostnameOperator.DnsSpec(spec.tls() != null, null));
        return new Policy(
                operator,
                requireNonNullElse(spec.mode(), flags.mode()),
                spec.mode() != null,
                Attachment.ingressClass(requireNonNullElse(spec.ingressClassName(), flags.ingressClass())),
                Attachment.gateway(
                        requireNonNullElse(gateway.namespace(), flags.gatewayNamespace()),
                        requireNonNullElse(gateway.name(), flags.gatewayName()),
                        requireNonNullElse(gateway.sectionName(), "")),
                requireNonNullElse(gateway.provider(), flags.provider()),
                requireNonNullElse(spec.annotations(), Map.of()),
                Boolean.TRUE.equals(spec.suspend()),
                Boolean.TRUE.equals(spec.mirrorStatus()),
                requireNonNullElse(dns.check(), true) ? requireNonNullElse(dns.expect(), List.of()) : null,
                spec.tls() == null ? null : spec.tls().issuerRef(),
                false);
    }

    /** This policy, standing in for an unusable one. */
    Policy standingInFor(Policy unusable) {
        return new Policy(
                unusable.operator,
                mode,
                false,
                ingressClass,
                gateway,
                provider,
                annotations,
                suspended || unusable.suspended,
                mirrored,
                dns,
                issuer,
                true);
    }

    public Attachment attachment(Kind route) {
        return route == Kind.INGRESS ? ingressClass : gateway;
    }
}
