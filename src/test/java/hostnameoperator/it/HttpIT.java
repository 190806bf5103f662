package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.JsonKeys;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Web;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.web.observability.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.microshed.testing.jupiter.MicroShedTestExtension;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.ImageFromDockerfile;
import org.testcontainers.images.builder.Transferable;

/** Tests the HTTP endpoints through MicroShed. It runs the image if Docker is available, and otherwise the package. */
class HttpIT {
    @RegisterExtension
    @Order(1)
    static final OperatorExtension OPERATOR = OperatorExtension.shared("http");

    @RegisterExtension
    @Order(2)
    static final BeforeAllCallback START = context -> {
        // A nested class gets this callback too, and shares the operator.
        if (context.getRequiredTestClass() == HttpIT.class) {
            startOperator();
        }
    };

    @RegisterExtension
    @Order(3)
    static final MicroShedTestExtension MICROSHED = new MicroShedTestExtension();

    static final Lease GOOD = aLease().withHost("a.http.example").withHost("b.http.example");
    private static final Lease BAD = aLease().withHost("markup.http.example");
    private static final JsonNode RELEASED =
            Yaml.read(Path.of("src/test/resources/released/http.yaml")).get(0);

    private static GenericContainer<?> container;
    private static Web app;

    private static void startOperator() throws IOException {
        Provider provider = OPERATOR.provider.withOurPermissions();
        if (DockerClientFactory.instance().isDockerAvailable()) {
            // The sandbox listens on loopback alone, so the container shares the host's network and maps no port.
            container = new GenericContainer<>(new ImageFromDockerfile()
                            .withFileFromPath(".", Path.of("target/hostname-operator"))
                            .withFileFromPath("Dockerfile", Path.of("deploy/Dockerfile")))
                    .withNetworkMode("host")
                    .withCopyToContainer(Transferable.of(Files.readString(provider.kubeconfig())), "/etc/kubeconfig")
                    .withCommand(
                            "--kubeconfig=/etc/kubeconfig",
                            "--k8s-manifest-ns=http",
                            "--log-format=json",
                            "--listen=127.0.0.1:" + provider.web().port())
                    .waitingFor(Wait.forLogMessage(".*the caches have synced.*", 1));
            container.start();
        } else {
            provider.start("--retry-delay=300ms", "--log-format=json");
        }
        MicroShed.pointAt(provider.web());
    }

    @BeforeAll
    static void declare() {
        app = MicroShed.application();
        // The first writes fail, so that the metrics have errors and retries to count.
        OPERATOR.provider.declare(OPERATOR.provider.sendManifest(GOOD));
        OPERATOR.expect(GOOD.host(), "Ready", "False/NamespaceNotFound");
        assertThat(app.get("/health").status()).isEqualTo(200);
        OPERATOR.provider.startWorkload(GOOD);
        OPERATOR.provider.declare(OPERATOR.provider.sendManifest(BAD).exposing("<script>alert(1)</script>", 80));
        eventually(() -> assertThat(
                        app.get("/api/v1/hostnameoperators/default").json().get("hostnames"))
                .isEqualTo(Yaml.object("{total: 3, ready: 2}")));
        eventually(() -> assertThat(OPERATOR.reported(BAD.host()).path("reason").asText())
                .isEqualTo("ServiceNotFound"));
        eventually(() ->
                assertThat(app.get("/api/v1/hostnameoperators/default").body()).contains("1 ServiceNotFound"));
    }

