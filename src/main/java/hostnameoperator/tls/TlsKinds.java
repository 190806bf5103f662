package hostnameoperator.tls;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.Change;
import hostnameoperator.cluster.DocumentDecoder;
import hostnameoperator.cluster.Urgency;
import hostnameoperator.cluster.Watch;
import hostnameoperator.core.DocumentChanges;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The kinds that {@code spec.tls} needs. The chart grants permissions for them only on request. */
public final class TlsKinds {

    public static final List<Watch<?>> ALL = List.of(
            watch(Kind.CERTIFICATE),
            watch(Kind.LISTENER_SET),
            Challenge.WATCH,
            ClusterIssuer.WATCH,
            CertManagerPod.WATCH);

    private TlsKinds() {}

    private static Watch<Document> watch(Kind kind) {
        return Watch.of(kind, DocumentDecoder::forCache, TlsKinds::affected)
                .indexedBy(CertificateIndex::indexKeys)
                .withUrgency(TlsKinds::urgency);
    }

    /** At a Gateway someone else's object matters too, because it may have the name that we need. */
    private static Set<String> affected(Change<Document> change) {
        Set<String> hostnames = new HashSet<>(affectedByName(change));
        change.versions()
                .flatMap(OtherListener::hostnamesOf)
                .filter(change.cluster()::isDeclared)
                .forEach(hostnames::add);
        return hostnames;
    }

    private static Set<String> affectedByName(Change<Document> change) {
        return LeaseId.isNamespace(change.meta().namespace())
                ? DocumentChanges.attachedTo(change)
                : new TlsResource(change.now())
                        .placedFor(change.cluster().manifestNamespace())
                        .map(Set::of)
                        .orElseGet(() -> change.ifDeclared(change.meta().name()));
    }

    private static Urgency urgency(Change<Document> change, String hostname) {
        return LeaseId.isNamespace(change.meta().namespace())
                ? DocumentChanges.urgencyBesideRoute(change, hostname)
                : Urgency.urgentIf(DocumentChanges.mayNeedRepair(change));
    }
}
