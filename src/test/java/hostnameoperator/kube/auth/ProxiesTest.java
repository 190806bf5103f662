package hostnameoperator.kube.auth;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import okhttp3.HttpUrl;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxiesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://api.example      | ''                     | secure
            https://api.example.     | ''                     | secure
            http://api.example       | ''                     | plain
            https://localhost:6443   | ''                     | ''
            https://127.0.0.2        | ''                     | ''
            https://[::1]            | ''                     | ''
            https://api.example      | *                      | ''
            https://api.example      | a.test, API.example    | ''
            https://api.example      | example                | ''
            https://api.example      | *.example              | ''
            https://api.example      | .api.example           | secure
            https://api.example      | pi.example             | secure
            https://api.example:6443 | api.example:6443       | ''
            https://api.example      | api.example:6443       | secure
            https://192.0.2.1        | 192.0.2.0/24           | ''
            https://192.0.2.1        | 192.0.2.10,2.1         | secure
            https://[2001:db8::1]    | [2001:db8:0::1]:443    | ''
            """)
    void theVariablesChooseAProxyAsTheyDoForKubectl(String server, String noProxy, String proxy) {
        var variables =
                Map.of("HTTPS_PROXY", "secure", "https_proxy", "other", "http_proxy", "plain", "no_proxy", noProxy);

        assertThat(Proxies.fromVariables(HttpUrl.get(server), variables)).isEqualTo(proxy);
    }
}
