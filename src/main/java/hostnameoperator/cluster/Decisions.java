package hostnameoperator.cluster;

import hostnameoperator.api.Restrictions;

/** What the operator has found out or decided, and no watch shows. Each answer comes from the class that owns it. */
public interface Decisions {
    Capabilities capabilities();

    DeletionHolds deletionHolds();

    /** Whether staff are known to have deleted a policy that is missing. It may also have gone with its CRD. */
    boolean wasDeleted(Restrictions.Source policy);

    /** Whether this hostname has one of the places for certificate orders, so that it may start one. */
    boolean mayOrder(String hostname);
}
