package hostnameoperator.status;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Mode;
import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.api.SiteState;
import hostnameoperator.cluster.Failure;
import hostnameoperator.core.RetryState;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Pods;
import hostnameoperator.serving.Link;
import hostnameoperator.serving.LinkStatus;
import hostnameoperator.serving.PodDecoder;
import hostnameoperator.serving.PodList;
import hostnameoperator.status.advice.Advice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each problem has one cause and one actor, whoever reports it. */
class OneCauseTest {
    private static final String HERE = "A 203.0.113.5";

    private final FakeCluster cluster = new FakeCluster();
    private final List<Lease> leases = new ArrayList<>();
    private final Map<Lease, String> podStatuses = new HashMap<>();
    private final Map<Lease, String> refusals = new HashMap<>();
    private Mode mode = Mode.INGRESS;

    private void serve(int count) {
        cluster.flagMode = mode;
        configure(false);
        IntStream.range(0, count).forEach(i -> {
            Lease lease = cluster.deployListing(aLease().withHost("site" + i + ".example"));
            cluster.zone.set(lease.host(), HERE);
            cluster.settleWithController(lease.host());
            leases.add(lease);
        });
        cluster.now = cluster.now.plusSeconds(3600);
    }

    private void configure(boolean suspend) {
        cluster.applyOperator("default", "dns: {expect: [203.0.113.5]}, suspend: %s", suspend);
    }

    private void failPods(Lease lease, String status) {
        cluster.workloads.endpointSlices.put(lease.namespace(), List.of());
        podStatuses.put(lease, status);
    }

    private void deleteService(Lease lease) {
        cluster.workloads.services.put(lease.namespace(), List.of());
    }

    private Ref route(Lease lease) {
        return new Ref(mode.kinds().get(0), lease.namespace(), lease.host());
    }

    private void loseRoute(Lease lease, String refusal) {
        cluster.documents.remove(route(lease));
        refusals.put(lease, refusal);
    }

    /** The tenant asks for a Service of another name, which does not exist yet, and the old one goes. */
    private void renameService(Lease lease) {
        Manifest.Service old =
                cluster.manifests.get(lease.namespace()).services().get(0);
        cluster.sendManifest(lease, new Manifest.Service("api", true, old.globalExposes()));
        ProviderHost host = cluster.hosts.get(lease.host());
        cluster.hosts.put(
                lease.host(),
                new ProviderHost(
                        host.meta(),
                        lease.host(),
                        lease.id().owner(),
                        lease.id().provider(),
                        lease.id(),
                        new ProviderHost.Declaration(lease.host(), lease.id(), "api", 80),
                        List.of(),
                        0,
                        null));
        deleteService(lease);
    }

    private HostnameReport report(Lease lease) {
        var pod = cluster.newMeta(new Ref(Kind.POD, lease.namespace(), "web"));
        cluster.workloads.pods = new PodList(
                podStatuses.containsKey(lease)
                        ? List.of(PodDecoder.decode(pod, Pods.of(lease, podStatuses.get(lease))))
                        : List.of(),
                null);
        cluster.attempt = refusals.containsKey(lease)
                ? RetryState.FIRST.failed(route(lease), new Failure(Failure.Type.REFUSED, refusals.get(lease)))
                : RetryState.FIRST;
        return cluster.settle(lease.host()).reports().get(0);
    }

    private List<HostnameReport> reports() {
        return leases.stream().map(this::report).toList();
    }

    /** A standby has no pods, no answers from DNS and no failed writes. */
    private List<HostnameReport> onAStandby() {
        cluster.states.clear();
        cluster.workloads.pods = null;
        cluster.zone.pending = true;
        cluster.attempt = RetryState.FIRST;
        return leases.stream()
                .map(lease -> cluster.plan(lease.host()).outcome())
                .map(outcome -> outcome.reports()
                        .get(0)
                        .asStored(
                                outcome.leadersStatuses().get(outcome.snapshot().hostname())))
                .toList();
    }

