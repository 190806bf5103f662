package hostnameoperator.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The arguments and the environment that the operator's Deployment gives its container. */
public record DeployedPod(String account, List<String> arguments, Map<String, String> environment) {
    public static final String NAMESPACE = "akash-services";

    /** Adds a kubeconfig for the pod's service account, which takes the place of the mounted token. */
    public static DeployedPod read(Sandbox sandbox, String kubeconfigVariable) {
        return read(sandbox, kubeconfigVariable, "/containers/0");
    }

    static DeployedPod read(Sandbox sandbox, String kubeconfigVariable, String container) {
        Kube kube = sandbox.kube();
        String own = Kube.path("Deployment", NAMESPACE, "hostname-operator");
        JsonNode workload = kube.get(kube.exists(own) ? own : Kube.path("Deployment", NAMESPACE, Provider.ACCOUNT));
        return of(sandbox, workload, kubeconfigVariable, container);
    }

    static DeployedPod of(Sandbox sandbox, JsonNode workload, String kubeconfigVariable, String container) {
        Kube kube = sandbox.kube();
        JsonNode pod = workload.at("/spec/template/spec");
        String account = pod.get("serviceAccountName").asText();
        String token = sandbox.token(NAMESPACE, account);
        Map<String, String> environment = new HashMap<>();
        environment.put(
                kubeconfigVariable,
                sandbox.kubeconfig("deployed-" + account, token).toString());
        for (JsonNode variable : pod.at(container + "/env")) {
            environment.put(variable.get("name").asText(), value(kube, variable));
        }
        return new DeployedPod(
                account,
                pod.at(container + "/args").valueStream().map(JsonNode::asText).toList(),
                environment);
    }

    /** A variable that refers to a field of the pod gets the namespace, whichever field it names. */
    private static String value(Kube kube, JsonNode variable) {
        JsonNode key = variable.at("/valueFrom/configMapKeyRef");
        if (key.isMissingNode()) {
            return variable.path("value").asText(NAMESPACE);
        }
        JsonNode configMap =
                kube.get(Kube.path("ConfigMap", NAMESPACE, key.get("name").asText()));
        return configMap.get("data").get(key.get("key").asText()).asText();
    }
}
