package hostnameoperator.benchmark;

import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Command;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Times the commands, each in a new process and as an administrator. */
record Commands(BenchmarkCluster cluster, String program) {
    /** The median of some runs. A command may exit with 3 to say that it has found something. */
    double seconds(int runs, String... words) {
        return Results.percentile(
                DoubleStream.generate(() -> once(words)).limit(runs).toArray(), 50);
    }

    /** The time of a first run. It returns once that run's class archive is written, if this build writes one. */
    double firstSeconds(String... words) {
        double seconds = once(words);
        Await.patiently().until(() -> {
            if (!Files.exists(cache())) {
                return true;
            }
            try (Stream<Path> files = Files.walk(cache())) {
                return files.anyMatch(file -> file.toString().endsWith(".jsa"));
            }
        });
        return seconds;
    }

    private Path cache() {
        return cluster.sandbox.folder().resolve("cache");
    }

    private double once(String... words) {
        long start = System.nanoTime();
        Command.Result result = Command.of(program)
                .plus(words)
                .plus("--kubeconfig=" + cluster.sandbox.adminConfig(), "--ingress-mode=" + cluster.form.mode)
                .plus("--k8s-manifest-ns=" + cluster.provider.namespace(), "--dns-server=127.0.0.1:9")
                .with("XDG_CACHE_HOME", cache().toString())
                .run();
        if (result.status() != 3) {
            result.checked();
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
