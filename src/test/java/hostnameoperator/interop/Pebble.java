package hostnameoperator.interop;

import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Daemon;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Ports;
import hostnameoperator.sandbox.Sandbox;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Let's Encrypt's ACME server for tests. It looks a hostname up in the zone, and validates it on port 80. */
final class Pebble {
    static final Duration VALIDITY = Duration.ofDays(90);

    private final int port = Ports.free();
    private final int managementPort = Ports.free();
    private final Sandbox sandbox;
    private final Path certificate;

    Pebble(Sandbox sandbox) {
        PrivateNetwork.require();
        this.sandbox = sandbox;
        certificate = write("pebble.crt", sandbox.pki().own().certificate());
        Path key = write("pebble.key", sandbox.pki().own().key());
        Path config = write("pebble.json", """
                {"pebble": {"listenAddress": "127.0.0.1:%d", "managementListenAddress": "127.0.0.1:%d",
                  "certificate": "%s", "privateKey": "%s", "httpPort": 80, "tlsPort": 443,
                  "certificateValidityPeriod": %d}}
                """.formatted(port, managementPort, certificate, key, VALIDITY.toSeconds()));
        Daemon daemon = sandbox.run(
                "pebble",
                Command.of(InteropFolder.program("pebble"), "-config=" + config, "-dnsserver=" + Bind.ADDRESS)
                        // By default it sleeps, refuses nonces and skips validations, all at random.
                        .with("PEBBLE_VA_NOSLEEP", "1")
                        .with("PEBBLE_WFE_NONCEREJECT", "0")
                        .with("PEBBLE_AUTHZREUSE", "0"));
        daemon.until(() -> daemon.log().contains("ACME directory available"));
    }

    private Path write(String name, String text) {
        return Io.get(() -> Files.writeString(sandbox.folder().resolve(name), text));
    }

    String directory() {
        return "https://127.0.0.1:" + port + "/dir";
    }

    /** The file that a client of the ACME API must trust. */
    Path serverCertificate() {
        return certificate;
    }

    /** The root of the certificates that it issues. It is new at each start. */
    String root() {
        HttpClient http =
                HttpClient.newBuilder().sslContext(sandbox.pki().tls(false)).build();
        HttpRequest request = HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + managementPort + "/roots/0"))
                .build();
        return Io.get(() -> http.send(request, HttpResponse.BodyHandlers.ofString()))
                .body();
    }
}
