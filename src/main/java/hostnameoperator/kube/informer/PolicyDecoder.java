package hostnameoperator.kube.informer;

import static hostnameoperator.text.Text.quote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.Bech32;
import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.OptionRange;
import hostnameoperator.akash.ProxyBuffers;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.net.Cidr;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Meta;
import hostnameoperator.text.Text;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a HostnamePolicy, and leaves out each value that is not valid. It does not rely on the CRD's validation,
 * because the installed CRD may be another version's.
 */
public final class PolicyDecoder {
    private static final int MAX_PROBLEMS = 5;
    private static final int MAX_HEADER_LENGTH = 64;
    private static final Predicate<String> ORIGIN =
            Pattern.compile(HostnamePolicy.ORIGIN).asMatchPredicate();

    private final List<String> problems = new ArrayList<>();

    private PolicyDecoder() {}

    public static HostnamePolicy decode(Meta meta, ObjectNode object) {
        var decoder = new PolicyDecoder();
        HostnamePolicy.Spec spec = decoder.spec(object);
        return new HostnamePolicy(
                meta,
                spec,
                List.copyOf(decoder.problems),
                Decoders.status(object.path("status"), HostnamePolicy.Status.class)
                        .orElse(null));
    }

    private HostnamePolicy.Spec spec(JsonNode object) {
        int most = HostnamePolicy.MAX_SELECTORS;
        var spec = new HostnamePolicy.Spec(
                list(object, "spec.hostnames", most, "a lower-case DNS name", where(Hostnames::isHostname)),
                list(object, "spec.domains", most, "a lower-case DNS name", where(Hostnames::isHostname)),
                list(object, "spec.owners", most, "an address with a valid checksum", where(Bech32::isValid)),
                block(object),
                options(object),
                allowFrom(object),
                cors(object),
                backendProtocol(object),
                at(object, "spec.dns").isMissingNode() ? null : new HostnamePolicy.Dns(flag(object, "spec.dns.check")),
                flag(object, "spec.allowReserved"));
        if (problems.isEmpty() && spec.selectors().findAny().isEmpty()) {
            problem("spec selects nothing: it needs hostnames, domains or owners");
        }
        return spec;
    }

    /** A block counts whatever it contains. */
    private static HostnamePolicy.@Nullable Block block(JsonNode object) {
        JsonNode block = at(object, "spec.block");
        if (block.isMissingNode()) {
            return null;
        }
        String by = block.path("by").asText("").isBlank()
                ? managerOfBlock(object)
                : block.path("by").asText();
        return new HostnamePolicy.Block(
                Text.line(block.path("reason").asText(""), HostnamePolicy.MAX_TEXT),
                by.isEmpty() ? null : Text.line(by, HostnamePolicy.MAX_TEXT));
    }

    /** Kubernetes records which client wrote a field, but not which user. */
    private static String managerOfBlock(JsonNode object) {
        return object.at("/metadata/managedFields")
                .valueStream()
                .filter(entry -> entry.at("/fieldsV1/f:spec").has("f:block"))
                .map(entry -> entry.path("manager").asText())
                .findFirst()
                .orElse("");
    }

    private @Nullable List<String> allowFrom(JsonNode object) {
        JsonNode given = at(object, "spec.allowFrom");
        if (given.isArray() && given.isEmpty()) {
            problem("spec.allowFrom is empty");
        }
        return list(
                object, "spec.allowFrom", HostnamePolicy.MAX_CIDRS, "a CIDR such as 203.0.113.0/24", Cidr::canonical);
    }

    private HostnamePolicy.@Nullable Options options(JsonNode object) {
        if (at(object, "spec.options").isMissingNode()) {
            return null;
        }
        Map<HttpOption, Long> numbers = new EnumMap<>(HttpOption.class);
        for (HttpOption option : HttpOption.values()) {
            OptionRange.of(option)
                    .flatMap(range -> number(object, "spec.options." + option, range))
                    .ifPresent(value -> numbers.put(option, value));
        }
        Optional.ofNullable(flag(object, "spec.options." + HttpOption.PROXY_BUFFERING_DISABLE))
                .ifPresent(on -> numbers.put(HttpOption.PROXY_BUFFERING_DISABLE, on ? 1L : 0L));
        try {
            ProxyBuffers.fitting(numbers);
        } catch (IllegalArgumentException e) {
            problem("spec.options has buffer sizes that do not fit together: " + e.getMessage());
            numbers.keySet().removeAll(HttpOption.BUFFERS);
        }
        Set<String> known = HttpOptions.CASES;
        List<String> cases =
                list(object, "spec.options.next_cases", known.size(), "a valid case", where(known::contains));
        return new HostnamePolicy.Options(
                numbers.entrySet().stream()
                        .collect(Collectors.toUnmodifiableMap(
                                entry -> entry.getKey().toString(), Map.Entry::getValue)),
                cases == null || cases.isEmpty() ? null : cases);
    }

