package hostnameoperator.kube.auth;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Where the cluster is configured. Finding it reads no file. There is no fallback to a default address.
 *
 * @param files the kubeconfigs, or none for the pod's service account
 */
public record ConfigLocation(List<Path> files) {
    static final Path SERVICE_ACCOUNT = Path.of("/var/run/secrets/kubernetes.io/serviceaccount");

    /** The first that is set or exists: the flag, KUBECONFIG, the pod's service account, and ~/.kube/config. */
    public static ConfigLocation find(String flag, String context, Map<String, String> environment)
            throws ClusterAccessException {
        return find(flag, context, environment, SERVICE_ACCOUNT);
    }

    static ConfigLocation find(String flag, String context, Map<String, String> environment, Path serviceAccount)
            throws ClusterAccessException {
        try {
            return new ConfigLocation(
                    flag.isEmpty() ? search(context, environment, serviceAccount) : List.of(existing(Path.of(flag))));
        } catch (InvalidPathException e) {
            throw new ClusterAccessException(
                    "Cannot open " + e.getInput() + ": its name cannot be written in this locale. Set LC_ALL=C.UTF-8.");
        }
    }

    private static Path existing(Path file) throws ClusterAccessException {
        if (Files.notExists(file)) {
            throw new ClusterAccessException("Cannot use the kubeconfig " + file + ": there is no such file.");
        }
        return file;
    }

    private static List<Path> search(String context, Map<String, String> environment, Path serviceAccount)
            throws ClusterAccessException {
        String listed = environment.getOrDefault("KUBECONFIG", "");
        if (!listed.isEmpty()) {
            List<Path> files = Stream.of(listed.split(File.pathSeparator))
                    .filter(name -> !name.isEmpty())
                    .map(Path::of)
                    .filter(Files::exists)
                    .toList();
            if (files.isEmpty()) {
                throw new ClusterAccessException("KUBECONFIG is " + listed + ", and no such file exists.");
            }
            return files;
        }
        // A service account has no contexts, and using it would reach another cluster than the one that was named.
        if (context.isEmpty()
                && !environment.getOrDefault("KUBERNETES_SERVICE_HOST", "").isEmpty()
                && Files.exists(serviceAccount.resolve("token"))) {
            return List.of();
        }
        Path home = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".kube", "config");
        if (Files.exists(home)) {
            return List.of(home);
        }
        throw new ClusterAccessException(
                context.isEmpty()
                        ? "No cluster is configured. Checked the flag --kubeconfig, the variable KUBECONFIG, "
                                + "a pod's service account in " + serviceAccount + ", and " + home + "."
                        : "--context needs a kubeconfig. Checked the flag --kubeconfig, the variable KUBECONFIG, and "
                                + home + ".");
    }

    @Override
    public String toString() {
        return files.isEmpty()
                ? "the pod's service account"
                : files.stream().map(Path::toString).collect(joining(File.pathSeparator));
    }
}
