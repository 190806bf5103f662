package hostnameoperator.check;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.check.Report.Result;
import hostnameoperator.install.Installation;
import hostnameoperator.kube.UnwatchedObjects;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.remedy.Kubectl;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.status.DisabledFeatures;
import hostnameoperator.text.Build;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Whether the chart can be installed, and whether an installation is in order. */
public record InstallChecks(Survey survey, Report report) {
    private static final String HOLD = "ValidatingAdmissionPolicy";
    private static final String CHART = Installation.OUR_NAME + " $CHART -n " + Installation.AKASH_NAMESPACE;
    private static final String WRITE_VALUES = Build.NAME + " check --output values > values.yaml";
    private static final String MOVE = "\"Moving a release that has Akash's name\" in docs/install.md";
    static final String REPAIR = "helm upgrade " + CHART + " --reset-then-reuse-values";

    /** Returns whether the chart can be installed. {@code warnings} say that no operator has been running. */
    public boolean run(List<String> warnings) {
        report.values().put("manifestNamespace", survey.flags().manifestNamespace());
        boolean possible = report.check("kubernetes", this::kubernetes);
        possible &= report.check("namespaces", this::namespaces);
        report.check("replicas", this::replicas);
        report.check("operator", () -> operator(warnings));
        report.check("go-operator", this::goOperator);
        report.check("custom-resources", this::customResources);
        return possible;
    }

    /** The command that uses the values. Helm must be told to adopt an object that the operator has created. */
    public String helmCommand() throws RequestFailedException {
        boolean installed = survey.installation().hasOurRelease();
        if (!installed && survey.installation().occupant() == Installation.Occupant.OUR_CHART) {
            return "the steps of " + MOVE;
        }
        boolean adopts = !ChartObjects.specsOf(Kind.OPERATOR, report.values()).isEmpty()
                && !survey.cluster().operators().isEmpty();
        return (installed ? REPAIR : "helm install " + CHART) + " -f values.yaml" + (adopts ? " --take-ownership" : "");
    }

    private Result kubernetes() throws RequestFailedException {
        RestClient client = survey.installation().objects().client();
        String version = client.get(client.url("version")).path("gitVersion").asText();
        String cannot = "Kubernetes " + version + " cannot hold the Go operator off, because ";
        if (!client.get(client.url("apis/admissionregistration.k8s.io/v1"))
                .findValuesAsText("kind")
                .contains(HOLD)) {
            return Result.unmet(cannot + "it serves no " + HOLD + ". Upgrade it to 1.30 or later.", "kubectl version");
        }
        return lacksAdmissionPlugin(client)
                ? Result.unmet(
                        cannot + "its API server does not enforce policies. Take " + HOLD
                                + " out of the API server's --disable-admission-plugins.",
                        "pgrep -af disable-admission-plugins")
                : Result.met("Kubernetes " + version + " can hold the Go operator off with a " + HOLD + ".");
    }

    /** Only the metrics show which plugins run. A managed cluster may hide those, and has the default plugins. */
    private static boolean lacksAdmissionPlugin(RestClient client) throws RequestFailedException {
        try {
            String metrics = client.text(client.url("metrics"));
            return metrics.contains("apiserver_admission_controller_admission_duration_seconds_count")
                    && !metrics.contains("name=\"" + HOLD + "\",operation=");
        } catch (RequestFailedException e) {
            if (e.forbidden() || e.notFound()) {
                return false;
            }
            throw e;
        }
    }

    private Result replicas() throws RequestFailedException {
        if (survey.list("v1", "nodes?limit=2").size() != 1) {
            return Result.met("The values leave the chart's default, which has a standby.");
        }
        report.values().put("replicas", 1);
        return Result.met("The cluster has one node, so the values ask for no standby.");
    }

    private Result namespaces() throws RequestFailedException {
        String manifests = survey.flags().manifestNamespace();
        for (String name : List.of(survey.installation().namespace(), manifests)) {
            if (survey.installation()
                    .objects()
                    .find("api/v1/namespaces/" + name)
                    .isEmpty()) {
                return Result.unmet("The namespace " + name + " does not exist.", "kubectl create namespace " + name);
            }
        }
        return Result.met("The namespaces %s and %s exist."
                .formatted(survey.installation().namespace(), manifests));
    }

