package hostnameoperator.interop;

import hostnameoperator.sandbox.Program;
import java.util.stream.Stream;

/** Installs the sandbox's programs before the interop tests start, because the tests have no network access. */
public final class Prerequisites {
    private Prerequisites() {}

    public static void main(String[] arguments) {
        System.out.println("The interop tests take their programs from " + InteropFolder.root());
        Stream.of(
                        Program.ETCD,
                        Program.API_SERVER,
                        Program.CONTROLLER_MANAGER,
                        Program.KUBECTL,
                        Program.HELM,
                        Program.COREDNS,
                        Program.NGINX,
                        Program.TRAEFIK)
                .forEach(Program::path);
    }
}
