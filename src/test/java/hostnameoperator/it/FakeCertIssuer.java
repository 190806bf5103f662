package hostnameoperator.it;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.net.Hostnames;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Pki;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Yaml;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;

/** Takes the place of cert-manager, and writes its Secrets and statuses when a test asks for them. */
public record FakeCertIssuer(Sandbox sandbox) {
    static final String EXPIRY = "2031-01-01T00:00:00Z";

    FakeCertIssuer(OperatorExtension operator) {
        this(operator.sandbox);
    }

    private JsonNode await(String path) {
        return Await.patiently().alias(path).until(() -> sandbox.kube().get(path), found -> !found.isMissingNode());
    }

    static String path(String kind, Lease lease) {
        return Kube.path(kind, lease.namespace(), Hostnames.childName(lease.host()));
    }

    /** Creates a ClusterIssuer that is Ready, and can solve challenges for Ingresses and for this Gateway. */
    void createIssuer(String name, String gateway) {
        sandbox.createClusterIssuer(name, gateway);
        report(Kube.path("ClusterIssuer", "", name), "Ready True ACMEAccountRegistered registered");
    }

    /** Signs a real certificate for the names in the Certificate, and puts it in the Secret named there. */
    public void issue(Lease lease) {
        JsonNode spec = await(path("Certificate", lease)).get("spec");
        Pki.Pem pem = sandbox.pki().site(spec.at("/dnsNames/0").asText());
        ObjectNode secret = Yaml.object(
                "{apiVersion: v1, kind: Secret, type: kubernetes.io/tls, metadata: {name: %s, namespace: '%s'}}",
                spec.get("secretName"), lease.namespace());
        secret.putObject("stringData").put("tls.crt", pem.certificate()).put("tls.key", pem.key());
        sandbox.kube().put(secret);
        report(path("Certificate", lease), "Ready True Ready Certificate is up to date and has not expired");
        sandbox.kube().patch(path("Certificate", lease) + "/status", "{status: {notAfter: '%s'}}", EXPIRY);
    }

    /** Sets the conditions of an object. Each is given as "type status reason message". */
    void report(String path, String... conditions) {
        await(path);
        sandbox.kube().edit(path + "/status", object -> {
            ArrayNode list = object.withObject("/status").putArray("conditions");
            Stream.of(conditions)
                    .map(text -> text.split(" ", 4))
                    .forEach(words -> list.add(Yaml.object(
                            "{type: %s, status: '%s', reason: %s, message: '%s', observedGeneration: %s, "
                                    + "lastTransitionTime: '%s'}",
                            words[0],
                            words[1],
                            words[2],
                            words[3],
                            object.at("/metadata/generation"),
                            Instant.now().truncatedTo(ChronoUnit.SECONDS))));
        });
    }
}
