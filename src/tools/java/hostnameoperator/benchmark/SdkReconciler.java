package hostnameoperator.benchmark;

import static hostnameoperator.sandbox.Lease.aLease;

import hostnameoperator.akash.LeaseId;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.math.BigInteger;
import java.util.Map;

/**
 * For comparison: the smallest controller that writes the same Ingresses with the Java Operator SDK and its default
 * settings. It reads no Manifests, watches no Ingresses and writes no bindings.
 */
public final class SdkReconciler implements Reconciler<SdkReconciler.ProviderHost> {
    private final String template =
            aLease().routeOfTheGoOperator("Ingress", "HOSTNAME").toString();

    @Group("akash.network")
    @Version("v2beta2")
    public static final class ProviderHost extends CustomResource<Map<String, String>, Void> implements Namespaced {}

    public static void main(String[] args) throws InterruptedException {
        var operator = new Operator();
        operator.register(new SdkReconciler());
        operator.start();
        Thread.currentThread().join();
    }

    @Override
    public UpdateControl<ProviderHost> reconcile(ProviderHost host, Context<ProviderHost> context) {
        Map<String, String> spec = host.getSpec();
        var lease = new LeaseId(
                spec.get("owner"),
                new BigInteger(spec.get("dseq")),
                Long.parseLong(spec.get("gseq")),
                Long.parseLong(spec.get("oseq")),
                spec.get("provider"));
        Ingress ingress = context.getClient()
                .getKubernetesSerialization()
                .unmarshal(template.replace("HOSTNAME", spec.get("hostname")), Ingress.class);
        ingress.getMetadata().setNamespace(lease.namespace());
        ingress.getMetadata().setLabels(lease.labels());
        context.getClient().resource(ingress).create();
        return UpdateControl.noUpdate();
    }
}
