package hostnameoperator.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Attachment;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.HostClaimDecoder;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.Listener;
import hostnameoperator.core.Action;
import hostnameoperator.core.ManifestDecoder;
import hostnameoperator.core.Need;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.ReconcileState;
import hostnameoperator.core.RetryState;
import hostnameoperator.core.RoutingFlags;
import hostnameoperator.dns.Query;
import hostnameoperator.it.FakeNginxGateway;
import hostnameoperator.policy.PolicyDecoder;
import hostnameoperator.record.RecordWrite;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.DeletionDelays;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.status.Outcome;
import hostnameoperator.status.StatusAction;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Plays the tenants, the controllers and the reconciler on objects in memory. */
public final class FakeCluster extends FakeClusterView {
    public static final String ENVOY = "gateway.envoyproxy.io/gatewayclass-controller";
    public static final String NGINX = "gateway.nginx.org/nginx-gateway-controller";

    public final FakeZone zone = new FakeZone();
    public final Map<String, ReconcileState> states = new HashMap<>();

    public Instant now = Instant.parse("2026-01-01T00:00:00Z");
    public Instant quietSince = now;

    /** How far the operator's wall clock is ahead of the API server's. */
    public Duration wallOffset = Duration.ZERO;

    public Mode flagMode = Mode.INGRESS;
    public RetryState attempt = RetryState.FIRST;
    public String provider = "auto";
    public long bufferSize = 16_384;

    private int versions;

    public RoutingFlags flags() {
        return new RoutingFlags(
                "lease",
                flagMode,
                "akash-ingress-class",
                "akash-gateway",
                "akash-gateway",
                provider,
                bufferSize,
                3,
                true);
    }

    public Meta newMeta(Ref ref) {
        return new Meta(ref, "uid-" + ++versions, Integer.toString(versions), 1, now, false);
    }

    private Meta next(Meta meta, boolean specChanged) {
        return new Meta(
                meta.ref(),
                meta.uid(),
                Integer.toString(++versions),
                meta.generation() + (specChanged ? 1 : 0),
                meta.created(),
                meta.deleting());
    }

    public void sendManifest(Lease lease, HttpOptions options) {
        sendManifest(
                lease, new Manifest.Service("web", true, List.of(new Manifest.Expose(80, 8080, Set.of(), options))));
    }

    public void sendManifest(Lease lease, Manifest.Service service) {
        manifests.put(
                lease.namespace(),
                new Manifest(
                        newMeta(new Ref(Kind.MANIFEST, "lease", lease.namespace())), List.of(service), null, null));
    }

    /** Sends a Manifest with these variables, each without its prefix. */
    public void sendSettings(Lease lease, String... variables) {
        Meta meta = newMeta(new Ref(Kind.MANIFEST, "lease", lease.namespace()));
        manifests.put(
                lease.namespace(),
                ManifestDecoder.decode(meta, lease.withSettings(variables).manifest("lease")));
    }

    /** Gives a hostname HTTPS as staff would by hand. An Ingress must exist already. */
    public void serveStaffsCertificate(String hostname) {
        listeners.add(new Listener("https", "HTTPS", 443, hostname, false, null));
        routes(hostname).stream()
                .map(route -> route.meta().ref())
                .filter(route -> route.kind() == Kind.INGRESS)
                .forEach(route -> edit(
                        route, json -> json.withArray("/spec/tls").addObject().put("secretName", "by-hand")));
    }

    public void deleteManifest(Lease lease) {
        manifests.remove(lease.namespace());
    }

    public void declare(String name, String hostname, Lease lease, boolean valid) {
        Meta meta = hosts.containsKey(name)
                ? next(hosts.get(name).meta(), true)
                : newMeta(new Ref(Kind.PROVIDER_HOST, "lease", name));
        var declaration = valid ? new ProviderHost.Declaration(hostname, lease.id(), "web", 80) : null;
        hosts.put(
                name,
                new ProviderHost(
                        meta,
                        hostname,
                        lease.id().owner(),
                        lease.id().provider(),
                        valid ? lease.id() : null,
                        declaration,
                        valid ? List.of() : List.of("spec.dseq is missing"),
                        versions,
                        null));
    }

    public Lease deploy(Lease lease) {
        sendManifest(lease, HttpOptions.DEFAULTS);
        declare(lease.host(), lease.host(), lease, true);
        return lease;
    }

