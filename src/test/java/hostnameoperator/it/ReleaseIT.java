package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.cluster.HttpRouteAdapter;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Yaml;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When {@code release} refuses, and what it leaves alone. Each test has a manifest namespace of its own. */
class ReleaseIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("release");

    /** A rollback looks at every route in the cluster, because the Go operator lists them all. */
    private static final String ALL_ROUTES = "all routes";

    private static final String OPTIONS = "{max_body_size: 5000}";

    private final Kube kube = OPERATOR.kube;

    @Test
    void itRefusesWhileAnOperatorHoldsTheLeaseInAnyNamespace() {
        Provider provider = OPERATOR.newProvider("release-led").withOurPermissions();
        OPERATOR.sandbox.createNamespace("release-pod");
        provider.grant("ClusterRole", "election", Provider.ourRules("election"));
        InProcessOperator operator = provider.startInProcess("--pod-namespace=release-pod", "--pod-name=first");
        Lease lease = provider.deploy(aLease().withHost("led.example"));
        OPERATOR.expect(provider, lease.host(), "Ready", "True");
        String binding = provider.path("HostnameBinding", lease.host());
        String uid = OPERATOR.uid(binding);

        Command.Result refused = asAdmin(provider, "--accept-loss");

        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.output()).containsPattern("first.* holds the Lease release-pod/hostname-operator");
        assertThat(asAdmin(provider, "--dry-run").checked())
                .contains("Would delete HostnameBinding release-led/led.example", "The operator is running");
        assertThat(OPERATOR.uid(binding)).isEqualTo(uid);

        operator.stop();
        assertThat(asAdmin(provider).checked()).contains("Released.");
        assertThat(kube.exists(binding)).isFalse();
    }

    @Test
    void aLeaseThatIsNoLongerRenewedDoesNotStopItEvenIfItsClockWasAhead() {
        Provider provider = OPERATOR.newProvider("release-killed");
        provider.deploy(aLease().withHost("killed.example"));
        kube.put(
                "{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: hostname-operator, namespace: %s}, "
                        + "spec: {holderIdentity: gone, leaseDurationSeconds: 1, renewTime: '%s'}}",
                provider.namespace(),
                Instant.now().plusSeconds(600).truncatedTo(ChronoUnit.SECONDS).plusNanos(1000));

        assertThat(asAdmin(provider).checked()).contains("nothing to release");
    }

    @Test
    void aLossIsListedAndNothingChangesUntilItIsAccepted() {
        Provider provider = OPERATOR.newProvider("release-loss");
        Lease lease = withOurPolicy(provider, "loss.example");

        Command.Result refused = provider.runInProcess("release");

        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.output()).contains("! loss.example would lose the tenant's HTTP options", "--accept-loss");
        assertThat(provider.runInProcess("release", "--dry-run", "--accept-loss")
                        .checked())
                .contains("Would delete ClientSettingsPolicy", "! loss.example");
        assertThat(kube.exists(lease.path("ClientSettingsPolicy"))).isTrue();
        assertThat(kube.exists(provider.path("HostnameBinding", lease.host()))).isTrue();

        provider.runInProcess("release", "--accept-loss").checked();
        assertThat(kube.exists(lease.path("ClientSettingsPolicy"))).isFalse();
    }

    @Test
    @ResourceLock(ALL_ROUTES)
    void whatOnlyTheGoOperatorWouldDropStopsARollbackAndNotAnUninstall() {
        Provider provider = OPERATOR.newProvider("release-rollback");
        Lease lease = provider.deploy(aLease().withHost("annotated.example"));
        kube.put(lease.routeOfTheGoOperator("Ingress"));
        kube.patch(lease.path("Ingress"), "{metadata: {annotations: {example.com/team: a}}}");

        Command.Result refused = asAdmin(provider, "--rollback");

        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.out()).contains("would lose the annotations example.com/team of its Ingress.");
        assertThat(asAdmin(provider).checked()).contains("if the Go operator took over: 1");
    }

    @Test
    @ResourceLock(ALL_ROUTES)
    void aRollbackDeletesEachPlaceholderAndAnUninstallLeavesItClosed() {
        Provider provider = OPERATOR.newProvider("release-closed").withOurPermissions();
        Lease closed = provider.deploy(aLease().withHost("closed.release.example"));
        Lease open = provider.deploy(aLease().withHost("open.release.example"));
        OPERATOR.sandbox.createGatewayClass("release-envoy", FakeCluster.ENVOY);
        OPERATOR.sandbox.createGateway("release-envoy", "release-envoy");
        // No controller ever accepts the SecurityPolicy, so the route stays closed.
        OPERATOR.applyPolicy(provider, "office", "{hostnames: [%s], allowFrom: [203.0.113.0/24]}", closed.host());
        InProcessOperator operator =
                provider.startInProcess("--ingress-mode=gateway-api", "--gateway-name=release-envoy");
        OPERATOR.expectObject(closed.path("SecurityPolicy") + "-policy");
        OPERATOR.expect(provider, closed.host(), "Routed", "False/PolicyNotEnforced");
        OPERATOR.expect(provider, open.host(), "Routed", "True");
        operator.stop();
        // An operator that stops between its two writes to a new route leaves this.
        Lease unfinished = provider.deploy(aLease().withHost("unfinished.release.example"));
        ObjectNode route = unfinished.routeOfTheGoOperator("HTTPRoute");
        HttpRouteAdapter.makePlaceholder(route);
        kube.put(route);
        List<Lease> placeholders = List.of(closed, unfinished);

        String dryRun = asAdmin(provider, "--rollback", "--dry-run", "--ingress-mode=gateway-api")
                .checked();
        String uninstall = asAdmin(provider, "--accept-loss").checked();

        assertThat(dryRun).doesNotContain("is left over", "Would delete HTTPRoute " + open.namespace());
        assertThat(uninstall).contains("Routes that would stop the Go operator if it took over: 2");
        assertThat(placeholders).allSatisfy(lease -> {
            assertThat(dryRun)
                    .contains("Would delete HTTPRoute %s/%s, because it has no backend"
                            .formatted(lease.namespace(), lease.host()));
            assertThat(kube.exists(lease.path("HTTPRoute"))).isTrue();
        });

        assertThat(asAdmin(provider, "--rollback", "--accept-loss").checked())
                .contains("Every route that has a backend is left in place.");

        assertThat(placeholders).noneMatch(lease -> kube.exists(lease.path("HTTPRoute")));
        assertThat(kube.get(open.path("HTTPRoute")).at("/spec/rules/0/backendRefs"))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hostless | HTTPRoute | {spec: {hostnames: null}}                               | it has no hostname
            unowned  | Ingress   | {metadata: {labels: {akash.network/lease.id.dseq: x}}}  | name no valid lease
            pathless | Ingress   | {spec: {rules: [{host: pathless.release.example}]}}     | one rule with one path
            """)
    @ResourceLock(ALL_ROUTES)
    void anyOtherRouteThatTheGoOperatorCannotListStopsARollback(String name, String kind, String edit, String cause) {
        Provider provider = OPERATOR.newProvider("release-" + name);
        Lease lease = provider.deploy(aLease().withHost(name + ".release.example"));
        kube.put(lease.routeOfTheGoOperator(kind));
        kube.patch(lease.path(kind), edit);

        Command.Result refused = asAdmin(
                provider, "--rollback", "--ingress-mode=" + (kind.equals("Ingress") ? "ingress" : "gateway-api"));

        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.out().lines())
                .anyMatch(line -> line.startsWith("! The Go operator would route nothing while " + kind)
                        && line.contains(lease.host())
                        && line.contains(cause));
        assertThat(kube.exists(lease.path(kind))).isTrue();
        kube.delete(lease.path(kind));
    }

    @Test
    @ResourceLock(ALL_ROUTES)
    void theGoOperatorsFilterAndStaffsPolicyStay() {
        Provider provider = OPERATOR.newProvider("release-foreign");
        Lease lease = provider.deploy(aLease().withHost("foreign.example").withOptions(OPTIONS));
        var route = lease.routeOfTheGoOperator("HTTPRoute");
        route.withArray("/spec/rules/0/filters")
                .add(Yaml.object("{type: ExtensionRef, extensionRef: "
                        + "{group: gateway.nginx.org, kind: SnippetsFilter, name: foreign.example}}"));
        String uid = kube.put(route).at("/metadata/uid").asText();
        kube.put("""
                apiVersion: gateway.nginx.org/v1alpha1
                kind: SnippetsFilter
                metadata:
                  name: foreign.example
                  namespace: '%s'
                  labels: %s
                  ownerReferences:
                    - {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, name: foreign.example, uid: %s, controller: true}
                spec: {snippets: [{context: http.server.location, value: 'client_max_body_size 5000;'}]}
                """, lease.namespace(), route.at("/metadata/labels"), uid);
        kube.put("""
                apiVersion: gateway.nginx.org/v1alpha1
                kind: ClientSettingsPolicy
                metadata: {name: foreign.example, namespace: '%s'}
                spec: {targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: foreign.example}, body: {timeout: 9s}}
                """, lease.namespace());

        assertThat(asAdmin(provider, "--rollback").checked()).contains("nothing to release");

        assertThat(Stream.of("SnippetsFilter", "ClientSettingsPolicy")).allMatch(kind -> kube.exists(lease.path(kind)));
        assertThat(FakeNginxGateway.filters(kube.get(lease.path("HTTPRoute")))).containsExactly(lease.host());
    }

    @Test
    void aLargeRouteThatCannotBeReadStopsItBeforeAnyChange() {
        Provider provider = OPERATOR.newProvider("release-large");
        Lease lease = withOurPolicy(provider, "large.release.example");
        kube.patch(lease.path("HTTPRoute"), "{metadata: {annotations: {example.com/notes: %s}}}", "x".repeat(40_000));
        Provider lister = OPERATOR.newProvider("release-lister");
        lister.grant("ClusterRole", "list", Yaml.json("""
                [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["list", "delete", "patch"]}]"""));

        Command.Result result = InProcessCommand.run(
                "release", "--accept-loss", "--k8s-manifest-ns=release-large", "--kubeconfig=" + lister.kubeconfig());

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.output()).contains("Stopped after 0 changes", "HTTPRoute " + lease.namespace());
        assertThat(kube.exists(provider.path("HostnameBinding", lease.host()))).isTrue();
    }

    @Test
    void withoutThePermissionToReadTheLeaseStaffMustSayThatNoOperatorRuns() {
        Provider provider = OPERATOR.newProvider("release-blind");
        withOurPolicy(provider, "blind.example");
        kube.delete(Kube.path("RoleBinding", provider.namespace(), "release-blind-election"));

        eventually(() ->
                assertThat(provider.runInProcess("release", "--dry-run").out()).contains("you may not read its Lease"));
        assertThat(provider.runInProcess("release", "--accept-loss").status()).isEqualTo(1);
        assertThat(provider.runInProcess("release", "--accept-loss", "--leader-elect=false")
                        .checked())
                .contains("Released.");
    }

    /** Runs an operator until it has written a policy for NGINX Gateway Fabric. */
    private Lease withOurPolicy(Provider provider, String hostname) {
        Lease lease = provider.deploy(aLease().withHost(hostname).withOptions(OPTIONS));
        InProcessOperator operator =
                provider.withOurPermissions().startInProcess("--ingress-mode=gateway-api", "--gateway-provider=nginx");
        OPERATOR.expectObject(lease.path("ClientSettingsPolicy"));
        OPERATOR.expect(provider, hostname, "Ready", "True");
        operator.stop();
        return lease;
    }

    private static Command.Result asAdmin(Provider provider, String... flags) {
        return InProcessCommand.run(Stream.concat(
                        Stream.of(
                                "release",
                                "--k8s-manifest-ns=" + provider.namespace(),
                                "--kubeconfig=" + OPERATOR.sandbox.adminConfig()),
                        Stream.of(flags))
                .toArray(String[]::new));
    }
}
