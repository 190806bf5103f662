package hostnameoperator.interop;

import static hostnameoperator.sandbox.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Web;
import hostnameoperator.sandbox.Yaml;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An Akash provider of release v0.17: the packaged operator has that release's role, and no routing flags. */
final class ProviderV017 implements AutoCloseable {
    private final List<TenantPod> pods = new CopyOnWriteArrayList<>();
    private final Sandbox sandbox;
    private final Provider provider;

    ProviderV017(Sandbox sandbox) {
        this.sandbox = sandbox;
        this.provider = new Provider(sandbox, "lease");
        grantStockRole(provider);
    }

    ProviderV017 startOperator() {
        provider.start();
        return this;
    }

    Provider provider() {
        return provider;
    }

    /** Does what the provider's daemon does for a lease. */
    TenantPod deploy(Lease lease) {
        var pod = new TenantPod(sandbox, lease);
        pods.add(pod);
        provider.declare(provider.sendManifest(lease));
        return pod;
    }

    /** A hostname's condition, from the operator's API, because this role allows no HostnameBindings. */
    String condition(Lease lease, String type) {
        return Conditions.of(
                provider.web().get("/api/v1/hostnames/" + lease.host()).json(), type);
    }

    /** Waits for a condition, given as {@code Status} or {@code Status/Reason}. */
    void expect(Lease lease, String type, String expected) {
        eventually(() -> assertThat(condition(lease, type))
                .as("%s of %s", type, lease.host())
                .startsWith(expected));
    }

    static void expectServed(Web proxy, Lease lease) {
        eventually(() -> assertThat(proxy.get(lease.host(), "/").summary())
                .as(lease.host())
                .isEqualTo(lease.greeting()));
    }

    /** Checks the operator's log for secrets and stack traces. */
    void checkLog() {
        assertThat(provider.operator().log()).doesNotContain(Lease.SECRET).doesNotContain("\tat ");
    }

    @Override
    public void close() {
        provider.close();
        pods.forEach(TenantPod::close);
    }

    /** Starts an operator that has only the permissions of that version's chart. */
    static Provider startWithStockRole(Sandbox sandbox, String namespace) {
        var provider = new Provider(sandbox, namespace);
        grantStockRole(provider);
        return provider.start();
    }

    private static void grantStockRole(Provider provider) {
        JsonNode role = Yaml.read(Path.of("src/test/resources/provider-v0.17/role.yaml"))
                .get(0);
        provider.grant("ClusterRole", "v0.17", role.get("rules"));
    }
}
