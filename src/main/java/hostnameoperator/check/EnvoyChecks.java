package hostnameoperator.check;

import static hostnameoperator.check.Survey.nameOf;
import static hostnameoperator.check.Survey.namespaceOf;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.check.Report.Result;
import hostnameoperator.cluster.Gateway;
import hostnameoperator.cluster.GatewayClass;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.Listener;
import hostnameoperator.kube.UnwatchedObjects;
import hostnameoperator.kube.client.Discovery;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a stock provider needs in order to move its Gateway to Envoy Gateway. Without any one of these, every site or
 * the daemon goes down. They are checked as soon as Envoy Gateway has a class.
 */
record EnvoyChecks(Survey survey, Report report) {
    /** Akash's providers have the experimental channel, and the standard one may not be applied over that. */
    static final String UPGRADE_GATEWAY_API = "kubectl apply --server-side --force-conflicts -f https://github.com/"
            + "kubernetes-sigs/gateway-api/releases/download/v1.6.1/experimental-install.yaml";

    private static final String GATEWAY_API = Kind.GATEWAY.apiVersion();

    void run() {
        List<GatewayClass> classes = survey.cluster().gatewayClasses().stream()
                .filter(each -> GatewayImplementations.ofController(each.controllerName())
                        .filter(found -> found.name().equals("envoy"))
                        .isPresent())
                .toList();
        if (classes.isEmpty() || survey.gateway().isEmpty()) {
            return;
        }
        Gateway gateway = survey.gateway().get();
        Optional<String> inUse = classes.stream()
                .map(each -> each.meta().name())
                .filter(gateway.className()::equals)
                .findFirst();
        report.check("envoy-deploy-mode", () -> deployMode(gateway));
        report.check(
                "envoy-ports",
                () -> ports(gateway, inUse.orElse(classes.get(0).meta().name())));
        report.check("envoy-tcp-routes", () -> tcpRoutes(gateway));
        if (inUse.isPresent()) {
            report.check("envoy-alone", () -> alone(gateway));
            report.check("envoy-filters", this::filters);
        }
    }

    /** The chart creates its route only if Envoy Gateway's CRDs are there when Helm runs. */
    private Result filters() throws RequestFailedException {
        if (!survey.installation().hasOurRelease()) {
            return Result.met("The chart will add a route that keeps Envoy's filters loaded.");
        }
        return survey.list(GATEWAY_API, "httproutes?fieldSelector=metadata.name=hostname-operator-filters")
                        .isEmpty()
                ? Result.unmet(
                        "No route keeps Envoy's filters loaded, so one tenant's setting "
                                + "can end every site's connections.",
                        InstallChecks.REPAIR)
                : Result.met("A route keeps Envoy's filters loaded, so no setting ends other sites' connections.");
    }

    private Result deployMode(Gateway gateway) throws RequestFailedException {
        List<JsonNode> configs = survey.list("v1", "configmaps?fieldSelector=metadata.name=envoy-gateway-config");
        String namespace = gateway.meta().namespace();
        return configs.stream()
                        .anyMatch(config -> config.path("data").toString().contains("type: GatewayNamespace"))
                ? Result.met("Envoy runs in the namespace " + namespace + ", which leases' NetworkPolicies let in.")
                : Result.unmet(
                        "Envoy Gateway runs its proxies outside the namespace " + namespace
                                + ", so leases' NetworkPolicies shut them out.",
                        "helm upgrade RELEASE ENVOY_CHART -n %s --reuse-values"
                                        .formatted(
                                                configs.isEmpty()
                                                        ? "envoy-gateway-system"
                                                        : namespaceOf(configs.get(0)))
                                + " --set config.envoyGateway.provider.kubernetes.deploy.type=GatewayNamespace");
    }

