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
 * The one class of ours on the JVM's class path. It runs {@link Main} from the web application's folder, in a class
 * loader of its own: Liberty's features would otherwise find our libraries, and take them for theirs.
 */
public final class Launcher {
    private Launcher() {}

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        Path server = Path.of(System.getProperty("hostnameoperator.wlp"), "usr/servers/hostname-operator");
        List<URL> classPath = new ArrayList<>(List.of(server.resolve("apps/hostname-operator.war/WEB-INF/classes")
                .toUri()
                .toURL()));
        try (Stream<Path> jars = Files.list(server.resolve("libraries"))) {
            for (Path jar : jars.sorted().toList()) {
                classPath.add(jar.toUri().toURL());
            }
        }
        new URLClassLoader(classPath.toArray(URL[]::new))
                .loadClass("hostnameoperator.cli.Main")
                .getMethod("main", String[].class)
                .invoke(null, (Object) args);
    }
}
