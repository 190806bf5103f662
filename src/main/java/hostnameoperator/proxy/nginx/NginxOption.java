package hostnameoperator.proxy.nginx;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.ProxyBuffers;
import hostnameoperator.cluster.Extension;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.proxy.spi.NginxUnits;
import hostnameoperator.resource.Kind;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Maps options to NGINX Gateway Fabric: the nginx directives for each, and the policy fields that generate them. */
enum NginxOption {
    MAX_BODY_SIZE(HttpOption.MAX_BODY_SIZE, "client_max_body_size", NginxKinds.CLIENT_POLICY, "/body/maxSize"),
    READ_TIMEOUT(HttpOption.READ_TIMEOUT, "proxy_read_timeout", NginxKinds.PROXY_POLICY, "/timeout/read"),
    SEND_TIMEOUT(HttpOption.SEND_TIMEOUT, "proxy_send_timeout", NginxKinds.PROXY_POLICY, "/timeout/send"),
    CONNECT_TIMEOUT(
            HttpOption.PROXY_CONNECT_TIMEOUT, "proxy_connect_timeout", NginxKinds.PROXY_POLICY, "/timeout/connect"),
    BUFFERING(HttpOption.PROXY_BUFFERING_DISABLE, "proxy_buffering", NginxKinds.PROXY_POLICY, "/buffering/disable"),
    /** nginx checks these sizes against each other, so whoever sets one of them must set them all. */
    BUFFERS(
            HttpOption.PROVIDER_BUFFER_SIZE,
            "proxy_(buffer_size|buffers|busy_buffers_size|temp_file_write_size|max_temp_file_size)",
            NginxKinds.PROXY_POLICY,
            "/buffering/bufferSize /buffering/buffers /buffering/busyBuffersSize"),
    NEXT_TIMEOUT(HttpOption.NEXT_TIMEOUT, "proxy_next_upstream_timeout", NginxKinds.SNIPPETS_FILTER, ""),
    NEXT_TRIES(HttpOption.NEXT_TRIES, "proxy_next_upstream_tries", NginxKinds.SNIPPETS_FILTER, ""),
    NEXT_CASES(HttpOption.NEXT_CASES, "proxy_next_upstream", NginxKinds.SNIPPETS_FILTER, "");

    private final HttpOption source;
    private final String directive;
    private final Pattern mention;

    @SuppressWarnings("ImmutableEnumChecker") // A Kind has only final fields.
    private final Kind preferredKind;

    private final String policyFields;

    /**
     * One option's value in both forms.
     *
     * @param fields the values of its policy fields, in order
     * @param snippet its directives, one on each line
     */
    record Value(List<Object> fields, String snippet) {}

    NginxOption(HttpOption source, String directive, Kind preferredKind, String policyFields) {
        this.source = source;
        this.directive = directive;
        this.mention = Pattern.compile("\\b(" + directive + "|include)\\b");
        this.preferredKind = preferredKind;
        this.policyFields = policyFields;
    }

    /** The values to set. An option that is 0 or has its default is left to the Gateway. */
    static Map<NginxOption, Value> wanted(HttpOptions options) {
        Map<NginxOption, Value> wanted = new EnumMap<>(NginxOption.class);
        for (HttpOption source : HttpOption.values()) {
            NginxOption option = of(source);
            if (option == BUFFERS ? options.buffers() != null : options.isCustom(source)) {
                wanted.computeIfAbsent(option, unused -> option.value(options));
            }
        }
        return wanted;
    }

    private static NginxOption of(HttpOption option) {
        return switch (option) {
            case MAX_BODY_SIZE -> MAX_BODY_SIZE;
            case READ_TIMEOUT -> READ_TIMEOUT;
            case SEND_TIMEOUT -> SEND_TIMEOUT;
            case PROXY_CONNECT_TIMEOUT -> CONNECT_TIMEOUT;
            case PROXY_BUFFERING_DISABLE -> BUFFERING;
            case PROVIDER_BUFFER_SIZE,
                    PROXY_BUFFER_SIZE,
                    PROXY_BUFFERS_NUMBER,
                    PROXY_BUFFERS_SIZE,
                    PROXY_BUSY_BUFFERS_SIZE -> BUFFERS;
            case NEXT_TIMEOUT -> NEXT_TIMEOUT;
            case NEXT_TRIES -> NEXT_TRIES;
            case NEXT_CASES -> NEXT_CASES;
        };
    }

