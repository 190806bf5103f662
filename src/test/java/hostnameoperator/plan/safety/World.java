package hostnameoperator.plan.safety;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.cluster.Failure;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.ProviderHostStorage;
import hostnameoperator.core.Action;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.RetryState;
import hostnameoperator.it.FakeNginxGateway;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.Inputs;
import hostnameoperator.plan.Planned;
import hostnameoperator.plan.Planner;
import hostnameoperator.policy.AllowList;
import hostnameoperator.preview.Preview;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.route.DeletionGuard;
import hostnameoperator.runtime.DeletionDelays;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.status.Outcome;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * A provider in memory, with the operator, a proxy's controller, cert-manager, the garbage collector and a webhook that
 * removes allow-lists. It answers what a visitor would get, and shares no code with the planner for that.
 */
final class World {
    static final String WHITELIST = "/metadata/annotations/nginx.ingress.kubernetes.io~1whitelist-source-range";

    private static final int MAX_WRITES_PER_OBJECT = 8;

    final FakeCluster cluster = new FakeCluster();
    final Set<String> hostnames = new TreeSet<>();
    boolean webhookStrips;

    private DeletionGuard guard;
    private boolean busy;

    enum Audience {
        NOBODY,
        THE_LIST,
        EVERYONE
    }

    World() {
        restart();
    }

    void restart() {
        guard = new DeletionGuard(DeletionDelays.DEFAULT);
        cluster.states.clear();
        cluster.deletionHolds = DeletionHolds.UNDECIDED;
    }

    /**
     * Lets everyone act until nothing changes. {@code afterWrite} gets the hostname and its audience before the write.
     */
    void run(int rounds, BiConsumer<String, Audience> afterWrite) {
        for (int round = 0; round < rounds && (round < 2 || busy); round++) {
            DeletionHolds before = cluster.deletionHolds;
            busy = false;
            hostnames.forEach(hostname -> reconcile(hostname, afterWrite));
            hostnames.removeIf(
                    hostname -> cluster.states.get(hostname).statuses().isEmpty());
            decide(guard, cluster.now);
            busy |= !cluster.deletionHolds.equals(before);
            collectGarbage();
            List.copyOf(cluster.documents.keySet()).forEach(this::report);
            cluster.now = cluster.now.plusSeconds(6);
        }
    }

    void run(int rounds) {
        run(rounds, (hostname, before) -> {});
    }

    private void decide(DeletionGuard by, Instant time) {
        by.observe(ProviderHostStorage.INTACT, time);
        cluster.deletionHolds = by.decide(time, false);
    }

    private void reconcile(String hostname, BiConsumer<String, Audience> afterWrite) {
        Map<Ref, Integer> writes = new HashMap<>();
        cluster.attempt = RetryState.FIRST;
        Planned plan = cluster.plan(hostname);
        for (int round = 0; !plan.actions().isEmpty() || !plan.statusActions().isEmpty(); round++) {
            assertThat(round).as("plans for %s, up to %s", hostname, plan).isLessThan(40);
            if (plan.actions().isEmpty()) {
                plan.statusActions().forEach(cluster::apply);
            }
            for (Action action : plan.actions()) {
                Audience before = audience(hostname);
                if (!write(action, writes)) {
                    break;
                }
                busy = true;
                afterWrite.accept(hostname, before);
            }
            plan = cluster.plan(hostname);
        }
        busy |= plan.deletions().stream().anyMatch(deletion -> !deletion.stuck())
                || plan.removals().stream()
                        .anyMatch(removal -> !cluster.deletionHolds.held().containsKey(removal.route()));
        cluster.attempt = RetryState.FIRST;
        guard.observe(cluster.inputs(hostname).snapshot(), plan.removals(), cluster.now);
    }

    private boolean write(Action action, Map<Ref, Integer> writes) {
        Ref target = action.target();
        String json = action instanceof Action.Create create
                ? create.json()
                : action instanceof Action.Update update ? update.json() : "{}";
        if (!(action instanceof Action.Delete) && writes.merge(target, 1, Integer::sum) > MAX_WRITES_PER_OBJECT) {
            return fail(target, Failure.Type.REFUSED);
        }
        if (AllowList.lostInAdmission(
                        target, json, admitted(JsonTrees.parse(json)).toString())
                .isPresent()) {
            return fail(target, Failure.Type.ALTERED);
        }
        cluster.apply(action);
        if (webhookStrips && cluster.documents.containsKey(target)) {
            cluster.edit(target, this::admitted);
        }
        return true;
    }

    private boolean fail(Ref target, Failure.Type type) {
        cluster.attempt = cluster.attempt.failed(target, new Failure(type, "admission undoes it"));
        return false;
    }

    private JsonNode admitted(JsonNode object) {
        if (webhookStrips) {
            strip((ObjectNode) object);
        }
        return object;
    }

    /** Removes whatever carries an allow-list from an object. */
    static void strip(ObjectNode object) {
        JsonTrees.set(object, WHITELIST, null);
        JsonTrees.set(object, "/spec/authorization", null);
        object.at("/spec/rules").forEach(rule -> {
            if (rule.path("filters") instanceof ArrayNode filters) {
                filters.removeIf(
                        filter -> filter.at("/extensionRef/name").asText().endsWith("-policy"));
            }
        });
    }

