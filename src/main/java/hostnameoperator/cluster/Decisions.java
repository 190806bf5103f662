package hostnameoperator.cluster;

import hostnameoperator.api.Restrictions;
import java.util.Optional;
import java.util.Set;

/** What the operator has found out or decided, and no watch shows. Each answer comes from the class that owns it. */
public interface Decisions {
    Capabilities capabilities();

    DeletionHolds deletionHolds();

    /** Whether staff are known to have deleted a policy that is missing. It may also have gone with its CRD. */
    boolean wasDeleted(Restrictions.Source policy);

    /**
     * Present if this hostname's turn has come to order a certificate. It holds the others whose turn it is, because
     * the store may not show their orders yet.
     */
    Optional<Set<String>> placeOf(String hostname);
}
