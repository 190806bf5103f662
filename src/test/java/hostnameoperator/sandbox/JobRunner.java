package hostnameoperator.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cli.InProcessCommand;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Runs the Jobs of the chart's hooks in this JVM, with their own accounts, because the sandbox has no kubelet. */
public final class JobRunner implements AutoCloseable {
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private final StringBuffer log = new StringBuffer();
    private final Sandbox sandbox;

    public JobRunner(Sandbox sandbox) {
        this.sandbox = sandbox;
        clock.scheduleWithFixedDelay(this::runNewJobs, 0, 200, TimeUnit.MILLISECONDS);
    }

    /** What the Jobs have printed. */
    public String log() {
        return log.toString();
    }

    private void runNewJobs() {
        sandbox.kube().list(Kube.path("Job", DeployedPod.NAMESPACE, "")).stream()
                .filter(job -> !job.path("status").has("conditions"))
                .forEach(job -> finish(job, succeeds(job)));
    }

    private boolean succeeds(JsonNode job) {
        DeployedPod pod = DeployedPod.of(sandbox, job, "AP_KUBECONFIG", "/containers/0");
        // A real pod starts later than its role takes effect.
        String resource = sandbox.kube()
                .get(Kube.path("ClusterRole", "", pod.account()))
                .at("/rules/0/resources/0")
                .asText();
        Await.eventually(() -> assertThat(sandbox.kubectl("auth", "can-i", "--list")
                        .plus("--as=system:serviceaccount:" + DeployedPod.NAMESPACE + ":" + pod.account())
                        .run()
                        .out())
                .contains(resource));
        Command.Result result = InProcessCommand.run(pod.arguments(), pod.environment());
        log.append(result.output());
        return result.status() == 0;
    }

    private void finish(JsonNode job, boolean succeeded) {
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        String status = succeeded
                ? "completionTime: '%1$s', succeeded: 1, conditions: [{type: SuccessCriteriaMet, status: 'True'}, "
                        + "{type: Complete, status: 'True'}]"
                : "failed: 1, conditions: [{type: FailureTarget, status: 'True'}, {type: Failed, status: 'True'}]";
        String path =
                Kube.path("Job", DeployedPod.NAMESPACE, job.at("/metadata/name").asText());
        sandbox.kube().patch(path + "/status", "{status: {startTime: '%1$s', " + status + "}}", now);
    }

    @Override
    public void close() {
        clock.shutdownNow();
    }
}
