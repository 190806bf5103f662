package hostnameoperator.tls;

import hostnameoperator.cluster.Store;

/**
 * How many orders of one class, first orders or renewals, are under way.
 *
 * @param ofOwner how many of them are for one hostname's owner
 */
public record Places(int taken, int ofOwner) {
    static final Places FREE = new Places(0, 0);

    public static Places of(Store store, boolean renewals, String owner) {
        return new Places(
                CertificateIndex.orders(store, renewals, ""), CertificateIndex.orders(store, renewals, owner));
    }

    Places plus(int all, int owners) {
        return new Places(taken + all, ofOwner + owners);
    }

    /** Whether no further order of this owner could start. */
    boolean isFull() {
        return taken >= CertificateIndex.MAX_ORDERS || ofOwner >= CertificateIndex.MAX_ORDERS_PER_OWNER;
    }

    /** cert-manager starts renewals by itself, so there can be more orders than places. */
    boolean isOverfull() {
        return plus(-1, -1).isFull();
    }
}
