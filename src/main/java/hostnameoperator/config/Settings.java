package hostnameoperator.config;

import hostnameoperator.api.Mode;
import hostnameoperator.core.RoutingFlags;
import hostnameoperator.serving.Probing;
import hostnameoperator.serving.ProxyAddress;
import hostnameoperator.text.Build;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.logging.Level;

/**
 * The settings, validated and converted to their types.
 *
 * @param kubeconfig empty if unset
 * @param context empty if unset
 * @param probing what {@code probe-address} asks for
 */
public record Settings(
        String kubeconfig,
        String context,
        RoutingFlags routing,
        Work work,
        Web web,
        Log log,
        Instance instance,
        Optional<InetSocketAddress> dnsServer,
        Probing probing,
        boolean takeOver) {

    /** The identity of this replica. */
    public record Instance(String namespace, String name, Elect elect) {}

    /** Whether to use leader election. */
    public enum Elect {
        AUTO,
        TRUE,
        FALSE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Work(int workers, int qps, int burst, Duration retryDelay, Duration pruneInterval) {}

    public record Web(
            String address, int port, Duration refresh, int ignoreListEntries, Duration ignoreListAge, Auth auth) {}

    /** Which requests for the page and the API need a token. */
    public enum Auth {
        /** All but local ones. */
        AUTO,
        NONE,
        KUBERNETES;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Log(Level level, boolean json) {
        static final List<String> NAMES = List.of("debug", "info", "warn", "error");
        private static final List<Level> LEVELS = List.of(Level.FINE, Level.INFO, Level.WARNING, Level.SEVERE);

        /** The name that the flag {@code log-level} uses for this level. */
        public static String name(Level level) {
            return NAMES.get(Math.max(0, LEVELS.indexOf(level)));
        }
    }

    /** Throws {@link InvalidConfigException} for the first value that cannot be used. */
    public static Settings of(SettingValues text) {
        var values = new ValueParser(text);
        values.require(
                Flag.REST_ADDRESS,
                values.text(Flag.REST_ADDRESS).matches("[-A-Za-z0-9.]+|[0-9A-Fa-f.]*:[0-9A-Fa-f:.]+"),
                "an IP address or a host name");
        var routing = new RoutingFlags(
                values.namespace(Flag.K8S_MANIFEST_NS),
                values.text(Flag.INGRESS_MODE).isEmpty()
                        ? null
                        : values.oneOf(Flag.INGRESS_MODE, List.of(Mode.values())),
                values.name(Flag.INGRESS_CLASS),
                values.namespace(Flag.GATEWAY_NAMESPACE),
                values.name(Flag.GATEWAY_NAME),
                values.choice(Flag.GATEWAY_PROVIDER),
                values.size(Flag.PROXY_BUFFER_SIZE),
                values.count(Flag.EVENT_FAILURE_LIMIT, 1_000_000),
                Boolean.parseBoolean(values.choice(Flag.DELETION_GUARD)));
        String namespace = values.text(Flag.POD_NAMESPACE).isEmpty()
                ? routing.manifestNamespace()
                : values.namespace(Flag.POD_NAMESPACE);
        return new Settings(
                values.text(Flag.KUBECONFIG),
                values.text(Flag.CONTEXT),
                routing,
                new Work(
                        values.count(Flag.WORKERS, 256),
                        values.count(Flag.KUBE_API_QPS, 1_000_000),
                        values.count(Flag.KUBE_API_BURST, 1_000_000),
                        values.duration(Flag.RETRY_DELAY),
                        values.duration(Flag.PRUNE_INTERVAL)),
                new Web(
                        values.text(Flag.REST_ADDRESS),
                        values.count(Flag.REST_PORT, 65_535),
                        values.duration(Flag.WEB_REFRESH_INTERVAL),
                        values.count(Flag.IGNORE_LIST_ENTRY_LIMIT, 999_999_999),
                        values.duration(Flag.IGNORE_LIST_AGE_LIMIT),
                        values.oneOf(Flag.AUTH, List.of(Auth.values()))),
                new Log(
                        Log.LEVELS.get(Log.NAMES.indexOf(values.choice(Flag.LOG_LEVEL))),
                        values.choice(Flag.LOG_FORMAT).equals("json")),
                new Instance(
                        namespace,
                        values.text(Flag.POD_NAME).isEmpty() ? hostName() : values.text(Flag.POD_NAME),
                        values.oneOf(Flag.LEADER_ELECT, List.of(Elect.values()))),
                values.server(Flag.DNS_SERVER, "10.96.0.10:53"),
                probing(values),
                Boolean.parseBoolean(values.choice(Flag.TAKE_OVER)));
    }

    private static Probing probing(ValueParser values) {
        // YAML reads an unquoted "off" in the chart's values as false.
        return values.text(Flag.PROBE_ADDRESS).matches("(?i)off|false")
                ? Probing.Mode.OFF
                : values.server(Flag.PROBE_ADDRESS, "10.96.0.20:80, or off")
                        .<Probing>map(given -> new Probing.At(new ProxyAddress(given.getHostString(), given.getPort())))
                        .orElse(Probing.Mode.FIND_PROXY);
    }

    /** Reads the name from the kernel, because InetAddress would also make a DNS query. */
    private static String hostName() {
        try {
            return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
        } catch (IOException e) {
            return System.getenv().getOrDefault("HOSTNAME", Build.NAME);
        }
    }
}
