package hostnameoperator.sandbox;

import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A program that the sandbox runs, with its pinned version and its official download. */
public enum Program {
    ETCD("etcd", "etcd", "3.4.16"),
    API_SERVER("kube-apiserver", "kubernetes-server", "1.34.3"),
    CONTROLLER_MANAGER("kube-controller-manager", "kubernetes-server", "1.34.3"),
    SCHEDULER("kube-scheduler", "kubernetes-server", "1.34.3"),
    KUBELET("kubelet", "kubernetes-server", "1.34.3"),
    KUBE_PROXY("kube-proxy", "kubernetes-server", "1.34.3"),
    KUBECTL("kubectl", "kubernetes-client", "1.34.3"),
    TRAEFIK("traefik", "traefik", "3.7.1"),
    HELM("helm", "kubernetes-helm", "4.2.0"),
    COREDNS("coredns", "coredns", "1.8.4"),
    NGINX("nginx", "nginx", "1.30.0");

    private static final Map<Program, Path> FOUND = new ConcurrentHashMap<>();

    final String file;
    final String condaPackage;
    final String version;

    /** The URL of a program or of a .tar.gz that contains it, and of a file that lists its SHA-256. */
    record Release(URI download, URI checksums) {}

    Program(String file, String condaPackage, String version) {
        this.file = file;
        this.condaPackage = condaPackage;
        this.version = version;
    }

    /** Finds the program, or installs it. */
    public String path() {
        return FOUND.computeIfAbsent(this, program -> new Installer(System.getenv(), Program::release).provide(program))
                .toString();
    }

    private Optional<Release> release() {
        if (!System.getProperty("os.name").equals("Linux")) {
            return Optional.empty();
        }
        String arch = System.getProperty("os.arch").equals("aarch64") ? "arm64" : System.getProperty("os.arch");
        String github = "https://github.com/%s/releases/download/v" + version + "/";
        return switch (this) {
            case ETCD ->
                release(
                        github.formatted("etcd-io/etcd"),
                        "etcd-v%s-linux-%s.tar.gz".formatted(version, arch),
                        "SHA256SUMS");
            case API_SERVER, CONTROLLER_MANAGER, SCHEDULER, KUBELET, KUBE_PROXY, KUBECTL ->
                release("https://dl.k8s.io/release/v%s/bin/linux/%s/".formatted(version, arch), file, file + ".sha256");
            case TRAEFIK ->
                release(
                        github.formatted("traefik/traefik"),
                        "traefik_v%s_linux_%s.tar.gz".formatted(version, arch),
                        "traefik_v%s_checksums.txt".formatted(version));
            case HELM -> {
                String archive = "helm-v%s-linux-%s.tar.gz".formatted(version, arch);
                yield release("https://get.helm.sh/", archive, archive + ".sha256sum");
            }
            case COREDNS -> {
                String archive = "coredns_%s_linux_%s.tgz".formatted(version, arch);
                yield release(github.formatted("coredns/coredns"), archive, archive + ".sha256");
            }
            case NGINX -> Optional.empty();
        };
    }

    private static Optional<Release> release(String folder, String download, String checksums) {
        return Optional.of(new Release(URI.create(folder + download), URI.create(folder + checksums)));
    }
}
