package hostnameoperator.kube.auth;

import static hostnameoperator.text.Text.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Json;
import hostnameoperator.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A program that prints an ExecCredential. */
final class ExecPlugin implements Identity.Source {
    private static final String GROUP = "client.authentication.k8s.io";
    private static final int TIMEOUT_MINUTES = 5;

    private final JsonNode cluster;
    private final JsonNode exec;
    private final String apiVersion;
    private final String command;

    ExecPlugin(Kubeconfig config) throws IOException {
        this.cluster = config.cluster();
        this.exec = config.user().path("exec");
        this.apiVersion = exec.path("apiVersion").asText();
        this.command = exec.path("command").asText("");
        if (!List.of(GROUP + "/v1", GROUP + "/v1beta1", GROUP + "/v1alpha1").contains(apiVersion)) {
            throw new IOException("the exec plugin's apiVersion is " + quote(apiVersion) + ", not " + GROUP + "/v1");
        }
        if (command.isEmpty()) {
            throw new IOException("the exec plugin has no command");
        }
    }

    @Override
    public Identity fetch() throws IOException {
        List<String> words = new ArrayList<>(List.of(command));
        exec.path("args").forEach(argument -> words.add(argument.asText()));
        var process = new ProcessBuilder(words);
        for (JsonNode variable : exec.path("env")) {
            process.environment()
                    .put(variable.path("name").asText(), variable.path("value").asText(""));
        }
        String mode = exec.path("interactiveMode").asText();
        boolean interactive = mode.equals("Always") || (!mode.equals("Never") && hasTerminal());
        if (interactive) {
            process.redirectInput(ProcessBuilder.Redirect.INHERIT);
        }
        process.environment().put("KUBERNETES_EXEC_INFO", request(interactive).toString());

        JsonNode answer = run(process, exec.path("installHint").asText(""));
        if (!answer.path("kind").asText().equals("ExecCredential")
                || !answer.path("apiVersion").asText().equals(apiVersion)) {
            throw new IOException("the exec plugin " + command + " printed no ExecCredential of " + apiVersion);
        }
        JsonNode status = answer.path("status");
        var identity = new Identity(
                Identity.bearer(status.path("token").asText("")),
                status.path("clientCertificateData").asText(""),
                status.path("clientKeyData").asText(""),
                expiry(status.path("expirationTimestamp")));
        if (identity.authorization().isEmpty() && identity.certificate().isEmpty()) {
            throw new IOException("the exec plugin " + command + " gave neither a token nor a certificate");
        }
        return identity;
    }

    /** The launcher looks at standard input, as kubectl does. {@link System#console} needs standard output too. */
    private static boolean hasTerminal() {
        return Boolean.getBoolean("hostnameoperator.terminal");
    }

    private ObjectNode request(boolean interactive) throws IOException {
        ObjectNode request = Json.object().put("apiVersion", apiVersion).put("kind", "ExecCredential");
        ObjectNode spec = request.putObject("spec").put("interactive", interactive);
        if (exec.path("provideClusterInfo").asBoolean()) {
            ObjectNode info = cluster.<ObjectNode>deepCopy()
                    .retain(
                            "server",
                            "tls-server-name",
                            "insecure-skip-tls-verify",
                            "proxy-url",
                            "disable-compression");
            String authority = Kubeconfig.content(cluster, "certificate-authority");
            if (!authority.isEmpty()) {
                info.put(
                        "certificate-authority-data",
                        Base64.getEncoder().encodeToString(authority.getBytes(ISO_8859_1)));
            }
            for (JsonNode extension : cluster.path("extensions")) {
                if (extension.path("name").asText().equals(GROUP + "/exec")) {
                    info.set("config", extension.get("extension"));
                }
            }
            spec.set("cluster", info);
        }
        return request;
    }

    /** Runs a program to its end, and returns the JSON that it printed. */
    static JsonNode run(ProcessBuilder builder, String installHint) throws IOException {
        String plugin = "the exec plugin " + builder.command().get(0);
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            String hint = Text.line(installHint.strip().replaceAll("\\s+", " "), 500);
            throw new IOException(
                    plugin + " is not installed, or cannot be run" + (hint.isEmpty() ? "" : ". " + hint), e);
        }
        if (!builder.redirectInput().equals(ProcessBuilder.Redirect.INHERIT)) {
            // Requests wait for the plugin, and nobody is there to interrupt one that hangs.
            CompletableFuture.delayedExecutor(TIMEOUT_MINUTES, TimeUnit.MINUTES).execute(() -> kill(process));
        }
        var messages = new Thread(() -> forward(process.getErrorStream()), "exec-plugin");
        messages.setDaemon(true);
        messages.start();
        try (InputStream out = process.getInputStream()) {
            process.getOutputStream().close();
            byte[] printed = out.readAllBytes();
            int status = process.waitFor();
            // A browser that the plugin has opened may hold the stream for much longer.
            messages.join(1000);
            if (status != 0) {
                throw new IOException(plugin + " exited with " + status);
            }
            return Json.MAPPER.readTree(printed);
        } catch (JsonProcessingException e) {
            // The parser's message may quote a token.
            throw new IOException(plugin + " printed something other than JSON");
        } catch (InterruptedException e) {
            process.destroy();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException(plugin + " was interrupted");
        }
    }

    private static void kill(Process process) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }

    /** The stream is not inherited, because {@code run} puts what passes System.err into the log's format. */
    private static void forward(InputStream messages) {
        try (messages) {
            messages.transferTo(System.err);
        } catch (IOException e) {
            System.err.println("Cannot read the exec plugin's messages: " + e.getMessage());
        }
    }

    /** Credentials without a timestamp last until the API server rejects them. */
    static Instant expiry(JsonNode timestamp) throws IOException {
        String text = timestamp.asText("");
        try {
            return text.isEmpty() ? Instant.MAX : OffsetDateTime.parse(text).toInstant();
        } catch (DateTimeParseException e) {
            throw new IOException("the credentials expire at " + quote(text) + ", which is not an RFC 3339 time", e);
        }
    }
}
