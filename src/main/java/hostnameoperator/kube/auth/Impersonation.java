package hostnameoperator.kube.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URLEncoder;
import okhttp3.Headers;
import okhttp3.Interceptor;
import okhttp3.Request;
import okhttp3.Response;

/** Sends the {@code as} fields of a kubeconfig's user with each request. */
final class Impersonation implements Interceptor {
    private final Headers headers;

    Impersonation(JsonNode user) throws IOException {
        var all = new Headers.Builder();
        add(all, "Impersonate-User", user.path("as"));
        add(all, "Impersonate-Uid", user.path("as-uid"));
        user.path("as-groups").forEach(group -> add(all, "Impersonate-Group", group));
        user.path("as-user-extra").forEachEntry((key, values) -> {
            String name = "Impersonate-Extra-" + URLEncoder.encode(key, UTF_8).replace("+", "%20");
            values.forEach(value -> add(all, name, value));
        });
        this.headers = all.build();
        if (headers.size() > 0 && !user.has("as")) {
            throw new IOException("as-uid, as-groups and as-user-extra need a user in the field as");
        }
    }

    private static void add(Headers.Builder headers, String name, JsonNode value) {
        if (value.asText().chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException("the value for " + name + " contains a control character");
        }
        if (!value.isMissingNode()) {
            headers.addUnsafeNonAscii(name, value.asText());
        }
    }

    @Override
    public Response intercept(Chain chain) throws IOException {
        Request request = chain.request();
        return chain.proceed(
                headers.size() == 0
                        ? request
                        : request.newBuilder()
                                .headers(request.headers()
                                        .newBuilder()
                                        .addAll(headers)
                                        .build())
                                .build());
    }
}
