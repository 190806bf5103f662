package hostnameoperator.config;

import static java.util.Objects.requireNonNullElse;

import hostnameoperator.net.Hostnames;
import hostnameoperator.proxy.GatewayImplementations;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Matcher;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.spi.ConfigSource;

/**
 * The text of each setting in a {@link Config}, and where it came from.
 *
 * <p>It asks each source in order of precedence, because {@link Config#getValue} differs from the Go operator in three
 * ways. Here an empty value leaves the setting to the next source. A setting's second name, and {@code listen}, have
 * the precedence of the source that holds them. And a variable without a prefix is never read.
 */
public final class SettingValues {
    private final Map<Flag, Value> values = new EnumMap<>(Flag.class);

    public record Value(String text, String origin) {}

    public SettingValues(Config config) {
        for (ConfigSource source : config.getConfigSources()) {
            if (!readsUnprefixedVariables(source)) {
                read(source).forEach(values::putIfAbsent);
            }
        }
    }

    public Value get(Flag flag) {
        return values.getOrDefault(flag, new Value(flag.defaultValue(), "the default"));
    }

    /** Kubernetes sets {@code REST_PORT=tcp://...} in a pod if its namespace has a Service named {@code rest}. */
    private static boolean readsUnprefixedVariables(ConfigSource source) {
        return source.getName().contains("EnvConfigSource");
    }

    private static Map<Flag, Value> read(ConfigSource source) {
        Map<Flag, Value> found = new EnumMap<>(Flag.class);
        for (Flag flag : Flag.values()) {
            for (String name : flag.names()) {
                String text = requireNonNullElse(source.getValue(name), "").strip();
                if (!text.isEmpty()) {
                    found.putIfAbsent(flag, new Value(resolveAlias(name, text), origin(source, name)));
                }
            }
        }
        Value listen = found.remove(Flag.LISTEN);
        if (listen != null) {
            found.putAll(splitListen(listen));
        }
        return found;
    }

    /** Akash's charts set {@code gateway-implementation=nginx} on any Gateway, and the Go operator ignores it. */
    private static String resolveAlias(String name, String text) {
        return name.equals("gateway-implementation") && text.equalsIgnoreCase("nginx")
                ? GatewayImplementations.AUTO
                : text;
    }

    private static Map<Flag, Value> splitListen(Value listen) {
        Matcher parts = Hostnames.HOST_AND_PORT.matcher(listen.text);
        if (!parts.matches()) {
            throw new InvalidConfigException(Flag.LISTEN, listen, "host:port, such as 0.0.0.0:8085");
        }
        String host = requireNonNullElse(parts.group(1), parts.group(2));
        String origin = "listen, in " + listen.origin;
        return Map.of(
                Flag.REST_ADDRESS, new Value(host.isEmpty() ? Flag.REST_ADDRESS.defaultValue() : host, origin),
                Flag.REST_PORT, new Value(parts.group(3), origin));
    }

    private static String origin(ConfigSource source, String property) {
        if (source instanceof VariableSource variables) {
            return variables.variable(property).orElseThrow();
        }
        if (source.getName().contains("SysPropConfigSource")) {
            return "a system property";
        }
        String file = "microprofile-config.properties";
        return source.getName().contains(file) ? file : source.getName();
    }
}
