package hostnameoperator.policy;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Action;
import hostnameoperator.it.FakeNginxGateway;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.Planner;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One hostname with an allow-list, and a model of whom each proxy would serve. */
abstract class AllowListScenario {
    static final String HOST = "office.example.com";
    static final String NGINX = "/metadata/annotations/nginx.ingress.kubernetes.io~1";
    static final String OFFICE = "203.0.113.0/24";

    final FakeCluster cluster = new FakeCluster();
    final Lease lease = cluster.deploy(aLease().withHost(HOST));

    /** Each object as its controller last saw it. */
    private final Map<Ref, JsonNode> accepted = new HashMap<>();

    enum Proxy {
        INGRESS(null, ""),
        ENVOY(FakeCluster.ENVOY, "SecurityPolicy"),
        NGINX(FakeCluster.NGINX, "SnippetsFilter");

        final String controller;
        final String extension;

        Proxy(String controller, String extension) {
            this.controller = controller;
            this.extension = extension;
        }
    }

    void use(Proxy proxy) {
        cluster.flagMode = proxy == Proxy.INGRESS ? Mode.INGRESS : Mode.GATEWAY_API;
        cluster.controller = proxy.controller;
    }

    void allow(String cidrs) {
        cluster.applyPolicy("office", "{hostnames: [%s], allowFrom: [%s]}", HOST, cidrs);
    }

    Ref route() {
        return new Ref(cluster.flagMode.kinds().get(0), lease.namespace(), HOST);
    }

    Ref extension(Proxy proxy) {
        Kind kind = Planner.watchedKinds().stream()
                .filter(each -> each.toString().equals(proxy.extension))
                .findFirst()
                .orElseThrow();
        return new Ref(kind, lease.namespace(), HOST + "-policy");
    }

    /**
     * Whom a route serves, going by what the Gateway's controller has accepted: a list of CIDRs, everyone or no one.
     */
    String audience(Ref route) {
        if (!cluster.documents.containsKey(route) || !new Route(cluster.documents.get(route)).hasBackend()) {
            return "no one";
        }
        JsonNode json = cluster.json(route);
        if (route.kind() == Kind.INGRESS) {
            return json.at(NGINX + "whitelist-source-range").asText("everyone");
        }
        boolean envoy = FakeCluster.ENVOY.equals(cluster.controller);
        if (envoy && !FakeNginxGateway.filters(json).isEmpty()) {
            return "no one";
        }
        return accepted.entrySet().stream()
                .filter(each -> cluster.documents.containsKey(each.getKey())
                        && each.getKey().namespace().equals(route.namespace()))
                .filter(each -> each.getKey().kind().toString().equals(envoy ? "SecurityPolicy" : "SnippetsFilter"))
                .map(Map.Entry::getValue)
                .filter(each -> envoy
                        || FakeNginxGateway.filters(json)
                                .contains(each.at("/metadata/name").asText()))
                .map(each -> envoy
                        ? each.at("/spec/authorization/rules/0/principal/clientCIDRs/0")
                                .asText("everyone")
                        : each.at("/spec/snippets/0/value").asText().replaceAll("^allow (.*);\ndeny all;\n$", "$1"))
                .findFirst()
                .orElse("everyone");
    }

    void runController() {
        List.copyOf(cluster.documents.keySet()).forEach(ref -> {
            cluster.admit(ref);
            accepted.put(ref, cluster.json(ref));
        });
    }

    void settle() {
        for (int round = 0; round < 4; round++) {
            cluster.settle(HOST);
            runController();
        }
        cluster.settle(HOST);
    }

    /** Lets the operator and the controller take turns, and checks every route after every single write. */
    void settleWithNoOpenMoment() {
        for (int round = 0; round < 8; round++) {
            for (List<Action> actions; !(actions = cluster.plan(HOST).actions()).isEmpty(); ) {
                for (Action action : actions) {
                    cluster.apply(action);
                    assertThat(cluster.routes(HOST))
                            .map(each -> audience(each.meta().ref()))
                            .as("after %s", action)
                            .doesNotContain("everyone");
                }
            }
            runController();
            cluster.now = cluster.now.plusSeconds(6);
        }
    }
}
