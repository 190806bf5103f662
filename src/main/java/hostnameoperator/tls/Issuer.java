package hostnameoperator.tls;

import hostnameoperator.api.HostnameOperator;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.Store;
import java.util.Optional;

/**
 * An issuer that a HostnameOperator names.
 *
 * @param object empty if it is missing or cannot be read, and for an Issuer or an external issuer
 */
public record Issuer(HostnameOperator.IssuerRef ref, Optional<ClusterIssuer> object, Pace pace) {
    static Issuer of(HostnameOperator.IssuerRef given, Store store) {
        var unread = new Issuer(TlsResource.withDefaults(given), Optional.empty(), Pace.UNLIMITED);
        return unread.isClusterIssuer()
                ? new Issuer(unread.ref, store.get(ClusterIssuer.WATCH, "", given.name()), Pace.UNLIMITED)
                : unread;
    }

    Issuer with(Pace other) {
        return new Issuer(ref, object, other);
    }

    boolean isClusterIssuer() {
        return ClusterIssuer.KIND.toString().equals(ref.kind())
                && ClusterIssuer.KIND.group().equals(ref.group());
    }

    private Optional<ClusterIssuer.Acme> acme() {
        return object.map(ClusterIssuer::acme);
    }

    /** One that the operator cannot read may well be an ACME issuer. */
    boolean hasLimits() {
        return object.isEmpty() || acme().isPresent();
    }

    /** What the limit on orders applies to. */
    String account() {
        return ref.kind() + "/" + ref.name();
    }

    /** What the limits on certificates apply to. All the accounts of one server share them. */
    String authority() {
        return acme().map(ClusterIssuer.Acme::server).orElseGet(this::account);
    }

    /** Why it cannot answer this challenge, as a sentence. It is empty also if that is not known. */
    Optional<String> solverFault(SolverNeed need) {
        return acme().flatMap(acme -> need.faultOf(acme.solvers()))
                .map(fault -> "ClusterIssuer %s cannot prove control of a tenant's domain, because %s."
                        .formatted(ref.name(), fault));
    }

    /** False only if it is known not to work for a tenant's delegation. */
    boolean takesDelegations(SolverNeed need, Capabilities capabilities) {
        return object.map(found -> found.isReady() && solverFault(need).isEmpty())
                .orElse(!isClusterIssuer() || capabilities.hidden(ClusterIssuer.KIND));
    }
}
