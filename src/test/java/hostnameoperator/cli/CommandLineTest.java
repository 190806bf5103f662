package hostnameoperator.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.config.Flag;
import hostnameoperator.config.Settings;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Yaml;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
    private final StringWriter printed = new StringWriter();

    @TempDir
    Path home;

    private int run(String line, Map<String, String> environment) {
        var writer = new PrintWriter(printed, true);
        return Main.run(words(line), environment, writer, writer);
    }

    private static List<String> words(String line) {
        return line == null ? List.of() : List.of(line.split(" "));
    }

    private static Settings settings(String line, String variables) {
        Map<String, String> environment = words(variables).stream()
                .map(pair -> pair.split("=", -1))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        return Settings.of(InProcessCommand.values(words(line), environment));
    }

    @ParameterizedTest
    @CsvSource({
        ", , 0.0.0.0:8080",
        "provider-services operator hostname, , 0.0.0.0:8080",
        "provider-services hostname-operator, , 0.0.0.0:8085",
        "hostname-operator --rest-port 1, , 0.0.0.0:1",
        "--rest-port 1 provider-services operator --rest-address ::1 hostname, , ::1:1",
        "--rest-port 1 run --rest-port 2, , 0.0.0.0:2",
        "run --rest-port 1 --rest-port 2, , 0.0.0.0:2",
        "--rest-address plan run, , plan:8080",
        "hostname-operator, AP_REST_PORT=4, 0.0.0.0:4",
        "run --listen=[::1]:2, , ::1:2",
        "--listen :3, , 0.0.0.0:3",
        ", AP_REST_PORT=4 AKASH_REST_PORT=5, 0.0.0.0:4",
        ", AP_REST_PORT= AKASH_REST_PORT=5, 0.0.0.0:5",
        "--rest-port=6, AP_LISTEN=127.0.0.1:7, 127.0.0.1:6",
        ", REST_PORT=tcp://127.0.0.1:80, 0.0.0.0:8080"
    })
    void aFlagOverridesAVariableWhichOverridesTheDefault(String line, String variables, String address) {
        Settings.Web web = settings(line, variables).web();

        assertThat(web.address() + ":" + web.port()).isEqualTo(address);
    }

    @ParameterizedTest
    @CsvSource({
        ", , auto",
        ", AP_GATEWAY_PROVIDER=auto, auto",
        ", AP_GATEWAY_PROVIDER=envoy, envoy",
        "--gateway-provider nginx, , nginx",
        "--gateway-implementation nginx, , auto",
        ", AP_GATEWAY_IMPLEMENTATION=NGINX, auto",
        "--gateway-implementation envoy, , envoy",
        ", AKASH_GATEWAY_IMPLEMENTATION=standard, standard",
        ", AP_GATEWAY_IMPLEMENTATION=nginx AKASH_GATEWAY_PROVIDER=nginx, nginx"
    })
    void theGatewayProviderIsObeyedButNginxUnderItsOlderNameMeansAuto(String line, String variables, String provider) {
        assertThat(settings(line, variables).routing().provider()).isEqualTo(provider);
    }

    @Test
    void anUnsetModeIsLeftForDetection() {
        assertThat(settings(null, "AP_INGRESS_MODE=").routing().mode()).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            migrate                                         | needs a subcommand: gateway
            migrate gateway                                 | --to is missing, but must be one of envoy, nginx
            provider-services migrate gateway --to standard | --to is "standard"
            migrate gateway --to                            | --to
            migrate gateway --to envoy --dryrun             | Did you mean --dry-run?
            migrate gateway --to envoy --concurrency many   | --concurrency
            migrate gateway --to envoy --wait=-1            | --wait is -1
            migrate gateway --to envoy --gateway-name=A/B   | gateway-name is "A/B"
            migrate gateway --to envoy now                  | migrate gateway does not take the argument "now"
            migrate gateway --to envoy --dry-run=true       | --kubeconfig
            """)
    void migrateExitsWithOneForAnyFailureAsTheGoCommandDoes(String line, String words) {
        assertThat(run(line, Map.of("HOME", home.toString()))).isEqualTo(1);
        assertThat(printed.toString()).contains(words).hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource({"600s, PT10M", "1h30m, PT1H30M", "1.5h, PT1H30M", "250ms, PT0.25S", "2613600s, PT726H"})
    void durationsUseGoNotation(String text, Duration duration) {
        assertThat(settings("--retry-delay=" + text, null).work().retryDelay()).isEqualTo(duration);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --kubeconfg=x             | Did you mean --kubeconfig?
            --manifest-ns lease       | Did you mean --k8s-manifest-ns?
            --log_level=debug         | Did you mean --log-level?
            explan a.example          | Did you mean explain?
            explain                   | explain takes one hostname
            explain a.org b.org       | explain takes one hostname
            plan --kubeconfg=x        | Did you mean --kubeconfig?
            plan --to gateway-api     | There is no flag --to. See --help
            plan --mode gateway       | --mode is "gateway", but must be
            plan now                  | plan does not take the argument "now". See
            list shop.example.com     | For one hostname, use explain.
            list -o yaml              | --output is "yaml", but must be text or json.
            provider-services         | needs a subcommand: operator
            provider-services operatr | Did you mean operator?
            help plna                 | plna
            -o json release           | --output is only for plan
            --workers                 | --workers
            --workers=0               | workers is "0"
            --rest-port=65536         | rest-port is "65536"
            --retry-delay=3           | retry-delay is "3"
            --prune-interval=1d       | prune-interval is "1d"
            --prune-interval=9999999h | prune-interval is
            --ingress-mode=gateway    | one of ingress, gateway-api, both
            --k8s-manifest-ns=../x    | k8s-manifest-ns is
            --proxy-buffer-size=16k;  | proxy-buffer-size is
            --rest-address=a/b        | rest-address is "a/b"
            --listen=8085             | listen is "8085"
            --gateway-provider=istio  | one of auto, envoy, nginx, standard
            --auth=basic              | one of auto, none, kubernetes
            --leader-elect=maybe      | auto, true, false
            plan --output yaml        | --output
            completion fish           | must be bash or zsh
            """)
    void aBadFlagOrValueExitsWithTwoAndIsNamed(String line, String words) {
        assertThat(run(line, Map.of("HOME", home.toString()))).isEqualTo(2);
        assertThat(printed.toString()).contains(words).hasLineCount(1);
    }

    @Test
    void aBadVariableIsNamedAsSuch() {
        assertThat(run("plan", Map.of("HOME", home.toString(), "AKASH_WORKERS", "many")))
                .isEqualTo(2);
        assertThat(printed.toString()).contains("AKASH_WORKERS");
    }

    @Test
    void helpListsEveryFlag() {
        assertThat(run("--help", Map.of())).isZero();
        assertThat(Flag.values()).allMatch(flag -> printed.toString().contains("--" + flag));
    }

    @ParameterizedTest
    @CsvSource({
        "help, Commands:",
        "plan --help, 3   Something would change.",
        "help plan, --output",
        "explain -h, HOSTNAME",
        "explain -h, --probe-address",
        "list --help, 3   A hostname needs attention.",
        "completion --help, source <(",
        "release --help, HostnameBindings",
        "provider-services operator hostname --help, --rest-port",
        "provider-services migrate gateway --help, --dry-run",
        "version, hostname-operator ",
        "plan --version, hostname-operator "
    })
    void helpAndVersionExitWithZero(String line, String words) {
        assertThat(run(line, Map.of("HOME", home.toString()))).isZero();
        assertThat(printed.toString()).contains(words);
    }

    @Test
    void theHelpOfACommandListsOnlyTheFlagsThatItUses() {
        run("plan --help", Map.of());

        assertThat(printed.toString())
                .contains("--kubeconfig", "--ingress-mode")
                .doesNotContain("--rest-port");
    }

    @ParameterizedTest
    @CsvSource({
        "--log-format=json run --workers=0, text, workers is",
        "run --log-format json --wrokers=1, text, There is no flag",
        "--log-format=json migrate gateway --to, text, --to",
        "run, JSON, --kubeconfig"
    })
    void withAJsonLogAnErrorIsJsonToo(String line, String variable, String words) {
        assertThat(run(line, Map.of("HOME", home.toString(), "AP_LOG_FORMAT", variable)))
                .isNotZero();

        assertThat(printed.toString()).hasLineCount(1);
        assertThat(Yaml.json(printed.toString()).get("level").asText()).isEqualTo("error");
        assertThat(Yaml.json(printed.toString()).get("message").asText()).contains(words);
    }

    @ParameterizedTest
    @CsvSource({
        "expl, explain",
        "list --cont, --context",
        "migrate ga, gateway",
        "explain --output j, json",
        "plan --mode ga, gateway-api",
        "--log-format j, json",
        "run --gateway-provider e, envoy",
        "migrate gateway --to n, nginx"
    })
    void bashCompletesALine(String typed, String word) throws IOException {
        run("completion bash", Map.of());
        Path script = Files.writeString(home.resolve("completion"), printed + """
                COMP_LINE="hostname-operator $1"
                COMP_WORDS=($COMP_LINE)
                COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                $(complete -p hostname-operator | sed 's/.*-F //; s/ .*//')
                echo "${COMPREPLY[@]}"
                """);

        assertThat(Command.of("bash", script.toString(), typed).run().checked().strip())
                .isEqualTo(word);
    }

    @Test
    void outputMayComeBeforePlan() {
        assertThat(run("--output json plan", Map.of("HOME", home.toString()))).isEqualTo(1);
        assertThat(printed.toString()).contains("--kubeconfig");
    }

    @Test
    void withNoClusterConfiguredItSaysWhereItLooked() {
        assertThat(run("run", Map.of("HOME", home.toString()))).isEqualTo(1);
        assertThat(printed.toString())
                .contains("--kubeconfig", "KUBECONFIG", "service account", home + "/.kube/config");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {users: [{token: very-secret                                          | is not valid YAML
            {users: &u [{token: very-secret, user: *u}]}                          | an alias of itself
            {users: !!map very-secret}                                            | does not fit its tag
            just some text                                                        | it is not a kubeconfig
            ~: x                                                                  | not valid in a kubeconfig
            {CONTEXT, clusters: [{name: c, cluster: {server: x, proxy-url: "ftp://u:very-secret@x"}}]} | proxy-url is not an http, https or socks5 URL
            {}                                                                    | no current-context
            {current-context: gone}                                               | no context named "gone"
            {CONTEXT}                                                             | no cluster named "c"
            {CONTEXT, clusters: [{name: c, cluster: {}}]}                         | not an http or https URL
            {CONTEXT, clusters: [{name: c, cluster: {certificate-authority: x}}]} | which cannot be read
            """)
    void aBrokenKubeconfigGetsOneLineWithTheFileAndTheCause(String content, String cause) throws IOException {
        Path file = Files.writeString(
                home.resolve("config"),
                content.replace("CONTEXT", "current-context: a, contexts: [{name: a, context: {cluster: c}}]"));

        assertThat(run("plan --kubeconfig " + file, Map.of())).isEqualTo(1);
        assertThat(printed.toString())
                .contains(file.toString(), cause)
                .doesNotContain("very-secret")
                .hasLineCount(1);
    }

    @Test
    void aCommandClosesItsConnectionWhenItEnds() throws Exception {
        try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Path config = Files.writeString(home.resolve("config"), """
            current-context: c
            contexts: [{name: c, context: {cluster: c}}]
            clusters: [{name: c, cluster: {server: "http://127.0.0.1:%d"}}]
            """.formatted(server.getLocalPort()));
            var status = CompletableFuture.supplyAsync(() -> run("list --kubeconfig=" + config, Map.of()));
            server.setSoTimeout(60_000);
            try (Socket connection = server.accept()) {
                connection.setSoTimeout(60_000);
                connection.getOutputStream().write("HTTP/1.1 500 Broken\r\nContent-Length: 0\r\n\r\n".getBytes(UTF_8));

                assertThat(connection.getInputStream()).asString(UTF_8).startsWith("GET /api/v1/namespaces/");
                assertThat(status.get()).isEqualTo(1);
            }
        }
    }
}
