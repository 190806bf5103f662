package hostnameoperator.kube.rbac;

import static hostnameoperator.sandbox.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.kube.auth.Credentials;
import hostnameoperator.kube.client.RateLimiter;
import hostnameoperator.kube.client.RequestCounter;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.kube.store.ClusterStore;
import hostnameoperator.plan.Planner;
import hostnameoperator.resource.Kind;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.sandbox.FaultProxy;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.SharedSandbox;
import hostnameoperator.sandbox.Yaml;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CapabilityProbeIT {
    @Test
    void aForbiddenWriteDuringAProbeCausesARecheckAndRemovesNoPermission() throws Exception {
        Sandbox sandbox = SharedSandbox.get();
        try (var line = new FaultProxy(sandbox)) {
            Provider provider = new Provider(sandbox, "probed").withOurPermissions();
            String kubeconfig = provider.replica("probe", line).kubeconfig().toString();
            var api = new RestClient(
                    Credentials.find(kubeconfig, "", Map.of()), RateLimiter.unlimited(), RequestCounter.NONE);
            var probe = new CapabilityProbe(
                    api,
                    new ClusterStore(
                            api, provider.namespace(), Planner.watches(), MonotonicClock.SYSTEM, Timings.DEFAULT));
            // As a worker does whenever a webhook or a quota answers it with 403.
            line.injectFaults(call -> {
                probe.invalidate(Kind.INGRESS.plural());
                return FaultProxy.Fault.NONE;
            });
            String token = sandbox.token(provider.namespace(), Provider.ACCOUNT);
            eventually(() -> assertThat(sandbox.kubectl("auth", "can-i", "create", "ingresses", "--token=" + token)
                            .run()
                            .status())
                    .isZero());

            assertThat(probe.probe().obstacle(Kind.INGRESS)).isEmpty();

            provider.grant("ClusterRole", "cluster", Yaml.json("[]"));
            eventually(() -> assertThat(probe.probe().obstacle(Kind.INGRESS))
                    .contains("the operator may not create ingresses.networking.k8s.io"));
        }
    }
}
