package hostnameoperator.kube.auth;

import static hostnameoperator.text.Text.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Json;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import okhttp3.FormBody;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** The auth-provider {@code oidc}. Refreshed tokens are kept in memory, and the kubeconfig is never written. */
final class OidcProvider implements Identity.Source {
    private final JsonNode settings;
    private final Map<String, String> proxyVariables;
    private String idToken;
    private String refreshToken;

    OidcProvider(JsonNode settings, Map<String, String> proxyVariables) {
        this.settings = settings;
        this.proxyVariables = proxyVariables;
        this.idToken = setting("id-token");
        this.refreshToken = setting("refresh-token");
    }

    @Override
    public Identity fetch() throws IOException {
        if (Authentication.hasPassed(expiry(idToken))) {
            try {
                refresh();
            } catch (IOException e) {
                throw new IOException("the oidc id-token has expired, and cannot be refreshed: " + e.getMessage(), e);
            }
        }
        return new Identity(Identity.bearer(idToken), "", "", expiry(idToken));
    }

    /** Only the API server verifies the token. One that cannot be read counts as expired. */
    private static Instant expiry(String token) {
        String[] parts = token.split("\\.", -1);
        try {
            return parts.length != 3
                    ? Instant.MIN
                    : Instant.ofEpochSecond(Json.MAPPER
                            .readTree(Base64.getUrlDecoder().decode(parts[1]))
                            .path("exp")
                            .asLong());
        } catch (IOException | RuntimeException e) {
            return Instant.MIN;
        }
    }

    private void refresh() throws IOException {
        if (refreshToken.isEmpty()) {
            throw new IOException("there is no refresh-token");
        }
        JsonNode discovery = call(
                setting("idp-issuer-url").replaceFirst("/$", "") + "/.well-known/openid-configuration",
                new Request.Builder());
        var form = new FormBody.Builder().add("grant_type", "refresh_token").add("refresh_token", refreshToken);
        if (setting("client-secret").isEmpty()) {
            form.add("client_id", setting("client-id"));
        }
        JsonNode tokens = call(
                discovery.path("token_endpoint").asText(),
                new Request.Builder()
                        .header(
                                "Authorization",
                                okhttp3.Credentials.basic(setting("client-id"), setting("client-secret"), UTF_8))
                        .post(form.build()));
        if (!tokens.hasNonNull("id_token")) {
            throw new IOException("the issuer's answer has no id_token");
        }
        idToken = tokens.get("id_token").asText();
        refreshToken = tokens.path("refresh_token").asText(refreshToken);
    }

    private JsonNode call(String address, Request.Builder request) throws IOException {
        HttpUrl url = HttpUrl.parse(address);
        if (url == null) {
            throw new IOException("the issuer's address " + quote(address) + " is not a URL");
        }
        ObjectNode issuer = Json.object();
        for (String field : List.of("certificate-authority", "certificate-authority-data")) {
            if (!setting("idp-" + field).isEmpty()) {
                issuer.put(field, setting("idp-" + field));
            }
        }
        var tls = new ReloadingSslSocketFactory(issuer);
        OkHttpClient.Builder client = tls.newClient();
        Proxies.configure(client, url, "", proxyVariables, tls);
        try (Response response =
                client.build().newCall(request.url(url).build()).execute()) {
            if (!response.isSuccessful()) {
                throw new IOException(url + " answered with HTTP status " + response.code());
            }
            return Json.MAPPER.readTree(response.body().charStream());
        } catch (JsonProcessingException e) {
            // The parser's message may quote a token.
            throw new IOException(url + " did not answer with JSON");
        }
    }

    private String setting(String name) {
        return settings.path(name).asText("");
    }
}
