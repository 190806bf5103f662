package hostnameoperator.kube.store;

import static hostnameoperator.sandbox.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.CrdFields;
import hostnameoperator.cluster.Watch;
import hostnameoperator.kube.auth.Credentials;
import hostnameoperator.kube.client.RateLimiter;
import hostnameoperator.kube.client.RequestCounter;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.kube.rbac.CapabilityProbe;
import hostnameoperator.operator.OperatorKinds;
import hostnameoperator.plan.Planner;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.FaultProxy;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Yaml;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** While a CRD changes, the OpenAPI document, an open watch and a new request can each follow another schema. */
class PrunedSpecsIT {
    @Test
    void aFieldIsNeitherErasedNorTakenAsRemovedWhileTheSchemasDisagree() throws Exception {
        try (Sandbox sandbox = new Sandbox().start().with(Definitions.AKASH, Definitions.OURS);
                var line = new FaultProxy(sandbox)) {
            Kube kube = sandbox.kube();
            Provider provider = new Provider(sandbox, "pruned").withOurPermissions();
            var api = new RestClient(
                    Credentials.find(provider.replica("a", line).kubeconfig().toString(), "", Map.of()),
                    RateLimiter.unlimited(),
                    RequestCounter.NONE);
            var store = new ClusterStore(api, "pruned", Planner.watches(), MonotonicClock.SYSTEM, Timings.DEFAULT);
            JsonNode whole = kube.put("{apiVersion: hostname.akash.network/v1alpha1, kind: HostnameOperator, "
                    + "metadata: {name: default, namespace: pruned}, spec: {dns: {ownership: required}}}");
            JsonNode pruned = whole.deepCopy();
            pruned.withObject("/spec/dns").remove("ownership");

            var fresh = new ClusterStore(api, "pruned", Planner.watches(), MonotonicClock.SYSTEM, Timings.DEFAULT);
            assertThat(fresh.recordWrite(Kind.OPERATOR, pruned))
                    .as("from a watch that was opened under an older CRD")
                    .matches(CrdFields::isPartial);

            Meta read = store.recordWrite(Kind.OPERATOR, whole);
            line.injectFaults(
                    call -> call.uri().startsWith("/openapi") ? FaultProxy.Fault.NOT_FOUND : FaultProxy.Fault.NONE);
            kube.put(Yaml.read(Path.of("src/test/resources/older-crds/hostnameoperators.yaml"))
                    .get(0));
            eventually(
                    () -> assertThat(kube.get(Kube.path(whole)).at("/spec/dns")).isEmpty());

            assertThatThrownBy(() -> new CapabilityProbe(api, store).requireLossless(read))
                    .hasMessageContaining("would erase spec.dns.ownership");
            Watch<?> watch = OperatorKinds.ALL.get(0);
            assertThat(listed(api, watch, store))
                    .isEqualTo(store.get(read.ref()).orElseThrow());
        }
    }

    private static <T extends Resource> T listed(RestClient api, Watch<T> watch, ClusterStore cache)
            throws RequestFailedException {
        var source = new ResourceSource<>(api, watch, "pruned", MonotonicClock.SYSTEM, Timings.DEFAULT.informer());
        source.fallBackOn(ref -> cache.get(ref).map(watch::cast));
        return source.list().entries().get(0).resource();
    }
}
