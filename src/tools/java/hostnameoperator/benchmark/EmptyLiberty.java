package hostnameoperator.benchmark;

import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Daemon;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Ports;
import hostnameoperator.sandbox.Web;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The floor for a start: our runtime, features and JVM flags, with an application that has one static page. */
final class EmptyLiberty {
    private EmptyLiberty() {}

    /** {@code program} is that of an unpacked archive. */
    static Map<String, Double> measure(BenchmarkCluster cluster, String program) {
        Path wlp = Path.of(program).getParent().resolveSibling("wlp");
        Path user = cluster.sandbox.folder().resolve("empty");
        var web = new Web(Ports.free());
        Io.get(() -> create(wlp, user.resolve("servers/empty"), web.port()));
        Command command = Command.of(System.getProperty("java.home") + "/bin/java");
        Pattern.compile("-X\\S+")
                .matcher(Io.get(() -> Files.readString(Path.of(program)))
                        .split("flags=\"")[1]
                        .split("\"")[0])
                .results()
                .map(MatchResult::group)
                .forEach(command::plus);
        command.plus(
                        "@" + wlp.resolve("lib/platform/java/java9.options"),
                        "-jar",
                        wlp.resolve("bin/tools/ws-server.jar").toString(),
                        "empty")
                .with("WLP_USER_DIR", user.toString())
                .with("MALLOC_ARENA_MAX", "2");
        long launched = System.nanoTime();
        try (Daemon server = cluster.sandbox.run("empty", command)) {
            Await.patiently()
                    .pollInterval(Duration.ofMillis(50))
                    .until(() -> server.log().contains("CWWKF0011I"));
            server.until(() -> web.get("/health").status() == 200);
            double seconds = (System.nanoTime() - launched) / 1e9;
            double cpu = BenchmarkCluster.cpuSeconds(server);
            Pages.millis(web, "/index.html", 20);
            Pages.millis(web, "/metrics", 20);
            return Map.of(
                    OperatorRun.READY,
                    seconds,
                    OperatorRun.READY_CPU,
                    cpu,
                    OperatorRun.RESIDENT,
                    BenchmarkCluster.residentMebibytes(server));
        }
    }

    private static Path create(Path wlp, Path server, int port) throws IOException {
        String ours = Files.readString(wlp.resolve("usr/servers/hostname-operator/server.xml"));
        Files.writeString(
                Files.createDirectories(server.resolve("apps/empty.war")).resolve("index.html"), "Empty");
        return Files.writeString(server.resolve("server.xml"), """
    <server>
      %s</featureManager>
      <httpEndpoint id="defaultHttpEndpoint" host="127.0.0.1" httpPort="%d" httpsPort="-1"/>
      <mpMetrics authentication="false"/>
      <webApplication location="empty.war" contextRoot="/"/>
    </server>
    """.formatted(
                        ours.substring(ours.indexOf("<featureManager>"), ours.indexOf("</featureManager>")), port));
    }
}
