package hostnameoperator.plan;

import static hostnameoperator.sandbox.Lease.aLease;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.Route;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.proxy.nginx.NginxKinds;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** Random things that tenants, staff, controllers and crashes do to a small {@link FakeCluster}. */
public final class RandomMutator {
    static final List<String> HOSTS = List.of("a.example", "b.example");
    static final String FOREIGN = "not-ours";

    private static final List<Lease> LEASES = List.of(aLease(), aLease(), aLease().of(Lease.OTHER_OWNER));

    private static final List<String> CONTROLLERS =
            Arrays.asList(FakeCluster.ENVOY, FakeCluster.NGINX, "example.com/other", null);

    private final FakeCluster cluster;
    private final Random random;

    RandomMutator(FakeCluster cluster, long seed) {
        this.cluster = cluster;
        this.random = new Random(seed);
        cluster.flagMode = any(List.of(Mode.values()));
        cluster.controller = any(CONTROLLERS);
        if (random.nextInt(4) == 0) {
            cluster.restrict(Capabilities.Unavailability.FORBIDDEN, NginxKinds.CLIENT_POLICY, NginxKinds.PROXY_POLICY);
        }
        LEASES.forEach(lease -> cluster.sendManifest(lease, options()));
        HOSTS.forEach(host -> cluster.declare(host, host, LEASES.get(0), true));
    }

    public static ObjectNode filterRef(String name) {
        return Yaml.object(
                "{type: ExtensionRef, extensionRef: {group: gateway.nginx.org, kind: SnippetsFilter, name: %s}}", name);
    }

    void mutate() {
        String host = any(HOSTS);
        Lease lease = any(LEASES);
        switch (random.nextInt(18)) {
            case 0 ->
                cluster.declare(
                        random.nextInt(4) == 0 ? "by-hand" : host,
                        random.nextInt(6) == 0 ? any(HOSTS) : host,
                        lease,
                        random.nextInt(5) > 0);
            case 1 -> cluster.hosts.remove(random.nextBoolean() ? host : "by-hand");
            case 2, 3 -> cluster.sendManifest(lease, options());
            case 4 -> cluster.manifests.remove(lease.namespace());
            case 5 ->
                cluster.configure(random.nextInt(4) == 0 ? null : any(List.of(Mode.values())), random.nextInt(6) == 0);
            case 6 -> cluster.now = cluster.now.plusSeconds(random.nextInt(40));
            case 7 -> cluster.states.clear();
            case 8 -> someObject(ref -> cluster.documents.remove(ref));
            case 9 -> someObject(this::tamper);
            case 10 -> foreignRoute(host, lease);
            case 11 -> leaveAsTheGoOperatorMight(host, lease);
            case 12 -> cluster.bindings.remove(host);
            case 13 -> cluster.controller = any(CONTROLLERS);
            case 14 -> cluster.provider = any(GatewayImplementations.names());
            default ->
                List.copyOf(cluster.documents.keySet()).stream()
                        .filter(ref -> random.nextInt(4) > 0)
                        .forEach(cluster::admit);
        }
    }

    private HttpOptions options() {
        return HttpOptions.of(
                field -> BigDecimal.valueOf(
                        any(field.contains("buffers") ? List.of(0, 0, 0, 8) : List.of(0, 3, 5000, 60_000))),
                any(List.of(List.of(), List.of("503"), List.of("error", "non_idempotent"))));
    }

    private void someObject(Consumer<Ref> victim) {
        if (!cluster.documents.isEmpty()) {
            victim.accept(any(List.copyOf(cluster.documents.keySet())));
        }
    }

    private void tamper(Ref ref) {
        cluster.edit(ref, object -> {
            switch (Kind.ROUTES.contains(ref.kind()) && !object.has(FOREIGN) ? random.nextInt(4) : -1) {
                case 0 -> object.withObject("/metadata").remove("labels");
                case 1 -> object.withObject("/metadata").remove("annotations");
                case 2 -> object.withObject("/spec").remove("rules");
                case 3 -> object.withObject("/metadata/annotations").put(Route.PAUSED, "true");
                default -> object.withObject("/metadata/annotations").put("note", "by staff");
            }
        });
    }

    /** One with no labels where ours would go, or a well-formed one of another provider. */
    private void foreignRoute(String host, Lease lease) {
        ObjectNode route = aLease().at(Lease.OTHER_PROVIDER)
                .withHost(host)
                .routeOfTheGoOperator(any(Kind.ROUTES).toString())
                .put(FOREIGN, true);
        if (random.nextBoolean()) {
            route.withObject("/metadata").put("namespace", lease.namespace()).remove("labels");
        }
        cluster.documents
                .keySet()
                .removeIf(ref -> ref.toString()
                        .equals(route.get("kind").asText() + " "
                                + route.at("/metadata/namespace").asText() + "/" + host));
        cluster.put(route);
    }

    /** A route with a filter that sets several options: the Go operator's own, or one by staff. */
    private void leaveAsTheGoOperatorMight(String host, Lease lease) {
        cluster.documents
                .keySet()
                .removeIf(ref -> ref.namespace().equals(lease.namespace())
                        && ref.name().contains(host)
                        && ref.kind() != Kind.INGRESS);
        boolean byStaff = random.nextBoolean();
        String name = byStaff ? "staff-" + host : host;
        ObjectNode route = aLease().withHost(host).routeOfTheGoOperator("HTTPRoute");
        route.withObject("/metadata")
                .put("namespace", lease.namespace())
                .set("labels", Yaml.MAPPER.valueToTree(lease.id().labels()));
        route.withArray("/spec/rules/0/filters").add(filterRef(name));
        Ref routeRef = cluster.put(route);
        ObjectNode filter = Yaml.object(
                "{kind: SnippetsFilter, metadata: {name: %s, namespace: '%s'}, spec: {snippets: [{context: "
                        + "http.server.location, value: \"%s\"}]}}",
                name,
                lease.namespace(),
                "client_max_body_size 5;\\nproxy_read_timeout 5s;\\nproxy_next_upstream_tries 5;");
        if (byStaff) {
            filter.put(FOREIGN, true);
        } else {
            filter.withArray("/metadata/ownerReferences")
                    .addObject()
                    .put("kind", "HTTPRoute")
                    .put("name", host)
                    .put("uid", cluster.documents.get(routeRef).meta().uid());
        }
        cluster.admit(cluster.put(filter));
        if (random.nextBoolean()) {
            cluster.admit(routeRef);
        }
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
