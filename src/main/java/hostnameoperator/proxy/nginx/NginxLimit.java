package hostnameoperator.proxy.nginx;

import static java.util.Objects.requireNonNullElse;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.cluster.Difference;
import hostnameoperator.core.Snapshot;
import hostnameoperator.proxy.spi.Limit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out for the {@code plan} command whether a change to a policy or filter lowers a limit.
 *
 * @param stockValue what Akash's stock Gateway sets. It is assumed if the Gateway's policies cannot be read.
 */
record NginxLimit(Limit limit, NginxOption option, String directive, String stockValue) {
    static final List<NginxLimit> ALL = List.of(
            new NginxLimit(Limit.BODY_SIZE, NginxOption.MAX_BODY_SIZE, "client_max_body_size", "2000m"),
            new NginxLimit(Limit.READ_TIMEOUT, NginxOption.READ_TIMEOUT, "proxy_read_timeout", "60s"),
            new NginxLimit(Limit.SEND_TIMEOUT, NginxOption.SEND_TIMEOUT, "proxy_send_timeout", "60s"),
            new NginxLimit(Limit.BUFFER_SIZE, NginxOption.BUFFERS, "proxy_buffer_size", "16k"));

    Optional<String> lowered(Difference change, Snapshot snapshot) {
        if (change.path().equals(field().substring(1).replace('/', '.'))) {
            return limit.lowered(change, inherited(snapshot));
        }
        // A directive that leaves the filter usually moves to a policy, and is then judged there.
        return Optional.of(change)
                .filter(found -> found.path().startsWith("spec.snippets"))
                .map(found -> new Difference(found.path(), valueIn(found.from()), valueIn(found.to())))
                .filter(found -> found.to() != null)
                .flatMap(found -> limit.lowered(found, inherited(snapshot)));
    }

    Map<HttpOption, Long> toKeep(Difference change, HttpOptions wanted) {
        return change.path().startsWith("spec.snippets")
                ? limit.toKeep(valueIn(change.from()), limit.in(wanted))
                : Map.of();
    }

    private @Nullable String valueIn(@Nullable String snippet) {
        Matcher line = Pattern.compile("\\b" + directive + "\\s+(\\w+)").matcher(requireNonNullElse(snippet, ""));
        return line.find() ? line.group(1) : null;
    }

    /** The value that a route gets from its Gateway. */
    private String inherited(Snapshot snapshot) {
        if (snapshot.capabilities().hidden(option.preferredKind())) {
            return stockValue;
        }
        return snapshot.gatewayExtensions().stream()
                .filter(policy -> policy.meta().kind() == option.preferredKind()
                        && policy.targets(snapshot.config().routes().gateway().ref()))
                .flatMap(policy -> Stream.ofNullable(policy.json().at(field()).textValue()))
                .findFirst()
                .orElse(limit.nginxDefault());
    }

    private String field() {
        return "/spec" + option.policyFields().get(0);
    }
}