    private void collectGarbage() {
        Set<String> uids = cluster.documents.values().stream()
                .map(found -> found.meta().uid())
                .collect(toSet());
        cluster.documents.values().removeIf(found -> {
            List<String> owners = JsonTrees.parse(found.json())
                    .at("/metadata/ownerReferences")
                    .findValuesAsText("uid");
            return !owners.isEmpty() && owners.stream().noneMatch(uids::contains);
        });
    }

    private void report(Ref ref) {
        if (!Kind.TLS.contains(ref.kind())) {
            cluster.admit(ref);
            return;
        }
        cluster.edit(ref, object -> object.set("status", Yaml.object("""
                notAfter: '2031-01-01T00:00:00Z'
                conditions:
                  - {type: Ready, status: 'True', observedGeneration: %s}
                  - {type: Accepted, status: 'True', observedGeneration: %1$s}
                  - {type: Programmed, status: 'True', observedGeneration: %1$s}
                """, object.at("/metadata/generation"))));
    }

    Set<Ref> routes() {
        return cluster.documents.keySet().stream()
                .filter(ref -> Kind.ROUTES.contains(ref.kind()))
                .collect(toSet());
    }

    /** The routes that there would be after what {@code plan} prints, with nothing that an operator remembers. */
    Set<Ref> predictedRoutes() {
        restart();
        var own = new DeletionGuard(DeletionDelays.DEFAULT);
        PlanContext context = PlanContext.fresh(cluster.now, RetryState.FIRST, cluster::latest);
        List<Inputs> undecided = snapshots();
        undecided.forEach(inputs ->
                own.observe(inputs.snapshot(), Planner.plan(inputs, context).removals(), cluster.now));
        decide(own, cluster.now.plus(DeletionGuard.WAIT_LIMIT));
        Set<Ref> routes = routes();
        for (Inputs inputs : snapshots()) {
            for (Preview.Change change : Preview.of(Outcome.of(Planner.plan(inputs, context), Optional.empty()))
                    .changes()) {
                var ref = new Ref(
                        change.kind().equals("Ingress") ? Kind.INGRESS : Kind.HTTP_ROUTE,
                        change.namespace(),
                        change.name());
                if (change.toRoute() && change.action().equals("delete")) {
                    routes.remove(ref);
                } else if (change.toRoute()) {
                    routes.add(ref);
                }
            }
        }
        restart();
        return routes;
    }

    private List<Inputs> snapshots() {
        return hostnames.stream().map(cluster::inputs).toList();
    }

    private Stream<JsonNode> routesOf(String hostname) {
        return cluster.routes(hostname).stream().map(route -> JsonTrees.parse(route.json()));
    }

    boolean isHeld(String hostname) {
        return routesOf(hostname).anyMatch(route -> route.at("/metadata/labels").has(DeletionHolds.LABEL));
    }

    Audience audience(String hostname) {
        return routesOf(hostname)
                .map(this::audience)
                .max(Comparator.naturalOrder())
                .orElse(Audience.NOBODY);
    }

    private Audience audience(JsonNode route) {
        if (route.path("kind").asText().equals("Ingress")) {
            return route.at(WHITELIST).isMissingNode() ? Audience.EVERYONE : Audience.THE_LIST;
        }
        if (route.at("/spec/rules/0/backendRefs").isEmpty()) {
            return Audience.NOBODY;
        }
        String name = route.at("/metadata/name").asText() + "-policy";
        boolean restricted = FakeCluster.ENVOY.equals(cluster.controller)
                ? find("SecurityPolicy", route.at("/metadata/namespace").asText(), name)
                        .anyMatch(policy -> policy.path("spec").has("authorization"))
                : FakeNginxGateway.filters(route).contains(name);
        return restricted ? Audience.THE_LIST : Audience.EVERYONE;
    }

    /** The UID of the Certificate that a visitor would be shown. */
    Optional<String> certificate(String hostname) {
        return routesOf(hostname)
                .flatMap(route -> {
                    String own = route.at("/metadata/namespace").asText();
                    return Stream.concat(
                            route.at("/spec/tls").valueStream().map(entry -> own),
                            route.at("/spec/parentRefs")
                                    .valueStream()
                                    .filter(parent ->
                                            parent.path("kind").asText().equals("ListenerSet"))
                                    .map(parent -> parent.path("namespace").asText(own))
                                    .filter(namespace -> find("ListenerSet", namespace, hostname)
                                            .findAny()
                                            .isPresent()));
                })
                .flatMap(namespace ->
                        Stream.ofNullable(cluster.documents.get(new Ref(Kind.CERTIFICATE, namespace, hostname))))
                .map(found -> found.meta().uid())
                .findFirst();
    }

    private Stream<JsonNode> find(String kind, String namespace, String name) {
        return cluster.documents.keySet().stream()
                .filter(ref -> ref.name().equals(name)
                        && ref.namespace().equals(namespace)
                        && ref.kind().toString().equals(kind))
                .map(cluster::json);
    }
}
