package hostnameoperator.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.faults.StoredRoutes.Access;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What {@code plan} said while no operator ran, to be compared with what the operators then do. */
final class Prediction {
    private final Map<RouteId, Access> before;
    private final Map<RouteId, String> actions = new HashMap<>();

    /** The hostnames for which the plan has any write, be it to a route, a policy or a certificate. */
    private final Set<String> mentioned = new HashSet<>();

    Prediction(Provider provider, String[] flags, Map<RouteId, Access> before) {
        this.before = before;
        Command.Result result =
                provider.runInProcess(Stream.concat(Stream.of("plan", "--output=json"), Stream.of(flags))
                        .toArray(String[]::new));
        assertThat(result.out()).as(result.output()).startsWith("{");
        for (JsonNode change : Yaml.json(result.out()).required("changes")) {
            var id = new RouteId(
                    change.path("kind").asText(),
                    change.path("namespace").asText(),
                    change.path("name").asText());
            mentioned.add(id.hostname().replaceFirst("-policy$", ""));
            if (id.isIngress() || id.kind().equals("HTTPRoute")) {
                actions.put(id, change.path("action").asText());
            }
        }
    }

    int size() {
        return actions.size();
    }

    /** A certificate that a route gains is left out, because the plan cannot know whether it will be issued. */
    List<String> mismatches(Map<RouteId, Access> after) {
        List<String> mismatches = new ArrayList<>();
        Stream.of(before, after, actions)
                .flatMap(each -> each.keySet().stream())
                .distinct()
                .forEach(route -> {
                    Access was = before.getOrDefault(route, Access.NONE);
                    Access is = after.getOrDefault(route, Access.NONE);
                    String planned = actions.getOrDefault(route, "keep");
                    if (!agrees(planned, was, is, mentioned.contains(route.hostname()))) {
                        mismatches.add(
                                "%nplan said to %s %s, and it went from %s to %s".formatted(planned, route, was, is));
                    }
                });
        return mismatches;
    }

    private static boolean agrees(String planned, Access was, Access is, boolean mentioned) {
        if (was.exists() != is.exists()) {
            return planned.equals(is.exists() ? "create" : "delete");
        }
        boolean changed = !was.clients().equals(is.clients()) || (was.https() && !is.https());
        return planned.equals("change") || (planned.equals("keep") && (mentioned || !changed));
    }
}