    private Result ports(Gateway gateway, String className) throws RequestFailedException {
        UnwatchedObjects objects = survey.installation().objects();
        String namespace = gateway.meta().namespace();
        if (objects.list(UnwatchedObjects.path("v1", namespace, "services")).stream()
                .anyMatch(service -> !service.at("/status/loadBalancer/ingress").isEmpty())) {
            return Result.met("The Gateway is behind a load balancer, so Envoy needs no host ports.");
        }
        List<JsonNode> proxies = envoyProxies(gateway, className);
        Set<String> published = proxies.stream()
                .flatMap(proxy -> proxy.findValuesAsText("hostPort").stream())
                .collect(toSet());
        List<Integer> ports = gateway.listeners().stream()
                .map(Listener::port)
                .distinct()
                .sorted()
                .toList();
        List<Integer> missing = ports.stream()
                .filter(port -> !published.contains(port.toString()))
                .toList();
        if (missing.isEmpty()
                || proxies.stream()
                        .anyMatch(proxy -> proxy.findPath("hostNetwork").asBoolean())) {
            return Result.met("Envoy takes the Gateway's ports on the nodes.");
        }
        String problem = "No EnvoyProxy of this Gateway has the host ports %s, so nothing would reach Envoy on them."
                .formatted(missing.stream().map(String::valueOf).collect(joining(", ")));
        return proxies.isEmpty()
                ? Result.unmet(
                        problem,
                        "echo '%s' | kubectl apply -f -".formatted(envoyProxy(namespace, ports)),
                        ("kubectl patch gatewayclass %s --type merge -p '{\"spec\":{\"parametersRef\":{\"group\":"
                                        + "\"gateway.envoyproxy.io\",\"kind\":\"EnvoyProxy\",\"name\":\"host-ports\","
                                        + "\"namespace\":\"%s\"}}}'")
                                .formatted(className, namespace))
                : Result.unmet(
                        problem,
                        "kubectl -n %s edit envoyproxy %s"
                                .formatted(namespaceOf(proxies.get(0)), nameOf(proxies.get(0))));
    }

    /** Those that the Gateway and the class refer to. */
    private List<JsonNode> envoyProxies(Gateway gateway, String className) throws RequestFailedException {
        UnwatchedObjects objects = survey.installation().objects();
        Meta meta = gateway.meta();
        List<JsonNode> references = Stream.concat(
                        objects
                                .find(UnwatchedObjects.path(GATEWAY_API, meta.namespace(), "gateways/" + meta.name()))
                                .stream(),
                        objects.find(UnwatchedObjects.path(GATEWAY_API, "", "gatewayclasses/" + className)).stream())
                .map(object -> object.path("spec").findPath("parametersRef"))
                .toList();
        return survey.list("gateway.envoyproxy.io/v1alpha1", "envoyproxies").stream()
                .filter(proxy -> references.stream()
                        .anyMatch(reference -> reference.path("name").asText().equals(nameOf(proxy))
                                && reference
                                        .path("namespace")
                                        .asText(meta.namespace())
                                        .equals(namespaceOf(proxy))))
                .toList();
    }

    /** Envoy runs without privileges, so it listens 10,000 above a port below 1,024. */
    private static JsonNode envoyProxy(String namespace, List<Integer> ports) {
        ObjectNode proxy = Json.object()
                .put("apiVersion", "gateway.envoyproxy.io/v1alpha1")
                .put("kind", "EnvoyProxy");
        proxy.withObject("/metadata").put("name", "host-ports").put("namespace", namespace);
        ObjectNode kubernetes =
                proxy.withObject("/spec/provider").put("type", "Kubernetes").putObject("kubernetes");
        kubernetes.putObject("envoyService").put("type", "ClusterIP");
        ArrayNode published = kubernetes
                .withObject("/envoyDaemonSet/patch")
                .put("type", "StrategicMerge")
                .withArray("/value/spec/template/spec/containers")
                .addObject()
                .put("name", "envoy")
                .putArray("ports");
        ports.forEach(port -> published
                .addObject()
                .put("containerPort", port < 1024 ? port + 10_000 : port)
                .put("hostPort", port));
        return proxy;
    }

    private Result tcpRoutes(Gateway gateway) throws RequestFailedException {
        if (gateway.listeners().stream()
                .noneMatch(listener -> listener.protocol().equals("TCP"))) {
            return Result.met("The Gateway carries no TCPRoute.");
        }
        return new Discovery(survey.installation().objects().client()).serves(Kind.GATEWAY, "tcproutes")
                ? Result.met("Gateway API serves TCPRoute v1, so Envoy carries the daemon's ports.")
                : Result.unmet(
                        "Gateway API is older than 1.6, so Envoy Gateway skips the TCPRoutes of the daemon's ports.",
                        UPGRADE_GATEWAY_API);
    }

    private Result alone(Gateway gateway) throws RequestFailedException {
        String query = "pods?labelSelector=gateway.networking.k8s.io/gateway-name="
                + gateway.meta().name();
        return survey.list("v1", query).stream()
                .filter(pod -> pod.at("/spec/containers")
                        .valueStream()
                        .anyMatch(each -> each.path("name").asText().equals("nginx")))
                .findFirst()
                .map(pod -> Result.unmet(
                        "NGINX Gateway Fabric's proxy is still running, and holds the ports that Envoy needs.",
                        "kubectl -n %s delete daemonset,deployment -l app.kubernetes.io/name=%s"
                                .formatted(
                                        namespaceOf(pod),
                                        pod.at("/metadata/labels/app.kubernetes.io~1name")
                                                .asText())))
                .orElse(Result.met("No proxy of NGINX Gateway Fabric holds the Gateway's ports."));
    }
}
