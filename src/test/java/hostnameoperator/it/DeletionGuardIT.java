package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.api.Condition;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.runtime.DeletionDelays;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Fleet;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.TestTimings;
import hostnameoperator.sandbox.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** This cluster has no namespace controller, so a test chooses the order in which a namespace's objects go. */
@Execution(ExecutionMode.SAME_THREAD)
class DeletionGuardIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR =
            OperatorExtension.dedicated("guard", sandbox -> sandbox.with(Definitions.AKASH, Definitions.OURS));

    private static final AtomicInteger PROVIDERS = new AtomicInteger();

    private final Kube kube = OPERATOR.kube;
    private final Provider provider = OPERATOR.newProvider("guard-" + PROVIDERS.incrementAndGet());

    @AfterEach
    void stop() {
        provider.close();
        kube.list(Kube.path("Ingress", "", "")).forEach(route -> kube.delete(pathOf(route)));
    }

    private static String pathOf(JsonNode route) {
        return Kube.path(
                "Ingress",
                route.at("/metadata/namespace").asText(),
                route.at("/metadata/name").asText());
    }

    private InProcessOperator start(String... flags) {
        return provider.launchInProcess(
                TestTimings.with(InProcessOperator.dividedBy(DeletionDelays.DEFAULT, 5)), flags);
    }

    private List<Lease> routed(int leases) {
        Fleet fleet = Fleet.of(leases, 1, provider.namespace() + ".example").declare(OPERATOR.sandbox, provider);
        fleet.leases().forEach(lease -> OPERATOR.expectObject(lease.path("Ingress")));
        return fleet.leases();
    }

    private void expectHeld(List<Lease> leases, String cause) {
        leases.forEach(lease -> OPERATOR.expectField(
                lease.path("Ingress"), "/metadata/labels/hostname.akash.network~1deletion-held", cause));
    }

    private String expectDegraded(InProcessOperator operator) {
        return Await.patiently()
                .until(
                        () -> Stream.ofNullable(operator.overview().operators().get("default"))
                                .flatMap(status -> Condition.find(status.conditions(), Condition.DEGRADED).stream())
                                .map(found -> found.reason() + ": " + found.message())
                                .collect(joining()),
                        degraded -> degraded.startsWith("DeletionsHeld"));
    }

    private void deleteCrd() {
        String crd = Kube.path("CustomResourceDefinition", "", "providerhosts.akash.network");
        kube.delete(crd);
        OPERATOR.expectGone(crd);
    }

    @Test
    void aCrdThatIsReplacedWhileTheOperatorIsDownHoldsRoutesUntilTheyAreRestoredOrReleased() {
        provider.withOurPermissions();
        InProcessOperator first = start();
        List<Lease> leases = routed(2);
        leases.forEach(lease -> OPERATOR.expect(provider, lease.host(), "Routed", "True"));
        first.stop();
        Instant nextSecond = Instant.now().plusSeconds(1).truncatedTo(ChronoUnit.SECONDS);
        deleteCrd();
        Await.patiently().until(() -> Instant.now().isAfter(nextSecond));
        Definitions.AKASH.install(kube);
        assertThat(provider.runInProcess("plan").output()).contains("CRD was deleted or replaced", "0 to delete");

        InProcessOperator operator = start();
        expectHeld(leases, "CrdDeleted");
        provider.declare(leases.get(0));
        expectHeld(leases.subList(0, 1), "");
        eventually(() -> assertThat(operator.overview().heldRoutes()).isEqualTo(1));
        eventually(() -> assertThat(Conditions.of(kube.get(provider.path("HostnameOperator", "default")), "Degraded"))
                .startsWith("True/DeletionsHeld"));

        String command = expectDegraded(operator).replaceAll(".*run: ", "");
        assertThat(Io.get(() -> Files.readString(Path.of("docs/troubleshooting.md"))))
                .contains(command);
        OPERATOR.sandbox
                .kubectl(command.replace("kubectl ", "").split(" "))
                .run()
                .checked();

        OPERATOR.expectGone(leases.get(1).path("Ingress"));
        eventually(() -> assertThat(operator.overview().deletionsHeld()).isEmpty());
        assertThat(kube.exists(leases.get(0).path("Ingress"))).isTrue();
    }

    @Test
    void aDeletedCrdIsNoticedWithoutThePermissionToReadIt() {
        grantOnlyIngresses();
        InProcessOperator operator = provider.startInProcess();
        List<Lease> leases = routed(2);

        deleteCrd();
        try {
            expectHeld(leases, "CrdDeleted");
            assertThat(expectDegraded(operator)).contains("CRD was deleted");
        } finally {
            Definitions.AKASH.install(kube);
        }
    }

    @Test
    void aMassDeletionIsHeldWithNoneOfOurCrdsUntilTheGuardIsTurnedOff() {
        grantOnlyIngresses();
        InProcessOperator operator = provider.startInProcess();
        List<Lease> leases = routed(11);

        kube.delete(provider.path("ProviderHost", ""));

        expectHeld(leases, "MassDeletion");
        operator.stop();
        start("--deletion-guard=false");
        leases.forEach(lease -> OPERATOR.expectGone(lease.path("Ingress")));
    }

    private void grantOnlyIngresses() {
        provider.grant("ClusterRole", "cluster", Yaml.object("""
                rules:
                - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: ['*']}
                - {apiGroups: [akash.network], resources: [providerhosts, manifests], verbs: [get, list, watch]}
                """).get("rules"));
    }

    @Test
    void aDeletedManifestNamespaceChangesNoRouteThoughItTakesSuspendAndTheAllowListWithIt() {
        String spec = "{apiVersion: hostname.akash.network/v1alpha1, kind: HostnameOperator, metadata: {name: default, "
                + "namespace: %s}, spec: {suspend: %s, annotations: {example.com/allow: 203.0.113.0/24}}}";
        kube.put(spec, provider.namespace(), false);
        provider.withOurPermissions();
        InProcessOperator operator = start();
        List<Lease> leases = routed(1);
        Lease lease = leases.get(0);
        OPERATOR.expect(provider, lease.host(), "Routed", "True");
        kube.put(spec, provider.namespace(), true);

        kube.delete(Kube.path("Namespace", "", provider.namespace()));
        assertThat(expectDegraded(operator)).contains("namespace " + provider.namespace() + " is missing or being");
        Stream.of("HostnameOperator", "ProviderHost", "Manifest", "HostnameBinding")
                .forEach(kind -> kube.delete(provider.path(kind, "")));

        expectHeld(leases, "NamespaceDeleted");
        OPERATOR.expectGone(provider.path("HostnameBinding", lease.host()));
        assertThat(kube.get(lease.path("Ingress")).toString()).contains("203.0.113.0/24");
        assertThat(provider.runInProcess("plan").output()).contains("is missing or being deleted");
        assertThat(provider.runInProcess("list").out()).contains(lease.host(), "The ProviderHost is gone, but");
        assertThat(provider.runInProcess("explain", lease.id().dseq().toString())
                        .out())
                .contains("The ProviderHost is gone, but", "Commands:");
    }
}