    private Result operator(List<String> warnings) throws RequestFailedException {
        Installation installation = survey.installation();
        if (!installation.hasOurRelease() && installation.occupant() != Installation.Occupant.OUR_CHART) {
            return warnings.size() > 1
                    ? Result.unmet(String.join(" ", warnings), WRITE_VALUES, helmCommand())
                    : Result.met("Our chart is not installed yet.", WRITE_VALUES, helmCommand());
        }
        String pods = "kubectl -n " + installation.namespace() + " describe pods -l app.kubernetes.io/name=hostname";
        Optional<JsonNode> deployment = installation.deployment(Installation.OUR_NAME);
        if (deployment.isEmpty() && installation.hasOurRelease()) {
            return Result.unmet(
                    "No operator can run, because our Deployment is gone and the Go operator is still held off. To "
                            + "go back to it, run hand-back again. The command restores ours.",
                    REPAIR);
        }
        if (!warnings.isEmpty()) {
            return Result.unmet(String.join(" ", warnings), pods);
        }
        if (deployment
                .filter(ours -> ours.at("/status/readyReplicas").asInt() == 0)
                .isPresent()) {
            return Result.unmet("No pod of ours is ready, so new hostnames wait for their routes.", pods);
        }
        return DisabledFeatures.olderCrds(survey.cluster().capabilities())
                .map(sentence -> Result.unmet(sentence, REPAIR))
                .orElse(
                        installation.hasService()
                                ? Result.met("Our chart is installed, and the daemon can find it.")
                                : Result.unmet(
                                        "The daemon has no Service to find us by. A running operator creates it.",
                                        pods));
    }

    private Result goOperator() throws RequestFailedException {
        Installation installation = survey.installation();
        Installation.Occupant occupant = installation.occupant();
        if (occupant == Installation.Occupant.OUR_CHART) {
            return Result.unmet(
                    "Our objects have the names of Akash's, so Akash's next upgrade will fail or replace them. Follow "
                            + MOVE + ".",
                    "helm history " + Installation.AKASH_RELEASE + " -n " + installation.namespace());
        }
        if (!installation.hasOurRelease()) {
            return Result.met(
                    occupant == Installation.Occupant.NONE
                            ? "Akash's release is not installed. It can be installed later, beside ours."
                            : "Akash's release has the routes, and each upgrade starts the Go operator. Our chart "
                                    + "holds that off.");
        }
        if (!installation.hasHold(Installation.OUR_NAME)) {
            return Result.unmet(
                    "Nothing holds the Go operator off, because the " + HOLD + "Binding has been deleted.", REPAIR);
        }
        List<String> pods = installation.otherOperators();
        return pods.isEmpty()
                ? Result.met("The Go operator is held off, and Akash's upgrades cannot start it.")
                : Result.unmet(
                        "The Go operator still has a pod. Ours stops it once it is running.",
                        "kubectl -n %s delete pod %s".formatted(installation.namespace(), String.join(" ", pods)));
    }

    private Result customResources() throws RequestFailedException {
        String namespace = survey.flags().manifestNamespace();
        List<String> names = new ArrayList<>();
        List<String> commands = new ArrayList<>();
        for (Kind kind : List.of(Kind.OPERATOR, Kind.POLICY)) {
            for (JsonNode object : survey.list(kind.apiVersion(), kind.plural())) {
                var ref = new Ref(kind, Survey.namespaceOf(object), Survey.nameOf(object));
                if (!isRead(ref.namespace())) {
                    names.add(ref.toString());
                    commands.add(move(ref, namespace));
                }
            }
        }
        return names.isEmpty()
                ? Result.met("No HostnameOperator or HostnamePolicy lies outside the namespace " + namespace + ".")
                : new Result(
                        false,
                        "These have no effect, because the operator reads only the namespace %s: %s."
                                .formatted(namespace, String.join(", ", names)),
                        commands);
    }

    /** Another operator may serve another provider in the same cluster. */
    private boolean isRead(String namespace) throws RequestFailedException {
        Kind hosts = Kind.PROVIDER_HOST;
        return namespace.equals(survey.flags().manifestNamespace())
                || !survey.installation()
                        .objects()
                        .list(UnwatchedObjects.path(hosts.apiVersion(), namespace, hosts.plural() + "?limit=1"))
                        .isEmpty();
    }

    private static String move(Ref ref, String namespace) {
        String patch =
                "{\"metadata\":{\"namespace\":\"%s\",\"resourceVersion\":null,\"uid\":null,\"annotations\":null}}";
        return "kubectl -n %1$s get %2$s -o json | kubectl patch --local -f - --type merge -p '%3$s' -o json"
                        .formatted(ref.namespace(), Kubectl.name(ref), patch.formatted(namespace))
                + " | kubectl create -f - && kubectl -n %s delete %s".formatted(ref.namespace(), Kubectl.name(ref));
    }
}
