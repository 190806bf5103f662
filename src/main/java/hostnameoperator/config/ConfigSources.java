package hostnameoperator.config;

import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.eclipse.microprofile.config.spi.ConfigSourceProvider;

/**
 * The sources that we add to MicroProfile Config. A higher ordinal wins. System properties have 400, and
 * {@code microprofile-config.properties} has 100.
 */
public final class ConfigSources implements ConfigSourceProvider {
    public static final String COMMAND_LINE_NAME = "the command line";

    private static final int COMMAND_LINE = 700;
    private static final int VARIABLES = 350;
    private static final int CONFIG_MAP = 200;
    private static final int COMMAND_DEFAULTS = 10;

    /** Open Liberty finds this method through {@code META-INF/services}. */
    @Override
    public Iterable<ConfigSource> getConfigSources(ClassLoader loader) {
        return of(CommandLineFlags.ofProcess(), System.getenv());
    }

    public static List<ConfigSource> of(CommandLineFlags flags, Map<String, String> environment) {
        return List.of(
                new MapSource(COMMAND_LINE_NAME, COMMAND_LINE, flags.values()),
                new VariableSource(VARIABLES, environment),
                new MapSource(
                        "the default of hostname-operator",
                        COMMAND_DEFAULTS,
                        flags.olderSpelling() ? Map.of(Flag.LISTEN.toString(), "0.0.0.0:8085") : Map.of()));
    }

    /** The deployed operator's ConfigMap, for commands that run outside its pod. */
    public static ConfigSource ofConfigMap(String name, Map<String, String> data) {
        return new MapSource(name, CONFIG_MAP, data);
    }
}