    /** Null if anything in it is invalid, because a default in its place could allow more than was meant. */
    private HostnamePolicy.@Nullable Cors cors(JsonNode object) {
        if (at(object, "spec.cors").isMissingNode()) {
            return null;
        }
        var own = new PolicyDecoder();
        int most = HostnamePolicy.MAX_CORS_ITEMS;
        List<String> origins = own.list(object, "spec.cors.allowOrigins", most, "an origin", where(ORIGIN));
        var cors = new HostnamePolicy.Cors(
                origins == null ? List.of() : origins,
                own.list(
                        object,
                        "spec.cors.allowMethods",
                        most,
                        "an HTTP method",
                        where(text -> text.matches(HostnamePolicy.METHOD))),
                own.list(
                        object,
                        "spec.cors.allowHeaders",
                        most,
                        "a header's name",
                        where(text -> text.length() <= MAX_HEADER_LENGTH && text.matches(HostnamePolicy.HEADER))),
                own.flag(object, "spec.cors.allowCredentials"));
        if (own.problems.isEmpty() && cors.allowOrigins().isEmpty()) {
            own.problem("spec.cors.allowOrigins is empty");
        }
        if (cors.credentials() && cors.allowOrigins().contains("*")) {
            own.problem("spec.cors.allowCredentials is true while allowOrigins contains \"*\"");
        }
        own.problems.forEach(this::problem);
        return own.problems.isEmpty() ? cors : null;
    }

    private HostnamePolicy.@Nullable BackendProtocol backendProtocol(JsonNode object) {
        JsonNode value = at(object, "spec.backendProtocol");
        Optional<HostnamePolicy.BackendProtocol> protocol = Stream.of(HostnamePolicy.BackendProtocol.values())
                .filter(known -> known.toString().equals(value.asText()))
                .findFirst();
        if (protocol.isEmpty() && !value.isMissingNode()) {
            invalid("spec.backendProtocol", value, "http or h2c");
        }
        return protocol.orElse(null);
    }

    private Optional<Long> number(JsonNode object, String path, OptionRange range) {
        JsonNode value = at(object, path);
        if (value.canConvertToExactIntegral() && value.canConvertToLong() && range.contains(value.longValue())) {
            return Optional.of(value.longValue());
        }
        if (!value.isMissingNode()) {
            invalid(path, value, "a whole number from " + range.min() + " to " + range.max());
        }
        return Optional.empty();
    }

    private @Nullable Boolean flag(JsonNode object, String path) {
        JsonNode value = at(object, path);
        if (!value.isBoolean() && !value.isMissingNode()) {
            invalid(path, value, "true or false");
        }
        return value.isBoolean() ? value.booleanValue() : null;
    }

    /** The valid entries, or null if the field is not set. */
    private @Nullable List<String> list(
            JsonNode object, String path, int most, String expected, Function<String, Optional<String>> parser) {
        JsonNode values = at(object, path);
        if (values.isMissingNode()) {
            return null;
        }
        if (!values.isArray()) {
            invalid(path, values, "a list");
            return List.of();
        }
        if (values.size() > most) {
            problem(path + " has more than " + most + " entries");
        }
        List<String> valid = new ArrayList<>();
        for (int i = 0; i < Math.min(most, values.size()); i++) {
            Optional<String> parsed = Optional.ofNullable(values.get(i).textValue())
                    .filter(text -> text.length() <= Hostnames.MAX_LENGTH)
                    .flatMap(parser);
            parsed.ifPresent(valid::add);
            if (parsed.isEmpty()) {
                invalid(path + "[" + i + "]", values.get(i), expected);
            }
        }
        return valid.stream().distinct().toList();
    }

    private static Function<String, Optional<String>> where(Predicate<String> valid) {
        return text -> Optional.of(text).filter(valid);
    }

    /** A null counts as missing, as it does for the API server. */
    private static JsonNode at(JsonNode object, String path) {
        JsonNode value = object.at("/" + path.replace('.', '/'));
        return value.isNull() ? value.path("") : value;
    }

    private void invalid(String path, JsonNode value, String expected) {
        problem("%s is %s, which is not %s"
                .formatted(path, quote(value.isTextual() ? value.asText() : value.toString()), expected));
    }

    private void problem(String phrase) {
        if (problems.size() < MAX_PROBLEMS) {
            problems.add(phrase);
        }
    }
}