    public void configure(Mode mode, boolean suspend) {
        var spec = new HostnameOperator.Spec(null, mode, null, null, null, suspend, null, null, null, null, null, null);
        operators.put(
                "default", new HostnameOperator(newMeta(new Ref(Kind.OPERATOR, "lease", "default")), spec, null, null));
    }

    /** Creates or edits a HostnameOperator. Its fields are a format for YAML. */
    public void applyOperator(String name, String fields, Object... arguments) {
        Meta meta = operators.containsKey(name)
                ? next(operators.get(name).meta(), true)
                : newMeta(new Ref(Kind.OPERATOR, "lease", name));
        var spec = Json.MAPPER.convertValue(Yaml.object("{" + fields + "}", arguments), HostnameOperator.Spec.class);
        operators.put(name, new HostnameOperator(meta, spec, null, null));
    }

    /** Declares a lease's hostnames, with a Manifest that lists them. */
    public Lease deployListing(Lease lease) {
        sendManifest(
                lease,
                new Manifest.Service(
                        "web",
                        true,
                        List.of(new Manifest.Expose(80, 8080, Set.copyOf(lease.hosts()), HttpOptions.DEFAULTS))));
        lease.hosts().forEach(hostname -> declare(hostname, hostname, lease, true));
        return lease;
    }

    /** Declares the hostname that the daemon makes for a lease, and returns it. */
    public String declareGenerated(Lease lease) {
        declare(lease.generatedHost(), lease.generatedHost(), lease, true);
        return lease.generatedHost();
    }

    /** Creates or replaces a HostnamePolicy. Its spec is a format for YAML. */
    public void applyPolicy(String name, String spec, Object... arguments) {
        Meta meta = policies.containsKey(name)
                ? next(policies.get(name).meta(), true)
                : newMeta(new Ref(Kind.POLICY, "lease", name));
        policies.put(name, PolicyDecoder.decode(meta, Yaml.object("{spec: " + spec + "}", arguments)));
    }

    public Ref put(JsonNode object) {
        Kind kind = Planner.watchedKinds().stream()
                .filter(known -> known.toString().equals(object.get("kind").asText()))
                .findFirst()
                .orElseThrow();
        var ref = new Ref(
                kind,
                object.at("/metadata/namespace").asText(),
                object.at("/metadata/name").asText());
        Meta meta = documents.containsKey(ref)
                ? next(documents.get(ref).meta(), !json(ref).get("spec").equals(object.get("spec")))
                : newMeta(ref);
        ObjectNode stored = object.deepCopy();
        stored.withObject("/metadata").put("generation", meta.generation());
        var document = new Document(
                meta, stored.toString(), 0, stored.at("/metadata/labels").has(LeaseId.DSEQ_LABEL));
        documents.put(
                ref,
                Kind.ROUTES.contains(kind)
                        ? document.withClaims(HostClaimDecoder.decode(meta, stored))
                        : document.withAttachments(Attachment.namesOf(document, stored)));
        return ref;
    }

    public ObjectNode json(Ref ref) {
        return (ObjectNode) Yaml.json(documents.get(ref).json());
    }

    public void edit(Ref ref, Consumer<ObjectNode> change) {
        ObjectNode object = json(ref);
        change.accept(object);
        put(object);
    }

    /** Sends a Manifest with these {@code http_options}, written in YAML. */
    public void sendManifest(Lease lease, String options) {
        sendManifest(lease, options(options));
    }

    public static HttpOptions options(String yaml) {
        JsonNode given = Yaml.object(yaml);
        return HttpOptions.of(
                field -> given.path(field).booleanValue()
                        ? BigDecimal.ONE
                        : given.path(field).decimalValue(),
                given.path("next_cases").valueStream().map(JsonNode::asText).toList());
    }

    /** The objects of a kind, as JSON. */
    public List<ObjectNode> all(String kind) {
        return documents.keySet().stream()
                .filter(ref -> ref.kind().toString().equals(kind))
                .map(this::json)
                .toList();
    }

    /** Makes these kinds unreadable. */
    public void restrict(Capabilities.Unavailability why, Kind... kinds) {
        Map<Kind, Capabilities.Unavailability> unreadable = new HashMap<>(capabilities.unreadable());
        Stream.of(kinds).forEach(kind -> unreadable.put(kind, why));
        capabilities = new Capabilities(
                unreadable, capabilities.denied(), capabilities.recentCrds(), capabilities.hostStatus());
    }

