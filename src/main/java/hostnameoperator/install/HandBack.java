package hostnameoperator.install;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.runtime.MonotonicClock;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** The steps before and after {@code release}, when the Go operator is to run again. Each can be repeated. */
public record HandBack(Installation installation, Consumer<String> report) {
    private static final Duration POLL = Duration.ofMillis(500);
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    /** Each API server reloads its admission policies once a second, and does not say when it has. */
    private static final Duration POLICY_RELOAD = Duration.ofSeconds(3);

    /** Deletes our Deployment, and waits for its pods to end. Helm could not undo a change of its replicas. */
    public void stopOurs() throws RequestFailedException, ClusterAccessException {
        String name = "Deployment " + installation.namespace() + "/" + Installation.OUR_NAME;
        if (installation.deployment(Installation.OUR_NAME).isEmpty()) {
            return;
        }
        installation.objects().deleteInForeground(installation.deploymentPath(Installation.OUR_NAME));
        report.accept("Deleted " + name);
        Instant deadline = MonotonicClock.SYSTEM.now().plus(TIMEOUT);
        while (installation.deployment(Installation.OUR_NAME).isPresent()) {
            pause(deadline, name + " still has pods. Once they have gone, run this command again.");
        }
    }

    /** Deletes the binding of the admission policy of this release. */
    public void liftHold(String name) throws RequestFailedException {
        if (installation.hasHold(name)) {
            installation.objects().delete(Installation.holdPath(name), false);
            report.accept("Deleted ValidatingAdmissionPolicyBinding " + name);
            LockSupport.parkNanos(POLICY_RELOAD.toNanos());
        }
    }

    /** A ReplicaSet whose pods were refused waits for up to 17 minutes to try again. A change ends that wait. */
    public void startTheGoOperator() throws RequestFailedException, ClusterAccessException {
        Instant deadline = MonotonicClock.SYSTEM.now().plus(TIMEOUT);
        while (isStillRefused()) {
            installation
                    .objects()
                    .annotate(
                            installation.deploymentPath(Installation.AKASH_NAME),
                            "hostname.akash.network/retry",
                            UUID.randomUUID().toString());
            pause(deadline, "The Go operator's pod is still refused. Check the Events of its ReplicaSet.");
        }
    }

    private boolean isStillRefused() throws RequestFailedException {
        JsonNode status = installation
                .deployment(Installation.AKASH_NAME)
                .orElseGet(Json::object)
                .path("status");
        return status.path("updatedReplicas").asInt() == 0
                && Installation.isRefusalByOurPolicy(JsonTrees.condition(status, "ReplicaFailure")
                        .path("message")
                        .asText());
    }

    private static void pause(Instant deadline, String failure) throws ClusterAccessException {
        if (MonotonicClock.SYSTEM.now().isAfter(deadline)) {
            throw new ClusterAccessException(failure);
        }
        LockSupport.parkNanos(POLL.toNanos());
    }
}
