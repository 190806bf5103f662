package hostnameoperator.kube.store;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.Challenge;
import hostnameoperator.cluster.ClusterIssuer;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.cluster.TlsView;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers the questions about certificates from the informers' indexes, so that none needs a search. */
public final class TlsCache implements TlsView {
    /** Index keys. They cannot collide with a name, because names contain no colon. */
    private static final String BEING_ISSUED = ":being issued";

    private static final String BEING_ISSUED_FOR = ":being issued for ";
    private static final String PLACED_BY = ":placed by ";

    private final InformerCache<Document> certificates;
    private final InformerCache<Document> listenerSets;
    private final InformerCache<Challenge> challenges;
    private final InformerCache<ClusterIssuer> issuers;

    /** A command has no queue, so it plans as if each hostname were the next. */
    private volatile Predicate<String> hasPlace = hostname -> beingIssued().size() < MAX_ORDERS;

    TlsCache(
            InformerCache<Document> certificates,
            InformerCache<Document> listenerSets,
            InformerCache<Challenge> challenges,
            InformerCache<ClusterIssuer> issuers) {
        this.certificates = certificates;
        this.listenerSets = listenerSets;
        this.challenges = challenges;
        this.issuers = issuers;
    }

    /** The index keys of a Certificate or ListenerSet. */
    static List<String> indexOf(Document document) {
        JsonNode object = Json.parse(document.json());
        List<String> keys = new ArrayList<>(IndexKeys.of(document));
        if (document.meta().kind() == Kind.CERTIFICATE && CertManagerDecoder.isBeingIssued(document.meta(), object)) {
            keys.add(BEING_ISSUED);
            keys.add(BEING_ISSUED_FOR
                    + object.at("/metadata/labels").path(LeaseId.OWNER_LABEL).asText());
        }
        Optional.ofNullable(annotation(object, TlsMarks.MANIFEST_NAMESPACE).textValue())
                .ifPresent(namespace -> keys.add(PLACED_BY + namespace));
        return keys;
    }

    private static JsonNode annotation(JsonNode object, String key) {
        return object.at("/metadata/annotations").path(key);
    }

    /** The hostnames for which this installation keeps objects in a Gateway's namespace, except the known ones. */
    List<String> otherHostnames(String manifestNamespace, Set<String> known) {
        return indexed(PLACED_BY + manifestNamespace).stream()
                .filter(document -> !known.contains(document.meta().name()))
                .map(document -> annotation(Json.parse(document.json()), TlsMarks.HOSTNAME)
                        .asText())
                .filter(Hostnames::isHostname)
                .toList();
    }

    private List<Document> indexed(String key) {
        return Stream.concat(certificates.indexed(key).stream(), listenerSets.indexed(key).stream())
                .toList();
    }

    /** From now on, this decides {@link #mayOrder}. */
    public void usePlaces(Predicate<String> hasPlace) {
        this.hasPlace = hasPlace;
    }

    @Override
    public List<Document> named(String name) {
        return indexed(name);
    }

    @Override
    public Set<Ref> beingIssued() {
        return certificates.indexed(BEING_ISSUED).stream()
                .map(document -> document.meta().ref())
                .collect(Collectors.toUnmodifiableSet());
    }

    @Override
    public int ordersOf(String owner) {
        return certificates.indexed(BEING_ISSUED_FOR + owner).size();
    }

    @Override
    public boolean mayOrder(String hostname) {
        return hasPlace.test(hostname);
    }

    @Override
    public List<Challenge> challenges(String hostname) {
        return challenges.indexed(hostname);
    }

    @Override
    public Optional<ClusterIssuer> clusterIssuer(String name) {
        return issuers.get(new Ref(Kind.CLUSTER_ISSUER, "", name));
    }
}
