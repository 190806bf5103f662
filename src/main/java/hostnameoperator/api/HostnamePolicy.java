package hostnameoperator.api;

import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

    /** The index key of each policy with a block or an allow-list. */
    public static final String RESTRICTS = "restricts";

    /** The checksum is beyond a CRD, so the operator checks that. */
    public static final String OWNER = "^akash1[02-9ac-hj-np-z]{38}$";

    public static final String ORIGIN = "^(\\*|https?://(\\*\\.)?" + Hostnames.LABEL + "(\\." + Hostnames.LABEL
            + ")*(:([1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]))?)$";
    public static final String METHOD = "^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$";
    public static final String HEADER = "^[A-Za-z0-9][-A-Za-z0-9_]*$";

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
                        @Schema.Rule(
                                cel = "self.all(c, !c.matches('(^|[./])0[0-9]+([./]|$)|^::(ffff|FFFF):'))",
                                message = "write each IPv4 range as in 203.0.113.0/24, with no leading zeros")
                    })
            @Nullable
            List<String> allowFrom,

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
            return block != null || allowFrom != null;
        }

        public Stream<Selector> selectors() {
            return Stream.of(
                            selectors(Selector.Type.HOSTNAME, hostnames),
                            selectors(Selector.Type.DOMAIN, domains),
                            selectors(Selector.Type.OWNER, owners))
                    .flatMap(each -> each);
        }

        private static Stream<Selector> selectors(Selector.Type type, @Nullable List<String> values) {
            return Stream.ofNullable(values).flatMap(List::stream).map(value -> new Selector(type, value));
        }
    }

    /** One entry of {@code hostnames}, {@code domains} or {@code owners}. */
    public record Selector(Type type, String value) {
        public enum Type {
            HOSTNAME,
            DOMAIN,
            OWNER
        }

        /** All that select a hostname, from the highest precedence to the lowest. */
        public static List<Selector> of(String hostname, @Nullable String owner) {
            Stream<String> domains = Stream.iterate(
                    hostname,
                    domain -> !domain.isEmpty(),
                    domain -> domain.contains(".") ? domain.substring(domain.indexOf('.') + 1) : "");
            return Stream.of(
                            Stream.of(new Selector(Type.HOSTNAME, hostname)),
                            domains.map(domain -> new Selector(Type.DOMAIN, domain)),
                            Stream.ofNullable(owner).map(address -> new Selector(Type.OWNER, address)))
                    .flatMap(each -> each)
                    .toList();
        }

        /** Itself, and the wider ones that select all that it does. */
        public List<Selector> covering() {
            return type == Type.OWNER
                    ? List.of(this)
                    : of(value, null).stream()
                            .filter(each -> each.type == type || each.type == Type.DOMAIN)
                            .toList();
        }

        public String indexKey() {
            return type + "/" + value;
        }
    }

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
        return Stream.concat(
                        spec.selectors().map(Selector::indexKey),
                        Stream.of(RESTRICTS).filter(unused -> spec.restricts()))
                .toList();
    }
}
