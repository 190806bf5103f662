package hostnameoperator.serving;

import hostnameoperator.core.Need;
import java.util.Map;

/**
 * Asks for the pods behind one Service.
 *
 * @param endpointsVersion part of the key, so that an answer from before a change of the endpoints is not used after it
 */
public record PodQuery(String namespace, Map<String, String> selector, long endpointsVersion) implements Need<PodList> {
    @Override
    public Class<PodList> answerType() {
        return PodList.class;
    }
}
