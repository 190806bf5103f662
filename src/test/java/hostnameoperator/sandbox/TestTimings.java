package hostnameoperator.sandbox;

import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.runtime.DeletionDelays;
import hostnameoperator.runtime.Timings;
import java.time.Duration;

/** Copies of {@link InProcessOperator#FAST} in which one group of intervals is replaced. */
public final class TestTimings {
    private static final Timings FAST = InProcessOperator.FAST;

    private TestTimings() {}

    public static Timings withEventRepeat(Duration interval) {
        var loop = new Timings.Loop(
                FAST.loop().probeInterval(),
                FAST.loop().tickInterval(),
                FAST.loop().stuckAfter(),
                interval);
        return new Timings(
                loop, FAST.election(), FAST.informer(), FAST.retry(), FAST.dns(), FAST.web(), FAST.deletion());
    }

    public static Timings withTransientBackoff(Duration pause) {
        var retry = new Timings.Retry(
                new Timings.Range(pause, pause),
                FAST.retry().breakerProbe(),
                FAST.retry().untriedLeaseProbe(),
                FAST.retry().afterException(),
                FAST.retry().flappingStatus());
        return new Timings(
                FAST.loop(), FAST.election(), FAST.informer(), retry, FAST.dns(), FAST.web(), FAST.deletion());
    }

    public static Timings withLiveListTtl(Duration ttl) {
        Timings.Informer fast = FAST.informer();
        return with(new Timings.Informer(
                fast.watchTimeout(),
                fast.watchReadTimeout(),
                fast.minWatchDuration(),
                fast.maxBackoff(),
                fast.unavailableAfter(),
                fast.mutationTtl(),
                ttl));
    }

    public static Timings with(Timings.Election election) {
        return with(election, FAST.deletion());
    }

    public static Timings with(Timings.Election election, DeletionDelays deletion) {
        return new Timings(FAST.loop(), election, FAST.informer(), FAST.retry(), FAST.dns(), FAST.web(), deletion);
    }

    public static Timings with(Timings.Informer informer) {
        return new Timings(
                FAST.loop(), FAST.election(), informer, FAST.retry(), FAST.dns(), FAST.web(), FAST.deletion());
    }

    public static Timings with(DeletionDelays deletion) {
        return new Timings(
                FAST.loop(), FAST.election(), FAST.informer(), FAST.retry(), FAST.dns(), FAST.web(), deletion);
    }
}
