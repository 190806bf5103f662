package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.DeployedPod;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Yaml;
import java.util.List;

/** Returns a sandbox to its state before any chart was installed. */
final class Releases {
    private Releases() {}

    static void removeAll(OperatorExtension operator) {
        Kube kube = operator.kube;
        operator.provider.close();
        for (String release : List.of("akash-hostname-operator", "hostname-operator")) {
            operator.sandbox
                    .helm("uninstall", release, "--ignore-not-found", "--no-hooks")
                    .run()
                    .checked();
            kube.delete(Kube.path("ValidatingAdmissionPolicyBinding", "", release));
        }
        kube.list(operator.bindingPath(""))
                .forEach(binding -> kube.patch(
                        operator.bindingPath(binding.at("/metadata/name").asText()), "{metadata: {finalizers: null}}"));
        Definitions.OURS.remove(kube);
        for (String kind : List.of("ProviderHost", "Manifest", "Ingress", "HTTPRoute")) {
            kube.list(Kube.path(kind, "", ""))
                    .forEach(object -> kube.delete(
                            Kube.path(kind, object.at("/metadata/namespace").asText(), "")));
        }
        kube.delete(Kube.path("Service", DeployedPod.NAMESPACE, "operator-hostname"));
        kube.delete(Kube.path("Lease", DeployedPod.NAMESPACE, "hostname-operator"));
        kube.delete(Kube.path("Pod", DeployedPod.NAMESPACE, ""));
        eventually(() -> assertThatCode(() -> tryWhatAPolicyWouldRefuse(kube)).doesNotThrowAnyException());
    }

    static void tryWhatAPolicyWouldRefuse(Kube kube) {
        kube.send("POST", Kube.path("Pod", DeployedPod.NAMESPACE, "") + "?dryRun=All", goPod());
        kube.send("POST", Kube.path("Ingress", DeployedPod.NAMESPACE, "") + "?dryRun=All", Yaml.object("""
                metadata: {name: akash-hostname-operator, annotations: {meta.helm.sh/release-name: akash-hostname-operator}}
                spec: {rules: [{host: a.example}]}
                """));
    }

    static ObjectNode goPod() {
        return Yaml.object("""
                apiVersion: v1
                kind: Pod
                metadata: {name: go, namespace: akash-services, labels: {app.kubernetes.io/name: hostname}}
                spec: {serviceAccountName: operator-hostname, containers: [{name: go, image: provider}]}
                """);
    }
}
