package hostnameoperator.route;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.model.Attachment;
import hostnameoperator.model.Kind;
import hostnameoperator.model.Meta;
import hostnameoperator.model.Verdict;
import java.util.List;
import java.util.Optional;

/** What differs between an Ingress and an HTTPRoute. */
interface RouteKind {
    static RouteKind of(Kind kind) {
        return switch (kind) {
            case INGRESS -> new IngressKind();
            case HTTP_ROUTE -> new HttpRouteKind();
            default -> throw new IllegalArgumentException(kind + " is not a kind of route");
        };
    }

    /** Sets the fields that we own, and leaves all others. */
    void shape(ObjectNode route, RouteSpec spec);

    /** Each host that the route answers for. An empty string stands for any host. */
    List<String> hostnames(JsonNode route);

    Optional<Attachment> attachment(JsonNode route);

    /** Whether a proxy took this route up, in this generation or an earlier one. */
    boolean everAdmitted(JsonNode route);

    /** What the route's own status says of its current generation. */
    Verdict admission(JsonNode route, Meta meta);
}
