package hostnameoperator.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.policy.PolicyDecoder;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The CRD and the operator's own decoder agree on what is valid. */
class HostnamePolicySchemaIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("policy-schema");

    private static ObjectNode policy(String spec) {
        return Yaml.object(
                "{apiVersion: hostname.akash.network/v1alpha1, kind: HostnamePolicy, metadata: {name: p}, spec: {%s}}",
                spec.replace("SHOP", "hostnames: [shop.example.com]"));
    }

    private static JsonNode dryRun(ObjectNode policy) {
        return OPERATOR.kube.send("POST", OPERATOR.provider.path("HostnamePolicy", "") + "?dryRun=All", policy);
    }

    private static List<String> problems(JsonNode policy) {
        var meta = new FakeCluster().newMeta(new Ref(Kind.POLICY, "lease", "p"));
        return PolicyDecoder.decode(meta, (ObjectNode) policy).problems();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SHOP",
                "domains: [example.com, zip], block: {reason: abuse report 1234, by: kim}",
                "owners: [" + Lease.OWNER + "], dns: {check: false}, backendProtocol: h2c",
                "SHOP, options: {max_body_size: 10737418240, read_timeout: 600000, next_tries: 0}",
                "SHOP, options: {next_cases: [error, '503'], proxy_buffering_disable: true, proxy_buffer_size: 262144}",
                "SHOP, allowFrom: [203.0.113.0/24, 198.51.100.7/32, '2001:db8::/32', 0.0.0.0/0, '::/0']",
                "SHOP, cors: {allowOrigins: ['*'], allowMethods: [PUT], allowHeaders: [X-Api-Key]}",
                "SHOP, cors: {allowOrigins: ['https://*.example.com', 'http://localhost:3000'], allowCredentials: true}"
            })
    void aValidPolicyIsAccepted(String spec) {
        JsonNode stored = dryRun(policy(spec));

        assertThat(stored.get("spec")).isEqualTo(policy(spec).get("spec"));
        assertThat(problems(stored)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            block: {reason: abuse}                                         | selects nothing
            hostnames: [], domains: []                                     | selects nothing
            hostnames: [Shop.example.com]                                  | spec.hostnames
            hostnames: ['https://shop.example.com/']                       | spec.hostnames
            hostnames: [203.0.113.9]                                       | spec.hostnames
            domains: ['*.example.com']                                     | spec.domains
            owners: [cosmos15745vczur53teyxl4k05u250tfvp0lvdcfqx27]        | spec.owners[0]
            owners: [akash1short]                                          | spec.owners[0]
            SHOP, allowFrom: []                                            | spec.allowFrom
            SHOP, allowFrom: [10.0.0.0/8, 203.0.113.0/33]                  | spec.allowFrom[1]
            SHOP, allowFrom: [203.0.113.9]                                 | spec.allowFrom[0]
            SHOP, allowFrom: [203.0.113.256/24]                            | spec.allowFrom[0]
            SHOP, allowFrom: [010.0.0.0/8]                                 | spec.allowFrom
            SHOP, allowFrom: ['::ffff:10.0.0.0/104']                       | spec.allowFrom
            SHOP, allowFrom: ['10.0.0.0/8; allow all']                     | spec.allowFrom[0]
            SHOP, cors: {allowOrigins: []}                                 | spec.cors.allowOrigins
            SHOP, cors: {allowOrigins: [app.example.com]}                  | spec.cors.allowOrigins
            SHOP, cors: {allowOrigins: ['https://app.example.com/']}       | spec.cors.allowOrigins
            SHOP, cors: {allowOrigins: ['https://a.example:65536']}        | spec.cors.allowOrigins
            SHOP, cors: {allowOrigins: ["https://a.example\\n"]}            | spec.cors.allowOrigins
            SHOP, cors: {allowOrigins: ['*'], allowCredentials: true}      | allowCredentials
            SHOP, cors: {allowOrigins: ['*'], allowMethods: [get]}         | spec.cors.allowMethods[0]
            SHOP, cors: {allowOrigins: ['*'], allowHeaders: ['X-A $host']} | spec.cors.allowHeaders[0]
            SHOP, options: {max_body_size: 0}                              | spec.options.max_body_size
            SHOP, options: {max_body_size: 500m}                           | spec.options.max_body_size
            SHOP, options: {read_timeout: -1}                              | spec.options.read_timeout
            SHOP, options: {read_timeout: 1.5}                             | spec.options.read_timeout
            SHOP, options: {next_cases: ['error; return 200']}             | spec.options.next_cases[0]
            SHOP, options: {proxy_buffering_disable: 1}                    | spec.options.proxy_buffering_disable
            SHOP, backendProtocol: grpc                                    | spec.backendProtocol
            """)
    void aBadValueIsRefusedAndItsFieldIsNamed(String spec, String field) {
        assertThatThrownBy(() -> dryRun(policy(spec)))
                .isInstanceOf(Kube.Refusal.class)
                .hasMessageContaining(field);
        assertThat(problems(policy(spec))).singleElement().asString().contains(field);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SHOP, block: {}                    | spec.block.reason
            SHOP, block: {reason: ' '}         | spec.block.reason
            SHOP, options: {max_body: 5000000} | spec.options
            """)
    void aBlockWithoutAReasonOrOptionsThatSetNothingAreRefused(String spec, String field) {
        assertThatThrownBy(() -> dryRun(policy(spec))).hasMessageContaining(field);
    }
}
