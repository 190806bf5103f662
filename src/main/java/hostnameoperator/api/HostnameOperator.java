package hostnameoperator.api;

import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Says how a set of hostnames is routed, and reports on them.
 *
 * @param unreadable why the spec could not be decoded, in which case {@code spec} holds only its domains
 */
public record HostnameOperator(
        Meta meta,
        Spec spec,
        @Nullable String unreadable,
        @Nullable Status status) implements Resource {

    public static final String DEFAULT = "default";
    public static final String ANNOTATION_KEY =
            "^([a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$";

    /** Our own annotations, and the six that carry a tenant's options. */
    public static final String RESERVED_KEY = "^(hostname[.]akash[.]network/.*|nginx[.]ingress[.]kubernetes[.]io/proxy-"
            + "(body-size|read-timeout|send-timeout|next-upstream(-timeout|-tries)?))$";

    public record Spec(
            @Schema(
                    value = "Hostname suffixes, matched on label boundaries. The longest match wins, and the "
                            + "HostnameOperator named default takes the rest. Only that one may omit this field.",
                    maxLength = Hostnames.MAX_LENGTH,
                    maxSize = 64,
                    rules = @Schema.Rule(cel = ARE_DOMAINS, message = NOT_DOMAINS))
            @Nullable
            List<String> domains,

            @Schema("Which kinds of route to write. Naming one kind removes the other, once that is safe. "
                    + "Default: the flag ingress-mode, or else the detected mode. Neither of those removes routes.")
            @Nullable
            Mode mode,

            @Schema(
                    value = "The class of each Ingress. Default: the flag ingress-class.",
                    maxLength = Hostnames.MAX_LENGTH,
                    rules = @Schema.Rule(cel = IS_NAME, message = NOT_A_NAME))
            @Nullable
            String ingressClassName,

            @Schema("The Gateway of each HTTPRoute.") @Nullable
            GatewaySpec gateway,

            @Schema(
                    value = "Added to each route, and removed from it when they are removed here. Those that "
                            + "restrict access outlast the HostnameOperator. You cannot set "
                            + "hostname.akash.network/*, or the six annotations that carry a tenant's body size, "
                            + "read and send timeouts, and retries.",
                    maxSize = 32,
                    rules = {
                        @Schema.Rule(
                                cel = "self.all(k, k.matches('" + ANNOTATION_KEY + "'))",
                                message = "each key must be a valid annotation key, such as example.com/team"),
                        @Schema.Rule(
                                cel = "self.all(k, !k.matches('" + RESERVED_KEY + "'))",
                                message = "the operator itself sets hostname.akash.network/* and the six "
                                        + "annotations that carry a tenant's http_options")
                    })
            @Nullable
            Map<String, String> annotations,

            @Schema("If true, no route is written or deleted, except for a block or an allow-list. "
                    + "Status is still reported. Default: false.")
            @Nullable
            Boolean suspend,

            @Schema("If true, each hostname's status is copied to its ProviderHost. Needs the extended ProviderHost "
                    + "CRD. The provider's daemon does not retry a conflict with such a write. Default: false.")
            @Nullable
            Boolean mirrorStatus,

            @Schema("If set, DNSReady tells whether each hostname points to this provider.") @Nullable
            DnsSpec dns,

            @Schema(
                    value = "If set, each hostname gets a certificate through cert-manager. This turns the DNS check "
                            + "on, unless dns.check is false. Removing it keeps the certificates that exist.",
                    rules =
                            @Schema.Rule(
                                    cel = "has(self.issuerRef) || (has(self.enabled) && !self.enabled)",
                                    message = "needs issuerRef, unless enabled is false"))
            @Nullable
            TlsSpec tls,

            @Schema("If true, unset fields come from the HostnameOperator named default, and only then from the flags. "
                    + "Default: false.")
            @Nullable
            Boolean inherit,

            @Schema(
                    value = "Domains that no tenant may use, with their subdomains. They apply to the hostnames of "
                            + "every HostnameOperator, apart from generated hostnames.",
                    maxLength = Hostnames.MAX_LENGTH,
                    maxSize = 64,
                    rules = @Schema.Rule(cel = ARE_DOMAINS, message = NOT_DOMAINS))
            @Nullable
            List<String> reservedDomains,

            @Schema("If false, the HOSTNAME_OPERATOR_ variables of tenants are ignored, their allow-lists "
                    + "included, and the tenants are told. Default: true.")
            @Nullable
            Boolean tenantSettings) {

        public static Spec of(List<String> domains) {
            return new Spec(domains, null, null, null, null, null, null, null, null, null, null, null);
        }
    }

    private static final String ARE_DOMAINS = "self.all(d, d.matches(r'" + Hostnames.DNS_NAME + "'))";
    private static final String NOT_DOMAINS = "each domain must be a lower-case DNS name such as apps.example.com, "
            + "with no wildcard and no dot at either end";
    private static final String IS_NAME = "self.matches(r'" + Hostnames.DNS_NAME + "')";
    private static final String NOT_A_NAME = "must be a Kubernetes name: lower-case letters, digits, '-' and '.'";

    public record GatewaySpec(
            @Schema(
                    value = "Default: the flag gateway-name.",
                    maxLength = Hostnames.MAX_LENGTH,
                    rules = @Schema.Rule(cel = IS_NAME, message = NOT_A_NAME))
            @Nullable
            String name,

            @Schema(
                    value = "Default: the flag gateway-namespace.",
                    maxLength = 63,
                    rules =
                            @Schema.Rule(
                                    cel = "self.matches('^" + Hostnames.LABEL + "$')",
                                    message = "must be a namespace's name: lower-case letters, digits and '-'"))
            @Nullable
            String namespace,

            @Schema(
                    value = "The one listener to attach to. Default: all that allow the route.",
                    maxLength = Hostnames.MAX_LENGTH,
                    rules = @Schema.Rule(cel = IS_NAME, message = NOT_A_NAME))
            @Nullable
            String sectionName,

            @Schema("The Gateway implementation that tenants' options are written for. "
                    + "auto follows the Gateway's class. standard works on any Gateway and enforces no option. "
                    + "Default: the flag gateway-provider.")
            @Nullable
            String provider) {}

    public record DnsSpec(
            @Schema("If false, there is no DNSReady, and certificates do not wait for it. Default: true.") @Nullable
            Boolean check,

            @Schema(
                    value = "The names or addresses that a hostname should point to. Default: those that the "
                            + "route's controller reports.",
                    maxLength = Hostnames.MAX_LENGTH,
                    maxSize = 16,
                    rules =
                            @Schema.Rule(
                                    cel = "self.all(e, e.matches(r'" + Hostnames.DNS_NAME
                                            + "|^[0-9a-fA-F]*:[0-9a-fA-F:.]+$'))",
                                    message = "each must be an IP address, or a lower-case DNS name with no "
                                            + "dot at its end"))
            @Nullable
            List<String> expect,

            @Schema(
                    value = "The address ranges of proxies that tenants put in front of the provider. A hostname whose "
                            + "addresses all lie in them is Proxied. Default: Cloudflare's ranges.",
                    maxLength = 64,
                    maxSize = 256,
                    pattern = "^[0-9a-fA-F:.]+(/[0-9]{1,3})?$")
            @Nullable
            List<String> proxies,

            @Schema("Whether TXT records at _akash-owner.<domain> decide who gets a route. ifPresent obeys those that "
                    + "exist, and required also refuses a tenant's domain that has none. off needs quotes in YAML. "
                    + "Default: while the DNS check is on, a record that exists is obeyed, but no route waits for it.")
            @Nullable
            OwnershipMode ownership) {}

    public record TlsSpec(
            @Schema("The cert-manager issuer to ask.") @Nullable
            IssuerRef issuerRef,

            @Schema("Where the Certificate and the ListenerSet of an HTTPRoute are kept. With gateway, they are in "
                    + "the Gateway's namespace, and outlive a lease. Default: gateway, but a certificate that is in a "
                    + "lease's namespace stays there until its hostname moves.")
            @Nullable
            Placement placement,

            @Schema(
                    value = "The name of the issuer's certificate authority in CAA records, such as "
                            + "letsencrypt.org. If set, nothing is ordered for a domain whose CAA records exclude it.",
                    maxLength = Hostnames.MAX_LENGTH,
                    rules =
                            @Schema.Rule(
                                    cel = IS_NAME,
                                    message = "must be a lower-case DNS name such as letsencrypt.org"))
            @Nullable
            String caaIdentity,

            @Schema("If false, the certificates are deleted, and HTTPS ends. issuerRef may then be left out. "
                    + "Default: true.")
            @Nullable
            Boolean enabled,

            @Schema("If set, a tenant can get a certificate before the hostname points here, by making its "
                    + "_acme-challenge record an alias of a name in your zone.")
            @Nullable
            DelegationSpec delegation) {
        public TlsSpec withPlacement(Placement other) {
            return new TlsSpec(issuerRef, other, caaIdentity, enabled, delegation);
        }

        public boolean turnedOff() {
            return Boolean.FALSE.equals(enabled);
        }
    }

    public record DelegationSpec(
            @Schema(
                    value = "A domain in your own zone, such as acme.provider.example.com. "
                            + "No CNAME record may cover the names in it.",
                    maxLength = Hostnames.MAX_LENGTH - 33,
                    rules =
                            @Schema.Rule(
                                    cel = IS_NAME,
                                    message = "must be a lower-case DNS name such as acme.provider.example.com"))
            String domain,

            @Schema("An issuer with a DNS-01 solver that writes to that domain, and has cnameStrategy: Follow.")
            IssuerRef issuerRef) {}

    /** The namespace that holds a hostname's Certificate and ListenerSet. */
    public enum Placement {
        LEASE,
        GATEWAY;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record IssuerRef(
            @Schema(
                    value = "The issuer's name.",
                    maxLength = Hostnames.MAX_LENGTH,
                    rules = @Schema.Rule(cel = IS_NAME, message = NOT_A_NAME))
            String name,

            @Schema(
                    value = "Default: ClusterIssuer. An Issuer must exist in each Certificate's namespace.",
                    maxLength = 63,
                    pattern = "^[A-Z][A-Za-z0-9]*$")
            @Nullable
            String kind,

            @Schema(
                    value = "For an external issuer. Default: cert-manager.io.",
                    maxLength = Hostnames.MAX_LENGTH,
                    rules = @Schema.Rule(cel = IS_NAME, message = NOT_A_NAME))
            @Nullable
            String group) {}

    public record Status(
            @Schema("The hostnames that this HostnameOperator routes.")
            Counts hostnames,

            @Schema(value = "Accepted, BackendReady, Progressing, Degraded, Serving and Ready.", key = "type")
            List<Condition> conditions) {}

    public record Counts(
            @Schema("How many there are.") int total,
            @Schema("How many are Ready.") int ready,

            @Schema("How many a HostnamePolicy blocks, if any.") @Nullable
            Integer blocked) {}
}
