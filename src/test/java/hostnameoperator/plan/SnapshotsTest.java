package hostnameoperator.plan;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.core.Snapshot;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SnapshotsTest {
    private static final String HOST = "a.example";

    private final FakeCluster cluster = new FakeCluster();

    private HostnameOperator addOperator(String name, String... domains) {
        var operator = new HostnameOperator(
                cluster.newMeta(new Ref(Kind.OPERATOR, "lease", name)),
                HostnameOperator.Spec.of(List.of(domains)),
                null,
                null);
        cluster.operators.put(name, operator);
        cluster.now = cluster.now.plusSeconds(1);
        return operator;
    }

    private Document cacheInPart(Ref ref) {
        Document whole = cluster.documents.get(ref);
        ObjectNode summary =
                Yaml.object("{metadata: {labels: %s}}", cluster.json(ref).at("/metadata/labels"));
        cluster.documents.put(ref, new Document(whole.meta(), summary.toString(), 0, true, true));
        return whole;
    }

    @Test
    void aRouteThatCannotBeReadWholeIsNeitherChangedNorDeleted() {
        Lease lease = cluster.deploy(aLease().withHost(HOST));
        cluster.settle(HOST);
        var route = new Ref(Kind.INGRESS, lease.namespace(), HOST);
        cacheInPart(route);

        assertThat(cluster.condition(HOST, "Ready"))
                .startsWith("False/ObjectNotRead")
                .contains(route.toString());
        assertThat(cluster.plan(HOST).reports().get(0).status().state()).isEqualTo(HostnameStatus.State.PENDING);

        cluster.hosts.clear();
        cluster.settle(HOST);
        cluster.now = cluster.now.plusSeconds(3600);
        cluster.settle(HOST);
        assertThat(cluster.documents.get(route).partial()).isTrue();
    }

    @Test
    void oneSnapshotReadsOnlyAFewObjects() {
        Lease lease = cluster.deploy(aLease().withHost(HOST));
        Map<Ref, Document> whole = new HashMap<>();
        for (int i = 0; i < 20; i++) {
            Ref ref = cluster.put(Yaml.object(
                    "{kind: Certificate, metadata: {name: c%d, namespace: '%s', labels: {}}}", i, lease.namespace()));
            whole.put(ref, cacheInPart(ref));
        }

        Snapshot snapshot = new Snapshots(cluster, cluster.flags(), ref -> Optional.of(whole.remove(ref)))
                .of(HOST)
                .snapshot();

        assertThat(whole).hasSize(20 - WholeObjects.MAX_READS);
        assertThat(snapshot.unread().orElseThrow()).contains("More than 8 objects");
    }

    @Test
    void theLongestDomainWinsAmongManyHostnameOperatorsAndSnapshotsFollowAChange() {
        for (int i = 0; i < 200; i++) {
            String suffix = ".o" + i + ".example";
            addOperator(
                    "o" + i,
                    IntStream.range(0, 64)
                            .mapToObj(domain -> "d" + domain + suffix)
                            .toArray(String[]::new));
        }
        addOperator("wide", "example");
        addOperator("rejected", "d1.o1.example", "only.example");
        var snapshots = new Snapshots(cluster, cluster.flags(), ref -> Optional.empty());

        assertThat(Stream.of("a.d63.o199.example", "d1.o1.example", "xd1.o1.example", "only.example", "example.org")
                        .map(hostname ->
                                snapshots.of(hostname).snapshot().config().operator()))
                .containsExactly("o199", "o1", "wide", "rejected", "default");
        assertThat(snapshots.of("only.example").snapshot().config().accepted()).isFalse();

        cluster.operators.remove("o1");
        assertThat(snapshots.of("only.example").snapshot().config().accepted()).isTrue();
    }
}
