package hostnameoperator.serving;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.Mode;
import hostnameoperator.api.ReasonEntry;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.Route;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Pods;
import hostnameoperator.status.Finding;
import hostnameoperator.status.advice.Advice;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** When a site is probed, and what the results count for. */
class ServingProbeTest extends ServingFixture {
    private final Ref ingress = new Ref(Kind.INGRESS, lease.namespace(), HOST);

    @ParameterizedTest
    @CsvSource({
        "502, 502, False/ProbeFailed.*port 8080.*502.*, TENANT",
        "0, 504, False/ProbeFailed.*504.*, PROVIDER",
        "503, 0, False/ProbeFailed.*no answer.*, PROVIDER",
        "200, 503, True.*The last probe failed.*, ",
        "503, 200, True.*has reached the site., ",
        "200, 500, True.*may have given itself., "
    })
    void twoFailedProbesInARowCount(int first, int second, String result, ReasonEntry.Actor actor) {
        admitted(Mode.INGRESS);
        probed(first, second);

        assertThat(serving()).matches(result);
        assertThat(report().actor()).isEqualTo(Optional.ofNullable(actor));
        assertThat(report().verified()).isEqualTo(second == 200);
        assertThat(report().tenantAdvice()).isEmpty();
        advance(5);
        assertThat(report().tenantAdvice()).hasSize(actor == ReasonEntry.Actor.TENANT ? 1 : 0);
    }

    @Test
    void withoutAProbeNothingSaysThatTheSiteWorks() {
        admitted(Mode.INGRESS);

        assertThat(serving()).startsWith("True/Serving: No fault was found.").endsWith("No request was tried.");
        assertThat(report().verified()).isFalse();
        assertThat(probes()).isEmpty();
    }

    @Test
    void aFailedControlIsOneFindingForStaffAndBlamesNoSite() {
        admitted(Mode.INGRESS);
        String other = cluster.deploy(aLease().withHost("b.example")).host();
        cluster.settleWithController(other);
        probed();
        workloads.probed = new ProbeResult(ProbeResult.Type.NO_CONTROL, 0, true);

        List<Finding> findings =
                Finding.of(List.of(report(), cluster.settle(other).reports().get(0)));

        assertThat(serving()).startsWith("Unknown/ProbeUnavailable");
        assertThat(findings).singleElement().satisfies(finding -> {
            assertThat(finding.hostnames()).hasSize(2);
            assertThat(finding.down()).isZero();
            assertThat(finding.actor()).isEqualTo(ReasonEntry.Actor.PROVIDER);
        });
        advance(60);
        assertThat(report().tenantAdvice()).isEmpty();
    }

    static Stream<ProbeResult> results() {
        return Stream.of(
                ProbeResult.of(ProbeResult.Type.ANSWERED, 200),
                ProbeResult.of(ProbeResult.Type.LIKE_CONTROL, 404),
                new ProbeResult(ProbeResult.Type.FAILED, 503, true),
                new ProbeResult(ProbeResult.Type.FAILED, 0, true),
                new ProbeResult(ProbeResult.Type.NO_CONTROL, 400, true));
    }

    @ParameterizedTest
    @MethodSource("results")
    void theLastResultStandsAfterARestartAndInACommand(ProbeResult last) {
        admitted(Mode.INGRESS);
        probed();
        workloads.probed = last;
        report();

        cluster.states.clear();
        workloads.probed = null;
        workloads.synced = false;
        assertThat(cluster.plan(HOST).statusActions()).isEmpty();
        workloads.synced = true;
        assertThat(cluster.plan(HOST).statusActions()).isEmpty();
        advance(500);
        assertThat(cluster.plan(HOST).statusActions()).isEmpty();

        workloads.probing = Probing.Mode.LAST_RESULT;
        assertThat(cluster.plan(HOST).statusActions()).isEmpty();
        assertThat(probes()).isEmpty();
    }

    @Test
    void aSiteThatWasDownStaysDownUntilItsProbeEndsOrIsLate() {
        admitted(Mode.INGRESS);
        probed();
        noEndpoints();
        assertThat(serving()).startsWith("False/NoReadyEndpoints");

        workloads.endpointSlices.clear();
        assertThat(serving()).startsWith("False/NoReadyEndpoints");
        probed(503);
        advance(6);
        assertThat(serving()).startsWith("False/NoReadyEndpoints");

        probed();
        serving();
        advance(6);
        assertThat(serving()).startsWith("True").endsWith("No request was tried.");
    }

    @Test
    void aReplacedPodIsProbedAgainAtOnce() {
        admitted(Mode.INGRESS);
        probed(200);
        List<Probe> before = probes();
        assertThat(probes()).isEqualTo(before);

        workloads.endpointsGeneration++;

        assertThat(probes()).hasSize(1).doesNotContainAnyElementsOf(before);
    }

