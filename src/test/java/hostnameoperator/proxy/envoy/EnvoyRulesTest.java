package hostnameoperator.proxy.envoy;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.cluster.HttpRouteAdapter;
import java.util.List;
import org.junit.jupiter.api.Test;

class EnvoyRulesTest {
    private static final String ACME = HttpRouteAdapter.ACME_PATH;

    @Test
    void theRedirectMatchesEveryPathButThoseOfAcme() {
        String expression = EnvoyRules.notBelow(ACME);

        for (int length = 0; length <= ACME.length(); length++) {
            for (String rest : List.of("", "x", "/", ".", "token/x")) {
                String path = ACME.substring(0, length) + rest;
                assertThat(path.matches(expression)).as(path).isNotEqualTo(path.startsWith(ACME));
            }
        }
    }
}
