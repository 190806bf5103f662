package hostnameoperator.serving;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.Mode;
import hostnameoperator.api.ReasonEntry;
import hostnameoperator.cluster.Pod;
import hostnameoperator.sandbox.Pods;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pods that are ready again and again, and never for long. */
class ServingRelapseTest extends ServingFixture {
    private static final String OVER_LIMIT = """
            {phase: Failed, reason: Evicted,
             message: 'Pod ephemeral local storage usage exceeds the total limit of containers 16Mi. '}""";

    private static final String FULL_NODE = """
            {phase: Failed, reason: Evicted,
             message: 'The node was low on resource: memory. Threshold quantity: 100Mi, available: 2Mi. '}""";

    /** The newest is first. */
    private final List<Pod> created = new ArrayList<>();

    @BeforeEach
    void admit() {
        admitted(Mode.INGRESS);
        assertThat(serving()).startsWith("True");
    }

    private void restarted(int restarts, int ranSeconds, boolean ready) {
        pods("""
                phase: Running
                conditions: [{type: Ready, status: '%s', lastTransitionTime: '%s'}]
                containerStatuses:
                  - ready: %s
                    restartCount: %s
                    state: {%s}
                    lastState: {terminated: {reason: OOMKilled, exitCode: 137, startedAt: '%s', finishedAt: '%s'}}
                """.formatted(
                        ready ? "True" : "False",
                        cluster.now,
                        ready,
                        restarts,
                        ready ? "running: {}" : "waiting: {reason: CrashLoopBackOff}",
                        cluster.now.minusSeconds(ranSeconds),
                        cluster.now));
        setEndpoint(ready);
    }

    private void setEndpoint(boolean ready) {
        workloads.endpointsGeneration++;
        workloads.endpointSlices.clear();
        if (!ready) {
            noEndpoints();
        }
    }

    /** Adds a pod, which has this status after running for so long. */
    private void add(String status, int ranSeconds, String template) {
        ObjectNode pod = Pods.of(lease, status);
        pod.withObject("/metadata/labels").put("pod-template-hash", template);
        if (ranSeconds > 0) {
            pod.withArray("/status/conditions")
                    .addObject()
                    .put("type", "Ready")
                    .put(
                            "lastTransitionTime",
                            cluster.now.plusSeconds(ranSeconds).toString());
        }
        created.add(0, decode(pod));
        workloads.pods = new PodList(List.copyOf(created), null);
        setEndpoint(status.equals(Pods.READY));
    }

    private void evictedInTurn(String status, int times) {
        for (int i = 0; i < times; i++) {
            add(status, 30, "a");
            advance(30);
        }
    }

