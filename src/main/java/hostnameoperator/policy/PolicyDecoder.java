package hostnameoperator.policy;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.Bech32;
import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.OptionRange;
import hostnameoperator.akash.ProxyBuffers;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.PolicySpecs;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.core.FieldReader;
import hostnameoperator.core.PolicyField;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Meta;
import hostnameoperator.text.Text;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a HostnamePolicy, and leaves out each value that is not valid. It does not rely on the CRD's validation,
 * because the installed CRD may be another version's.
 */
public final class PolicyDecoder {
    /**
     * One for each component of the spec, found by its name, so that a new {@link PolicyField} needs no change here. If
     * one is missing, this class fails to load.
     */
    private static final Map<String, Reader> READERS =
            PolicySpecs.names().collect(Collectors.toUnmodifiableMap(name -> name, PolicyDecoder::readerOf));

    private interface Reader {
        @Nullable
        Object read(FieldReader policy);
    }

    private PolicyDecoder() {}

    public static HostnamePolicy decode(Meta meta, ObjectNode object) {
        var policy = new FieldReader(object);
        HostnamePolicy.Spec spec = spec(policy);
        if (policy.problems().isEmpty() && spec.selectors().findAny().isEmpty()) {
            policy.problem("spec selects nothing: it needs hostnames, domains, patterns or owners");
        }
        return new HostnamePolicy(
                meta,
                spec,
                policy.problems(),
                Decoders.status(object.path("status"), HostnamePolicy.Status.class)
                        .orElse(null));
    }

    static HostnamePolicy.Spec spec(FieldReader policy) {
        return PolicySpecs.of(name -> requireNonNull(READERS.get(name)).read(policy));
    }

    private static Reader readerOf(String name) {
        String path = "spec." + name;
        int most = HostnamePolicy.MAX_SELECTORS;
        return switch (name) {
            case "hostnames", "domains" ->
                policy -> policy.list(path, most, "a lower-case DNS name", FieldReader.where(Hostnames::isHostname));
            case "patterns" ->
                policy -> policy.list(
                        path,
                        most,
                        "a lower-case name with a *",
                        FieldReader.where(text -> text.matches(HostnamePolicy.PATTERN)));
            case "owners" ->
                policy ->
                        policy.list(path, most, "an address with a valid checksum", FieldReader.where(Bech32::isValid));
            case "block" -> PolicyDecoder::block;
            case "options" -> PolicyDecoder::options;
            case "dns" -> policy -> policy.has(path) ? new HostnamePolicy.Dns(policy.flag("spec.dns.check")) : null;
            case "allowReserved" -> policy -> policy.flag(path);
            default ->
                Stream.of(PolicyField.values())
                        .filter(field -> field.toString().equals(name))
                        .findFirst()
                        .orElseThrow(() -> new IllegalStateException("No PolicyField reads " + path))::read;
        };
    }

    /** A block counts whatever it contains. */
    private static HostnamePolicy.@Nullable Block block(FieldReader policy) {
        JsonNode block = policy.at("spec.block");
        if (block.isMissingNode()) {
            return null;
        }
        String by = block.path("by").asText("").isBlank()
                ? managerOfBlock(policy)
                : block.path("by").asText();
        return new HostnamePolicy.Block(
                Text.line(block.path("reason").asText(""), HostnamePolicy.MAX_TEXT),
                by.isEmpty() ? null : Text.line(by, HostnamePolicy.MAX_TEXT));
    }

    /** Kubernetes records which client wrote a field, but not which user. */
    private static String managerOfBlock(FieldReader policy) {
        return policy.at("metadata.managedFields")
                .valueStream()
                .filter(entry -> entry.at("/fieldsV1/f:spec").has("f:block"))
                .map(entry -> entry.path("manager").asText())
                .findFirst()
                .orElse("");
    }

    private static HostnamePolicy.@Nullable Options options(FieldReader policy) {
        if (policy.at("spec.options").isMissingNode()) {
            return null;
        }
        Map<HttpOption, Long> numbers = new EnumMap<>(HttpOption.class);
        for (HttpOption option : HttpOption.values()) {
            OptionRange.of(option)
                    .flatMap(range -> policy.number("spec.options." + option, range))
                    .ifPresent(value -> numbers.put(option, value));
        }
        Optional.ofNullable(policy.flag("spec.options." + HttpOption.PROXY_BUFFERING_DISABLE))
                .ifPresent(on -> numbers.put(HttpOption.PROXY_BUFFERING_DISABLE, on ? 1L : 0L));
        try {
            ProxyBuffers.fitting(numbers);
        } catch (IllegalArgumentException e) {
            policy.problem("spec.options has buffer sizes that do not fit together: " + e.getMessage());
            numbers.keySet().removeAll(HttpOption.BUFFERS);
        }
        Set<String> known = HttpOptions.CASES;
        List<String> cases = policy.list(
                "spec.options.next_cases", known.size(), "a valid case", FieldReader.where(known::contains));
        return new HostnamePolicy.Options(
                numbers.entrySet().stream()
                        .collect(Collectors.toUnmodifiableMap(
                                entry -> entry.getKey().toString(), Map.Entry::getValue)),
                cases == null || cases.isEmpty() ? null : cases);
    }
}
