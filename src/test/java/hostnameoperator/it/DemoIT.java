package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Daemon;
import hostnameoperator.sandbox.Demo;
import hostnameoperator.sandbox.Web;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
    @Test
    void theLinesThatTheDemoPrintsWorkAndASignalStopsAllOfIt(@TempDir Path folder) throws IOException {
        try (Daemon demo = Command.java(Demo.class).start(folder.resolve("demo.log"))) {
            demo.until(() -> demo.log().contains(" explain "));
            List<ProcessHandle> children =
                    ProcessHandle.of(demo.pid()).orElseThrow().descendants().toList();
            try {
                Function<String, List<String>> lines = word -> demo.log()
                        .lines()
                        .map(String::strip)
                        .filter(line -> line.contains(word))
                        .toList();
                Matcher proxy = Pattern.compile("'Host: shop.example.com' http://127.0.0.1:(\\d+)")
                        .matcher(demo.log());
                assertThat(proxy.find()).isTrue();
                var web = new Web(Integer.parseInt(proxy.group(1)));
                assertThat(web.get("blog.apps.example.com", "/").summary()).startsWith("Hello from blog");

                // The example as Windows would save it.
                Path example = Files.writeString(
                        folder.resolve("example.yaml"),
                        "\ufeff"
                                + Files.readString(Path.of("deploy/examples/providerhost.yaml"))
                                        .replace("\n", "\r\n"));
                shell(
                                lines.apply(" apply -f ")
                                        .get(0)
                                        .replace("deploy/examples/providerhost.yaml", example.toString()),
                                folder)
                        .checked();
                eventually(() -> assertThat(web.get("www.example.com", "/").summary())
                        .isEqualTo(web.get("shop.example.com", "/").summary())
                        .startsWith("Hello"));
                eventually(() -> assertThat(
                                shell(lines.apply(" get hb").get(0), folder).checked())
                        .contains("Refused", "ManifestNotFound", "Blocked"));
                eventually(() -> assertThat(shell(lines.apply(" get hb").get(0) + " api.example.com -o yaml", folder)
                                .checked())
                        .contains("NoReadyEndpoints", "CrashLoopBackOff"));
                assertThat(shell(lines.apply(" explain ").get(0), folder).out()).contains("nine_lives");
            } finally {
                demo.stop();
            }
            assertThat(children).hasSize(5).noneMatch(ProcessHandle::isAlive);
        }
    }

    private static Command.Result shell(String line, Path folder) {
        return Command.of("sh", "-c", line)
                .with("KUBECACHEDIR", folder.toString())
                .run();
    }
}
