package hostnameoperator.serving;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.Route;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.text.Text;
import java.util.Optional;
import java.util.stream.Stream;

/** The Service and port that a route sends requests to. It is read from the route, which outlives its Manifest. */
record Backend(Ref service, int port) {

    /** Empty for a placeholder, and for a paused route that staff have pointed at something else than a Service. */
    static Optional<Backend> of(Route route) {
        String namespace = route.ref().namespace();
        Stream<JsonNode> rules = route.json().at("/spec/rules").valueStream();
        Stream<Backend> backends = route.ref().kind() == Kind.INGRESS
                ? rules.flatMap(rule -> rule.at("/http/paths").valueStream())
                        .filter(path -> path.path("path").asText().equals("/"))
                        .map(path -> path.at("/backend/service"))
                        .map(service -> of(namespace, service.path("name"), service.at("/port/number")))
                : rules.flatMap(rule -> rule.path("backendRefs").valueStream())
                        .filter(ref -> ref.path("kind").asText("Service").equals("Service")
                                && ref.path("namespace").asText(namespace).equals(namespace))
                        .map(ref -> of(namespace, ref.path("name"), ref.path("port")));
        return backends.filter(backend -> backend.port > 0).findFirst();
    }

    private static Backend of(String namespace, JsonNode name, JsonNode port) {
        return new Backend(new Ref(Service.KIND, namespace, name.asText()), port.asInt());
    }

    /** Such as {@code Service "web"}. */
    String name() {
        return "Service " + Text.quote(service.name());
    }
}