    @Test
    void aNewAnnotationOnTheRouteIsProbedAtOnce() {
        admitted(Mode.INGRESS);
        probed(200);
        List<Probe> before = probes();

        cluster.edit(ingress, route -> route.withObject("/metadata/annotations").put("example.com/deny", "all"));

        assertThat(probes()).hasSize(1).doesNotContainAnyElementsOf(before);
    }

    @Test
    void aProbeThatSucceedsOverrulesNetworkPolicies() {
        admitted(Mode.INGRESS);
        readyProxy();
        networkPolicy("{}");
        probed();
        assertThat(serving()).startsWith("True");
        assertThat(probes()).hasSize(1);

        probed(504);
        assertThat(serving()).startsWith("False/BlockedByNetworkPolicy");
        probed(504, 200);
        assertThat(serving()).startsWith("True");
    }

    @ParameterizedTest
    @CsvSource({
        "ANSWERED, 200, True/Serving",
        "FAILED, 502, False/ProbeFailed",
        "LIKE_CONTROL, 404, False/NotAdmitted",
        "NO_CONTROL, 0, False/NotAdmitted"
    })
    void aProxyThatKnowsTheHostnameOverrulesAMissingAddress(ProbeResult.Type type, int status, String result) {
        cluster.flagMode = Mode.INGRESS;
        probed();
        assertThat(serving()).startsWith("Unknown/Starting");
        assertThat(probes()).hasSize(1);
        advance(120);

        workloads.probed = ProbeResult.of(type, status).followedBy(ProbeResult.of(type, status));
        assertThat(serving()).startsWith(result);

        cluster.states.clear();
        workloads.probing = Probing.Mode.LAST_RESULT;
        assertThat(serving()).startsWith(result);
    }

    @Test
    void aRouteWithoutAnAddressServesAsSoonAsAProbeReachesTheSite() {
        cluster.flagMode = Mode.INGRESS;
        probed(503, 503);
        assertThat(serving()).startsWith("Unknown/Starting");

        probed(200);

        assertThat(report().verified()).isTrue();
    }

    @Test
    void whereEndpointsCannotBeReadANewRouteMayAnswer503ForTwoMinutes() {
        admitted(Mode.INGRESS);
        workloads.unavailableByPlural.put("services", Capabilities.Unavailability.FORBIDDEN);
        probed(503, 503);
        assertThat(serving()).startsWith("Unknown/Forbidden");

        advance(120);

        assertThat(serving()).startsWith("False/ProbeFailed");
        assertThat(report().tenantAdvice()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "308, /spec/tls, hosts, x, False/BlockedByNetworkPolicy",
        "403, /metadata/annotations, nginx.ingress.kubernetes.io/whitelist-source-range, x, False/BlockedBy",
        "401, /metadata/annotations, nginx.ingress.kubernetes.io/auth-url, x, False/BlockedByNetworkPolicy",
        "308, /metadata/annotations, nginx.ingress.kubernetes.io/force-ssl-redirect, true, False/BlockedBy",
        "308, /metadata/annotations, nginx.ingress.kubernetes.io/force-ssl-redirect, false, True",
        "403, /metadata/annotations, note, x, True"
    })
    void anAnswerThatTheProxyMayHaveGivenItselfOverrulesNoPolicy(
            int status, String path, String key, String value, String result) {
        admitted(Mode.INGRESS);
        readyProxy();
        networkPolicy("{}");
        cluster.edit(
                ingress,
                route -> (path.endsWith("tls") ? route.withArray(path).addObject() : route.withObject(path))
                        .put(key, value));
        probed(status);

        assertThat(serving()).startsWith(result);
    }

    @Test
    void startingPodsAreNotProbed() {
        admitted(Mode.INGRESS);
        noEndpoints();
        pods(Pods.STARTING);
        probed(503, 503);

        assertThat(serving()).startsWith("Unknown/Starting");
        assertThat(probes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"other.example, False/NotRouted", "*.example, True", "shop.example, True"})
    void aPausedRouteForAnotherHostnameIsDown(String host, String result) {
        admitted(Mode.INGRESS);

        cluster.edit(ingress, route -> {
            route.withObject("/metadata/annotations").put(Route.PAUSED, "true");
            route.withObject("/spec/rules/0").put("host", host);
        });

        assertThat(serving()).startsWith(result);
        assertThat(report().down()).isEqualTo(result.startsWith("False"));
        assertThat(Advice.of(report(), cluster, "lease").summary().contains("down, because its route no longer names"))
                .isEqualTo(result.startsWith("False"));
    }
}
