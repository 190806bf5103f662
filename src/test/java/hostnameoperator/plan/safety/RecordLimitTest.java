package hostnameoperator.plan.safety;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.HostnameRecord;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordLimitTest {
    @Test
    void oneOwnerLeavesAtMostAThousandRecordsBehind() {
        var cluster = new FakeCluster();
        var left = new HostnameRecord.Spec(
                List.of(new HostnameRecord.Holder(Lease.OWNER, cluster.now)),
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null);
        for (int i = 1; i < 1000; i++) {
            cluster.records.put(
                    "h" + i, new HostnameRecord(cluster.newMeta(new Ref(Kind.RECORD, "lease", "h" + i)), left));
        }

        for (Lease lease : List.of(
                aLease().withHost("last.test"),
                aLease().withHost("excess.test"),
                aLease().of(Lease.OTHER_OWNER).withHost("other.test"))) {
            cluster.settle(cluster.deployListing(lease).host());
            cluster.hosts.clear();
            cluster.documents.clear();
            cluster.settle(lease.host());
        }

        assertThat(cluster.records).containsKeys("last.test", "other.test").doesNotContainKey("excess.test");
    }
}
