package hostnameoperator.install;

import static hostnameoperator.kube.UnwatchedObjects.path;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.kube.UnwatchedObjects;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.text.Build;
import java.util.List;
import java.util.Optional;

/** The objects of our chart and of Akash's, in the namespace that they share. */
public record Installation(UnwatchedObjects objects, String namespace) {
    /** Where the provider's daemon looks for the operator. */
    public static final String AKASH_NAMESPACE = "akash-services";

    public static final String AKASH_RELEASE = "akash-hostname-operator";

    /** The name of each object of Akash's release in that namespace. */
    public static final String AKASH_NAME = "operator-hostname";

    /** The same for our own release. */
    public static final String OUR_NAME = Build.NAME;

    private static final String HOLDS =
            path("admissionregistration.k8s.io/v1", "", "validatingadmissionpolicybindings");

    /** What the Deployment with Akash's name runs. */
    public enum Occupant {
        NONE,
        GO_OPERATOR,
        /** Our chart or our manifests have replaced Akash's objects. */
        OUR_CHART
    }

    String deploymentPath(String name) {
        return path("apps/v1", namespace, "deployments/" + name);
    }

    public Optional<JsonNode> deployment(String name) throws RequestFailedException {
        return objects.find(deploymentPath(name));
    }

    /** Whether our own release is there. An interrupted {@code hand-back} leaves only its admission policy. */
    public boolean hasOurRelease() throws RequestFailedException {
        return deployment(OUR_NAME).isPresent() || hasHold(OUR_NAME);
    }

    /** Akash's chart with our image counts as the Go operator, because Akash's next upgrade makes it that. */
    public Occupant occupant() throws RequestFailedException {
        return deployment(AKASH_NAME)
                .map(found ->
                        found.at("/spec/template/spec/containers/0/args/0").asText())
                .map(command -> command.equals("run") ? Occupant.OUR_CHART : Occupant.GO_OPERATOR)
                .orElse(Occupant.NONE);
    }

    /** The names of the pods that have the operator's label, and are not those of our own release. */
    public List<String> otherOperators() throws RequestFailedException {
        String query =
                "?labelSelector=app.kubernetes.io/name=hostname&fieldSelector=spec.serviceAccountName!=" + OUR_NAME;
        return objects.list(path("v1", namespace, "pods") + query).stream()
                .filter(pod -> !pod.path("metadata").has("deletionTimestamp"))
                .map(pod -> pod.at("/metadata/name").asText())
                .toList();
    }

    String servicePath() {
        return path("v1", namespace, "services/" + AKASH_NAME);
    }

    public boolean hasService() throws RequestFailedException {
        return objects.find(servicePath()).isPresent();
    }

    static boolean isRefusalByOurPolicy(String message) {
        return message.contains("ValidatingAdmissionPolicy '" + OUR_NAME + "'");
    }

    static String holdPath(String name) {
        return HOLDS + "/" + name;
    }

    /** Whether the admission policy that keeps the Go operator from running is bound. It is named like its release. */
    public boolean hasHold(String name) throws RequestFailedException {
        return objects.list(HOLDS + "?fieldSelector=metadata.name=" + name).size() == 1;
    }
}
