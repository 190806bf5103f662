package hostnameoperator.api;

import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Staff's exception for some hostnames.
 *
 * @param spec only the values that are valid, so each is safe to put in a proxy's configuration
 * @param problems one phrase for each value that was left out of {@code spec}. It starts with the field's path.
 */
public record HostnamePolicy(
        Meta meta,
        Spec spec,
        List<String> problems,
        @Nullable Status status) implements Resource {
    public static final int MAX_SELECTORS = 256;
    public static final int MAX_CIDRS = 256;
    public static final int MAX_CORS_ITEMS = 32;
    public static final int MAX_TEXT = 256;

    /** For a rate, and for a number of connections. */
    public static final int MAX_LIMIT = 1_000_000;

    /** The index key of each policy that keeps visitors out. */
    public static final String RESTRICTS = "restricts";

    /** The index key of each policy with patterns. */
    public static final String HAS_PATTERNS = "has patterns";

    public static final String PATTERN = "^[-.a-z0-9]*[*][-.a-z0-9*]*$";

    /** The checksum is beyond a CRD, so the operator checks that. */
    public static final String OWNER = "^akash1[02-9ac-hj-np-z]{38}$";

    public static final String ORIGIN = "^(\\*|https?://(\\*\\.)?" + Hostnames.LABEL + "(\\." + Hostnames.LABEL
            + ")*(:([1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]))?)$";
    public static final String METHOD = "^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$";
    public static final String HEADER = "^[A-Za-z0-9][-A-Za-z0-9_]*$";

    private static final String CIDRS = "self.all(c, !c.matches('(^|[./])0[0-9]+([./]|$)|^::(ffff|FFFF):'))";
    private static final String NOT_CIDRS = "write each IPv4 range as in 203.0.113.0/24, with no leading zeros";
    private static final String LIMIT = "self >= 1 && self <= " + MAX_LIMIT;
    private static final String NOT_LIMIT = "must be from 1 to " + MAX_LIMIT;
    private static final String NAMES =
            "self.all(n, n.matches(r'" + Hostnames.DNS_NAME + "') && " + "!n.matches(r'(^|\\.)[0-9]+$'))";
    private static final String NOT_NAMES =
            "each must be a lower-case DNS name such as shop.example.com, with no scheme, wildcard or final dot";

    public record Spec(
            @Schema(
                    value = "It applies to these hostnames. Write them in lower case, and an international name in "
                            + "its xn-- form.",
                    maxLength = Hostnames.MAX_LENGTH,
                    maxSize = MAX_SELECTORS,
                    rules = @Schema.Rule(cel = NAMES, message = NOT_NAMES))
            @Nullable
            List<String> hostnames,

            @Schema(
                    value = "It applies to these domains, and to every hostname below them.",
                    maxLength = Hostnames.MAX_LENGTH,
                    maxSize = MAX_SELECTORS,
                    rules = @Schema.Rule(cel = NAMES, message = NOT_NAMES))
            @Nullable
            List<String> domains,

            @Schema(
                    value = "It applies to every hostname that matches one of these, such as *paypal*. Write them in "
                            + "lower case. Each needs a *, which stands for any characters, dots included.",
                    pattern = PATTERN,
                    maxLength = Hostnames.MAX_LENGTH,
                    maxSize = MAX_SELECTORS)
            @Nullable
            List<String> patterns,

            @Schema(
                    value = "It applies to every hostname of these tenants, given by their akash1... addresses.",
                    pattern = OWNER,
                    maxSize = MAX_SELECTORS)
            @Nullable
            List<String> owners,

            @Schema("If set, the hostnames have no route, whatever lease declares them.") @Nullable
            Block block,

            @Schema("Values that replace the tenant's, with the names and units of http_options. The tenant's other "
                    + "options stay.")
            @Nullable
            Options options,

            @Schema(
                    value = "Only clients in these CIDRs are served. Where that cannot be enforced, nobody is. "
                            + "Write one address as /32 or /128. Bits after the prefix are ignored.",
                    format = "cidr",
                    maxLength = 49,
                    maxSize = MAX_CIDRS,
                    rules = {
                        @Schema.Rule(
                                cel = "size(self) > 0",
                                message = "must list at least one CIDR. To serve nobody, use spec.block"),
                        @Schema.Rule(cel = CIDRS, message = NOT_CIDRS)
                    })
            @Nullable
            List<String> allowFrom,

            @Schema(
                    value = "Clients in these CIDRs get 403, even if allowFrom has them. Where that cannot be "
                            + "enforced, nobody is served.",
                    format = "cidr",
                    maxLength = 49,
                    maxSize = MAX_CIDRS,
                    rules = @Schema.Rule(cel = CIDRS, message = NOT_CIDRS))
            @Nullable
            List<String> denyFrom,

            @Schema("If true, plain HTTP is redirected to HTTPS while a certificate is served, except for ACME "
                    + "challenges. Default: false on a Gateway, and true on an Ingress that is not behind a CDN.")
            @Nullable
            Boolean httpsRedirect,

            @Schema("If set, each replica of the proxy refuses the requests above this rate.") @Nullable
            RateLimit rateLimit,

            @Schema(
                    value = "How many requests and WebSockets may be open at each replica of the proxy. "
                            + "Default: 1024 on Envoy, and no limit on nginx.",
                    rules = @Schema.Rule(cel = LIMIT, message = NOT_LIMIT))
            @Nullable
            Integer maxConnections,

            @Schema(
                    value = "If set, the proxy answers CORS preflights and adds the CORS headers.",
                    rules =
                            @Schema.Rule(
                                    cel = "!(has(self.allowCredentials) && self.allowCredentials && "
                                            + "'*' in self.allowOrigins)",
                                    message = "allowCredentials cannot be true while allowOrigins contains '*'"))
            @Nullable
            Cors cors,

            @Schema("What the proxy speaks to the tenant's Service. gRPC needs h2c. Default: http.") @Nullable
            BackendProtocol backendProtocol,

            @Schema("Replaces the HostnameOperator's dns.check.") @Nullable
            Dns dns,

            @Schema("If true, the hostnames are routed even if they are reserved for the provider.") @Nullable
            Boolean allowReserved) {
        /** Whether it keeps visitors out. That covers the generated hostname of the same site too. */
        public boolean restricts() {
            return restriction().isPresent();
        }

        /** What the strictest way in which it does that is called. */
        public Optional<String> restriction() {
            return block != null
                    ? Optional.of("block")
                    : Optional.ofNullable(allowFrom)
                            .map(unused -> "allow-list")
                            .or(() -> Optional.ofNullable(denyFrom).map(unused -> "deny-list"));
        }

        public Stream<Selector> selectors() {
            return Stream.of(
                            selectors(Selector.Type.HOSTNAME, hostnames),
                            selectors(Selector.Type.DOMAIN, domains),
                            selectors(Selector.Type.PATTERN, patterns),
                            selectors(Selector.Type.OWNER, owners))
                    .flatMap(each -> each);
        }

        private static Stream<Selector> selectors(Selector.Type type, @Nullable List<String> values) {
            return Stream.ofNullable(values).flatMap(List::stream).map(value -> new Selector(type, value));
        }
    }

    public record RateLimit(
            @Schema(value = "For one hostname.", rules = @Schema.Rule(cel = LIMIT, message = NOT_LIMIT))
            int requestsPerSecond) {}

    public record Block(
            @Schema(
                    value = "Why, for other staff. Tenants do not see it.",
                    maxLength = MAX_TEXT,
                    rules = @Schema.Rule(cel = "self.matches(r'\\S')", message = "must say why"))
            String reason,

            @Schema(
                    value = "Who blocked it. Default: the client that wrote this field, such as kubectl-create.",
                    maxLength = MAX_TEXT)
            @Nullable
            String by) {}

    /**
     * In the CRD, this has one field for each option.
     *
     * @param numbers by the option's name, with 1 for {@code true}
     */
    public record Options(
            @Schema("") Map<String, Long> numbers,
            @Schema("") @Nullable List<String> nextCases) {}

    public record Cors(
            @Schema(
                    value = "Origins such as https://app.example.com or https://*.example.com, or '*' for any.",
                    maxLength = Hostnames.MAX_LENGTH,
                    maxSize = MAX_CORS_ITEMS,
                    rules = {
                        @Schema.Rule(cel = "size(self) > 0", message = "must list at least one origin"),
                        @Schema.Rule(
                                cel = "self.all(o, o.matches(r'" + ORIGIN + "'))",
                                message = "each must be '*' or a lower-case origin such as https://app.example.com, "
                                        + "with no path and no final slash")
                    })
            List<String> allowOrigins,

            @Schema(
                    value = "Default: GET, HEAD, POST, PUT, PATCH, DELETE and OPTIONS.",
                    pattern = METHOD,
                    maxSize = MAX_CORS_ITEMS)
            @Nullable
            List<String> allowMethods,

            @Schema(
                    value = "The request headers that scripts may send. Default: Authorization and Content-Type.",
                    pattern = HEADER,
                    maxLength = 64,
                    maxSize = MAX_CORS_ITEMS)
            @Nullable
            List<String> allowHeaders,

            @Schema("Whether requests may carry cookies. It cannot be true with the origin '*'. Default: false.")
            @Nullable
            Boolean allowCredentials) {

        /** With the default filled in, as are the next two. */
        public List<String> methods() {
            return allowMethods == null || allowMethods.isEmpty()
                    ? List.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
                    : allowMethods;
        }

        public List<String> headers() {
            return allowHeaders == null || allowHeaders.isEmpty()
                    ? List.of("Authorization", "Content-Type")
                    : allowHeaders;
        }

        public boolean credentials() {
            return Boolean.TRUE.equals(allowCredentials);
        }
    }

    public enum BackendProtocol {
        HTTP,
        H2C;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Dns(
            @Schema("If false, DNS is not checked for these hostnames. They keep their certificates, and an "
                    + "ownership that is set still applies.")
            @Nullable
            Boolean check) {}

    public record Status(
            @Schema("How many hostnames it applies to.") int hostnames,

            @Schema(value = "Accepted and Enforced.", key = "type")
            List<Condition> conditions) {}

    public boolean valid() {
        return problems.isEmpty();
    }

    public List<String> indexKeys() {
        return Stream.of(
                        spec.selectors().map(Selector::indexKey),
                        Stream.of(RESTRICTS).filter(unused -> spec.restricts()),
                        Stream.of(HAS_PATTERNS).filter(unused -> spec.patterns() != null))
                .flatMap(keys -> keys)
                .toList();
    }
}
