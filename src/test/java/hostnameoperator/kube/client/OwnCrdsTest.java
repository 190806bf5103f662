package hostnameoperator.kube.client;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.CrdFields;
import hostnameoperator.plan.Planner;
import hostnameoperator.resource.Kind;
import hostnameoperator.sandbox.Yaml;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OwnCrdsTest {
    static Stream<Kind> ourKinds() {
        return Planner.watchedKinds().stream().filter(CrdFields::isOurs);
    }

    private static JsonNode schema(String folder, Kind kind) {
        return Yaml.read(Path.of(folder, kind.plural() + ".yaml")).get(0).at("/spec/versions/0/schema/openAPIV3Schema");
    }

    @ParameterizedTest
    @MethodSource("ourKinds")
    void thisVersionsCrdHasEveryFieldOfItsRecord(Kind kind) {
        assertThat(CrdFields.of(kind)).hasSizeGreaterThan(2);
        assertThat(OwnCrds.missingFrom(schema("deploy/crds", kind), kind)).isEmpty();
    }

    @Test
    void onlyTheOutermostMissingFieldIsNamed() {
        assertThat(OwnCrds.missingFrom(schema("src/test/resources/older-crds", Kind.BINDING), Kind.BINDING))
                .contains("spec.restrictions", "status.history")
                .doesNotContain("spec.routes", "spec.restrictions.block");
    }

    @Test
    void aFieldIsHiddenOnlyIfSomeoneSetItAndTheObjectLacksIt() {
        JsonNode object = Yaml.object("""
                metadata:
                  managedFields:
                    - fieldsV1: {f:spec: {f:dns: {f:check: {}, f:ownership: {}}, f:gateway: {}}}
                    - fieldsV1: {f:status: {f:hostnames: {f:blocked: {}}}}
                spec: {dns: {check: true}, gateway: {}}
                """);

        assertThat(OwnCrds.hiddenIn(object, CrdFields.of(Kind.OPERATOR))).containsExactly("spec.dns.ownership");
    }
}
