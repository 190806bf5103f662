package hostnameoperator.plan;

import static java.util.stream.Collectors.toSet;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.Challenge;
import hostnameoperator.cluster.ClusterIssuer;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.TlsView;
import hostnameoperator.kube.store.CertManagerDecoder;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Certificates, Challenges and ClusterIssuers in memory. */
public final class FakeTlsView implements TlsView {
    public final List<Challenge> challenges = new ArrayList<>();
    public final List<ClusterIssuer> issuers = new ArrayList<>();

    private final FakeClusterView cluster;

    FakeTlsView(FakeClusterView cluster) {
        this.cluster = cluster;
    }

    private Stream<Document> readable() {
        return cluster.documents.values().stream()
                .filter(found -> Kind.TLS.contains(found.meta().kind())
                        && cluster.capabilities.canRead(found.meta().kind()));
    }

    @Override
    public List<Document> named(String name) {
        return readable().filter(found -> found.meta().name().equals(name)).toList();
    }

    @Override
    public Set<Ref> beingIssued() {
        return readable()
                .filter(found -> found.meta().kind() == Kind.CERTIFICATE
                        && CertManagerDecoder.isBeingIssued(found.meta(), JsonTrees.parse(found.json())))
                .map(found -> found.meta().ref())
                .collect(toSet());
    }

    @Override
    public int ordersOf(String owner) {
        return (int) beingIssued().stream()
                .map(ref -> JsonTrees.labels(
                        JsonTrees.parse(cluster.documents.get(ref).json())))
                .filter(labels -> owner.equals(labels.get(LeaseId.OWNER_LABEL)))
                .count();
    }

    @Override
    public boolean mayOrder(String hostname) {
        return beingIssued().size() < MAX_ORDERS;
    }

    @Override
    public List<Challenge> challenges(String hostname) {
        return challenges.stream()
                .filter(found -> found.hostname().equals(hostname))
                .toList();
    }

    @Override
    public Optional<ClusterIssuer> clusterIssuer(String name) {
        return issuers.stream()
                .filter(found -> found.meta().name().equals(name))
                .findFirst();
    }
}
