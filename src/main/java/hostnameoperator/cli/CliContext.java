package hostnameoperator.cli;

import hostnameoperator.config.ConfigSources;
import hostnameoperator.config.Flag;
import hostnameoperator.config.SettingValues;
import hostnameoperator.config.Settings;
import hostnameoperator.core.RoutingFlags;
import hostnameoperator.kube.ApiReader;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.auth.Credentials;
import hostnameoperator.kube.client.Discovery;
import hostnameoperator.kube.client.RateLimiter;
import hostnameoperator.kube.client.RequestCounter;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.kube.store.LiveCluster;
import hostnameoperator.plan.Snapshots;
import hostnameoperator.resource.Kind;
import hostnameoperator.serving.Probing;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;

/**
 * The settings and one reading of the cluster, for the commands that start no server.
 *
 * @param server the API server's address, and where its credentials came from
 * @param configMapError why the ConfigMap that fills in unset flags could not be read, if it could not
 */
record CliContext(
        RestClient client,
        ClusterSession cluster,
        SettingValues values,
        RoutingFlags flags,
        String server,
        Optional<String> configMapError) {
    static final String CONFIG_NAMESPACE = "akash-services";
    private static final String CONFIG_NAME = "operator-hostname";

    static CliContext load(Invocation invocation) throws ClusterAccessException {
        SettingValues values = invocation.settings();
        Settings given = Settings.of(values);
        Credentials credentials = Credentials.find(given.kubeconfig(), given.context(), invocation.environment());
        var rateLimiter = new RateLimiter(given.work().qps(), given.work().burst());
        var client = new RestClient(credentials, rateLimiter, RequestCounter.NONE);

        String configMap = "ConfigMap " + CONFIG_NAMESPACE + "/" + CONFIG_NAME;
        Optional<String> configMapError = Optional.empty();
        try {
            values = invocation.settings(ConfigSources.ofConfigMap(
                    configMap, new ApiReader(client).configMap(CONFIG_NAMESPACE, CONFIG_NAME)));
        } catch (RequestFailedException e) {
            if (e.code() == 401) {
                throw new ClusterAccessException(
                        "The API server at %s rejects your credentials: %s".formatted(credentials, e.getMessage()));
            }
            if (e.answered() && !e.forbidden()) {
                // The defaults could name another namespace or Gateway than the running operator uses.
                throw new ClusterAccessException(configMap + " cannot be read: " + e.getMessage());
            }
            configMapError = Optional.of(configMap + " cannot be read: " + e.getMessage());
        }
        RoutingFlags flags = Settings.of(values).routing();
        ClusterSession cluster = ClusterSession.load(client, flags.manifestNamespace());
        return new CliContext(client, cluster, values, flags, credentials.toString(), configMapError);
    }

    /** The operator's address for probes is meant for its own network, so only the command line can give one. */
    Probing probing() {
        return values.get(Flag.PROBE_ADDRESS).origin().equals(ConfigSources.COMMAND_LINE_NAME)
                        && Settings.of(values).probing() instanceof Probing.At given
                ? given
                : Probing.Mode.LAST_RESULT;
    }

    /** Reads the cluster again. */
    CliContext reload() throws ClusterAccessException {
        ClusterSession fresh = ClusterSession.load(client, flags.manifestNamespace());
        return new CliContext(client, fresh, values, flags, server, configMapError);
    }

    /** Stops the command if it may not list one of these kinds. Its answer could be wrong. */
    void requireListable(Collection<Kind> kinds) throws ClusterAccessException {
        for (Kind kind : kinds) {
            if (cluster.cache().capabilities().hidden(kind)) {
                throw mayNotList(kind);
            }
        }
    }

    /** The same for kinds that the command can do without. */
    void requireListableIfInstalled(Collection<Kind> kinds) throws ClusterAccessException {
        for (Kind kind : kinds) {
            if (mayHaveUnseen(kind)) {
                throw mayNotList(kind);
            }
        }
    }

    private static ClusterAccessException mayNotList(Kind kind) {
        return new ClusterAccessException(
                "You may not list " + kind.resource() + " in all namespaces, which this command needs.");
    }

    /** A missing permission is reported even if the CRD is missing too, so discovery tells the two apart. */
    boolean mayHaveUnseen(Kind kind) throws ClusterAccessException {
        try {
            return cluster.cache().capabilities().hidden(kind) && new Discovery(client).serves(kind, kind.plural());
        } catch (RequestFailedException e) {
            throw new ClusterAccessException(
                    "Cannot tell whether " + kind.resource() + " is installed: " + e.getMessage());
        }
    }

    /** A mistyped namespace lists as an empty one, for which a command would find nothing to do and succeed. */
    void requireManifestNamespace() throws ClusterAccessException {
        refuseMistypedNamespace();
        if (!declaresHostnames() && manifestNamespaceExists().equals(Optional.of(false))) {
            throw new ClusterAccessException(
                    "The namespace " + flags.manifestNamespace() + " does not exist. Check --k8s-manifest-ns.");
        }
    }

    /** The same for a command that may run before that namespace is created, or after it is deleted. */
    void refuseMistypedNamespace() throws ClusterAccessException {
        Set<String> elsewhere = declaresHostnames() || manifestNamespaceExists().orElse(false)
                ? Set.of()
                : cluster.reader().namespacesWith(Kind.PROVIDER_HOST);
        if (!elsewhere.isEmpty()) {
            throw new ClusterAccessException(
                    "The namespace %s has no ProviderHosts, but there are some in %s. Check --k8s-manifest-ns."
                            .formatted(flags.manifestNamespace(), String.join(", ", elsewhere)));
        }
    }

    private Optional<Boolean> manifestNamespaceExists() {
        return cluster.reader().namespaceExists(flags.manifestNamespace());
    }

    boolean declaresHostnames() {
        LiveCluster cache = cluster.cache();
        return cache.hostnames().stream()
                .anyMatch(name -> !cache.providerHosts(name).isEmpty());
    }

    Snapshots snapshots() {
        return new Snapshots(cluster.cache(), flags, cluster.cache().store()::readWhole);
    }
}
