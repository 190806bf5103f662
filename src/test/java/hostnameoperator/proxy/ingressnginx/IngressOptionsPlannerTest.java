package hostnameoperator.proxy.ingressnginx;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class IngressOptionsPlannerTest {
    private static final String PREFIX = "nginx.ingress.kubernetes.io/";
    private static final String ALL_SIX =
            "{max_body_size: 5, proxy_buffering_disable: true, proxy_connect_timeout: 1001, "
                    + "proxy_buffer_size: 16384, proxy_buffers_number: 4, "
                    + "proxy_buffers_size: 8192, proxy_busy_buffers_size: 20000}";
    private static final String HOST = "shop.example.com";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost(HOST));
    private final Ref route = new Ref(Kind.INGRESS, lease.namespace(), HOST);

    /** The annotations for the proxy options, without their prefix. */
    private Map<String, String> annotations() {
        cluster.settle(HOST);
        return cluster.json(route)
                .at("/metadata/annotations")
                .propertyStream()
                .filter(entry -> entry.getKey().matches(".*/proxy-(buffer|busy|connect).*"))
                .collect(Collectors.toMap(
                        entry -> entry.getKey().replace(PREFIX, ""),
                        entry -> entry.getValue().asText()));
    }

    private void annotateInTheSpec(Map<String, String> annotations) {
        var spec = new HostnameOperator.Spec(
                null, null, null, null, annotations, null, null, null, null, null, null, null);
        cluster.operators.put(
                "default",
                new HostnameOperator(cluster.newMeta(new Ref(Kind.OPERATOR, "lease", "default")), spec, null, null));
    }

    @Test
    void theSixProxyOptionsBecomeAnnotations() {
        cluster.sendManifest(lease, ALL_SIX);

        assertThat(annotations())
                .isEqualTo(Map.of(
                        "proxy-buffering",
                        "off",
                        "proxy-connect-timeout",
                        "2",
                        "proxy-buffer-size",
                        "16384",
                        "proxy-buffers-number",
                        "4",
                        "proxy-busy-buffers-size",
                        "20000"));
        assertThat(cluster.condition(HOST, "OptionsEnforced")).startsWith("True");
    }

    @Test
    void theyAreRemovedWhenTheTenantUnsetsThem() {
        cluster.settle(HOST);
        JsonNode plain = cluster.json(route).at("/metadata/annotations");
        cluster.sendManifest(lease, ALL_SIX);
        cluster.settle(HOST);

        cluster.sendManifest(lease, HttpOptions.DEFAULTS);
        cluster.settle(HOST);

        assertThat(cluster.json(route).at("/metadata/annotations")).isEqualTo(plain);
    }

    @Test
    void aBufferSizeThatStaffSetByHandKeepsAllOfTheTenantsBufferSizesOff() {
        cluster.settle(HOST);
        cluster.edit(route, json -> json.withObject("/metadata/annotations").put(PREFIX + "proxy-buffer-size", "64k"));

        cluster.sendManifest(lease, ALL_SIX);

        assertThat(annotations())
                .isEqualTo(Map.of("proxy-buffering", "off", "proxy-connect-timeout", "2", "proxy-buffer-size", "64k"));
        assertThat(cluster.condition(HOST, "OptionsEnforced"))
                .startsWith("False/Unsupported")
                .contains("proxy_buffers_number", "proxy-buffer-size");
    }

    @Test
    void aHostnameOperatorsAnnotationWinsWhileItIsSet() {
        cluster.sendManifest(lease, "{max_body_size: 5, proxy_connect_timeout: 2000}");
        cluster.settle(HOST);

        annotateInTheSpec(Map.of(PREFIX + "proxy-connect-timeout", "9"));
        assertThat(annotations()).isEqualTo(Map.of("proxy-connect-timeout", "9"));

        annotateInTheSpec(Map.of());
        assertThat(annotations()).isEqualTo(Map.of("proxy-connect-timeout", "2"));
    }
}
