package hostnameoperator.it;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.api.Mode;
import hostnameoperator.core.Action;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.sandbox.Backend;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Daemon;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Web;
import hostnameoperator.sandbox.Yaml;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Renders random options, and checks them against the CRDs of NGINX Gateway Fabric and a real nginx. */
class NginxOptionsIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("nginx-options");

    private static final List<String> WORDS = List.of(
            "error",
            "timeout",
            "invalid_header",
            "non_idempotent",
            "off",
            "403",
            "404",
            "429",
            "500",
            "502",
            "503",
            "504",
            "",
            "error; return 302 /",
            "}",
            "http_500");

    private static List<ObjectNode> children(HttpOptions options, long bufferSize) {
        var cluster = new FakeCluster();
        cluster.flagMode = Mode.GATEWAY_API;
        cluster.bufferSize = bufferSize;
        Lease lease = cluster.deploy(aLease().withHost("generated.example"));
        cluster.sendManifest(lease, options);
        return cluster.plan(lease.host()).actions().stream()
                .filter(action -> action.target().kind().role() == Kind.Role.EXTENSION)
                .map(action -> (ObjectNode) Yaml.json(((Action.Create) action).json()))
                .map(child -> child.<ObjectNode>set("metadata", Yaml.object("{name: generated}")))
                .toList();
    }

    /** Buffer options stay near their limits, or nearly every combination would be invalid and never reach nginx. */
    private static long anyValue(String field, Random random) {
        if (field.matches("proxy_(buffer|buffers|busy_buffers)_(size|number)")) {
            return random.nextInt(3) == 0
                    ? 0
                    : random.nextLong(field.endsWith("number") ? 18 : 1L << random.nextInt(10, 19));
        }
        return random.nextInt(8) == 0 ? 0xffff_ffffL : random.nextLong(1L << random.nextInt(1, 35));
    }

    private static List<String> location(List<ObjectNode> children) {
        return children.stream()
                .flatMap(child -> FakeNginxGateway.directives(child).stream())
                .toList();
    }

    @Test
    void theCrdsAndNginxAcceptWhateverATenantAsksFor(@TempDir Path folder) {
        var random = new Random(20_260_101);
        List<List<String>> locations = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            Map<String, BigDecimal> numbers = new HashMap<>();
            HttpOptions options = HttpOptions.of(
                    field -> numbers.computeIfAbsent(field, unused -> BigDecimal.valueOf(anyValue(field, random))),
                    random.ints(random.nextInt(6), 0, WORDS.size())
                            .mapToObj(WORDS::get)
                            .toList());
            List<ObjectNode> children =
                    children(options, 1024 + random.nextLong((1L << random.nextInt(11, 27)) - 1023));
            for (ObjectNode child : children) {
                String collection = Kube.path(child.get("kind").asText(), "nginx-options", "");
                assertThat(OPERATOR.kube
                                .send("POST", collection + "?dryRun=All&fieldValidation=Strict", child)
                                .get("spec"))
                        .isEqualTo(child.get("spec"));
            }
            locations.add(location(children));
        }

        Command.Result check = new Nginx(folder, 1, locations).check();

        assertThat(check.status()).as(check.output()).isZero();
        assertThat(check.output()).doesNotContain("[warn]");
    }

    @Test
    void aRepeatedDirectiveFailsTheWholeConfiguration(@TempDir Path folder) {
        Command.Result check =
                new Nginx(folder, 1, List.of(List.of("client_max_body_size 1m;", "client_max_body_size 2m;"))).check();

        assertThat(check.output()).contains("directive is duplicate");
    }

    @Test
    void largeHeadersPassWithABufferOf64kAndGive502WithTheStockBuffer(@TempDir Path folder) {
        try (var backend = new Backend("Hello")) {
            var nginx = new Nginx(
                    folder, backend.port(), List.of(location(children(HttpOptions.DEFAULTS, 64 * 1024)), List.of()));
            try (Daemon running = nginx.start()) {
                Web.Answer answer = nginx.web().get("h0", "/headers");

                assertThat(answer.status()).isEqualTo(200);
                assertThat(answer.headers().get("X-Filler-9")).hasSize(4096);
                assertThat(nginx.web().get("h1", "/headers").status()).isEqualTo(502);
            }
        }
    }
}
