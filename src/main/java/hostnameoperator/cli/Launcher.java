package hostnameoperator.cli;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs {@link Main} in a class loader of its own. If our libraries were on the JVM's
 * class path, Open Liberty's features would load them in place of their own.
 */
public final class Launcher {
    private Launcher() {}

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        Path wlp = Path.of(System.getProperty("hostnameoperator.wlp"));
        Path server = wlp.resolve("usr/servers/hostname-operator");
        List<URL> classPath = new ArrayList<>(List.of(
                wlp.resolveSibling("lib/hostname-operator.jar").toUri().toURL(),
                // The resources are here, and users may edit microprofile-config.properties.
                server.resolve("apps/hostname-operator.war/WEB-INF/classes")
                        .toUri()
                        .toURL()));
        for (Path folder : List.of(server.resolve("libraries"), wlp.resolveSibling("lib/config"))) {
            try (Stream<Path> jars = Files.list(folder)) {
                for (Path jar : jars.sorted().toList()) {
                    classPath.add(jar.toUri().toURL());
                }
            }
        }
        new URLClassLoader(classPath.toArray(URL[]::new))
                .loadClass("hostnameoperator.cli.Main")
                .getMethod("main", String[].class)
                .invoke(null, (Object) args);
    }
}
