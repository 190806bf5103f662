package hostnameoperator.cluster;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.core.ManifestDecoder;
import hostnameoperator.core.ProviderHostDecoder;
import hostnameoperator.operator.OperatorDecoder;
import hostnameoperator.resource.Kind;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecodersTest {
    private static final List<String> ODD = List.of(
            "null", "1e999", "-1", "18446744073709551616", "1.5", "\"\"", "\"text\"", "[]", "[[1]]", "{}", "true");

    private static List<ObjectNode> containers(JsonNode node) {
        return Stream.concat(
                        node instanceof ObjectNode object ? Stream.of(object) : Stream.empty(),
                        node.valueStream().flatMap(child -> containers(child).stream()))
                .toList();
    }

    private static ObjectNode damaged(ObjectNode object, Random random) {
        for (int i = 0; i < 3; i++) {
            List<ObjectNode> places = containers(object).stream()
                    .filter(place -> !place.isEmpty() && place != object.get("metadata"))
                    .toList();
            ObjectNode place = places.get(random.nextInt(places.size()));
            List<String> fields = place.propertyStream()
                    .map(Map.Entry::getKey)
                    .filter(field -> !field.equals("metadata"))
                    .toList();
            place.set(fields.get(random.nextInt(fields.size())), Yaml.json(ODD.get(random.nextInt(ODD.size()))));
        }
        return object;
    }

    @Property(seed = "21", tries = 500)
    void aDamagedProviderHostIsEitherWholeOrSaysWhatIsWrong(@ForAll long seed) {
        ObjectNode json = damaged(aLease().providerHost("lease", "a.example"), new Random(seed));

        ProviderHost host = ProviderHostDecoder.decode(Decoders.meta(Kind.PROVIDER_HOST, json), json);

        assertThat(host.declaration() == null).isEqualTo(!host.problems().isEmpty());
    }

    @Property(seed = "22", tries = 500)
    void aDamagedManifestDecodesAndKeepsNoSecret(@ForAll long seed) {
        ObjectNode json = damaged(
                aLease().withHost("a.example")
                        .withOptions("{max_body_size: 5, next_tries: 1, next_cases: [error]}")
                        .manifest("lease"),
                new Random(seed));

        assertThat(ManifestDecoder.decode(Decoders.meta(Kind.MANIFEST, json), json)
                        .toString())
                .doesNotContain(Lease.SECRET);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {port: 8080, external_port: 80, global: true}         | [80]
            {port: 8080, external_port: 0, global: true}          | [8080]
            {port: 8080, global: true}                            | [8080]
            {port: 80}                                            | []
            {port: 80, external_port: 4294967376, global: true}   | []
            """)
    void aGlobalExposeHasItsExternalPortOrElseItsPort(String expose, String ports) {
        ObjectNode json = Yaml.object("{spec: {group: {services: [{name: web, count: 1, expose: [%s]}]}}}", expose);

        Manifest manifest = ManifestDecoder.decode(Decoders.meta(Kind.MANIFEST, json), json);

        assertThat(manifest.services().get(0).globalExposes().stream()
                        .map(Manifest.Expose::port)
                        .toList())
                .hasToString(ports);
    }

    @Test
    void aHostnameOperatorOfANewerVersionKeepsItsDomains() {
        ObjectNode json = Yaml.object("{spec: {domains: [a.example], mode: quantum, newField: 1}}");

        HostnameOperator operator = OperatorDecoder.decode(Decoders.meta(Kind.OPERATOR, json), json);

        assertThat(operator.unreadable()).contains("quantum");
        assertThat(operator.spec().domains()).containsExactly("a.example");
    }

    @ParameterizedTest
    @CsvSource({"null", "[null]", "[{}]", "[{type: Ready}]"})
    void aStatusWithMalformedConditionsCountsAsMissing(String conditions) {
        ObjectNode json = Yaml.object("{status: {conditions: %s}}", conditions);

        assertThat(Decoders.hostnameStatus(json)).isNull();
        assertThat(OperatorDecoder.decode(Decoders.meta(Kind.OPERATOR, json), json)
                        .status())
                .isNull();
    }
}
