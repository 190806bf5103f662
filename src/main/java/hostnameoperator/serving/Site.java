package hostnameoperator.serving;

import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Reason;
import hostnameoperator.api.ServingReason;
import hostnameoperator.core.Effects;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.Snapshot;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** One hostname, as the checks of its links see it. */
final class Site {
    final Snapshot snapshot;
    final ServingInputs inputs;
    final Routing routing;
    final Effects.Builder effects;

    /** That of its ProviderHost and its binding. */
    final String name;

    /** The {@code Serving} condition as it was last reported. */
    final Optional<ConditionResult> previous;

    private final Optional<HostnameStatus> previousStatus;

    private final PlanContext context;

    Site(Snapshot snapshot, PlanContext context, ServingInputs inputs, Routing routing) {
        this.snapshot = snapshot;
        this.context = context;
        this.inputs = inputs;
        this.routing = routing;
        this.effects = new Effects.Builder(context, context.state().reported().firstSeen());
        this.name = Stream.concat(
                        snapshot.claims().stream().map(host -> host.meta().name()),
                        snapshot.bindings().keySet().stream())
                .findFirst()
                .orElse(snapshot.hostname());
        this.previousStatus = snapshot.previousStatus(name, context.state());
        this.previous = previousStatus
                .flatMap(status -> Condition.find(status.conditions(), Condition.SERVING))
                .map(Condition::result);
    }

    /** Empty unless the hostname is resolved. */
    String routedMessage() {
        return routing.routed().map(ConditionResult::message).orElse("");
    }

    /** Whether no fault was known, and the site was past starting. */
    boolean wasUp() {
        return was(ServingReason.SERVING) || was(ServingReason.PROBE_UNAVAILABLE);
    }

    boolean wasVerified() {
        return was(ServingReason.SERVING)
                && previousStatus.filter(HostnameStatus::probeSucceeded).isPresent();
    }

    /** A status under an older CRD has only its reason, so that gives the most general fault with that reason. */
    Optional<Cause> previousCause(Ref route, Ref parent) {
        return previousStatus
                .flatMap(Cause::storedIn)
                .or(() -> Stream.of(
                                new Cause(Fault.PROXY_DOWN, parent),
                                new Cause(Fault.CONTROLLER_DOWN, parent),
                                new Cause(Fault.SERVICE_MISSING, route),
                                new Cause(Fault.NO_ENDPOINTS, route),
                                new Cause(Fault.BLOCKED, new Ref(Kind.NAMESPACE, "", route.namespace())),
                                new Cause(Fault.PROBE_UNEXPLAINED, route))
                        .filter(cause -> was(cause.fault().reason()))
                        .findFirst());
    }

    boolean was(Reason reason) {
        return previous.filter(result -> result.hasReason(reason)).isPresent();
    }

    /**
     * Whether a timestamp of the API server is younger than this. If so, the site is checked again when it is not. The
     * wall clock is read only the first time, so that a later step of it changes nothing.
     */
    boolean isRecent(Instant timestamp, Duration limit) {
        Duration age = Duration.between(timestamp, context.wallTime());
        return isRecent("timestamp/" + timestamp, age.isNegative() ? Duration.ZERO : age, limit);
    }

    /** The same for a state that no timestamp records. The time starts when a plan first asks with this key. */
    boolean isRecent(String key, Duration limit) {
        return isRecent(key, Duration.ZERO, limit);
    }

    private boolean isRecent(String key, Duration firstAge, Duration limit) {
        return !effects.isDue(
                effects.firstSeen(key, context.now().minus(firstAge)).plus(limit));
    }

    /** Notes that something is so, for the next plan's {@link #remembers}. */
    void remember(String key) {
        effects.since(key);
    }

    boolean remembers(String key) {
        return context.state().reported().firstSeen().containsKey(key);
    }

    Stream<Service> servicesOutsideLeases() {
        return inputs.workloads().indexed(Service.WATCH, Service.OUTSIDE_LEASES).stream();
    }

    /** Asks for the pods behind a Service. The answer is empty until they have been read. */
    Optional<PodList> pods(Service service, long endpointsVersion) {
        return effects.ask(new PodQuery(service.meta().namespace(), service.selector(), endpointsVersion));
    }
}
