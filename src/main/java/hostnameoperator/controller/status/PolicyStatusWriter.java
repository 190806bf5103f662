package hostnameoperator.controller.status;

import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Failure;
import hostnameoperator.controller.queue.Backoff;
import hostnameoperator.kube.ResourceWriter;
import hostnameoperator.kube.client.LeaderFence;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.status.PolicyStatusBuilder;
import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.logging.Logger;
import java.util.stream.Collectors;

/** Keeps the status of each HostnamePolicy up to date. */
@Component
public final class PolicyStatusWriter {
    private static final Logger LOG = Logger.getLogger(PolicyStatusWriter.class.getName());

    /** Other statuses and Events get a turn after this many. */
    private static final int MAX_WRITES = 100;

    private final ClusterView cache;
    private final StatusCache hostnames;
    private final ResourceWriter writer;
    private final LeaderFence fence;
    private final Backoff backoff;
    private final MonotonicClock clock;
    private final Clock wallClock;

    /** The inputs for which every status was last found to be up to date. */
    private Inputs settled = new Inputs(-1, Set.of());

    private int failures;
    private Instant retryAt = Instant.EPOCH;

    private record Inputs(long reports, Set<Meta> policies) {}

    @Inject
    public PolicyStatusWriter(
            ClusterView cache,
            StatusCache hostnames,
            ResourceWriter writer,
            LeaderFence fence,
            MonotonicClock clock,
            Clock wallClock,
            Timings timings) {
        this.cache = cache;
        this.hostnames = hostnames;
        this.writer = writer;
        this.fence = fence;
        this.backoff =
                new Backoff(timings.retry().transientError(), timings.retry().transientError());
        this.clock = clock;
        this.wallClock = wallClock;
    }

    /** Called periodically, so that a thousand changed hostnames cost only a few writes. */
    void update() {
        if (!hostnames.complete()
                || !fence.mayWrite()
                || clock.now().isBefore(retryAt)
                || !cache.capabilities().canWrite(Kind.POLICY)) {
            return;
        }
        List<HostnamePolicy> policies = cache.policies();
        var inputs = new Inputs(
                hostnames.version(), policies.stream().map(HostnamePolicy::meta).collect(Collectors.toSet()));
        if (!policies.isEmpty() && !inputs.equals(settled) && writeOutdated(policies) == 0) {
            settled = inputs;
        }
    }

    /** Returns how many writes it has tried. A policy that refuses its status does not hold up the others. */
    private int writeOutdated(List<HostnamePolicy> policies) {
        var builder = new PolicyStatusBuilder(policies, hostnames.reports());
        Optional<RequestFailedException> failed = Optional.empty();
        int tried = 0;
        for (HostnamePolicy policy : policies) {
            HostnamePolicy.Status status = builder.statusOf(policy, wallClock.instant());
            if (tried < MAX_WRITES && !status.equals(policy.status())) {
                tried++;
                try {
                    writer.patchStatus(policy.meta(), status);
                } catch (RequestFailedException e) {
                    failed = e.failure().type() == Failure.Type.STALE ? failed : Optional.of(e);
                }
            }
        }
        failed.ifPresentOrElse(this::backOff, () -> failures = 0);
        return tried;
    }

    private void backOff(RequestFailedException error) {
        if (failures++ == 0) {
            LOG.warning("Writing the status of a HostnamePolicy failed and will be retried: " + error.getMessage());
        }
        retryAt = clock.now().plus(backoff.delay(failures, List.of(error.failure()), 1));
    }
}
