package hostnameoperator.cli;

import hostnameoperator.api.Mode;
import hostnameoperator.config.ConfigSources;
import hostnameoperator.config.Flag;
import hostnameoperator.config.SettingValues;
import hostnameoperator.config.Settings;
import hostnameoperator.core.RoutingFlags;
import hostnameoperator.install.Installation;
import hostnameoperator.kube.ApiReader;
import hostnameoperator.kube.LeaderCheck;
import hostnameoperator.kube.UnwatchedObjects;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The settings and one reading of the cluster, for the commands that start no server.
 *
 * @param configMapError why the ConfigMap that fills in unset flags could not be read, if it could not
 * @param warnings what each command says first, if no operator has been running
 */
record CliContext(
        RestClient client,
        ClusterSession cluster,
        SettingValues values,
        RoutingFlags flags,
        Credentials credentials,
        Optional<String> configMapError,
        List<String> warnings) {

    /** Reads the cluster, and prints the warnings unless the output is for a program. */
    static CliContext open(Invocation invocation) throws ClusterAccessException {
        CliContext cli = load(invocation);
        List<String> warnings = StaleStatuses.warnings(cli);
        if (invocation.output().equals(Invocation.TEXT) && !warnings.isEmpty()) {
            warnings.forEach(invocation.out()::println);
            invocation.out().println();
        }
        return new CliContext(
                cli.client, cli.cluster, cli.values, cli.flags, cli.credentials, cli.configMapError, warnings);
    }

    static CliContext load(Invocation invocation) throws ClusterAccessException {
        return load(invocation, Scope.CLUSTER);
    }

    static CliContext load(Invocation invocation, Scope scope) throws ClusterAccessException {
        SettingValues values = invocation.settings();
        Credentials credentials = credentials(invocation);
        RestClient client = connect(invocation, credentials, Settings.of(values));
        Optional<String> configMapError = Optional.empty();
        // Ours counts if it exists. Akash's is then that of a Go operator which does not run.
        for (String name : List.of(Installation.OUR_NAME, Installation.AKASH_NAME)) {
            String configMap = "ConfigMap " + Installation.AKASH_NAMESPACE + "/" + name;
            try {
                Map<String, String> data = new ApiReader(client).configMap(Installation.AKASH_NAMESPACE, name);
                if (!data.isEmpty()) {
                    values = invocation.settings(ConfigSources.ofConfigMap(configMap, data));
                    break;
                }
            } catch (RequestFailedException e) {
                configMapError = Optional.of(tolerated(e, configMap, credentials));
            }
        }
        RoutingFlags flags = Settings.of(values).routing();
        ClusterSession cluster = ClusterSession.load(client, flags.manifestNamespace(), scope);
        return new CliContext(client, cluster, values, flags, credentials, configMapError, List.of());
    }

    private static String tolerated(RequestFailedException error, String configMap, Credentials credentials)
            throws ClusterAccessException {
        if (error.code() == 401) {
            throw new ClusterAccessException(
                    "The API server at %s rejects your credentials: %s".formatted(credentials, error.getMessage()));
        }
        String message = configMap + " cannot be read: " + error.getMessage();
        if (error.answered() && !error.forbidden()) {
            // The defaults could name another namespace or Gateway than the running operator uses.
            throw new ClusterAccessException(message);
        }
        return message;
    }

    /** For a command that does not read the cluster. */
    static RestClient connect(Invocation invocation) throws ClusterAccessException {
        return connect(invocation, credentials(invocation), Settings.of(invocation.settings()));
    }

    private static RestClient connect(Invocation invocation, Credentials credentials, Settings given)
            throws ClusterAccessException {
        var rateLimiter = new RateLimiter(given.work().qps(), given.work().burst());
        var client = new RestClient(credentials, rateLimiter, RequestCounter.NONE);
        invocation.clients().add(client);
        return client;
    }

    private static Credentials credentials(Invocation invocation) throws ClusterAccessException {
        Settings given = Settings.of(invocation.settings());
        return Credentials.find(given.kubeconfig(), given.context(), invocation.environment());
    }

    /** The operator's address for probes is meant for its own network, so only the command line can give one. */
    Probing probing() {
        if (values.get(Flag.PROBE_ADDRESS).origin().equals(ConfigSources.COMMAND_LINE_NAME)
                && Settings.of(values).probing() instanceof Probing.At given) {
            return given;
        }
        return warnings.isEmpty() ? Probing.Mode.LAST_RESULT : Probing.Mode.OFF;
    }

    Installation installation() {
        String given = values.get(Flag.POD_NAMESPACE).text();
        return new Installation(new UnwatchedObjects(client), given.isEmpty() ? Installation.AKASH_NAMESPACE : given);
    }

    LeaderCheck leaderCheck() {
        Set<String> likely = Set.copyOf(List.of(
                Settings.of(values).instance().namespace(), installation().namespace()));
        return new LeaderCheck(client, flags.manifestNamespace(), likely);
    }

    /** Reads the cluster again. */
    CliContext reload() throws ClusterAccessException {
        ClusterSession fresh = ClusterSession.load(client, flags.manifestNamespace(), Scope.CLUSTER);
        return new CliContext(client, fresh, values, flags, credentials, configMapError, warnings);
    }

    CliContext withMode(Mode mode) {
        return new CliContext(client, cluster, values, flags.withMode(mode), credentials, configMapError, warnings);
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
