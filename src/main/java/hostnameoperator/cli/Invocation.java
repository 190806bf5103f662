package hostnameoperator.cli;

import hostnameoperator.config.CommandLineFlags;
import hostnameoperator.config.ConfigSources;
import hostnameoperator.config.Flag;
import hostnameoperator.config.InvalidConfigException;
import hostnameoperator.config.SettingValues;
import hostnameoperator.kube.client.RestClient;
import io.smallrye.config.PropertiesConfigSourceLoader;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.config.SysPropConfigSource;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.config.spi.ConfigSource;

/**
 * What a command is given to run with.
 *
 * @param output the value of {@code --output}
 * @param clients those that the command has made
 */
record Invocation(
        CommandLineFlags flags,
        String output,
        Map<String, String> environment,
        PrintWriter out,
        PrintWriter err,
        List<RestClient> clients)
        implements AutoCloseable {
    static final String TEXT = "text";
    static final String JSON = "json";
    static final String VALUES = "values";

    Invocation(
            CommandLineFlags flags, String output, Map<String, String> environment, PrintWriter out, PrintWriter err) {
        this(flags, output, environment, out, err, new ArrayList<>());
    }

    boolean json() {
        return output.equals(JSON);
    }

    /**
     * Reads the settings from the same sources as the server does. Open Liberty's MicroProfile Config is not available
     * outside the server, so this uses SmallRye Config, on which that is built.
     */
    SettingValues settings(ConfigSource... additional) {
        return new SettingValues(new SmallRyeConfigBuilder()
                .withSources(ConfigSources.of(flags, environment))
                .withSources(new SysPropConfigSource())
                .withSources(PropertiesConfigSourceLoader.inClassPath(
                        "META-INF/microprofile-config.properties",
                        ConfigSource.DEFAULT_ORDINAL,
                        Invocation.class.getClassLoader()))
                .withSources(additional)
                .build());
    }

    /** It holds even if another setting is invalid, so that the error about that one is JSON too. */
    boolean logsJson() {
        try {
            return settings().get(Flag.LOG_FORMAT).text().equalsIgnoreCase("json");
        } catch (InvalidConfigException e) {
            return false;
        }
    }

    /** The JVM would wait 300 ms at its exit for the threads that read from open connections. */
    @Override
    public void close() {
        clients.forEach(RestClient::disconnect);
    }
}
