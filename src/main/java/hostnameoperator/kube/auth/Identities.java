package hostnameoperator.kube.auth;

import static hostnameoperator.text.Text.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Chooses among the ways in which a kubeconfig's user can sign in, with kubectl's precedence. */
final class Identities {
    private Identities() {}

    static Identity.Source of(Kubeconfig config, Map<String, String> proxyVariables) throws IOException {
        JsonNode user = config.user();
        if (user.has("token") || user.has("tokenFile") || user.has("username")) {
            return () -> stored(user);
        }
        String provider = user.at("/auth-provider/name").asText();
        JsonNode settings = user.at("/auth-provider/config");
        if (provider.equals("oidc")) {
            return withCertificate(new OidcProvider(settings, proxyVariables), user);
        }
        if (provider.equals("gcp")) {
            return withCertificate(() -> gcp(settings), user);
        }
        if (Kubeconfig.has(user, "client-certificate")) {
            return () -> stored(user);
        }
        if (user.has("exec")) {
            return new ExecPlugin(config);
        }
        if (!provider.isEmpty()) {
            throw new IOException("the auth-provider " + quote(provider) + " is not supported. Use an exec plugin");
        }
        return () -> stored(user);
    }

    /** It counts as expired from the start, so that files which are rotated are read again. */
    private static Identity stored(JsonNode user) throws IOException {
        String token = Kubeconfig.content(user, "tokenFile");
        String authorization =
                Identity.bearer(token.isBlank() ? user.path("token").asText() : token);
        if (authorization.isEmpty() && user.has("tokenFile")) {
            throw new IOException("the tokenFile " + user.get("tokenFile").asText() + " is empty");
        }
        if (authorization.isEmpty() && user.has("username")) {
            authorization = okhttp3.Credentials.basic(
                    user.get("username").asText(), user.path("password").asText(), UTF_8);
        }
        return new Identity(
                authorization,
                Kubeconfig.content(user, "client-certificate"),
                Kubeconfig.content(user, "client-key"),
                Instant.MIN);
    }

    private static Identity.Source withCertificate(Identity.Source tokens, JsonNode user) {
        return () -> {
            Identity token = tokens.fetch();
            Identity stored = stored(user);
            return new Identity(token.authorization(), stored.certificate(), stored.key(), token.expiry());
        };
    }

    /** The stored token while it lasts, and then one from {@code gcloud config config-helper}. */
    private static Identity gcp(JsonNode settings) throws IOException {
        String token = settings.path("access-token").asText();
        Instant expiry = ExecPlugin.expiry(settings.path("expiry"));
        if (settings.has("cmd-path") && (token.isEmpty() || Authentication.hasPassed(expiry))) {
            List<String> command =
                    new ArrayList<>(List.of(settings.get("cmd-path").asText()));
            command.addAll(List.of(settings.path("cmd-args").asText().split(" +")));
            JsonNode answer = ExecPlugin.run(new ProcessBuilder(command), "").path("credential");
            token = answer.path("access_token").asText();
            expiry = ExecPlugin.expiry(answer.path("token_expiry"));
        }
        if (token.isEmpty()) {
            throw new IOException("the auth-provider gcp gave no token. Use the exec plugin gke-gcloud-auth-plugin");
        }
        return new Identity(Identity.bearer(token), "", "", expiry);
    }
}
