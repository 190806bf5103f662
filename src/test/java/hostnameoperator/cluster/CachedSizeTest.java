package hostnameoperator.cluster;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.HostnameSet;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.Manifest;
import hostnameoperator.core.Action;
import hostnameoperator.core.BindingDecoder;
import hostnameoperator.core.ManifestDecoder;
import hostnameoperator.core.ProviderHostDecoder;
import hostnameoperator.migration.NetworkPolicyDecoder;
import hostnameoperator.operator.OperatorDecoder;
import hostnameoperator.plan.Planner;
import hostnameoperator.proxy.nginx.NginxKinds;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Tests that each decoder keeps a bounded part of an object, however large that is. */
class CachedSizeTest {
    private static final String LARGE = "x".repeat(250_000);

    private final Lease lease = aLease().withHost("a.example");

    private static Meta meta(Kind kind, String namespace) {
        return new Meta(new Ref(kind, namespace, "a.example"), "uid", "1", 1, Instant.EPOCH, false);
    }

    private static void fill(ArrayNode array, int count, IntFunction<String> element) {
        IntStream.range(0, count)
                .forEach(i ->
                        array.add(JsonTrees.parse("{\"v\":" + element.apply(i).replace('\'', '"') + "}")
                                .get("v")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                | 500   | {'name':'s%d'}                                                  | services
            /0/expose         | 2000  | {'global':true,'port':%d}                                       | global ports
            /0/expose/0/hosts | 10000 | 'h%d.example'                                                   | hostnames
            /0/expose         | 64    | {'global':true,'port':80,'http_options':{'max_body_size':1%d}} | different sets
            """)
    void aManifestIsAcceptedAtEachLimitAndRefusedAboveIt(String path, int limit, String element, String what) {
        ObjectNode json = lease.manifest("lease");
        ArrayNode array = json.withArray("/spec/group/services" + path);
        fill(array, limit - 1, element::formatted);
        assertThat(ManifestDecoder.decode(meta(Kind.MANIFEST, "lease"), json).excess())
                .isNull();

        fill(array, 1, i -> element.formatted(limit));
        Manifest refused = ManifestDecoder.decode(meta(Kind.MANIFEST, "lease"), json);

        assertThat(refused.excess()).startsWith(limit + 1 + " " + what).endsWith("the limit is " + limit);
        assertThat(refused.services()).isEmpty();
    }

    @Test
    void aManifestStillKnowsItsHostnames() {
        ObjectNode json = lease.withHost("B.example.").manifest("lease");

        HostnameSet hosts = ManifestDecoder.decode(meta(Kind.MANIFEST, "lease"), json)
                .services()
                .get(0)
                .globalExposes()
                .get(0)
                .hosts();

        assertThat(Stream.of("a.example", "b.example", "c.example").filter(hosts::contains))
                .containsExactly("a.example", "b.example");
    }

    static Stream<Kind> documentKinds() {
        return Planner.watchedKinds().stream()
                .filter(kind -> Set.of(Kind.Role.ROUTE, Kind.Role.EXTENSION, Kind.Role.TLS)
                        .contains(kind.role()));
    }

    @ParameterizedTest
    @MethodSource("documentKinds")
    void onlyASmallObjectThatMayBeOursIsCachedWhole(Kind kind) {
        ObjectNode ours = lease.routeOfTheGoOperator("Ingress");
        assertThat(DocumentDecoder.forCache(meta(kind, lease.namespace()), ours).partial())
                .isFalse();

        ours.withObject("/metadata/annotations").put("note", LARGE);
        Document large = DocumentDecoder.forCache(meta(kind, lease.namespace()), ours);
        assertThat(large.partial()).isTrue();
        assertThat(large.json()).contains(LeaseId.DSEQ_LABEL).hasSizeLessThan(1000);
        assertThatIllegalArgumentException().isThrownBy(() -> new Action.Update(large, "{}"));

        Document foreign = DocumentDecoder.forCache(meta(kind, "other"), Yaml.object("{spec: {a: b}}"));
        assertThat(foreign.partial()).isTrue();
        // Staff's ListenerSet may already serve a hostname.
        assertThat(foreign.json()).isEqualTo(kind == Kind.LISTENER_SET ? "{\"spec\":{\"a\":\"b\"}}" : "{}");
    }

    @Test
    void aPolicyOnAGatewayKeepsItsSpecOrElseItsTarget() {
        ObjectNode policy = Yaml.object("{spec: {targetRef: {kind: Gateway, name: g}, body: {maxSize: 5m}}}");
        policy.withObject("/metadata/annotations").put("note", LARGE);
        Meta meta = meta(NginxKinds.CLIENT_POLICY, "akash-gateway");
        assertThat(JsonTrees.parse(DocumentDecoder.forCache(meta, policy).json()))
                .containsExactly(policy.get("spec"));

        policy.withObject("/spec").put("more", LARGE);

        assertThat(JsonTrees.parse(DocumentDecoder.forCache(meta, policy).json()))
                .isEqualTo(Yaml.object("{spec: {targetRef: {kind: Gateway, name: g}}}"));
    }

    @Test
    void theRulesOfALargeOrForeignNetworkPolicyAreNotKept() {
        ObjectNode policy = Json.object();
        fill(policy.withArray("/spec/ingress"), 10_000, "{'ports':[{'port':%d}]}"::formatted);

        NetworkPolicy large = NetworkPolicyDecoder.decode(meta(Kind.NETWORK_POLICY, lease.namespace()), policy);

        assertThat(large.tooLarge()).isTrue();
        assertThat(large.rules()).isEmpty();
        assertThat(NetworkPolicyDecoder.decode(meta(Kind.NETWORK_POLICY, "other"), policy)
                        .rules())
                .isNull();
    }

    @Test
    void longListsAndTextsOfTheOtherKindsAreNotKept() {
        ObjectNode json = Json.object();
        IntStream.range(0, 5000)
                .forEach(i -> json.withObject("/metadata/labels").put("label" + i, "value"));
        fill(json.withArray("/metadata/finalizers"), 5000, "'example.com/f%d'"::formatted);
        fill(json.withArray("/spec/listeners"), 5000, "{'name':'listener%d'}"::formatted);
        fill(
                json.withArray("/spec/routes"),
                5000,
                "{'kind':'Ingress','namespace':'n','name':'r%d','uid':'u'}"::formatted);
        fill(json.withArray("/status/addresses"), 5000, "{'value':'a%d.example'}"::formatted);
        fill(
                json.withArray("/status/conditions"),
                5000,
                ("{'type':'T%d','status':'True','reason':'R','message':'m',"
                        + "'lastTransitionTime':'2026-01-01T00:00:00Z'}")::formatted);
        Stream.of("gatewayClassName", "controllerName", "owner", "service_name")
                .forEach(field -> json.withObject("/spec").put(field, LARGE));
        json.withObject("/spec/annotations").put("note", LARGE);
        Meta meta = meta(Kind.BINDING, "lease");

        assertThat(List.of(
                        ProviderHostDecoder.decode(meta, json),
                        Namespace.decode(meta, json),
                        Gateway.decode(meta, json),
                        GatewayClass.decode(meta, json),
                        OperatorDecoder.decode(meta, json),
                        BindingDecoder.decode(meta, json)))
                .allSatisfy(record -> assertThat(record.toString().length()).isLessThan(8000));
        assertThat(OperatorDecoder.decode(meta, json).unreadable()).contains("300 KiB");
    }
}