    private static List<String> findings(List<HostnameReport> reports) {
        return Finding.of(reports).stream()
                .map(finding -> "%s %d, %d down"
                        .formatted(finding.problem().id(), finding.hostnames().size(), finding.down()))
                .toList();
    }

    private Advice advice(HostnameReport report) {
        return Advice.of(report, cluster, "lease");
    }

    @Test
    void unschedulableAndCrashingSitesAreTwoFindingsWithTwoActors() {
        serve(5);
        leases.subList(0, 3).forEach(lease -> failPods(lease, Pods.UNSCHEDULABLE));
        leases.subList(3, 5).forEach(lease -> failPods(lease, Pods.CRASH_LOOPING));

        List<Finding> findings = Finding.of(reports());

        assertThat(findings).map(Finding::down).containsExactly(3, 2);
        assertThat(findings).map(Finding::actor).containsExactly(Actor.PROVIDER, Actor.TENANT);
        assertThat(findings).allMatch(finding -> finding.problem().isPartOf("Serving/NoReadyEndpoints"));
        assertThat(onAStandby())
                .allMatch(
                        report -> report.serving().link(Link.PODS).orElseThrow().state() == LinkStatus.State.BROKEN);
    }

    @Test
    void eachWebhookThatRefusesIsAFindingAndAllQuotasAreOne() {
        serve(5);
        loseRoute(leases.get(0), "admission webhook \"a.example\" denied the request: not site0");
        loseRoute(leases.get(1), "admission webhook \"a.example\" denied the request: not site1");
        loseRoute(leases.get(2), "admission webhook \"b.example\" denied the request: no");
        loseRoute(leases.get(3), "is forbidden: exceeded quota: one");
        loseRoute(leases.get(4), "is forbidden: exceeded quota: other");

        assertThat(findings(reports()))
                .containsExactlyInAnyOrder(
                        "Ready/Refused/admission webhook a.example:provider:WebhookDenies 2, 2 down",
                        "Ready/Refused/admission webhook b.example:provider:WebhookDenies 1, 1 down",
                        "Ready/Refused:provider:Quota 2, 2 down");
    }

    @Test
    void aDeadSiteWithWrongDnsIsDownInOneFinding() {
        serve(2);
        leases.forEach(this::deleteService);
        cluster.zone.set(leases.get(0).host()).set(leases.get(1).host(), "A 192.0.2.1");

        assertThat(Finding.of(reports())).map(Finding::down).containsExactly(2, 0, 0);
    }

    @Test
    void closedLeasesAreOneFindingThatCountsTheirDeadSites() {
        serve(4);
        leases.forEach(cluster::deleteManifest);
        leases.subList(0, 3).forEach(this::deleteService);

        assertThat(findings(reports())).containsExactly("Ready/ManifestNotFound:provider 4, 3 down");
    }

    @ParameterizedTest
    @CsvSource({
        "INGRESS, Refused, webhook a.example denies",
        "INGRESS, Suspended, is suspended",
        "GATEWAY_API, Refused, webhook a.example denies",
        "GATEWAY_API, Suspended, is suspended"
    })
    void aRouteThatCannotFollowARenamedServiceIsTheCause(Mode routes, String reason, String words) {
        mode = routes;
        serve(1);
        Lease lease = leases.get(0);
        refusals.put(lease, "admission webhook \"a.example\" denied the request");
        configure(reason.equals("Suspended"));

        renameService(lease);

        HostnameReport report = report(lease);
        assertThat(report.problems())
                .singleElement()
                .matches(problem -> problem.reason().equals(reason));
        assertThat(advice(report).summary()).startsWith("The site is down").contains(words);
        assertThat(report.serving().links())
                .filteredOn(link -> link.state() == LinkStatus.State.BROKEN)
                .map(LinkStatus::link)
                .containsExactly(Link.ROUTE);
    }

