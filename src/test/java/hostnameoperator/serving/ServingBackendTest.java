package hostnameoperator.serving;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.resource.Kind;
import hostnameoperator.sandbox.Pods;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The Service, its endpoints and pods, and NetworkPolicies. */
class ServingBackendTest extends ServingFixture {

    @BeforeEach
    void admit() {
        admitted(Mode.INGRESS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            api | {ports: [{port: 80}]}                | False/ServiceMissing: .* no Service "web". .*: api.
            web | {ports: [{port: 81}, {port: 82}]}    | False/ServiceMissing: .* no TCP port 80. .*: 81, 82.
            web | {ports: [{port: 80, protocol: UDP}]} | False/ServiceMissing: .* no TCP ports at all.
            web | {ports: [{port: 80, name: other}]}   | False/NoReadyEndpoints: .*
            web | {type: ExternalName}                 | True/Serving: .*
            """)
    void theServiceMustHaveThePort(String name, String spec, String result) {
        service(name, spec);

        assertThat(serving()).matches(result);
    }

    static Stream<Arguments> faultyPods() {
        return Stream.of(
                Arguments.of(Pods.CRASH_LOOPING, "CrashLoopBackOff after OOMKilled (exit code 137)", true),
                Arguments.of(Pods.waiting("ErrImagePull"), "image cannot be pulled: ErrImagePull", true),
                Arguments.of(Pods.waiting("ImagePullBackOff"), "ImagePullBackOff", true),
                Arguments.of("{initContainerStatuses: [{state: {terminated: {exitCode: 2}}}]}", "exit code 2", true),
                Arguments.of(Pods.waiting("CreateContainerError"), "CreateContainerError", false),
                Arguments.of(
                        "{containerStatuses: [{restartCount: 3, state: {terminated: {reason: Unknown, exitCode: 255}}}]}",
                        "ContainerStatusUnknown",
                        false),
                Arguments.of(Pods.UNSCHEDULABLE, "Unschedulable", false),
                Arguments.of("{phase: Failed, reason: Evicted}", "Evicted", false),
                Arguments.of("{phase: Running, containerStatuses: [{ready: true}]}", "NodeNotReady", false));
    }

    @ParameterizedTest
    @MethodSource("faultyPods")
    void thePodsReasonIsGivenAndTheTenantIsToldOnlyOfTheirOwnFault(String status, String reason, boolean tenants) {
        noEndpoints();
        pods(status);

        assertThat(serving()).startsWith("False/NoReadyEndpoints").contains(reason);
        assertThat(report().tenantAdvice())
                .hasSize(tenants ? 1 : 0)
                .allMatch(told -> told.message().contains(reason));
    }

    @Test
    void aCrashLoopHasOneMessageWhetherTheContainerWaitsOrHasJustEnded() {
        noEndpoints();
        pods(Pods.CRASH_LOOPING);
        String waiting = serving();

        pods("{containerStatuses: [{restartCount: 4, state: {terminated: {reason: OOMKilled, exitCode: 137}}}]}");

        assertThat(serving()).isEqualTo(waiting);
    }

    @Test
    void newPodsAreStartingForFifteenMinutesEvenBesideAnEvictedOne() {
        noEndpoints();
        pods(Pods.STARTING, "{phase: Failed, reason: Evicted}");
        assertThat(serving()).startsWith("Unknown/Starting");
        assertThat(report().tenantAdvice()).isEmpty();

        advance(900);

        assertThat(serving()).startsWith("False/NoReadyEndpoints").contains("ContainerCreating");
    }

    @Test
    void aPodThatClaimsAVolumeMayBeUnschedulableForTwoMinutes() {
        noEndpoints();
        ObjectNode pod = Pods.of(lease, Pods.UNSCHEDULABLE);
        pod.withArray("/spec/volumes").addObject().putObject("persistentVolumeClaim");
        workloads.pods = new PodList(List.of(decode(pod)), null);
        assertThat(serving()).startsWith("Unknown/Starting");

        advance(120);

        assertThat(serving()).startsWith("False/NoReadyEndpoints").contains("Unschedulable");
    }

    @Test
    void aNewServiceHasTenSecondsToGetItsPods() {
        noEndpoints();
        service("web", "{selector: {a: b}, ports: [{port: 80}]}");
        String added = "new.example";
        cluster.declare(added, added, lease, true);
        cluster.settleWithController(added);
        assertThat(cluster.condition(added, "Serving")).startsWith("Unknown/Starting");

        advance(10);

        assertThat(cluster.condition(added, "Serving"))
                .startsWith("False/NoReadyEndpoints")
                .contains("no pod");
    }

    @Test
    void aLostEndpointCountsEvenIfThePodsAreReadyOrCannotBeRead() {
        noEndpoints();
        pods(Pods.READY);
        assertThat(serving()).startsWith("False/NoReadyEndpoints");

        workloads.pods = new PodList(List.of(), Capabilities.Unavailability.FORBIDDEN);
        assertThat(serving()).startsWith("False/NoReadyEndpoints");
    }

    @Test
    void theLastAnswerStandsWhileCachesSyncOrPodsAreRead() {
        noEndpoints();
        pods(Pods.CRASH_LOOPING);
        String before = serving();
        cluster.states.clear();

        workloads.synced = false;
        assertThat(cluster.plan(HOST).statusActions()).isEmpty();
        workloads.synced = true;
        workloads.pods = null;

        assertThat(serving()).isEqualTo(before);
        assertThat(report().serving().cause()).isPresent();
    }

    @ParameterizedTest
    @CsvSource({
        "services, FORBIDDEN, Unknown/Forbidden",
        "endpointslices, FORBIDDEN, Unknown/Forbidden",
        "pods, FORBIDDEN, Unknown/Forbidden",
        "endpointslices, FAILING, Unknown/ObjectNotRead"
    })
    void aKindThatCannotBeReadGivesUnknownUnlessAFaultIsKnown(
            String plural, Capabilities.Unavailability why, String result) {
        noEndpoints();
        workloads.endpointSlices.keySet().removeIf(namespace -> plural.equals("pods"));
        workloads.unavailableByPlural.put(plural, why);
        assertThat(serving()).startsWith(result).contains(plural);

        cluster.hasIngressClass = false;

        assertThat(serving()).startsWith("False/NotAdmitted");
    }

    @Test
    void networkPoliciesAreJudgedOnlyOnceTheProxyIsFound() {
        networkPolicy("{}");
        assertThat(serving()).startsWith("True");

        readyProxy();

        assertThat(serving())
                .startsWith("False/BlockedByNetworkPolicy")
                .contains("restrictions", "namespace ingress-nginx", "port 8080");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {ingress: [{}]}                                                         | True  | false
            {podSelector: {matchLabels: {akash.network/manifest-service: db}}}      | True  | false
            {podSelector: {matchLabels: {akash.network/manifest-service: web}}}     | False | false
            {podSelector: {matchLabels: {tier: front}}, ingress: [{}]}              | True  | false
            {ingress: [{ports: [{port: 80}]}]}                                      | False | false
            {podSelector: {matchLabels: {tier: front}}}                             | True  | true
            {podSelector: {matchLabels: {akash.network: 'true'}}}                   | False | true
            {ingress: [{ports: [{port: http}]}]}                                    | True  | true
            {ingress: [{ports: [{port: metrics}]}]}                                 | False | true
            {ingress: [{from: [{ipBlock: {cidr: 192.168.0.0/16}}]}]}                | True  | false
            {ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}}]}]} | False | false
            """)
    void podsAreReadForAPolicyOnlyIfItsAnswerDependsOnThem(String spec, String status, boolean read) {
        readyProxy();
        pods(Pods.READY);
        networkPolicy(spec);

        assertThat(serving()).startsWith(status);
        assertThat(cluster.settle(HOST).needs().of(PodQuery.class)).hasSize(read ? 1 : 0);
    }

    @Test
    void podsAreNotReadWhileAnEarlierFaultDecides() {
        noEndpoints();
        assertThat(cluster.settle(HOST).needs().of(PodQuery.class)).hasSize(1);

        cluster.hasIngressClass = false;

        assertThat(cluster.settle(HOST).needs().answers().keySet())
                .noneMatch(need -> need instanceof PodQuery || need instanceof Probe);
    }

    @Test
    void aPodThatRunsAndNeverGetsReadyIsTheTenantsToFix() {
        noEndpoints();
        pods("{phase: Running, containerStatuses: [{ready: false, state: {running: {}}}]}");
        assertThat(serving()).startsWith("Unknown/Starting");

        advance(900);

        assertThat(report().serving().cause().map(Cause::fault)).contains(Fault.CONTAINER_FAILING);
    }

    @Test
    void failingNetworkPoliciesDoNotHoldARoutesConfiguration() {
        cluster.restrict(Capabilities.Unavailability.FAILING, Kind.NETWORK_POLICY);

        assertThat(report().config().doubt()).isNull();
    }
}
