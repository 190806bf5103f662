package hostnameoperator.core;

import static hostnameoperator.text.Text.quote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.Bech32;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Meta;
import hostnameoperator.runtime.Memo;
import hostnameoperator.text.Text;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Checks each field of a ProviderHost, because its CRD has no required fields and no limits. */
public final class ProviderHostDecoder {
    private static final BigInteger UINT32 = BigInteger.TWO.pow(32).subtract(BigInteger.ONE);
    private static final BigInteger UINT64 = BigInteger.TWO.pow(64).subtract(BigInteger.ONE);
    private static final BigInteger LAST_PORT = BigInteger.valueOf(65_535);
    static final int MAX_SERVICE_NAME = 63;

    private final JsonNode spec;
    private final List<String> problems = new ArrayList<>();

    private ProviderHostDecoder(JsonNode spec) {
        this.spec = spec;
    }

    public static ProviderHost decode(Meta meta, ObjectNode object) {
        JsonNode spec = object.path("spec");
        int revision = Objects.hash(spec, object.at("/metadata/labels"), object.at("/metadata/annotations"));
        HostnameStatus status = Decoders.hostnameStatus(object);
        return spec.isObject()
                ? new ProviderHostDecoder(spec).read(meta, revision, status)
                : new ProviderHost(meta, null, null, null, null, null, List.of("spec is missing"), revision, status);
    }

    private ProviderHost read(Meta meta, int revision, @Nullable HostnameStatus status) {
        String hostname = text("hostname", Hostnames::normalize);
        String owner = text("owner", ProviderHostDecoder::address);
        String provider = text("provider", ProviderHostDecoder::address);
        int earlierProblems = problems.size();
        BigInteger dseq = number("dseq", BigInteger.ZERO, UINT64);
        long gseq = number("gseq", BigInteger.ZERO, UINT32).longValue();
        long oseq = number("oseq", BigInteger.ZERO, UINT32).longValue();
        LeaseId lease = owner == null || provider == null || problems.size() > earlierProblems
                ? null
                : Memo.shared(new LeaseId(owner, dseq, gseq, oseq, provider));
        String service = text("service_name", ProviderHostDecoder::serviceName);
        int port = number("external_port", BigInteger.ONE, LAST_PORT).intValue();
        var declaration = hostname == null || lease == null || service == null || !problems.isEmpty()
                ? null
                : new ProviderHost.Declaration(hostname, lease, service, port);
        return new ProviderHost(
                meta, hostname, owner, provider, lease, declaration, List.copyOf(problems), revision, status);
    }

    private static String address(String text) {
        if (!Bech32.isValid(text)) {
            throw new IllegalArgumentException("is not a lower-case bech32 address with a valid checksum");
        }
        return text;
    }

    /** Which names a Service may have depends on the cluster's version, so the rest is left to the API server. */
    private static String serviceName(String text) {
        if (text.length() > MAX_SERVICE_NAME) {
            throw new IllegalArgumentException("is longer than a Service's name can be");
        }
        return text;
    }

    private @Nullable String text(String field, UnaryOperator<String> check) {
        String value = spec.path(field).asText("");
        if (value.isEmpty()) {
            problems.add("spec." + field + " is missing");
            return null;
        }
        try {
            // Other objects have the same text.
            return check.apply(value).intern();
        } catch (IllegalArgumentException e) {
            problems.add("spec." + field + " " + quote(value) + " " + e.getMessage());
            return null;
        }
    }

    private BigInteger number(String field, BigInteger min, BigInteger max) {
        JsonNode value = spec.path(field);
        BigInteger whole = Decoders.number(value).toBigInteger();
        if (!spec.hasNonNull(field)) {
            problems.add("spec." + field + " is missing");
        } else if (!value.isIntegralNumber() || whole.compareTo(min) < 0 || whole.compareTo(max) > 0) {
            problems.add("spec.%s is %s, not a whole number from %d to %d"
                    .formatted(field, Text.line(value.toString(), 40), min, max));
        }
        return whole;
    }
}
