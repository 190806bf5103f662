package hostnameoperator.tls;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.IndexKeys;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Store;
import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.net.Hostnames;
import hostnameoperator.net.RegisteredDomains;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Answers the questions about Certificates and ListenerSets from the store's index, so that none needs a search. */
public final class CertificateIndex {
    /**
     * cert-manager works on 60 Challenges at most, for the whole cluster. First orders and renewals each have this
     * many, so that neither waits for the other, and room is left for the provider's own.
     */
    static final int MAX_ORDERS = 20;

    /** So that one tenant's stale domains cannot take every place. */
    static final int MAX_ORDERS_PER_OWNER = 5;

    /** Index keys. They cannot collide with a name, because names contain no colon. */
    private static final String BEING_ISSUED = ":being issued";

    private static final String ORDERED_IN = ":ordered in ";

    private CertificateIndex() {}

    /** The Certificates and ListenerSets in this namespace, whoever made them. */
    public static List<Document> in(Store store, String namespace) {
        return store.documents(Kind.TLS, IndexKeys.inNamespace(namespace));
    }

    /** The Certificates and ListenerSets of this name, in any namespace and whoever made them. */
    static List<Document> named(Store store, String name) {
        return store.documents(Kind.TLS, name);
    }

    /** Those of our Certificates that cert-manager is issuing or renewing now. */
    public static Set<Ref> beingIssued(Store store) {
        return store.indexed(Kind.CERTIFICATE, BEING_ISSUED).stream()
                .map(certificate -> certificate.meta().ref())
                .collect(Collectors.toUnmodifiableSet());
    }

    /** How many of those are renewals, or are first orders, of this owner. It is empty for all owners. */
    public static int orders(Store store, boolean renewals, String owner) {
        return store.indexed(Kind.CERTIFICATE, placeKey(renewals, owner)).size();
    }

    private static String placeKey(boolean renewal, String owner) {
        return (renewal ? ":renewal for " : ":first order for ") + owner;
    }

    /** How many other hostnames of a registered domain have an order whose certificate is not in their ledger yet. */
    static long orderedIn(Store store, String domain, String hostname) {
        return store.indexed(Kind.CERTIFICATE, ORDERED_IN + domain).stream()
                .filter(certificate -> !certificate.meta().name().equals(Hostnames.childName(hostname)))
                .count();
    }

    static List<String> indexKeys(Document document) {
        JsonNode object = JsonTrees.parse(document);
        List<String> keys = new ArrayList<>(IndexKeys.of(document));
        if (document.meta().kind() == Kind.CERTIFICATE && isBeingIssued(document.meta(), object)) {
            keys.add(BEING_ISSUED);
            boolean renewal = object.path("status").has("notAfter");
            keys.add(placeKey(renewal, ""));
            keys.add(placeKey(
                    renewal,
                    object.at("/metadata/labels").path(LeaseId.OWNER_LABEL).asText("unknown")));
        }
        JsonNode annotations = object.at("/metadata/annotations");
        if (annotations.has(TlsMarks.ORDERED_AT)) {
            keys.add(ORDERED_IN
                    + RegisteredDomains.of(annotations.path(TlsMarks.HOSTNAME).asText()));
        }
        OtherListener.hostnamesOf(document).map(OtherListener::indexKey).forEach(keys::add);
        Optional.ofNullable(annotations.path(TlsMarks.MANIFEST_NAMESPACE).textValue())
                .ifPresent(namespace -> keys.add(IndexKeys.placedBy(namespace)));
        return keys;
    }

    /**
     * Whether this is a Certificate of ours with an order under way. That includes one that cert-manager has not looked
     * at yet. It excludes one that has failed.
     */
    static boolean isBeingIssued(Meta meta, JsonNode certificate) {
        JsonNode annotations = certificate.at("/metadata/annotations");
        if (meta.deleting()
                || !annotations.has(TlsMarks.HOSTNAME)
                || certificate.at("/spec/issuerRef/name").asText().equals(TlsMarks.PAUSED_ISSUER)) {
            return false;
        }
        JsonNode issuing = JsonTrees.condition(certificate.path("status"), "Issuing");
        if (issuing.path("status").asText().equals("True")) {
            return true;
        }
        boolean failed = isCurrent(issuing, "False", meta)
                && !issuing.path("reason").asText().equals("Issued");
        boolean asked = annotations.has(TlsMarks.ORDERED_AT)
                || !certificate.path("status").has("notAfter");
        return asked && !failed && !isCurrent(JsonTrees.condition(certificate.path("status"), "Ready"), "True", meta);
    }

    private static boolean isCurrent(JsonNode condition, String status, Meta meta) {
        return condition.path("status").asText().equals(status)
                && condition.path("observedGeneration").asLong(1) >= meta.generation();
    }
}
