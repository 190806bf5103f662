package hostnameoperator.core;

import static java.util.stream.Collectors.joining;

import hostnameoperator.akash.OptionRange;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.PolicySpecs;
import hostnameoperator.api.Setting;
import hostnameoperator.net.Cidr;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a HostnamePolicy that a proxy enforces, apart from its options. Each has a component of the same name
 * in {@link HostnamePolicy.Spec}, and each proxy answers for it in a switch that has no default.
 */
public enum PolicyField implements Setting {
    ALLOW_FROM("allowFrom") {
        @Override
        public @Nullable Object read(FieldReader policy) {
            if (policy.at(path()).isArray() && policy.at(path()).isEmpty()) {
                policy.problem(path() + " is empty");
            }
            return cidrs(policy);
        }
    },

    DENY_FROM("denyFrom") {
        @Override
        public @Nullable Object read(FieldReader policy) {
            return cidrs(policy);
        }
    },

    HTTPS_REDIRECT("httpsRedirect") {
        @Override
        public @Nullable Object read(FieldReader policy) {
            return policy.flag(path());
        }
    },

    RATE_LIMIT("rateLimit") {
        @Override
        public @Nullable Object read(FieldReader policy) {
            String rate = path() + ".requestsPerSecond";
            if (policy.has(path()) && !policy.has(rate)) {
                policy.problem(rate + " is missing");
            }
            return policy.number(rate, LIMIT)
                    .map(number -> new HostnamePolicy.RateLimit(number.intValue()))
                    .orElse(null);
        }

        @Override
        public String describe(Object value) {
            return ((HostnamePolicy.RateLimit) value).requestsPerSecond() + " a second";
        }
    },

    MAX_CONNECTIONS("maxConnections") {
        @Override
        public @Nullable Object read(FieldReader policy) {
            return policy.number(path(), LIMIT).map(Long::intValue).orElse(null);
        }
    },

    CORS("cors") {
        @Override
        public @Nullable Object read(FieldReader policy) {
            return policy.allOrNothing(path(), PolicyField::readCors);
        }

        @Override
        public String describe(Object value) {
            var cors = (HostnamePolicy.Cors) value;
            return "%s (methods %s; headers %s%s)"
                    .formatted(
                            String.join(", ", cors.allowOrigins()),
                            String.join(", ", cors.methods()),
                            String.join(", ", cors.headers()),
                            cors.credentials() ? "; with credentials" : "");
        }
    },

    BACKEND_PROTOCOL("backendProtocol") {
        @Override
        public @Nullable Object read(FieldReader policy) {
            return policy.oneOf(path(), HostnamePolicy.BackendProtocol.values());
        }

        @Override
        public boolean isAskedFor(EffectivePolicy policy) {
            return policy.value(HostnamePolicy.Spec::backendProtocol)
                    .equals(Optional.of(HostnamePolicy.BackendProtocol.H2C));
        }
    };

    private static final int MAX_HEADER_LENGTH = 64;
    private static final OptionRange LIMIT = new OptionRange(1, HostnamePolicy.MAX_LIMIT);
    private static final Predicate<String> ORIGIN =
            Pattern.compile(HostnamePolicy.ORIGIN).asMatchPredicate();

    private final String key;

    PolicyField(String key) {
        this.key = key;
    }

    /** The value for its component of the spec. It is null if the field is not set, or not valid. */
    public abstract @Nullable Object read(FieldReader policy);

    public Optional<Object> in(HostnamePolicy.Spec spec) {
        return Optional.ofNullable(PolicySpecs.get(spec, key));
    }

    /** One of its values, for a reader. */
    public String describe(Object value) {
        if (value instanceof List<?> ranges) {
            return ranges.isEmpty()
                    ? "nobody"
                    : ranges.stream().map(Object::toString).collect(joining(", "));
        }
        return value.toString();
    }

    /** Whether it keeps clients out. Then staff's value and the tenant's both hold, and it fails closed. */
    public boolean restrictsClients() {
        return this == ALLOW_FROM || this == DENY_FROM;
    }

    /** Whether a proxy has to do anything for it. If not, the proxy's answer does not count. */
    public boolean isAskedFor(EffectivePolicy policy) {
        return policy.byStaff(this).isPresent() || policy.byTenant(this).isPresent();
    }

    static boolean isOrigin(String text) {
        return ORIGIN.test(text);
    }

    @Nullable
    List<String> cidrs(FieldReader policy) {
        return policy.list(path(), HostnamePolicy.MAX_CIDRS, "a CIDR such as 203.0.113.0/24", Cidr::canonical);
    }

    String path() {
        return "spec." + key;
    }

    @Override
    public String toString() {
        return key;
    }

    private static HostnamePolicy.Cors readCors(FieldReader policy) {
        int most = HostnamePolicy.MAX_CORS_ITEMS;
        List<String> origins = policy.list("spec.cors.allowOrigins", most, "an origin", FieldReader.where(ORIGIN));
        var cors = new HostnamePolicy.Cors(
                origins == null ? List.of() : origins,
                policy.list(
                        "spec.cors.allowMethods",
                        most,
                        "an HTTP method",
                        FieldReader.where(text -> text.matches(HostnamePolicy.METHOD))),
                policy.list(
                        "spec.cors.allowHeaders",
                        most,
                        "a header's name",
                        FieldReader.where(
                                text -> text.length() <= MAX_HEADER_LENGTH && text.matches(HostnamePolicy.HEADER))),
                policy.flag("spec.cors.allowCredentials"));
        if (policy.problems().isEmpty() && cors.allowOrigins().isEmpty()) {
            policy.problem("spec.cors.allowOrigins is empty");
        }
        if (cors.credentials() && cors.allowOrigins().contains("*")) {
            policy.problem("spec.cors.allowCredentials is true while allowOrigins contains \"*\"");
        }
        return cors;
    }
}
