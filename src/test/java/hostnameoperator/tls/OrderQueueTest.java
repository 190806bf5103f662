package hostnameoperator.tls;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OrderQueueTest {
    /** The owner of each first order that is under way. */
    private final List<String> owners = new ArrayList<>();

    private final OrderQueue queue = new OrderQueue((renewals, owner) ->
            renewals ? Places.FREE : new Places(owners.size(), Collections.frequency(owners, owner)));
    private final Set<Ref> beingIssued = new HashSet<>();

    private void request(String hostname, String owner, int stuckOrders, boolean renewal, int second) {
        var request = new OrderReport.Request(stuckOrders, renewal, Instant.ofEpochSecond(second));
        queue.observe(hostname, new OrderReport(owner, Optional.of(request), stuckOrders > 0, Optional.empty()));
    }

    private void issuing(String hostname, String owner) {
        owners.add(owner);
        beingIssued.add(new Ref(Kind.CERTIFICATE, "ns", hostname));
        queue.observe(hostname, new OrderReport(owner, Optional.empty(), false, Optional.empty()));
    }

    @Test
    void renewalsGoFirstThenOwnersWithFewOrdersThenTheNewestAndStuckOnesLast() {
        issuing("busy-first", "busy");
        request("stuck", "a", 1, true, 9);
        request("busy-second", "busy", 0, false, 8);
        request("older", "b", 0, false, 2);
        request("newer", "c", 0, false, 3);
        request("renewal", "busy", 0, true, 1);

        assertThat(queue.next(beingIssued)).containsExactly("renewal", "newer", "older", "busy-second", "stuck");
    }

    @Test
    void anOwnerGetsOnlyFivePlacesAndItsOtherHostnamesHoldNobodyUp() {
        IntStream.range(0, 3).forEach(i -> issuing("ordered" + i, "big"));
        IntStream.range(0, 30).forEach(i -> request("site" + i, "big", 0, false, i));
        request("small", "small", 1, false, 0);
        assertThat(queue.next(beingIssued)).containsExactly("site29", "site28", "small");

        queue.acquire("site28", beingIssued);

        assertThat(queue.next(beingIssued)).containsExactly("site29", "small");
    }

    @Test
    void theLastPlaceIsLentOnceAndComesBackIfNothingWasOrdered() {
        IntStream.range(1, CertificateIndex.MAX_ORDERS).forEach(i -> issuing("other" + i, "other"));
        request("first", "a", 0, false, 2);
        request("second", "b", 0, false, 1);

        assertThat(queue.acquire("second", beingIssued)).isFalse();
        assertThat(queue.acquire("first", beingIssued)).isTrue();
        assertThat(queue.acquire("first", beingIssued)).isFalse();
        assertThat(queue.acquire("second", beingIssued)).isFalse();

        queue.observe("first", OrderReport.NONE);
        queue.release("first");
        assertThat(queue.acquire("second", beingIssued)).isTrue();
    }

    @Test
    void aRenewalHasAPlaceWhileFirstOrdersTakeAllOfTheirs() {
        IntStream.range(0, CertificateIndex.MAX_ORDERS).forEach(i -> issuing("other" + i, "a"));
        request("first", "b", 0, false, 2);
        request("renewal", "a", 1, true, 1);

        assertThat(queue.next(beingIssued)).containsExactly("renewal");
    }

    @Test
    void aPlaceThatIsLentAndAlreadyUsedCountsOnce() {
        IntStream.range(2, CertificateIndex.MAX_ORDERS).forEach(i -> issuing("other" + i, "other"));
        request("first", "a", 0, false, 2);
        request("second", "b", 0, false, 1);
        queue.acquire("first", beingIssued);
        issuing("first", "a");

        assertThat(queue.acquire("second", beingIssued)).isTrue();
    }

    @Test
    void theEarliestExpiryFollowsTheHostnamesThatAreLeft() {
        for (int second : List.of(1, 2)) {
            queue.observe(
                    "host" + second,
                    new OrderReport("a", Optional.empty(), false, Optional.of(Instant.ofEpochSecond(second))));
        }
        assertThat(queue.earliestExpiry()).contains(Instant.ofEpochSecond(1));

        queue.observe("host1", OrderReport.NONE);

        assertThat(queue.earliestExpiry()).contains(Instant.ofEpochSecond(2));
    }
}
