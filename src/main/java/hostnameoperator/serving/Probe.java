package hostnameoperator.serving;

import hostnameoperator.core.Need;
import java.time.Duration;

/**
 * Asks for requests to a hostname through the proxy.
 *
 * @param version it changes with anything on the request's way, so that the next probe is sent at once
 */
public record Probe(String hostname, ProxyAddress proxy, int version) implements Need<ProbeResult> {
    public static final Duration TIMEOUT = Duration.ofSeconds(5);

    @Override
    public Class<ProbeResult> answerType() {
        return ProbeResult.class;
    }
}
