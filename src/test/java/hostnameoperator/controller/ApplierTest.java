package hostnameoperator.controller;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.cluster.Failure;
import hostnameoperator.core.Action;
import hostnameoperator.core.RetryState;
import hostnameoperator.core.Write;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.Inputs;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.status.StatusAction;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ApplierTest {
    private static final String HOST = "a.example";

    private final FakeCluster objects = new FakeCluster();
    private final Lease lease = objects.deploy(aLease().withHost(HOST));
    private final Ref route = new Ref(Kind.INGRESS, lease.namespace(), HOST);
    private final Ref certificate = new Ref(Kind.CERTIFICATE, lease.namespace(), HOST);
    private final RecordingCluster cluster = new RecordingCluster();
    private final Applier applier = new Applier(cluster, RetryState.FIRST);

    /** Lists the requests, and fails those that a test has chosen. */
    private static final class RecordingCluster implements Applier.Cluster {
        final List<String> requests = new ArrayList<>();
        final Map<String, Failure.Type> failing = new HashMap<>();
        final List<Ref> reported = new ArrayList<>();
        Optional<LiveProviderHostList.Result> list = Optional.of(new LiveProviderHostList.Result(Instant.EPOCH, null));
        Optional<Failure> breaker = Optional.empty();

        private void request(String line) throws RequestFailedException {
            requests.add(line);
            if (failing.containsKey(line)) {
                throw new RequestFailedException(0, new Failure(failing.get(line), "no"));
            }
        }

        @Override
        public void send(Write write, Inputs inputs) throws RequestFailedException {
            request(write.getClass().getSimpleName() + " " + write.target().kind());
        }

        @Override
        public void refresh(Ref object) throws RequestFailedException {
            request("Read " + object.kind());
        }

        @Override
        public Optional<LiveProviderHostList.Result> providerHostList() {
            return list;
        }

        @Override
        public Optional<Failure> heldBack(Action action) {
            return breaker;
        }

        @Override
        public void reportFailure(Action action, Failure failure) {
            reported.add(action.target());
        }
    }

    private boolean apply(Write... writes) {
        cluster.requests.clear();
        return applier.apply(List.of(writes), objects.inputs(HOST));
    }

    private static Action create(Ref ref) {
        return new Action.Create(ref, "{}", null);
    }

    private Action deleteRoute(boolean atOnce) {
        objects.settle(HOST);
        return new Action.Delete(objects.documents.get(route).meta(), "a test asks for it", atOnce, null);
    }

    @Test
    void writesAreSentInOrder() {
        assertThat(apply(create(route), create(certificate))).isTrue();

        assertThat(cluster.requests).containsExactly("Create Ingress", "Create Certificate");
        assertThat(applier.failures()).isEqualTo(RetryState.FIRST);
        assertThat(apply()).isFalse();
    }

    @Test
    void aFailureDropsTheRestAndIsRememberedWithItsInputs() {
        cluster.failing.put("Create Ingress", Failure.Type.REFUSED);
        List<Object> version = objects.inputs(HOST).version();

        assertThat(apply(create(route), create(certificate))).isTrue();
        assertThat(cluster.requests).containsExactly("Create Ingress");
        objects.sendManifest(lease, "{read_timeout: 5000}");
        apply(create(route));

        assertThat(applier.failures().failures()).containsOnlyKeys(route);
        assertThat(applier.failedOn().orElseThrow().version()).isEqualTo(version);
        assertThat(cluster.reported).containsOnly(route);
    }

    @Test
    void aConflictIsReadAgainAndFailsOnlyIfItKeepsHappening() {
        cluster.failing.put("Create Ingress", Failure.Type.STALE);

        for (int i = 1; i < Applier.MAX_REQUESTS_PER_OBJECT; i++) {
            apply(create(route), create(certificate));
            assertThat(cluster.requests).containsExactly("Create Ingress", "Read Ingress");
        }
        assertThat(applier.failures().failures()).isEmpty();
        apply(create(route));

        assertThat(applier.failures().failures()).containsOnlyKeys(route);
    }

    @Test
    void anObjectThatNeverKeepsItsShapeIsGivenUp() {
        IntStream.rangeClosed(0, Applier.MAX_REQUESTS_PER_OBJECT).forEach(unused -> apply(create(route)));

        assertThat(cluster.requests).isEmpty();
        assertThat(applier.failures().failure(route).orElseThrow().message()).contains("undoes each write");
    }

    @Test
    void aRouteIsDeletedOnlyIfThatIsPlannedAgainAfterLiveReads() {
        Action delete = deleteRoute(false);

        apply(delete, create(certificate));
        assertThat(cluster.requests).containsExactly("Read Ingress", "Read ProviderHost");
        apply(delete, create(certificate));
        assertThat(cluster.requests).containsExactly("Delete Ingress", "Create Certificate");
        apply(delete);
        assertThat(cluster.requests)
                .as("each check allows one write")
                .containsExactly("Read Ingress", "Read ProviderHost");
    }

    @Test
    void aFailedLiveReadIsAFailedDelete() {
        cluster.failing.put("Read ProviderHost", Failure.Type.TRANSIENT);
        Action delete = deleteRoute(false);

        apply(delete);
        apply(delete);

        assertThat(cluster.requests).doesNotContain("Delete Ingress");
        assertThat(applier.failures().failedDeletes()).containsExactly(route);
    }

    @Test
    void onlyAnOrdinaryDeleteWaitsForTheListOfProviderHosts() {
        cluster.list = Optional.empty();

        assertThat(apply(deleteRoute(false))).isFalse();
        assertThat(apply(deleteRoute(false), create(certificate), deleteRoute(true)))
                .isTrue();
        assertThat(cluster.requests).containsExactly("Create Certificate", "Delete Ingress");
    }

    @Test
    void aDeleteLetsARouteThatWasRefusedAsADuplicateBeTriedAgain() {
        cluster.failing.put("Create Ingress", Failure.Type.DUPLICATE_HOST);
        apply(create(new Ref(Kind.INGRESS, "next-lease", HOST)));
        assertThat(applier.failures().failures()).hasSize(1);

        apply(deleteRoute(true));

        assertThat(applier.failures().failures()).isEmpty();
    }

    @Test
    void aBindingIsReleasedOnlyAfterLiveReads() {
        objects.settle(HOST);
        var release = new StatusAction.ReleaseBinding(objects.bindings.get(HOST));

        apply(release);
        assertThat(cluster.requests).containsExactly("Read ProviderHost", "Read Ingress");
        apply(release);
        assertThat(cluster.requests).containsExactly("ReleaseBinding HostnameBinding");
    }

    @Test
    void anOpenCircuitBreakerFailsAWriteWithoutARequest() {
        cluster.breaker = Optional.of(new Failure(Failure.Type.TRANSIENT, "many have failed"));

        apply(create(route));

        assertThat(cluster.requests).isEmpty();
        assertThat(cluster.reported).isEmpty();
        assertThat(applier.failures().failure(route)).isEqualTo(cluster.breaker);
    }
}
