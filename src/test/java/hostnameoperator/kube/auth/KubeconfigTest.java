package hostnameoperator.kube.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hostnameoperator.sandbox.Pki;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Credentials that are not used. {@link CredentialsIT} tests those that are. */
class KubeconfigTest {
    @TempDir
    Path folder;

    private Path kubeconfig(String server, String user) throws Exception {
        return Files.writeString(folder.resolve("config"), """
                current-context: here
                contexts: [{name: here, context: {cluster: c, user: me}}]
                clusters: [{name: c, cluster: {server: '%s'}}]
                users: [{name: me, user: %s}]
                """.formatted(server, user));
    }

    @ParameterizedTest
    @ValueSource(strings = {"RSA", "EC", "Ed25519"})
    void theKeyOfAnotherCertificateIsRefused(String algorithm) throws Exception {
        var pki = new Pki();
        Files.writeString(
                folder.resolve("new.crt"), pki.client("new", algorithm, true).certificate());
        Files.writeString(
                folder.resolve("old.key"), pki.client("old", algorithm, true).key());
        Path file = kubeconfig("https://127.0.0.1:1", "{client-certificate: new.crt, client-key: old.key}");

        assertThatThrownBy(() -> Credentials.find(file.toString(), "", Map.of()).client())
                .isInstanceOf(ClusterAccessException.class)
                .hasMessageContaining("key of its certificate");
    }

    @Test
    void veryDeepNestingIsNamedAsTheCause() throws Exception {
        Path file = kubeconfig("https://127.0.0.1:1", "[".repeat(20_000) + "]".repeat(20_000));

        assertThatThrownBy(() -> Credentials.find(file.toString(), "", Map.of()))
                .isInstanceOf(ClusterAccessException.class)
                .hasMessageContaining("too deeply nested");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://127.0.0.1:1", "127.0.0.1:1"})
    void withoutTlsOnlyImpersonationIsKept(String server) throws Exception {
        Path file = kubeconfig(server, "{token: secret, exec: {command: plugin}, as: kim}");

        Kubeconfig config = Kubeconfig.read(ConfigLocation.find(file.toString(), "", Map.of()), "");

        assertThat(config.user()).hasToString("{\"as\":\"kim\"}");
    }
}
