package hostnameoperator.benchmark;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.sandbox.Kube;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The time from sending an object until a watch shows the object that a controller creates for it. */
record Latency(double medianMillis, double p99Millis) {
    private static final int SAMPLES = 300;
    private static final int WARM_UP = 100;
    private static final Duration PACE = Duration.ofMillis(30);
    /** How many objects one measurement sends. */
    static final int OBJECTS = WARM_UP + SAMPLES;

    static Latency measure(Kube kube, CreationTimes created, IntFunction<ObjectNode> parent) {
        double[] all = IntStream.range(0, OBJECTS).mapToObj(parent).toList().stream()
                .mapToDouble(each -> {
                    BenchmarkCluster.idle(PACE);
                    return created.millisAfterCreating(kube, each);
                })
                .toArray();
        double[] samples = Arrays.copyOfRange(all, WARM_UP, all.length);
        return new Latency(Results.percentile(samples, 50), Results.percentile(samples, 99));
    }
}
