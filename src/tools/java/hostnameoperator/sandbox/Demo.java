package hostnameoperator.sandbox;

import static hostnameoperator.sandbox.Lease.aLease;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** {@code mvn -Pdemo} runs the sandbox, a few leases and the packaged operator until Ctrl-C. */
public final class Demo {
    /** The lease that deploy/examples/providerhost.yaml names. */
    private static final long EXAMPLE_DSEQ = 5_950_031;

    private static final String REFUSED_HOST = "cats.example.com";

    private Demo() {}

    public static void main(String[] args) {
        var sandbox = new Sandbox();
        Runtime.getRuntime().addShutdownHook(new Thread(sandbox::close));
        try {
            run(sandbox);
        } catch (IllegalStateException e) {
            System.err.println("The demo cannot start. " + e.getMessage());
            System.exit(1);
        }
        // Maven does not forward SIGTERM, so the demo also stops when Maven exits.
        ProcessHandle.current()
                .parent()
                .orElse(ProcessHandle.current())
                .onExit()
                .join();
        System.exit(0);
    }

    private static void run(Sandbox sandbox) {
        step(1, "Starting etcd and kube-apiserver");
        sandbox.start();
        step(2, "Installing the CRDs");
        sandbox.with(Definitions.AKASH, Definitions.GATEWAY_API, Definitions.OURS)
                .withGarbageCollection();
        step(3, "Starting Traefik");
        sandbox.withProxy();

        step(4, "Deploying six leases: two that work, three that are broken, and one that is blocked");
        var provider = new Provider(sandbox, "lease").withOurPermissions();
        Lease shop = provider.deploy(aLease().numbered(EXAMPLE_DSEQ).withHost("shop.example.com"));
        Lease blog = provider.deploy(aLease().exposing("blog", 80).withHost("blog.apps.example.com"));
        Stream.of(shop, blog).forEach(lease -> new Workload(sandbox.kube(), lease).ready());
        Pods.put(sandbox.kube(), Pods.of("lease", "proxy", Pods.INGRESS_NGINX, Pods.READY));
        deployBrokenLeases(sandbox, provider);
        deployBlockedLease(sandbox, provider);
        Yaml.read(Path.of("deploy/examples/hostnameoperator.yaml")).forEach(sandbox.kube()::put);

        step(5, "Starting the operator");
        provider.start("--probe-address=127.0.0.1:" + sandbox.proxy().port());
        for (Lease lease : List.of(shop, blog)) {
            provider.operator()
                    .until(() ->
                            sandbox.proxy().get(lease.host(), "/").summary().equals(lease.greeting()));
        }
        System.out.printf(
                """

                The demo is running. Ctrl-C stops all of it. Logs are in %s

                The status page:
                  %s/

                Reach a tenant, through an Ingress and through an HTTPRoute:
                  curl -H 'Host: %s' %s/
                  curl -H 'Host: %s' %4$s/

                Declare www.example.com, and see how each hostname is doing:
                  %s --kubeconfig %s apply -f deploy/examples/providerhost.yaml
                  %6$s --kubeconfig %7$s -n lease get hb

                Ask why one is down:
                  target/hostname-operator/bin/hostname-operator explain %s --kubeconfig %7$s
                """,
                sandbox.folder(),
                provider.web().url(),
                shop.host(),
                sandbox.proxy().url(),
                blog.host(),
                Program.KUBECTL.path(),
                sandbox.adminConfig(),
                REFUSED_HOST);
    }

    private static void deployBrokenLeases(Sandbox sandbox, Provider provider) {
        Lease crashing = provider.deploy(aLease().exposing("api", 80).withHost("api.example.com"));
        var workload = new Workload(sandbox.kube(), crashing);
        workload.crashLooping();
        sandbox.kube()
                .edit(
                        workload.path("EndpointSlice"),
                        slice -> slice.withObject("/endpoints/0/conditions").put("serving", false));
        Lease refused = provider.declare(provider.sendManifest(
                aLease().of(Lease.OTHER_OWNER).exposing("nine_lives", 80).withHost(REFUSED_HOST)));
        sandbox.createNamespace(refused.namespace());
        provider.declare(aLease().withHost("closed.example.com"));
    }

    private static void deployBlockedLease(Sandbox sandbox, Provider provider) {
        Lease phishing = provider.deploy(aLease().of(Lease.OTHER_OWNER).withHost("login-bank.example.com"));
        sandbox.kube().put("""
                apiVersion: hostname.akash.network/v1alpha1
                kind: HostnamePolicy
                metadata: {name: abuse-1234, namespace: lease}
                spec: {hostnames: [%s], block: {by: abuse-desk, reason: "phishing, abuse report 1234"}}
                """, phishing.host());
    }

    private static void step(int number, String what) {
        System.out.println("[" + number + "/5] " + what);
    }
}
