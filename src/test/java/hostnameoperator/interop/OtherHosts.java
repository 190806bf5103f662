package hostnameoperator.interop;

import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Pki;
import hostnameoperator.sandbox.Program;
import hostnameoperator.sandbox.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;

/** A real nginx that plays a tenant's former host, and a CDN that redirects to HTTPS and fetches over HTTPS. */
final class OtherHosts {
    static final String FORMER_HOST = "203.0.113.2";
    static final String CDN = "104.16.0.1";
    static final String FORMER_GREETING = "Hello from the former host";

    private final Path folder;

    /** Envoy listens on every address, so both need {@code reuseport}. */
    OtherHosts(Sandbox sandbox, String moving, String proxied) {
        folder = Io.get(() -> Files.createDirectories(sandbox.folder().resolve("other-hosts")));
        Path config = write("nginx.conf", """
        daemon off; master_process off; user root root; pid %1$s/pid;
        events {}
        http {
          access_log /dev/stderr;
          server { listen %2$s:443 ssl reuseport; %4$s return 200 '%5$s'; }
          server { listen %3$s:80 reuseport; return 301 https://$host$request_uri; }
          map $http_user_agent $bot { ~Pebble yes; default no; }
          server {
            listen %3$s:443 ssl reuseport; %6$s
            if (-f %1$s/refuse-$bot-$host) { return 403; }
            location / {
              proxy_pass https://%7$s; proxy_http_version 1.1; proxy_set_header Host $host;
              proxy_ssl_server_name on; proxy_ssl_name $host; proxy_ssl_session_reuse off;
            }
          }
        }
        """.formatted(
                        folder,
                        FORMER_HOST,
                        CDN,
                        certificate(sandbox, moving),
                        FORMER_GREETING,
                        certificate(sandbox, proxied),
                        HttpsProvider.ADDRESS));
        sandbox.run("other-hosts", Command.of(Program.NGINX.path(), "-e", "stderr", "-c", config.toString()))
                .until(() -> Files.exists(folder.resolve("pid")));
    }

    /** Whether the CDN's bot check refuses the issuer. It lets cert-manager's own check through. */
    void refuseBots(String hostname, boolean refuse) {
        Path flag = folder.resolve("refuse-yes-" + hostname);
        Io.get(() -> refuse ? Files.createFile(flag) : Files.deleteIfExists(flag));
    }

    private String certificate(Sandbox sandbox, String hostname) {
        Pki.Pem pem = sandbox.pki().site(hostname);
        Path file = write(hostname + ".pem", pem.certificate() + pem.key());
        return "ssl_certificate %s; ssl_certificate_key %1$s;".formatted(file);
    }

    private Path write(String name, String text) {
        return Io.get(() -> Files.writeString(folder.resolve(name), text));
    }
}
