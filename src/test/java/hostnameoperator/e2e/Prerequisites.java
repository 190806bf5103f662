package hostnameoperator.e2e;

import hostnameoperator.interop.InteropFolder;
import hostnameoperator.release.MachineBase;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Says what this machine lacks to be a node. Installs the sandbox's programs, because the tests have no network. */
public final class Prerequisites {
    private Prerequisites() {}

    public static void main(String[] arguments) {
        List<String> missing = missing();
        if (!missing.isEmpty()) {
            System.err.println("The end-to-end tests cannot run. They need:");
            missing.forEach(each -> System.err.println("- " + each));
            System.exit(1);
        }
        EnumSet.complementOf(EnumSet.of(Program.NGINX)).forEach(Program::path);
        if (hasInteropFolder()) {
            Stream.of("envoy", "envoy-gateway", "kube-router").forEach(InteropFolder::program);
            InteropFolder.file("gateway-helm");
        }
    }

    static boolean hasInteropFolder() {
        return !System.getenv().getOrDefault("INTEROP_DIR", "").isEmpty();
    }

    static Optional<Path> cniPlugins() {
        return Stream.of("/usr/lib/cni", "/usr/libexec/cni", "/opt/cni/bin")
                .map(Path::of)
                .filter(folder -> Files.exists(folder.resolve("portmap")))
                .findFirst();
    }

    private static List<String> missing() {
        List<String> missing = new ArrayList<>();
        if (!succeeds("unshare --net --mount --cgroup --pid --fork --mount-proc true")) {
            missing.add("root, with the right to make namespaces and mounts");
        } else if (!succeeds("test -w /sys/fs/cgroup/cgroup.procs -o -w /sys/fs/cgroup/memory/cgroup.procs")) {
            missing.add("cgroups that can be written, in /sys/fs/cgroup");
        }
        if (!Files.exists(Path.of("/proc/sys/net/bridge"))) {
            missing.add("the kernel module br_netfilter");
        }
        if (Path.of("").toAbsolutePath().startsWith("/var/lib")) {
            missing.add("a checkout outside /var/lib, which the node replaces with its own");
        }
        if (cniPlugins().isEmpty()) {
            missing.add("the CNI plugins, from Debian's package containernetworking-plugins");
        }
        if (MachineBase.builder().isEmpty()) {
            missing.add("Java " + MachineBase.JAVA + " in /usr/lib/jvm, for the operator's image");
        }
        packages().forEach((program, debian) -> {
            if (!succeeds("command -v " + program)) {
                missing.add(program + " on PATH, from Debian's package " + debian);
            }
        });
        return missing;
    }

    private static Map<String, String> packages() {
        Map<String, String> packages = new TreeMap<>(
                Map.of("busybox", "busybox-static", "ctr", "containerd", "ip", "iproute2", "setpriv", "util-linux"));
        Stream.of("containerd", "docker-registry", "iptables", "runc").forEach(name -> packages.put(name, name));
        if (hasInteropFolder()) {
            packages.put("ipset", "ipset");
        }
        return packages;
    }

    private static boolean succeeds(String script) {
        return Command.of("sh", "-c", "PATH=$PATH:/usr/sbin:/sbin; " + script)
                        .run()
                        .status()
                == 0;
    }
}
