package hostnameoperator.serving;

import hostnameoperator.core.Need;
import hostnameoperator.resource.Ref;

/**
 * Asks for requests to a hostname through the proxy.
 *
 * @param service part of the key, so that a result does not follow the hostname to another lease
 */
public record Probe(String hostname, Ref service) implements Need<ProbeResult> {
    @Override
    public Class<ProbeResult> answerType() {
        return ProbeResult.class;
    }
}
