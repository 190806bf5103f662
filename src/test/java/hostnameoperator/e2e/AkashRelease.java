package hostnameoperator.e2e;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.it.OptionalPrograms;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Kube;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Akash's release, on a provider with Ingresses. Its chart and its operator are stand-ins, unless AKASH_CHART and
 * GO_OPERATOR name the real ones.
 */
record AkashRelease(Node node) {
    private static final String NAME = "akash-hostname-operator";
    private static final Optional<String> REAL_CHART = Optional.ofNullable(System.getenv("AKASH_CHART"));
    private static final String CHART = REAL_CHART.orElse("src/test/resources/stock-chart");

    /** The stand-in knows only these tenants. */
    static void pushImage(Images images, Path folder, List<Tenant> tenants) {
        Map<String, Path> files = new HashMap<>(
                Map.of("/bin/busybox", OptionalPrograms.lookUp("busybox").orElseThrow()));
        for (Tenant tenant : tenants) {
            String route = tenant.lease().routeOfTheGoOperator("Ingress").toString();
            files.put(
                    "/routes/" + tenant.host(), Io.get(() -> Files.writeString(folder.resolve(tenant.host()), route)));
        }
        images.pushProvider(
                Optional.ofNullable(System.getenv("GO_OPERATOR"))
                        .map(Path::of)
                        .orElse(Node.FILES.resolve("go-operator")),
                files);
    }

    /** Installs or upgrades it with this provider's own values. */
    void configure() {
        if (REAL_CHART.isPresent()) {
            // Its pod does not meet the restricted level.
            node.kube().patch(Kube.path("Namespace", "", Installation.NAMESPACE), "{metadata: {labels: null}}");
        }
        helm(
                "upgrade",
                "--install",
                NAME,
                CHART,
                "--set=gatewayApi.enabled=false,global.restricted=true",
                "--set-string=image.tag=1,image.repository=" + Images.REGISTRY + "/provider");
    }

    /** The upgrade of Akash's provider console, and then the install of its playbook. */
    void runAkashsCommands() {
        helm("upgrade", NAME, CHART, "--set", "image.tag=0.16.4");
        helm("upgrade", "--install", NAME, CHART);
    }

    private void helm(String... words) {
        node.sandbox().helm(words).run().checked();
    }

    List<JsonNode> pods() {
        return node.pods(Installation.NAMESPACE).stream()
                .filter(pod -> pod.at("/spec/serviceAccountName").asText().equals("operator-hostname"))
                .toList();
    }

    /** They say why its pod cannot be created. */
    String conditions() {
        return node.kube()
                .get(Kube.path("Deployment", Installation.NAMESPACE, "operator-hostname"))
                .at("/status/conditions")
                .toString();
    }
}
