package hostnameoperator.cluster;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteTest {
    private static final Lease LEASE = aLease().withHost("a.example");

    private static JsonNode shaped(Kind kind, String gateway, Consumer<ObjectNode> edit) {
        ObjectNode json = LEASE.routeOfTheGoOperator(kind.toString());
        edit.accept(json);
        var meta = new Meta(new Ref(kind, LEASE.namespace(), LEASE.host()), "uid", "1", 1, Instant.EPOCH, false);
        var spec = new RouteSpec(
                new ProviderHost.Declaration(LEASE.host(), LEASE.id(), "api", 81),
                ParentRef.gateway("gw", gateway, ""),
                Map.of(),
                List.of());
        return Yaml.json(new Route(new Document(meta, json.toString(), 0, true))
                .update(spec)
                .orElseThrow());
    }

    @ParameterizedTest
    @CsvSource({
        "INGRESS, /metadata",
        "INGRESS, /spec",
        "INGRESS, /spec/rules/0/http/paths/0/backend",
        "HTTP_ROUTE, /spec/rules/0",
        "HTTP_ROUTE, /spec/rules/0/backendRefs/0",
        "HTTP_ROUTE, /spec/parentRefs/0"
    })
    void aFieldNewerThanTheOperatorSurvivesAnUpdate(String kindName, String where) {
        Kind kind = kindName.equals("INGRESS") ? Kind.INGRESS : Kind.HTTP_ROUTE;
        JsonNode updated = shaped(kind, "new", route -> route.withObject(where).put("fromTheFuture", Long.MAX_VALUE));

        assertThat(updated.at(where + "/fromTheFuture").longValue()).isEqualTo(Long.MAX_VALUE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            old        |     | new
            old staff  |     | new staff
            staff new  |     | staff new
            staff old  | old | new staff
            old new    | old | new
            edited     | new | new
            one two    | new | new one two
            staff new/https | new | new staff
            """)
    void onlyOurParentIsReplaced(String before, String marked, String after) {
        JsonNode updated = shaped(Kind.HTTP_ROUTE, "new", route -> {
            ArrayNode parents = route.withObject("/spec").putArray("parentRefs");
            Stream.of(before.split(" "))
                    .forEach(name -> parents.addObject()
                            .put("namespace", "gw")
                            .put("name", name.split("/")[0])
                            .put("sectionName", name.replaceFirst("[^/]*/?", "")));
            if (marked != null) {
                route.withObject("/metadata/annotations").put("hostname.akash.network/parent", "gw/" + marked + "/");
            }
        });

        assertThat(updated.at("/spec/parentRefs").findValuesAsText("name")).containsExactly(after.split(" "));
    }
}
