package hostnameoperator.cluster;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Pods;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.serving.EndpointSlice;
import hostnameoperator.serving.PodDecoder;
import hostnameoperator.serving.Service;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadDecodersTest {
    private final Lease lease = aLease().withHost("a.example");

    private Meta meta(Kind kind) {
        return new Meta(new Ref(kind, lease.namespace(), "web"), "uid", "1", 1, Instant.EPOCH, false);
    }

    @Test
    void aPodKeepsNoEnvironmentArgumentOrMessage() {
        ObjectNode pod = Pods.of(lease, Pods.CRASH_LOOPING);
        pod.withArray("/spec/containers/0/args").add("--controller-class=" + Lease.SECRET);
        pod.withObject("/metadata/annotations").put("note", Lease.SECRET);

        assertThat(PodDecoder.decode(meta(Kind.POD), pod).toString())
                .contains("OOMKilled")
                .doesNotContain(Lease.SECRET);
    }

    @Test
    void whatIsKeptOfAHugeObjectIsBounded() {
        ObjectNode json = Pods.of(lease, Pods.waiting("x".repeat(10_000)));
        for (int i = 0; i < 3000; i++) {
            json.withObject("/metadata/labels").put("label" + i, "value");
            json.withObject("/spec/selector").put("label" + i, "value");
            json.withArray("/endpoints").addObject();
            json.withArray("/status/podIPs").addObject().put("ip", "10.0.0." + i % 250);
            for (String list : List.of("/ports", "/spec/ports", "/spec/containers/0/ports")) {
                json.withArray(list).addObject().put("name", "p" + i).put("port", i);
            }
        }

        assertThat(List.of(
                        PodDecoder.decode(meta(Kind.POD), json),
                        Service.decode(meta(Service.KIND), json),
                        EndpointSlice.decode(meta(EndpointSlice.KIND), json)))
                .allSatisfy(decoded -> assertThat(decoded.toString()).hasSizeLessThan(4000));
        assertThat(Service.decode(meta(Service.KIND), json).truncated()).isTrue();
    }

    @Test
    void aRouteHasALimitedNumberOfClaimsAndOursHasNone() {
        ObjectNode route = lease.routeOfTheGoOperator("HTTPRoute");
        var own = new Meta(
                new Ref(Kind.HTTP_ROUTE, lease.namespace(), lease.host()), "uid", "1", 1, Instant.EPOCH, false);
        assertThat(DocumentDecoder.forCache(own, route).claims()).isEmpty();

        IntStream.range(0, 1000).forEach(i -> route.withArray("/spec/hostnames").add("h" + i + ".example"));

        assertThat(DocumentDecoder.forCache(own, route).claims()).hasSize(HostClaimDecoder.MAX_CLAIMS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            []                                                          | false
            [{}]                                                        | true
            [{conditions: {ready: false, serving: true}}]               | false
            [{conditions: {ready: false}}, {conditions: {ready: true}}] | true
            """)
    void anEndpointIsReadyUnlessItSaysOtherwise(String endpoints, boolean ready) {
        assertThat(EndpointSlice.decode(meta(EndpointSlice.KIND), Yaml.object("{endpoints: %s}", endpoints))
                        .ready())
                .isEqualTo(ready);
    }
}
