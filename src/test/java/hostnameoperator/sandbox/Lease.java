package hostnameoperator.sandbox;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.GeneratedHostnames;
import hostnameoperator.akash.LeaseId;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** A tenant's lease, as the provider's daemon would write it. */
public final class Lease {
    public static final String OWNER = "akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27";
    public static final String OTHER_OWNER = "akash12hpj2ma26z3n6rud8x0c5uwjeqh90wgmylejyn";
    public static final List<String> MORE_OWNERS = List.of(
            "akash1d0d6rskgjgtg0amfmcep00j2ws97x0uz5gyf5d",
            "akash1q66scwkeyg5sq8p6sm5atp44zyuueypywu6lty",
            "akash1lqzehmtxnnv0rs89m9jgjjm8f98r06aahyx070",
            "akash16x9spgkccxqxzlw23yr5hcf5akd83ksrmdqwa8");
    public static final String PROVIDER = "akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx";
    public static final String OTHER_PROVIDER = "akash17rgkqee2nf09yp35ta6qg5v2tnww4uqayljvue";

    /** A password in every Manifest. Tests check that it appears nowhere else. */
    public static final String SECRET = "hunter2-planted-secret";

    private static final AtomicLong NEXT_DSEQ = new AtomicLong(7_000_000);

    private final List<String> hosts = new ArrayList<>();
    private String owner = OWNER;
    private String provider = PROVIDER;
    private long dseq = NEXT_DSEQ.incrementAndGet();
    private String service = "web";
    private int port = 80;
    private String options = "{}";
    private int padding;
    private List<String> settings = List.of();

    private Lease() {}

    public static Lease aLease() {
        return new Lease();
    }

    public Lease of(String otherOwner) {
        owner = otherOwner;
        return this;
    }

    public Lease at(String otherProvider) {
        provider = otherProvider;
        return this;
    }

    public Lease numbered(long otherDseq) {
        dseq = otherDseq;
        return this;
    }

    public Lease exposing(String otherService, int otherPort) {
        service = otherService;
        port = otherPort;
        return this;
    }

    public Lease withHost(String hostname) {
        hosts.add(hostname);
        return this;
    }

    /** Sets the {@code http_options}, which are given as YAML. */
    public Lease withOptions(String yaml) {
        options = yaml;
        return this;
    }

    /** Replaces the tenant's settings. Each is given as in {@code RATE_LIMIT=5}. */
    public Lease withSettings(String... variables) {
        settings = Stream.of(variables)
                .map(variable -> "HOSTNAME_OPERATOR_" + variable)
                .toList();
        return this;
    }

    /** Adds this many bytes of environment variables to the Manifest. */
    public Lease paddedBy(int bytes) {
        padding = bytes;
        return this;
    }

    public LeaseId id() {
        return new LeaseId(owner, BigInteger.valueOf(dseq), 1, 1, provider);
    }

    public String namespace() {
        return id().namespace();
    }

    public List<String> hosts() {
        return hosts;
    }

    /** Returns the first hostname. */
    public String host() {
        return hosts.get(0);
    }

    public String generatedHost() {
        return GeneratedHostnames.labelOf(id(), service) + ".ingress.provider.test";
    }

    /** The response of the lease's backend. */
    public String greeting() {
        return "Hello from " + service + " in lease " + dseq;
    }

    /** The API path of the route, policy or filter of the first hostname. */
    public String path(String kind) {
        return Kube.path(kind, namespace(), host());
    }

    public ObjectNode manifest(String manifestNamespace) {
        ObjectNode manifest = Yaml.object(
                """
                apiVersion: akash.network/v2beta2
                kind: Manifest
                metadata: {name: '%s', namespace: %s}
                spec:
                  group:
                    services:
                      - name: '%s'
                        count: 1
                        env: [PASSWORD=%s%8$s]
                        credentials: {password: %4$s}
                        expose: [{port: 8080, external_port: %d, global: true, hosts: %s, http_options: %s}]
                """,
                namespace(),
                manifestNamespace,
                service,
                SECRET,
                port,
                hosts,
                options,
                Stream.generate(() -> ", SETTING=" + UUID.randomUUID())
                        .limit(padding / 47)
                        .collect(joining()));
        settings.forEach(manifest.withArray("/spec/group/services/0/env")::add);
        return manifest;
    }

    public ObjectNode providerHost(String manifestNamespace, String hostname) {
        return Yaml.object("""
                apiVersion: akash.network/v2beta2
                kind: ProviderHost
                metadata: {name: %s, namespace: %s}
                spec: {hostname: %1$s, owner: %s, provider: %s, dseq: %d, gseq: 1, oseq: 1, service_name: '%s', external_port: %d}
                """, hostname, manifestNamespace, owner, provider, dseq, service, port);
    }

    /** The Service, and an EndpointSlice that points to a local backend, because the sandbox runs no pods. */
    List<ObjectNode> workload(Backend backend) {
        return workload(backend.port());
    }

    String service() {
        return service;
    }

    public ObjectNode serviceObject() {
        return Yaml.object("""
                apiVersion: v1
                kind: Service
                metadata:
                  name: %s
                  namespace: '%s'
                  labels: {akash.network: 'true', akash.network/manifest-service: %1$s}
                spec:
                  selector:
                    {akash.network: 'true', akash.network/manifest-service: %1$s, akash.network/namespace: '%2$s'}
                  ports: [{name: http, port: %d, targetPort: 8080}]
                """, service, namespace(), port);
    }

    public List<ObjectNode> workload(int backendPort) {
        return List.of(serviceObject(), Yaml.object("""
                apiVersion: discovery.k8s.io/v1
                kind: EndpointSlice
                metadata: {name: %1$s, namespace: '%2$s', labels: {kubernetes.io/service-name: %1$s}}
                addressType: FQDN
                ports: [{name: http, port: %3$d}]
                endpoints: [{addresses: [127.0.0.1], conditions: {ready: true}}]
                """, service, namespace(), backendPort));
    }

    /** The route that the Go operator writes for the first hostname, if the lease sets no options. */
    public ObjectNode routeOfTheGoOperator(String kind) {
        return routeOfTheGoOperator(kind, host());
    }

    public ObjectNode routeOfTheGoOperator(String kind, String hostname) {
        ObjectNode route = Yaml.read(Path.of("src/test/resources/go-operator/" + kind + ".yaml"))
                .get(0);
        route = (ObjectNode) Yaml.json(route.toString().replace("HOSTNAME", hostname));
        route.withObject("/metadata")
                .put("namespace", namespace())
                .set("labels", Yaml.MAPPER.valueToTree(id().labels()));
        return route;
    }
}
