package hostnameoperator.interop;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Daemon;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;

/** The real cert-manager, installed from its chart. No pods run, so this class starts its controller. */
record CertManagerRelease(Sandbox sandbox, String folder) {
    private static final String NAME = "cert-manager";
    private static final String CONFIG = "/var/cert-manager/config/config.yaml";

    String chart() {
        return InteropFolder.file(folder + "/cert-manager-chart").toString();
    }

    String program(String name) {
        return InteropFolder.program(folder + "/" + name);
    }

    /** Installs the chart as a stock provider has it: with its CRDs, and with the solver for Gateways off. */
    CertManagerRelease install() {
        sandbox.helm("install", NAME, chart(), "--namespace=" + NAME, "--create-namespace")
                .plus("--set=crds.enabled=true", "--set=startupapicheck.enabled=false")
                .run()
                .checked();
        return this;
    }

    /** Starts the controller with the arguments, configuration and service account of its Deployment. */
    void start(Pebble pebble) {
        PrivateNetwork.require();
        Kube kube = sandbox.kube();
        // The webhook does not run, so the API server would refuse every object.
        kube.delete(Kube.path("ValidatingWebhookConfiguration", "", "cert-manager-webhook"));
        kube.delete(Kube.path("MutatingWebhookConfiguration", "", "cert-manager-webhook"));

        Path config = sandbox.folder().resolve("cert-manager.yaml");
        String text = kube.get(Kube.path("ConfigMap", NAME, NAME))
                .at("/data/config.yaml")
                .asText();
        Io.get(() -> Files.writeString(config, text));
        JsonNode pod = kube.get(Kube.path("Deployment", NAME, NAME)).at("/spec/template/spec");
        Command controller = Command.of(program(NAME));
        pod.at("/containers/0/args")
                .forEach(argument -> controller.plus(
                        argument.asText().replace(CONFIG, config.toString()).replace("$(POD_NAMESPACE)", NAME)));
        controller
                .plus("--kubeconfig="
                        + sandbox.kubeconfig(
                                NAME,
                                sandbox.token(
                                        NAME, pod.get("serviceAccountName").asText())))
                .plus("--leader-elect=false", "--metrics-listen-address=127.0.0.1:9402")
                .plus("--internal-healthz-listen-address=127.0.0.1:9403")
                .plus("--acme-http01-solver-nameservers=" + Bind.ADDRESS)
                .plus("--dns01-recursive-nameservers=" + Bind.ADDRESS, "--dns01-recursive-nameservers-only")
                .with("SSL_CERT_FILE", pebble.serverCertificate().toString())
                .with("NO_PROXY", "*");
        Daemon daemon = sandbox.run(NAME, controller);
        daemon.until(() -> daemon.log().contains("starting controller"));
    }
}