    /** Settles a hostname, and returns one of its conditions as {@code Status/Reason: message}. */
    public String condition(String hostname, String type) {
        Condition found = Condition.find(
                        settle(hostname).reports().get(0).status().conditions(), type)
                .orElseThrow();
        return found.status() + "/" + found.reason() + ": " + found.message();
    }

    /** Lets the controller accept every object, and the operator react, until neither has more to do. */
    public void settleWithController(String hostname) {
        for (int round = 0; round < 4; round++) {
            settle(hostname);
            List.copyOf(documents.keySet()).forEach(this::admit);
        }
        settle(hostname);
    }

    /** What the object's controller would report. */
    public void admit(Ref ref) {
        edit(ref, object -> {
            if (ref.kind() == Kind.INGRESS) {
                object.set("status", Yaml.object("{loadBalancer: {ingress: [{ip: 127.0.0.1}]}}"));
            } else {
                FakeNginxGateway.report(object, true);
                if (controller != null) {
                    object.get("status")
                            .findParents("controllerName")
                            .forEach(status -> ((ObjectNode) status).put("controllerName", controller));
                }
            }
        });
    }

    /** The HostnameRecord is written first, as a worker does. */
    public Planned plan(String hostname) {
        Planned plan = planOnce(hostname);
        for (int round = 0; plan.record().isPresent(); round++) {
            RecordWrite write = plan.record().get();
            assertThat(round).as("writes to the record, up to %s", write).isLessThan(3);
            records.compute(
                    hostname,
                    (name, old) -> write.spec().equals(HostnameRecord.Spec.EMPTY)
                            ? null
                            : new HostnameRecord(newMeta(write.target()), write.spec()));
            plan = planOnce(hostname);
        }
        return plan;
    }

    public Inputs inputs(String hostname) {
        return new Snapshots(this, flags(), ref -> Optional.empty()).of(hostname);
    }

    public Optional<?> latest(Need<?> need) {
        return need instanceof Query query ? zone.lookUp(query) : workloads.latest(need);
    }

    private Planned planOnce(String hostname) {
        Plan planned = Planner.plan(
                inputs(hostname),
                new PlanContext(
                        now,
                        now.plus(wallOffset),
                        quietSince,
                        states.getOrDefault(hostname, ReconcileState.NONE),
                        attempt,
                        this::latest,
                        DeletionDelays.DEFAULT));
        var plan = new Planned(Outcome.of(planned, Optional.of(workloads.inputs(this))));
        states.put(hostname, plan.state());
        return plan;
    }

    /** Plans and applies until nothing is left, as a worker does, and returns the last plan. */
    public Planned settle(String hostname) {
        for (int round = 0; round < 8; round++) {
            Planned plan = plan(hostname);
            if (plan.actions().isEmpty() && plan.statusActions().isEmpty()) {
                return plan;
            }
            plan.actions().forEach(this::apply);
            (plan.actions().isEmpty() ? plan.statusActions() : List.<StatusAction>of()).forEach(this::apply);
        }
        throw new AssertionError("The plans for " + hostname + " do not end: " + plan(hostname));
    }

    public void apply(Action action) {
        if (action instanceof Action.Create create) {
            assertThat(documents).doesNotContainKey(create.target());
            put(Yaml.json(
                    create.owner() == null
                            ? create.json()
                            : create.jsonOwnedBy(documents.get(create.owner()).meta())));
        } else if (action instanceof Action.Update update) {
            assertThat(documents).containsEntry(update.target(), update.before());
            put(Yaml.json(update.json()));
        } else {
            assertThat(documents.remove(action.target()).meta()).isEqualTo(((Action.Delete) action).object());
        }
    }

    public void apply(StatusAction statusAction) {
        HostnameBinding old = bindings.remove(statusAction.target().name());
        if (statusAction instanceof StatusAction.ApplyBinding bind) {
            Meta meta = old == null
                    ? newMeta(bind.target())
                    : next(old.meta(), !old.spec().equals(bind.spec()));
            bindings.put(
                    meta.name(),
                    new HostnameBinding(
                            meta,
                            bind.owner().uid(),
                            List.of(HostnameBinding.FINALIZER),
                            true,
                            bind.spec(),
                            old == null ? null : old.status()));
        } else if (statusAction instanceof StatusAction.PatchStatus patchStatus) {
            bindings.put(
                    old.meta().name(),
                    new HostnameBinding(
                            next(old.meta(), false),
                            old.ownerUid(),
                            old.finalizers(),
                            true,
                            old.spec(),
                            patchStatus.status()));
        }
    }
}