    @AfterAll
    static void stopContainer() {
        if (container != null) {
            container.stop();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/health", "/health/live", "/health/ready", "/health/started"})
    void healthIsUpThoughAHostnameFails(String path) {
        Web.Answer answer = app.get(path);

        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.json().get("status").asText()).isEqualTo("UP");
    }

    @Test
    void metricsShowReadiness() {
        assertThat(app.get("/metrics").body()).containsPattern("hostname_operator_ready\\S* 1");
    }

    @Test
    void theMetricsHaveTheNamesThatDashboardsAndOurAlertsUse() {
        eventually(() -> assertThat(List.of(
                        "controller_runtime_reconcile_total.*result=\"success\"",
                        "controller_runtime_reconcile_errors_total",
                        "controller_runtime_reconcile_time_seconds_bucket",
                        "workqueue_adds_total",
                        "workqueue_retries_total",
                        "workqueue_queue_duration_seconds_bucket",
                        "rest_client_requests_total.*code=\"201\".*method=\"POST\"",
                        "leader_election_master_status",
                        "hostname_operator_hostnames.*reason=\"ServiceNotFound\",state=\"Failed\"",
                        "hostname_operator_conditions.*reason=\"ServiceNotFound\",status=\"False\",type=\"Ready\"",
                        "hostname_operator_sites_down.*reason=\"ServiceNotFound\"",
                        "hostname_operator_operator_conditions.*operator=\"default\".*type=\"Ready\"",
                        "hostname_operator_time_to_route_seconds_count"))
                .allSatisfy(series ->
                        assertThat(app.get("/metrics").body()).containsPattern("(?m)^" + series + ".* [1-9][0-9.]*$")));
        String metrics = app.get("/metrics").body();
        assertThat(metrics).doesNotContain(".example");
        assertThat(MonitoringFiles.labelsByMetric())
                .containsKeys("hostname_operator_conditions", "rest_client_requests_total")
                .allSatisfy((name, labels) -> assertThat(metrics.lines().filter(line -> line.startsWith(name + "{")))
                        .as("%s with %s", name, labels)
                        .anyMatch(line -> labels.stream().allMatch(label -> line.matches(".*[{,]" + label + "=.*"))));
    }

    @Test
    void everyReleasedMetricKeepsItsTypeAndItsLabels() {
        String metrics = app.get("/metrics").body();

        RELEASED.required("metricTypes")
                .forEachEntry(
                        (name, type) -> assertThat(metrics.lines()).contains("# TYPE " + name + " " + type.asText()));
        for (String series : texts(RELEASED.required("series"))) {
            List<String> words = List.of(series.split(" "));
            assertThat(metrics.lines().filter(line -> line.startsWith(words.get(0) + "{")))
                    .as(series)
                    .anyMatch(line -> words.stream().skip(1).allMatch(label -> line.matches(".*[{,]" + label + ".*")));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aMetricIsExportedWithTheNameAndTypeThatTheReferenceGives(Metric metric) {
        eventually(() -> assertThat(app.get("/metrics").body().lines())
                .contains("# TYPE " + metric.exportedName() + " " + metric.type()));
    }

    static Iterable<String> releasedPaths() {
        return RELEASED.required("routes")::fieldNames;
    }

    @ParameterizedTest
    @MethodSource("releasedPaths")
    void everyReleasedResponseKeepsItsStatusAndItsJsonKeys(String path) {
        JsonNode released = RELEASED.required("routes").required(path);
        Web.Answer answer = app.get(path);

        assertThat(answer.status()).isEqualTo(released.required("status").asInt());
        assertThat(answer.headers().get("Content-Type"))
                .isEqualTo(released.required("contentType").asText());
        assertThat(JsonKeys.of(answer.json()))
                .map(key -> key.replace(GOOD.host(), "*").replace(BAD.id().toString(), "*"))
                .containsAll(texts(released.required("keys")));
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    @Test
    void aJsonLogLineHasTheHostnameLeaseReasonAndChangedFields() {
        OPERATOR.expect(GOOD.host(), "Routed", "True");
        OPERATOR.kube.edit(
                GOOD.path("Ingress"),
                ingress -> ((ObjectNode) ingress.at("/metadata/annotations"))
                        .put("nginx.ingress.kubernetes.io/proxy-body-size", "1"));

        eventually(() -> assertThat(logLines()).anySatisfy(line -> {
            assertThat(line.path("reason").asText()).isEqualTo("Repaired");
            assertThat(line.path("hostname").asText()).isEqualTo(GOOD.host());
            assertThat(line.path("lease").asText()).isEqualTo(GOOD.id().toString());
            assertThat(texts(line.path("fields")))
                    .containsExactly("metadata.annotations[nginx.ingress.kubernetes.io/proxy-body-size]");
        }));
        assertThat(logLines())
                .anyMatch(line -> line.path("hostname").asText().equals(BAD.host())
                        && line.path("reason").asText().equals("ServiceNotFound"));
    }

    private static Stream<JsonNode> logLines() {
        return (container == null ? OPERATOR.provider.log() : container.getLogs())
                .lines()
                .filter(line -> line.startsWith("{") && line.endsWith("}"))
                .map(Yaml::json);
    }

    @Test
    void versionNamesTheBuild() {
        JsonNode version = app.get("/version").json();

        assertThat(version.fieldNames()).toIterable().containsExactly("name", "server_name", "version", "commit");
        assertThat(version.get("version").asText()).matches("\\d+\\.\\d+\\.\\d+.*");
        assertThat(version.get("commit").asText()).matches("[0-9a-f]{7,}|unknown");
    }

    @Test
    void managedHostnamesListsTheRoutedOnesAsTheGoOperatorDoes() {
        Web.Answer answer = app.get("/managed-hostnames");

        assertThat(answer.headers().get("Cache-Control")).isEqualTo("no-cache, max-age=0");
        assertThat(answer.json().fieldNames()).toIterable().containsExactlyElementsOf(GOOD.hosts());
        ObjectNode entry = (ObjectNode) answer.json().get(GOOD.host());
        assertThat(entry.remove("LastUpdate").asText())
                .matches("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d \\+0000 UTC");
        assertThat(entry)
                .isEqualTo(Yaml.object(
                        "{LeaseID: {owner: %s, dseq: %d, gseq: 1, oseq: 1, provider: %s}, Namespace: '%s', "
                                + "ExternalPort: 80, ServiceName: web}",
                        Lease.OWNER, GOOD.id().dseq(), Lease.PROVIDER, GOOD.namespace()));
    }

    @Test
    void ignoreListNamesEachLeaseWithAFailingHostname() {
        Web.Answer answer = app.get("/ignore-list");

        assertThat(answer.headers().get("Cache-Control")).isEqualTo("no-cache, max-age=0");
        assertThat(answer.json()).hasSize(1);
        JsonNode entry = answer.json().get(BAD.id().toString());
        assertThat(entry.fieldNames())
                .toIterable()
                .containsExactly(
                        "hostnames", "last-error", "last-error-type", "failed-at", "failure-count", "namespace");
        assertThat(entry.at("/hostnames/0").asText()).isEqualTo(BAD.host());
        assertThat(entry.get("last-error-type").asText()).isEqualTo("ServiceNotFound");
    }

    @Test
    void theApiListsOperatorsAndHostnamesWithTheirConditions() {
        JsonNode operator = app.get("/api/v1/hostnameoperators").json().at("/items/0");

        assertThat(operator.get("name").asText()).isEqualTo("default");
        assertThat(Conditions.of(operator, "Degraded")).startsWith("True").contains("1 ServiceNotFound");
        assertThat(OPERATOR.reported(GOOD.host()).get("state").asText()).isEqualTo("Active");
        assertThat(Conditions.of(OPERATOR.reported(BAD.host()), "Resolved")).startsWith("False/ServiceNotFound");
    }

    @Test
    void theApiSaysWhichPolicySetsAValue() {
        String host = GOOD.hosts().get(1);

        OPERATOR.applyPolicy(OPERATOR.provider, "no-dns", "{hostnames: [%s], dns: {check: false}}", host);

        eventually(() -> assertThat(OPERATOR.reported(host).at("/policies/0"))
                .isEqualTo(Yaml.object(
                        "{field: dns.check, value: 'false', source: policy, policy: no-dns, status: InForce}")));
    }

    @Test
    void theApiGivesTheFindingsAndEachHostnamesOptionsAndHistory() {
        JsonNode good = app.get("/api/v1/hostnames/" + GOOD.host()).json();
        JsonNode bad = app.get("/api/v1/hostnames/" + BAD.host()).json();

        assertThat(good.at("/routes/0/options/0/asked").asText()).isEqualTo("1048576 bytes");
        assertThat(bad.get("attention").asBoolean()).isTrue();
        assertThat(bad.get("history").findValuesAsText("reason")).contains("ServiceNotFound");
        assertThat(app.get("/api/v1/findings").json().get("items"))
                .filteredOn(finding -> finding.get("reason").asText().equals("ServiceNotFound"))
                .map(finding -> finding.at("/hostnames/0").asText())
                .containsExactly(BAD.host());
    }

    @ParameterizedTest
    @CsvSource({
        "'', 3, a b markup",
        "state=Failed, 1, markup",
        "query=B.HTTP, 1, b",
        "offset=1&limit=1, 3, b",
        "operator=other, 0, ''"
    })
    void hostnamesCanBeFilteredAndPaged(String query, int total, String labels) {
        JsonNode page = app.get("/api/v1/hostnames?" + query).json();

        assertThat(page.get("total").asInt()).isEqualTo(total);
        assertThat(String.join(" ", page.get("items").findValuesAsText("hostname"))
                        .replace(".http.example", ""))
                .isEqualTo(labels);
    }

    @ParameterizedTest
    @CsvSource({
        "hostnames?limit=1001, 400, limit",
        "hostnames?offset=x, 400, offset",
        "hostnames?state=Odd, 400, state",
        "hostnames/none.example, 404, none.example",
        "hostnameoperators/none, 404, none"
    })
    void anErrorIsAProblemThatNamesItsCause(String path, int status, String cause) {
        Web.Answer answer = app.get("/api/v1/" + path);

        assertThat(answer.status()).isEqualTo(status);
        assertThat(answer.headers().get("Content-Type")).startsWith("application/problem+json");
        assertThat(answer.json().get("detail").asText()).contains(cause);
    }

    @Test
    void eachAnswerIsAsTheOpenApiDocumentDescribesItAndHoldsNoSecret() {
        var description = new OpenApi(app.get("/openapi?format=json").json());

        assertThat(Yaml.object(app.get("/openapi").body())).isEqualTo(description.document());
        assertThat(description.document().get("paths").fieldNames())
                .toIterable()
                .hasSize(8)
                .allSatisfy(path -> {
                    Web.Answer answer =
                            app.get(path.replace("{name}", path.contains("operators") ? "default" : GOOD.host()));
                    description.check(path, answer.json());
                    assertThat(answer.body()).doesNotContain(Lease.SECRET);
                });
    }

    @Test
    void aHostnamesViewShowsItsOptionsAndABadLinkSaysWhatIsWrong() {
        eventually(() -> assertThat(app.get("/hostnames/" + GOOD.host()).body())
                .containsSubsequence("max_body_size", "1048576 bytes", "class=\"good\">In force")
                .doesNotContain(Lease.SECRET));
        assertThat(app.get("/hostnames/none.example").status()).isEqualTo(404);
        assertThat(app.get("/?offset=-1").status()).isEqualTo(400);
        assertThat(app.get("/?offset=-1").body()).contains("offset is");
    }

    @ParameterizedTest
    @CsvSource({
        "/?jakarta.faces.ViewState=x, 400",
        "/?query=%zz, 400",
        "/api/v1/hostnames?query=%zz, 400",
        "/hostnames/%41.http.example, 200",
        "/hostnames/, 200"
    })
    void anOddLinkIsNoServerError(String path, int status) {
        assertThat(app.get(path).status()).isEqualTo(status);
    }

    @Test
    void thePageShowsConditionsFailingFirstWithATenantsMarkupAsText() {
        Web.Answer page = Await.patiently()
                .until(() -> app.get("/"), answer -> answer.body().contains("1 of 3 sites is down"));

        assertThat(page.body())
                .containsSubsequence("operator=default", "BackendReady", BAD.host(), "ServiceNotFound", GOOD.host())
                .contains("&lt;script&gt;alert(1)")
                .doesNotContain("<script>alert", Lease.SECRET);
        assertThat(page.headers().get("Set-Cookie")).isNull();
        assertThat(page.headers().get("Content-Security-Policy"))
                .startsWith("default-src 'none'")
                .doesNotContain("unsafe");
    }

    @Nested
    class WhoMayRead extends DefaultAccessChecks {}
}