    private Value value(HttpOptions options) {
        long number = options.get(source);
        return switch (this) {
            case MAX_BODY_SIZE -> plain(NginxUnits.size(number));
            case READ_TIMEOUT, SEND_TIMEOUT, CONNECT_TIMEOUT -> plain(NginxUnits.time(number));
            case BUFFERING -> new Value(List.of(true), directive + " off;\n");
            case BUFFERS -> buffers(fitted(requireNonNull(options.buffers())));
            case NEXT_TIMEOUT -> plain(number + "ms");
            case NEXT_TRIES -> plain(Long.toString(number));
            case NEXT_CASES -> plain(NginxUnits.nextUpstream(options.nextCases()));
        };
    }

    private Value plain(String value) {
        return new Value(List.of(value), directive + " " + value + ";\n");
    }

    /**
     * A policy is stricter than nginx: its busy size must be above the header buffer, and below all buffers but one. So
     * the sizes are rounded up, and a buffer is added where that is needed.
     */
    private static ProxyBuffers fitted(ProxyBuffers asked) {
        long header = rounded(asked.headerSize());
        long size = rounded(asked.size());
        long busy = rounded(Math.max(asked.busySize(), Math.max(header + 1, size)));
        return new ProxyBuffers(header, Math.max(asked.count(), busy / size + 2), size, busy);
    }

    private static Value buffers(ProxyBuffers buffers) {
        String header = NginxUnits.size(buffers.headerSize());
        String size = NginxUnits.size(buffers.size());
        String busy = NginxUnits.size(buffers.busySize());
        int count = (int) buffers.count();
        return new Value(
                List.of(header, Map.of("number", count, "size", size), busy),
                "proxy_buffer_size %s;\nproxy_buffers %d %s;\nproxy_busy_buffers_size %s;\n"
                        .formatted(header, count, size, busy));
    }

    /** Tells the plan which value this option gets, where that may differ from the one that was asked for. */
    void reportRounding(HttpOptions options, Enforcement.Builder plan) {
        String why = "NGINX Gateway Fabric takes at most four digits and a unit";
        long number = options.get(source);
        switch (this) {
            case MAX_BODY_SIZE -> plan.applies(source, rounded(number), why);
            case READ_TIMEOUT, SEND_TIMEOUT, CONNECT_TIMEOUT ->
                plan.applies(source, NginxUnits.millis(NginxUnits.time(number)).orElseThrow(), why);
            case BUFFERS ->
                plan.applies(fitted(requireNonNull(options.buffers())), why + ", and needs the sizes to fit together");
            default -> {}
        }
    }

    private static long rounded(long bytes) {
        return NginxUnits.bytes(NginxUnits.size(bytes)).orElseThrow();
    }

    /** The options that this stands for, as users know them. */
    Set<HttpOption> sources(HttpOptions options) {
        Set<HttpOption> buffers = this == BUFFERS ? options.customAmong(HttpOption.BUFFERS) : Set.of();
        return buffers.isEmpty() ? Set.of(source) : buffers;
    }

    /** Its policy, or the filter if no policy has a field for it. */
    Kind preferredKind() {
        return preferredKind;
    }

    /** JSON pointers below the policy's {@code spec}. */
    List<String> policyFields() {
        return policyFields.isEmpty() ? List.of() : List.of(policyFields.split(" "));
    }

    boolean needsRecentCrd() {
        return preferredKind
                .recentField()
                .filter(field -> policyFields.startsWith("/" + field + "/"))
                .isPresent();
    }

    /** For a filter this errs towards yes: a mention in a comment counts, and an included file may hold anything. */
    boolean isSetBy(Extension extension) {
        JsonNode spec = extension.json().path("spec");
        Kind kind = extension.meta().kind();
        return kind == NginxKinds.SNIPPETS_FILTER
                ? spec.path("snippets")
                        .valueStream()
                        .anyMatch(snippet ->
                                mention.matcher(snippet.path("value").asText()).find())
                : kind == preferredKind
                        && policyFields().stream()
                                .anyMatch(field -> !spec.at(field).isMissingNode());
    }

    /** Whether a line of a snippet sets one of the options. */
    static boolean isOne(String line) {
        return Stream.of(values()).anyMatch(option -> line.matches("(" + option.directive + ") .*"));
    }
}
