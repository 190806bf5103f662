package hostnameoperator.status.advice;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.Manifest;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.sandbox.Lease;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UndeclaredHostnameTest {
    private final FakeCluster cluster = new FakeCluster();

    private List<String> explain(String hostname) {
        return UndeclaredHostname.explain(hostname, cluster, List.copyOf(cluster.manifests.values()));
    }

    @ParameterizedTest
    @CsvSource({"example.com, www.example.com", "www.example.com, example.com", "example.com, shop.example.com"})
    void theLeaseWithANeighbouringHostnameIsNamed(String declared, String asked) {
        Lease lease = cluster.deploy(aLease().withHost(declared));

        assertThat(explain(asked))
                .singleElement()
                .asString()
                .contains(lease.id().toString(), "add it to accept");
    }

    @ParameterizedTest
    @CsvSource({"8443, as: 80", "80, daemon has not declared it"})
    void theLeaseWhoseManifestListsItIsNamed(int port, String advice) {
        Lease lease = aLease();
        cluster.sendManifest(
                lease,
                new Manifest.Service(
                        "web",
                        true,
                        List.of(new Manifest.Expose(port, 8080, Set.of("a.example"), HttpOptions.DEFAULTS))));

        assertThat(explain("a.example")).singleElement().asString().contains(lease.namespace(), "port " + port, advice);
    }

    @ParameterizedTest
    @CsvSource({"myexample.com", "b.a.example.com", "not a hostname", "com"})
    void anUnrelatedNameBlamesNoLease(String asked) {
        cluster.deploy(aLease().withHost("example.com"));

        assertThat(explain(asked)).isEmpty();
    }
}