    @ParameterizedTest
    @CsvSource({"2, 19", "20, 55"})
    void aCrashLoopStaysDownUntilAContainerOutlastsItsLastRun(int ran, int recovered) {
        restarted(3, ran, false);
        String down = serving();
        assertThat(down).startsWith("False/NoReadyEndpoints").contains("OOMKilled", "Restarts: 3.");

        restarted(3, ran, true);
        assertThat(serving()).isEqualTo(down);
        assertThat(report().tenantAdvice())
                .singleElement()
                .asString()
                .contains("OOMKilled")
                .doesNotContain("Restarts");
        cluster.states.clear();
        advance(recovered - 1);
        assertThat(serving()).isEqualTo(down);

        advance(1);
        assertThat(serving()).startsWith("True");
        assertThat(cluster.settle(HOST).needs().of(PodQuery.class)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, 2, True", "9, 3600, True", "2, 2, False"})
    void aRestartThatWasTooQuickToSeeCountsOnlyIfItIsPartOfALoop(int restarts, int ran, String result) {
        restarted(restarts, ran, true);

        assertThat(serving()).startsWith(result);
    }

    @Test
    void aRestartedContainerWhoseEndpointIsNotBackYetIsTheTenants() {
        restarted(1, 2, true);

        setEndpoint(false);

        assertThat(report().actor()).contains(ReasonEntry.Actor.TENANT);
    }

    @Test
    void aLoopThatBeganWhileTheProxyWasDownIsFoundWhenItReturns() {
        proxy("ingress-nginx", Pods.INGRESS_NGINX, Pods.CRASH_LOOPING);
        restarted(3, 20, true);
        assertThat(serving()).startsWith("False/ProxyDown");
        advance(10);
        serving();

        readyProxy();

        assertThat(serving()).startsWith("False/NoReadyEndpoints");
    }

    @Test
    void podsThatAreReadLateStillCount() {
        restarted(3, 20, true);
        PodList late = workloads.pods;
        workloads.pods = null;
        serving();
        advance(10);
        assertThat(serving()).startsWith("True");

        workloads.pods = late;

        assertThat(serving()).startsWith("False/NoReadyEndpoints");
    }

    @Test
    void oneSteadyReplicaKeepsTheSiteUp() {
        restarted(5, 2, true);
        workloads.pods = new PodList(List.of(workloads.pods.pods().get(0), decode(Pods.of(lease, Pods.READY))), null);

        assertThat(serving()).startsWith("True");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Evicted | Pod ephemeral local storage usage exceeds the total limit of containers 16Mi. |    | 16Mi
            Evicted | Container web exceeded its local ephemeral storage limit "32Mi".              |    | 32Mi
            Evicted | Usage of EmptyDir volume "shm" exceeds the limit "1Gi".                       |    | 1Gi
                    |                                                                               |    | 64Mi
                    |                                                                 | DisruptionTarget |
            Evicted | The node was low on resource: ephemeral-storage. Threshold quantity: 1Gi. |        |
            """)
    void anEvictionForThePodsOwnLimitNamesItAndIsTheTenantsToFix(
            String reason, String message, String condition, String limit) {
        ObjectNode pod = Pods.of(lease, "{phase: %s}".formatted(reason == null ? "Succeeded" : "Failed"));
        pod.withObject("/spec").put("restartPolicy", "Always");
        pod.withObject("/spec/containers/0/resources/limits").put("ephemeral-storage", "64Mi");
        if (reason != null) {
            pod.withObject("/status").put("reason", reason).put("message", message);
        }
        pod.withArray("/status/conditions").addObject().put("type", condition);
        workloads.pods = new PodList(List.of(decode(pod)), null);
        noEndpoints();

        assertThat(serving()).startsWith("False/NoReadyEndpoints");
        assertThat(report().actor()).contains(limit == null ? ReasonEntry.Actor.PROVIDER : ReasonEntry.Actor.TENANT);
        assertThat(report().tenantAdvice())
                .hasSize(limit == null ? 0 : 1)
                .allMatch(told -> told.message().contains("ephemeral-storage limit of " + limit + "."));
    }

    @ParameterizedTest
    @ValueSource(strings = {OVER_LIMIT, FULL_NODE})
    void aPodThatKeepsBeingEvictedStaysDownUntilOneLastsForTwoMinutes(String status) {
        evictedInTurn(status, 2);
        add(Pods.READY, 0, "a");
        assertThat(serving()).startsWith("False/NoReadyEndpoints").contains("Evicted");

        advance(120);

        assertThat(serving()).startsWith("True");
    }

    @Test
    void anUpdateOfTheDeploymentEndsTheLoopAtOnce() {
        evictedInTurn(OVER_LIMIT, 3);

        add(Pods.READY, 0, "b");

        assertThat(serving()).startsWith("True");
    }

    @Test
    void replicasThatWereEvictedTogetherAreNoLoop() {
        add(FULL_NODE, 30, "a");
        add(FULL_NODE, 30, "a");
        advance(30);

        add(Pods.READY, 0, "a");

        assertThat(serving()).startsWith("True");
    }

    @Test
    void aLostEndpointIsReportedEvenIfItsPodsAreSlowToBeRead() {
        workloads.pods = null;
        setEndpoint(false);
        assertThat(serving()).startsWith("True");

        advance(3);

        assertThat(serving()).startsWith("False/NoReadyEndpoints");
    }
}
