package hostnameoperator.operator;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.HostnameOperator;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class OperatorIndexTest {
    @Test
    void theIndexOfDomainsIsBuiltAgainOnlyWhenASpecChanges() {
        var index = new OperatorIndex(List.of(operator("1", 1)));

        assertThat(index.updatedTo(List.of(operator("99", 1)))).isSameAs(index);
        assertThat(index.updatedTo(List.of(operator("99", 2)))).isNotSameAs(index);
        assertThat(index.updatedTo(List.of()).matching("a.example"))
                .extracting(OperatorIndex.Operator::name)
                .containsExactly("default");
    }

    private static HostnameOperator operator(String version, long generation) {
        var meta = new Meta(new Ref(Kind.OPERATOR, "lease", "first"), "uid", version, generation, Instant.EPOCH, false);
        return new HostnameOperator(meta, HostnameOperator.Spec.of(List.of("example")), null, null);
    }
}
