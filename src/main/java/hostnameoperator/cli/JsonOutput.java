package hostnameoperator.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.cluster.Json;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.view.HostnameItem;
import java.util.List;
import java.util.Locale;

/** The JSON of {@code explain} and {@code list}. An item is a hostname of the HTTP API, with the advice added. */
final class JsonOutput {
    private static final ObjectMapper MAPPER =
            Json.MAPPER.copy().setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);

    private JsonOutput() {}

    static String of(List<ObjectNode> items, List<String> notices) {
        ObjectNode document = Json.object();
        document.putArray("items").addAll(items);
        notices.forEach(document.putArray("notices")::add);
        return document.toPrettyString();
    }

    static ObjectNode brief(Explanation explanation) {
        HostnameReport report = explanation.report();
        return advised(HostnameItem.of(report), explanation);
    }

    static ObjectNode inFull(Explanation explanation) {
        HostnameReport report = explanation.report();
        ObjectNode item = advised(
                HostnameItem.inFull(
                        report,
                        explanation.stored().map(HostnameStatus::changes).orElse(List.of()),
                        explanation.stored().map(HostnameStatus::downtime).orElse(List.of())),
                explanation);
        ArrayNode path = item.putArray("path");
        report.serving()
                .links()
                .forEach(link -> path.addObject()
                        .put("step", link.link().toString())
                        .put("state", link.state().name().toLowerCase(Locale.ROOT))
                        .put("message", link.message()));
        return item.set("commands", MAPPER.valueToTree(explanation.advice().commands()));
    }

    private static ObjectNode advised(HostnameItem hostname, Explanation explanation) {
        return MAPPER.<ObjectNode>valueToTree(hostname)
                .put("summary", explanation.advice().summary())
                .put("action", explanation.advice().action());
    }
}
