package hostnameoperator.core;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.TenantSettings;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Meta;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decodes a Manifest. A tenant writes it, so the limits here decide how much memory one lease can take. */
public final class ManifestDecoder {
    static final int MAX_SERVICES = 500;
    static final int MAX_EXPOSES = 2000;
    static final int MAX_HOSTS = 10_000;
    static final int MAX_OPTION_SETS = 64;
    static final int MAX_SETTING_SETS = 32;
    private static final int MAX_LEASE_LENGTH = 256;

    /** Exposes that have equal options share one copy of them. */
    private final Map<HttpOptions, HttpOptions> optionSets = new HashMap<>();

    private final Map<TenantSettings, TenantSettings> settingSets = new HashMap<>();

    private ManifestDecoder() {}

    public static Manifest decode(Meta meta, ObjectNode object) {
        JsonNode services = object.at("/spec/group/services");
        List<JsonNode> exposes =
                services.valueStream().flatMap(ManifestDecoder::globalExposes).toList();
        int hosts =
                exposes.stream().mapToInt(expose -> expose.path("hosts").size()).sum();
        Optional<String> excess = excess(services.size(), MAX_SERVICES, "services")
                .or(() -> excess(exposes.size(), MAX_EXPOSES, "global ports"))
                .or(() -> excess(hosts, MAX_HOSTS, "hostnames"));
        if (excess.isPresent()) {
            return new Manifest(meta, List.of(), excess.get(), null);
        }

        var decoder = new ManifestDecoder();
        List<Manifest.Service> decoded = services.valueStream()
                // No valid ProviderHost can refer to a longer name.
                .filter(service -> service.path("name").asText().length() <= ProviderHostDecoder.MAX_SERVICE_NAME)
                .map(decoder::service)
                .toList();
        return excess(decoder.optionSets.size(), MAX_OPTION_SETS, "different sets of http_options")
                .or(() -> excess(
                        decoder.settingSets.size(), MAX_SETTING_SETS, "different sets of HOSTNAME_OPERATOR_ variables"))
                .map(phrase -> new Manifest(meta, List.of(), phrase, null))
                .orElse(new Manifest(
                        meta,
                        decoded,
                        null,
                        lease(meta, object.at("/spec/lease_id")).orElse(null)));
    }

    private static Optional<LeaseId> lease(Meta meta, JsonNode id) {
        String path = Stream.of("owner", "dseq", "gseq", "oseq", "provider")
                .map(field -> id.path(field).asText())
                .collect(joining("/"));
        return Optional.of(path)
                .filter(text -> text.length() <= MAX_LEASE_LENGTH)
                .flatMap(LeaseId::parse)
                .filter(lease -> lease.namespace().equals(meta.name()));
    }

    private static Optional<String> excess(int count, int limit, String what) {
        return count > limit
                ? Optional.of("%d %s, and the limit is %d".formatted(count, what, limit))
                : Optional.empty();
    }

    private static Stream<JsonNode> globalExposes(JsonNode service) {
        return service.path("expose")
                .valueStream()
                .filter(expose -> expose.path("global").booleanValue());
    }

    private Manifest.Service service(JsonNode service) {
        return new Manifest.Service(
                service.path("name").asText(),
                service.path("count").doubleValue() > 0,
                globalExposes(service)
                        .flatMap(expose -> expose(expose).stream())
                        .toList(),
                settings(service));
    }

    private TenantSettings settings(JsonNode service) {
        TenantSettings settings = globalExposes(service).findAny().isEmpty()
                ? TenantSettings.NONE
                : TenantVariable.readAll(service.path("env").valueStream().map(JsonNode::asText));
        return settings.isEmpty() ? settings : settingSets.computeIfAbsent(settings, first -> first);
    }

    private Optional<Manifest.Expose> expose(JsonNode expose) {
        JsonNode port =
                expose.path(Decoders.number(expose.path("external_port")).signum() == 0 ? "port" : "external_port");
        if (!port.canConvertToInt()) {
            return Optional.empty();
        }
        JsonNode given = expose.path("http_options");
        HttpOptions options = HttpOptions.of(
                field -> given.path(field).booleanValue() ? BigDecimal.ONE : Decoders.number(given.path(field)),
                Decoders.strings(given.path("next_cases")));
        return Optional.of(new Manifest.Expose(
                port.intValue(),
                expose.path("port").intValue(),
                expose.path("hosts")
                        .valueStream()
                        .flatMap(ManifestDecoder::hostname)
                        .collect(Collectors.toSet()),
                optionSets.computeIfAbsent(options, first -> first)));
    }

    private static Stream<String> hostname(JsonNode host) {
        try {
            return Stream.of(Hostnames.normalize(host.asText()));
        } catch (IllegalArgumentException e) {
            return Stream.empty();
        }
    }
}
