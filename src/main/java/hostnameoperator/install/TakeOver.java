package hostnameoperator.install;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.kube.UnwatchedObjects;
import hostnameoperator.kube.client.RequestFailedException;
import java.util.Map;

/**
 * What the chart cannot do in order to replace the Go operator. Its admission policy refuses new pods, but stops none
 * that runs already. And it may not own the daemon's Service, or Akash's chart could no longer be installed.
 */
public record TakeOver(Installation installation) {
    /** It is as in Akash's chart, and has the marks that let Helm adopt it into Akash's release. */
    private static final String SERVICE = """
            {"apiVersion": "v1", "kind": "Service",
             "metadata": {"annotations": {"meta.helm.sh/release-name": "%s", "meta.helm.sh/release-namespace": "%s"}},
             "spec": {"ports": [{"name": "rest", "port": 8080, "targetPort": "rest"}]}}
            """;

    private static final Map<String, String> LABELS = Map.of(
            "app.kubernetes.io/name", "hostname",
            "app.kubernetes.io/instance", "hostname-service",
            "app.kubernetes.io/component", "operator",
            "app.kubernetes.io/part-of", "provider");

    /** Returns whether it was missing. */
    public boolean ensureService() throws RequestFailedException {
        if (installation.hasService()) {
            return false;
        }
        ObjectNode service = JsonTrees.parse(SERVICE.formatted(Installation.AKASH_RELEASE, installation.namespace()));
        service.withObject("/metadata").put("name", Installation.AKASH_NAME);
        LABELS.forEach(service.withObject("/spec/selector")::put);
        LABELS.forEach(service.withObject("/metadata/labels").put("app.kubernetes.io/managed-by", "Helm")::put);
        installation.objects().applyAsHelm(installation.servicePath(), service);
        return true;
    }

    /**
     * Deletes a pod of the Go operator, but only if no new one can start. Each start would rewrite every route. The
     * admission policy shows that it is in force by refusing our dry run.
     */
    public boolean stop(String pod) throws RequestFailedException {
        String path = UnwatchedObjects.path("v1", installation.namespace(), "pods/" + pod);
        try {
            installation.objects().delete(path, true);
            return false;
        } catch (RequestFailedException e) {
            if (!Installation.isRefusalByOurPolicy(e.failure().message())) {
                throw e;
            }
        }
        installation.objects().delete(path, false);
        return true;
    }
}
