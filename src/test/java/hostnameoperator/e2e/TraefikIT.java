package hostnameoperator.e2e;

import hostnameoperator.sandbox.Program;
import java.util.List;

/** A provider with Ingresses. Traefik stands in for ingress-nginx, and nothing enforces NetworkPolicies. */
class TraefikIT extends NodeChecks {
    @Override
    List<String> startProxy(Images images) {
        images.pushProgram("traefik", Program.TRAEFIK.path());
        node.sandbox().createIngressClass();
        node.apply("traefik.yaml");
        return List.of("--set=gatewayApi.enabled=false");
    }

    @Override
    String proxyNamespace() {
        return "ingress-nginx";
    }
}
