package hostnameoperator.it;

import static java.util.stream.Collectors.joining;

import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Daemon;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Ports;
import hostnameoperator.sandbox.Program;
import hostnameoperator.sandbox.Web;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** A real nginx with the settings of Akash's stock Gateway, and one location for each list of directives. */
final class Nginx {
    private final Path folder;
    private final int port = Ports.free();

    Nginx(Path folder, int backendPort, List<List<String>> locations) {
        this(folder, backendPort, locations, "");
    }

    /** {@code http} has the directives of that context. */
    Nginx(Path folder, int backendPort, List<List<String>> locations, String http) {
        this.folder = folder;
        String servers = IntStream.range(0, locations.size())
                .mapToObj(i -> ("server { listen 127.0.0.1:%d; server_name h%d; location / {\n%s\nproxy_pass "
                                + "http://127.0.0.1:%d; } }\n")
                        .formatted(port, i, String.join("\n", locations.get(i)), backendPort))
                .collect(joining());
        // When root starts it, nginx looks up the group "nobody", which some distributions do not have.
        String user = System.getProperty("user.name").equals("root") ? "user root;\n" : "";
        Io.get(() -> Files.writeString(folder.resolve("nginx.conf"), user + """
                daemon off; master_process off; pid nginx.pid; error_log stderr;
                events {}
                http {
                  access_log off;
                  client_body_temp_path body; proxy_temp_path proxy;
                  fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
                  client_max_body_size 2000m; proxy_buffer_size 16k; proxy_buffers 8 16k; proxy_busy_buffers_size 32k;
                """ + http + servers + "}\n"));
    }

    private Command command() {
        return Command.of(Program.NGINX.path(), "-p", folder + "/", "-c", "nginx.conf", "-e", "stderr");
    }

    Command.Result check() {
        return command().plus("-t").run();
    }

    Daemon start() {
        return command()
                .start(folder.resolve("nginx.log"))
                .until(() -> web().get("h0", "/").status() == 200);
    }

    /** The location at index i answers for the host {@code h<i>}. */
    Web web() {
        return new Web(port);
    }
}
