package hostnameoperator.status.advice;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.Mode;
import hostnameoperator.api.Reason;
import hostnameoperator.cluster.Failure;
import hostnameoperator.core.RetryState;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.remedy.Command;
import hostnameoperator.remedy.Kubectl;
import hostnameoperator.remedy.Remedy;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.serving.Fault;
import hostnameoperator.serving.ProbeResult;
import hostnameoperator.serving.Probing;
import hostnameoperator.serving.ProxyAddress;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

class AdviceTest {
    private static final String HOST = "shop.example.com";
    private static final List<String> NO_FAULT_OF_A_HOSTNAME = List.of("""
            Resolved Routed Admitted Enforced PointsHere Issued Ready Serving
            NotResolved AwaitingController Proxied NotManaged Starting Forbidden
            Repaired Moved SettingsInForce
            Accepted DomainConflict BackendFound IngressClassNotFound CrdNotInstalled Reconciling Settled
            DeletionsHeld HostnamesNotReady SitesDown AllReady IssuerNotFound IssuerNotReady SolverFailed
            """.split("\\s+"));

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost(HOST));

    private Advice advice() {
        Advice advice = Advice.of(cluster.settle(HOST).reports().get(0), cluster, "lease");
        assertThat(advice.commands().get(0).effect())
                .as("the first command only reads")
                .isEmpty();
        assertThat(advice.commands())
                .filteredOn(command -> command.effect().isEmpty())
                .allMatch(command -> command.line().matches("dig .*|kubectl (-n \\S+ )?(get|describe|logs) .*"));
        return advice;
    }

    private Command command(String words) {
        return assertThat(advice().commands())
                .filteredOn(command -> command.line().contains(words))
                .singleElement()
                .actual();
    }

    private Ref route(Kind kind) {
        return new Ref(kind, lease.namespace(), HOST);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            is forbidden: exceeded quota: q, requested: count/ingresses=1 | the quota q          | edit quota q
            ValidatingAdmissionPolicy 'no-shops' with binding 'b' denied  | policy no-shops      | edit validatingadmissionpolicy no-shops
            admission webhook "a.example" denied the request: no          | a.example denies     | validatingwebhookconfigurations
            failed calling webhook "a.example": connection refused        | does not answer      | validatingwebhookconfigurations
            User "x" cannot create resource "ingresses" in API group      | RBAC permission      | describe ho default
            is forbidden: exceeded quota: $(reboot)                       | could not write      | describe ho default
            """)
    void eachKindOfRefusalHasItsOwnAdvice(String answer, String cause, String words) {
        cluster.attempt = RetryState.FIRST.failed(route(Kind.INGRESS), new Failure(Failure.Type.FORBIDDEN, answer));

        assertThat(advice().summary()).contains(cause);
        assertThat(advice().commands()).map(Command::line).anyMatch(line -> line.contains(words));
        assertThat(advice().commands()).map(Command::line).last().asString().contains("akash.network/retry=");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spec.rules[0].http.paths[0].backend.service.name: Invalid value: "9lives" | name of the tenant's service
            admission webhook "a.example" denied the request: no                      | a.example denies
            """)
    void aServiceNameIsBlamedOnlyIfTheApiServerRefusesIt(String answer, String cause) {
        cluster.deploy(aLease().exposing("9lives", 80).withHost(HOST));
        Ref route = new Ref(
                Kind.INGRESS, cluster.hosts.get(HOST).declaration().lease().namespace(), HOST);
        cluster.attempt = RetryState.FIRST.failed(route, new Failure(Failure.Type.INVALID, answer));

        assertThat(advice().summary()).contains(cause);
    }

    /** The advice for a reason of Serving follows from the broken link, and ServingAdviceTest checks it. */
    @ParameterizedTest
    @FieldSource("hostnameoperator.api.Reasons#ALL")
    void everyReasonForAFaultOfAHostnameHasAdviceOfItsOwn(Reason reason) {
        var condition = new Condition("Routed", Condition.Status.FALSE, reason.toString(), "", 1, Instant.EPOCH);
        Remedy remedy = Remedies.of(cluster.settle(HOST).reports().get(0), cluster, "lease")
                .of(condition);
        boolean fromLink = Stream.of(Fault.values()).anyMatch(fault -> fault.reason() == reason);

        assertThat(remedy.cause().startsWith("its condition"))
                .as("%s has only the general advice", reason)
                .isEqualTo(fromLink || NO_FAULT_OF_A_HOSTNAME.contains(reason.toString()));
        assertThat(remedy.commands().get(0).effect()).isEmpty();
    }

    @Test
    void aSiteIsSaidToWorkOnlyWhileAProbeReachesIt() {
        cluster.settleWithController(HOST);
        assertThat(advice().summary()).isEqualTo("No fault was found, but no request was tried.");
        assertThat(advice().action()).doesNotContain("Nothing needs doing");
        assertThat(cluster.binding(HOST).orElseThrow().status().verified()).isFalse();

        cluster.workloads.probing = new Probing.At(new ProxyAddress("proxy.invalid", 80));
        cluster.workloads.probed = ProbeResult.of(ProbeResult.Type.LIKE_CONTROL, 404);
        assertThat(advice().summary()).isEqualTo("No fault was found, but no request has reached the site.");

        cluster.workloads.probed = ProbeResult.of(ProbeResult.Type.ANSWERED, 200);
        assertThat(advice().summary()).isEqualTo("The site is serving.");
        assertThat(cluster.binding(HOST).orElseThrow().status().verified()).isTrue();
    }

    @Test
    void aMissingListenerIsNotTakenForAMissingGateway() {
        var spec = new HostnameOperator.GatewaySpec(null, null, "https", null);
        cluster.configure(Mode.GATEWAY_API, false);
        HostnameOperator old = cluster.operators.get("default");
        cluster.operators.put(
                "default",
                new HostnameOperator(
                        old.meta(),
                        Yaml.MAPPER.convertValue(
                                Yaml.object("{mode: GATEWAY_API}").putPOJO("gateway", spec),
                                HostnameOperator.Spec.class),
                        null,
                        null));

        assertThat(advice().summary()).contains("has no listener https");
        assertThat(command("edit gateway").effect()).contains("every route on the Gateway");

        cluster.hasGateway = false;

        assertThat(advice().summary()).contains("Gateway akash-gateway/akash-gateway does not exist");
    }

    @Test
    void aRouteThatTheListenersDoNotAllowLeadsToAllowedRoutes() {
        cluster.configure(Mode.GATEWAY_API, false);
        cluster.settleWithController(HOST);
        cluster.edit(
                route(Kind.HTTP_ROUTE),
                route -> ((ObjectNode) route.at("/status/parents/0/conditions/0"))
                        .put("type", "Accepted")
                        .put("status", "False")
                        .put("reason", "NotAllowedByListeners"));

        assertThat(advice().action()).contains("allowedRoutes");
        assertThat(command("edit gateway akash-gateway").effect()).contains("other tenants");
    }

    @Test
    void aRemovalUnderSuspendOffersToDeleteOneRouteOrToResumeAll() {
        cluster.settleWithController(HOST);
        cluster.configure(Mode.INGRESS, true);
        cluster.hosts.clear();

        assertThat(advice().summary()).endsWith("the route stays while HostnameOperator default is suspended.");
        assertThat(command("delete ingress " + HOST).effect()).contains("no other hostname");
        assertThat(command("patch ho default").effect()).contains("all hostnames");
    }

    @Test
    void deletingTheProviderHostOfALeaseWithARouteComesLateAndWithAWarning() {
        cluster.settleWithController(HOST);
        cluster.manifests.clear();

        assertThat(advice().summary()).endsWith("the lease has no Manifest.");
        assertThat(command("delete providerhost").effect()).contains("takes the site down");
    }

    @Test
    void aTenantsNameForAServiceNeverReachesACommand() {
        assertThat(Kubectl.describe(new Ref(Kind.INGRESS, "ns", "x; reboot")).line())
                .isEqualTo("kubectl -n ns describe ingress");
    }
}