    @Test
    void aMissingServiceStaysTheCauseWhileTheRouteOnlyLacksAnOption() {
        serve(1);
        configure(true);
        cluster.sendManifest(leases.get(0), "{max_body_size: 5000}");
        deleteService(leases.get(0));

        assertThat(report(leases.get(0)).problems())
                .map(problem -> problem.reason())
                .containsExactly("ServiceMissing", "Suspended");
    }

    @ParameterizedTest
    @EnumSource(names = {"INGRESS", "GATEWAY_API"})
    void aNewHostnameIsStartingOnAStandbyUntilTheLeaderHasReported(Mode routes) {
        cluster.flagMode = routes;
        leases.add(cluster.deploy(aLease().withHost("new.example")));

        HostnameReport report = onAStandby().get(0);

        assertThat(report.site()).isEqualTo(SiteState.STARTING);
        assertThat(report.needsAttention()).isFalse();
        assertThat(advice(report).summary()).isEqualTo("The site is starting.");
    }

    static LongStream seeds() {
        return LongStream.range(0, 40);
    }

    private void breakAtRandom(Lease lease, Random random) {
        switch (random.nextInt(12)) {
            case 0 -> failPods(lease, Pods.CRASH_LOOPING);
            case 1 -> failPods(lease, Pods.UNSCHEDULABLE);
            case 2 -> deleteService(lease);
            case 3 -> cluster.deleteManifest(lease);
            case 4 -> loseRoute(lease, "admission webhook \"w" + random.nextInt(2) + "\" denied the request");
            case 5 -> cluster.zone.set(lease.host());
            case 6 -> cluster.zone.set(lease.host(), "FAIL");
            case 7 -> cluster.applyPolicy(lease.host(), "{hostnames: [%s], block: {reason: abuse}}", lease.host());
            case 8 -> cluster.sendManifest(lease, "{max_body_size: 5000}");
            case 9 -> cluster.declare(lease.host(), lease.host(), lease, false);
            default -> {}
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theFindingsAddUpToTheSitesThatAreDownAndEveryViewGivesTheSameCause(long seed) {
        var random = new Random(seed * 7919);
        mode = seed % 2 == 0 ? Mode.INGRESS : Mode.GATEWAY_API;
        serve(8);
        leases.forEach(lease -> IntStream.range(0, 3).forEach(unused -> breakAtRandom(lease, random)));
        configure(random.nextInt(4) == 0);
        cluster.hasGateway = random.nextInt(4) > 0;

        List<HostnameReport> reports = reports();

        List<Finding> findings = Finding.of(reports);
        assertThat(findings.stream().mapToLong(Finding::down).sum())
                .isEqualTo(reports.stream()
                        .filter(report -> report.status().state() != HostnameStatus.State.BLOCKED)
                        .filter(report -> report.status().isFalse(Condition.SERVING))
                        .count());
        assertThat(findings)
                .allSatisfy(finding -> assertThat(finding.hostnames().stream()
                                .map(report -> Advice.causeOf(finding.problem().type(), report, cluster, "lease"))
                                .distinct())
                        .as("the causes of %s", finding.problem())
                        .hasSize(1));
        assertThat(reports).filteredOn(HostnameReport::needsAttention).allSatisfy(report -> {
            var inKubectl = cluster.bindings.get(report.name()).status().diagnosis();
            assertThat(inKubectl.reason())
                    .isEqualTo(advice(report).evidence().orElseThrow().reason());
            assertThat(inKubectl.actor()).isIn(Actor.PROVIDER, Actor.TENANT);
        });
        List<HostnameReport> standby = onAStandby();
        assertThat(findings(standby)).isEqualTo(findings(reports));
        assertThat(standby.stream().map(report -> advice(report).summary()))
                .containsExactlyElementsOf(
                        reports.stream().map(report -> advice(report).summary()).toList());
    }
}
