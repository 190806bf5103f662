package hostnameoperator.tls;

import java.time.Instant;
import java.util.Optional;

/**
 * What one plan tells the queue of orders.
 *
 * @param owner the address of the lease's owner, so that tenants take turns
 * @param request present while the hostname waits for a place
 * @param stuck whether staff must look at an order that was given up, has failed or was never begun
 * @param expiry that of a certificate that staff must see renewed. It is empty if only the tenant can help.
 */
public record OrderReport(String owner, Optional<Request> request, boolean stuck, Optional<Instant> expiry) {
    public static final OrderReport NONE = new OrderReport("", Optional.empty(), false, Optional.empty());

    /**
     * What decides a hostname's turn.
     *
     * @param stuckOrders how many orders in a row it has given up
     * @param renewal whether it has a certificate that will expire
     * @param declared when its ProviderHost was created
     */
    public record Request(int stuckOrders, boolean renewal, Instant declared) {}
}
