package hostnameoperator.kube.auth;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;

/** The API server's address, and what it takes to connect and sign in to it. */
public final class Credentials {
    /** Credentials are not renewed sooner than this, even if they have expired or are rejected. */
    private static final Duration MIN_AGE = Duration.ofSeconds(30);

    private final String origin;
    private final boolean inPod;
    private final Kubeconfig config;
    private final Map<String, String> proxyVariables;

    private Credentials(String origin, boolean inPod, Kubeconfig config, Map<String, String> proxyVariables) {
        this.origin = origin;
        this.inPod = inPod;
        this.config = config;
        this.proxyVariables = proxyVariables;
    }

    /** {@code kubeconfig} and {@code context} are the flags, which are empty if unset. */
    public static Credentials find(String kubeconfig, String context, Map<String, String> environment)
            throws ClusterAccessException {
        return find(kubeconfig, context, environment, ConfigLocation.SERVICE_ACCOUNT);
    }

    static Credentials find(String kubeconfig, String context, Map<String, String> environment, Path serviceAccount)
            throws ClusterAccessException {
        ConfigLocation location = ConfigLocation.find(kubeconfig, context, environment, serviceAccount);
        if (location.files().isEmpty()) {
            // A pod's proxy variables are meant for the internet, and often fail to exempt the API server.
            return new Credentials(
                    location.toString(), true, Kubeconfig.ofServiceAccount(environment, serviceAccount), Map.of());
        }
        String origin = context.isEmpty() ? location.toString() : location + ", context " + context;
        return new Credentials(origin, false, Kubeconfig.read(location, context), environment);
    }

    /** Whether they are those of a pod's service account, so that this process is on the cluster's network. */
    public boolean inPod() {
        return inPod;
    }

    /** Where kubectl puts an object that names no namespace. */
    public String namespace() {
        return config.namespace();
    }

    public HttpUrl server() {
        return config.server();
    }

    public OkHttpClient client() throws ClusterAccessException {
        return client(MIN_AGE);
    }

    /** Runs the exec plugin, if there is one. Clients that are derived from the result share its answer. */
    OkHttpClient client(Duration minAge) throws ClusterAccessException {
        try {
            var tls = new ReloadingSslSocketFactory(config.cluster());
            OkHttpClient.Builder client = tls.newClient();
            Proxies.configure(
                    client, server(), config.cluster().path("proxy-url").asText(), proxyVariables, tls);
            var authentication = new Authentication(Identities.of(config, proxyVariables), tls, minAge);
            return client.addInterceptor(new Impersonation(config.user()))
                    .addInterceptor(authentication)
                    .build();
        } catch (IOException | IllegalArgumentException e) {
            throw new ClusterAccessException("Cannot use the certificates or credentials of " + origin + ": "
                    + requireNonNullElse(e.getMessage(), "their format is invalid")
                            .replaceFirst("\\.?$", "."));
        }
    }

    @Override
    public String toString() {
        String address = server().newBuilder().username("").password("").toString();
        return address.replaceFirst("/$", "") + " (from " + origin + ")";
    }
}
