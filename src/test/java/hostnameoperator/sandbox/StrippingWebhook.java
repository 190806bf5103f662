package hostnameoperator.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A real mutating webhook that can be told to remove the allow-list from each Ingress that is written. */
public final class StrippingWebhook implements AutoCloseable {
    public static final String ALLOW_LIST = "nginx.ingress.kubernetes.io/whitelist-source-range";

    private final HttpsServer server =
            Io.get(() -> HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** The Ingresses whose dry run kept its list. No operator could foresee that the write itself would lose it. */
    private final Set<String> promised = new HashSet<>();

    private boolean stripping;

    /** It sees only the Ingresses whose names end with {@code suffix}. */
    public StrippingWebhook(Sandbox sandbox, String suffix) {
        server.setHttpsConfigurator(new HttpsConfigurator(sandbox.pki().tls(true)));
        server.createContext("/", this::review);
        server.setExecutor(threads);
        server.start();
        sandbox.kube().put("""
                apiVersion: admissionregistration.k8s.io/v1
                kind: MutatingWebhookConfiguration
                metadata: {name: strip}
                webhooks:
                  - name: strip.example.com
                    admissionReviewVersions: [v1]
                    sideEffects: None
                    clientConfig: {url: "https://127.0.0.1:%d/", caBundle: %s}
                    matchConditions:
                      - {name: listed, expression: "has(object.metadata.annotations) && '%s' in object.metadata.annotations"}
                      - {name: named, expression: "object.metadata.name.endsWith('%s')"}
                    rules: [{apiGroups: [networking.k8s.io], apiVersions: [v1], resources: [ingresses], operations: [CREATE, UPDATE]}]
                """, server.getAddress().getPort(), sandbox.pki().base64(), ALLOW_LIST, suffix);
    }

    public synchronized void setStripping(boolean on) {
        stripping = on;
    }

    private synchronized boolean strips(JsonNode request) {
        String ingress =
                request.path("namespace").asText() + "/" + request.path("name").asText();
        boolean dryRun = request.path("dryRun").asBoolean();
        boolean wasPromised = promised.remove(ingress);
        if (dryRun && !stripping) {
            promised.add(ingress);
        }
        return stripping && (dryRun || !wasPromised);
    }

    private void review(HttpExchange exchange) throws IOException {
        JsonNode request = Yaml.json(new String(exchange.getRequestBody().readAllBytes(), UTF_8))
                .get("request");
        ObjectNode review = Yaml.object("{apiVersion: admission.k8s.io/v1, kind: AdmissionReview}");
        ObjectNode response = review.putObject("response")
                .put("uid", request.get("uid").asText())
                .put("allowed", true);
        if (strips(request)) {
            ObjectNode removal =
                    Yaml.object("{op: remove, path: /metadata/annotations/%s}", ALLOW_LIST.replace("/", "~1"));
            response.put("patchType", "JSONPatch").put("patch", ("[" + removal + "]").getBytes(UTF_8));
        }
        byte[] body = review.toString().getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
