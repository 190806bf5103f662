package hostnameoperator.plan;

import static hostnameoperator.sandbox.Lease.aLease;
import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.model.Kind;
import hostnameoperator.model.Ref;
import hostnameoperator.sandbox.Lease;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RankTest {
    private final World world = new World();

    private Lease routed(String hostname, boolean admitted) {
        Lease lease = world.deploy(aLease().withHost(hostname));
        world.settle(hostname);
        if (admitted) {
            world.admit(new Ref(Kind.INGRESS, lease.namespace(), hostname));
        }
        world.now = world.now.plusSeconds(1);
        return lease;
    }

    @Test
    void aFormerOwnersRouteGoesFirstThenNewRoutesThenThoseNeverAdmittedThenTheNewer() {
        routed("older.example", true);
        routed("never-admitted.example", false);
        routed("newer.example", true);
        routed("sold.example", true);
        world.hosts.clear();
        routed("settled.example", true);
        world.deploy(aLease().of(Lease.OTHER_OWNER).withHost("sold.example"));
        world.deploy(aLease().withHost("unrouted.example"));

        assertThat(Stream.of("settled", "older", "newer", "never-admitted", "unrouted", "sold")
                        .sorted(comparing(name -> Rank.of(name + ".example", world))))
                .containsExactly("sold", "unrouted", "never-admitted", "newer", "older", "settled");
    }
}
