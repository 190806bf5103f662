package hostnameoperator.tls;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.Manifest;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Action;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.Planned;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A provider with {@code spec.tls}, in memory. It plays cert-manager and the Gateway's controller when asked to. */
final class TlsFixture {
    static final String HOST = "shop.example";
    static final String GATEWAY = "akash-gateway";

    final FakeCluster cluster = new FakeCluster();
    final Lease lease = cluster.deploy(aLease().withHost(HOST));

    TlsFixture() {
        // A hostname that the Manifest does not list would count as the provider's own.
        var expose = new Manifest.Expose(80, 8080, Set.of(HOST), HttpOptions.DEFAULTS);
        cluster.sendManifest(lease, new Manifest.Service("web", true, List.of(expose)));
    }

    /** Sets the spec of {@code default}. DNS is not checked unless the fields say so. */
    void configure(String fields) {
        ObjectNode spec = Yaml.object("{dns: {check: false}}");
        spec.setAll(Yaml.object("{%s}", fields));
        cluster.applyOperator("default", "%s", spec.toString().replaceAll("^.|.$", ""));
    }

    void configure(String mode, String placement) {
        configure("mode: %s, tls: {issuerRef: {name: letsencrypt}, placement: %s}".formatted(mode, placement));
        settle();
    }

    static Ref ref(Kind kind, String namespace) {
        return new Ref(kind, namespace, HOST);
    }

    Ref inLease(Kind kind) {
        return ref(kind, lease.namespace());
    }

    Planned settle() {
        return cluster.settle(HOST);
    }

    Planned after(Duration time) {
        cluster.now = cluster.now.plus(time);
        return settle();
    }

    String condition() {
        return cluster.condition(HOST, Condition.CERTIFICATE_READY);
    }

    String issuerOf(Ref certificate) {
        return cluster.json(certificate).at("/spec/issuerRef/name").asText();
    }

    /** The namespaces that have an object of this kind. */
    List<String> namespacesWith(Kind kind) {
        return cluster.documents.keySet().stream()
                .filter(ref -> ref.kind() == kind)
                .map(Ref::namespace)
                .toList();
    }

    /** Sets a status that is about the current generation. A condition without a time gets the present one. */
    void report(Ref ref, JsonNode given) {
        cluster.edit(ref, object -> {
            JsonNode status = given.deepCopy();
            status.findParents("type")
                    .forEach(condition -> ((ObjectNode) condition)
                            .<ObjectNode>set("observedGeneration", object.at("/metadata/generation"))
                            .putIfAbsent("lastTransitionTime", object.textNode(cluster.now.toString())));
            object.set("status", status);
        });
    }

    void issue(Ref certificate) {
        report(
                certificate,
                Yaml.object(
                        "{notBefore: '%s', notAfter: '%s', conditions: [{type: Ready, status: 'True'}]}",
                        cluster.now, cluster.now.plus(Duration.ofDays(90))));
    }

    /** Begins a first order or a renewal. */
    void beginOrder(Ref certificate) {
        ObjectNode status = cluster.json(certificate).withObject("/status");
        status.withArray("/conditions").add(Yaml.object("{type: Issuing, status: 'True'}"));
        report(certificate, status);
    }

    /** Creates a ready ClusterIssuer of an ACME server. */
    void issuer(String name, String solvers) {
        cluster.others.removeIf(
                other -> other instanceof ClusterIssuer && other.meta().name().equals(name));
        cluster.others.add(ClusterIssuer.decode(
                cluster.newMeta(new Ref(ClusterIssuer.KIND, "", name)),
                Yaml.object(
                        "{spec: {acme: {server: 'https://acme.test', solvers: [%s]}}, "
                                + "status: {conditions: [{type: Ready, status: 'True'}]}}",
                        solvers)));
    }

    /** The warnings that the tenant gets. */
    List<String> advice() {
        return settle().reports().get(0).tenantAdvice().stream()
                .map(ConditionResult::message)
                .toList();
    }

    void challenge(String namespace, boolean presented, String reason) {
        cluster.others.add(new Challenge(
                cluster.newMeta(new Ref(Challenge.KIND, namespace, "challenge")),
                HOST,
                "letsencrypt",
                true,
                presented,
                reason));
    }

    /** Takes all the places but {@code free}, with other tenants' orders. */
    List<Ref> fillPlaces(int free) {
        return orderOthers(CertificateIndex.MAX_ORDERS - free, i -> "akash1owner" + i);
    }

    /** Takes all the places that this hostname's owner may have, but {@code free}. */
    List<Ref> fillOwnersPlaces(int free) {
        return orderOthers(CertificateIndex.MAX_ORDERS_PER_OWNER - free, i -> Lease.OWNER);
    }

    /** Has cert-manager begin to renew these, so that they take places of renewals. */
    List<Ref> renewing(List<Ref> certificates) {
        certificates.forEach(this::issue);
        certificates.forEach(this::beginOrder);
        return certificates;
    }

    private List<Ref> orderOthers(int count, IntFunction<String> owner) {
        return IntStream.range(0, count)
                .mapToObj(i -> {
                    Lease other = cluster.deploy(aLease().of(owner.apply(i)).withHost("other" + i + ".example"));
                    cluster.settle(other.host());
                    return cluster.documents.keySet().stream()
                            .filter(ref ->
                                    ref.kind() == Kind.CERTIFICATE && ref.name().equals(other.host()))
                            .findFirst()
                            .orElseThrow();
                })
                .toList();
    }

    /** Admits the routes, and serves the oldest ListenerSet, until the operator has nothing more to do. */
    void runGateway(Runnable afterEachWrite) {
        for (int round = 0; round < 12; round++) {
            for (Action action : cluster.plan(HOST).actions()) {
                cluster.apply(action);
                afterEachWrite.run();
            }
            boolean older = false;
            for (Ref ref : List.copyOf(cluster.documents.keySet())) {
                if (Kind.ROUTES.contains(ref.kind())) {
                    cluster.admit(ref);
                } else if (ref.kind() == Kind.LISTENER_SET) {
                    report(ref, Yaml.object(older ? CONFLICTED : SERVED));
                    older = true;
                }
            }
            cluster.now = cluster.now.plusSeconds(10);
        }
    }

    void runGateway() {
        runGateway(() -> {});
    }

    private static final String SERVED =
            "{conditions: [{type: Accepted, status: 'True'}, {type: Programmed, status: 'True'}]}";
    private static final String CONFLICTED = """
            conditions: [{type: Accepted, status: 'False', reason: ListenersNotValid}]
            listeners: [{conditions: [{type: Conflicted, status: 'True', reason: HostnameConflict}]}]
            """;

    /** Fails unless an Ingress has our entry, or the oldest ListenerSet has a route. */
    void assertHttpsIsServed() {
        Optional<String> listener = namespacesWith(Kind.LISTENER_SET).stream().findFirst();
        assertThat(cluster.routes(HOST))
                .map(Route::new)
                .as("the routes, with the listener in %s", listener)
                .anyMatch(route -> route.ref().kind() == Kind.INGRESS
                        ? RouteTls.isOn(route)
                        : listener.filter(RouteTls.namespacesUsed(route)::contains)
                                .isPresent());
    }
}
