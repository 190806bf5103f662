package hostnameoperator.it;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.FaultProxy;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code plan --mode} and {@code plan --filename} show a change that has not been made. No operator runs. */
class PlanPreviewIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("preview");

    private static final String HOSTNAME_OPERATOR =
            "apiVersion: hostname.akash.network/v1alpha1\nkind: HostnameOperator\nmetadata: {name: %s, namespace: preview}\nspec: %s";

    private static final JsonNode READ_EVERYTHING = Yaml.object(
                    "{rules: [{apiGroups: ['*'], resources: ['*'], verbs: [get, list]}]}")
            .get("rules");

    private static final Lease PLAIN = aLease().withHost("plain.preview.example");
    private static final Lease OFFICE = aLease().withHost("office.preview.example");
    private static final Lease PAUSED = aLease().withHost("a.frozen.example");
    private static final Lease NO_GATEWAY = aLease().withHost("a.far.example");
    private static final Lease APPLIED = aLease().withHost("a.applied.example");

    @TempDir
    static Path folder;

    @BeforeAll
    static void serveIngressesUnderFourHostnameOperators() {
        Stream.of(PLAIN, OFFICE, PAUSED, NO_GATEWAY, APPLIED)
                .map(OPERATOR.provider::deploy)
                .forEach(lease -> OPERATOR.kube.put(lease.routeOfTheGoOperator("Ingress")));
        OPERATOR.kube.patch(
                OFFICE.path("Ingress"),
                "{metadata: {annotations: {nginx.ingress.kubernetes.io/whitelist-source-range: 203.0.113.0/24}}}");
        OPERATOR.configure("frozen", "{domains: [frozen.example], suspend: true}");
        OPERATOR.configure("far", "{domains: [far.example], gateway: {name: missing}}");
        String applied = file(HOSTNAME_OPERATOR.formatted("applied", "{domains: [applied.example], suspend: true}"));
        OPERATOR.sandbox.kubectl("apply", "-n", "preview", "-f", applied).run().checked();
        OPERATOR.kube.patch(OPERATOR.provider.path("HostnameOperator", "applied"), "{spec: {mode: both}}");
        OPERATOR.provider.grant("ClusterRole", "reader", READ_EVERYTHING);
    }

    @Test
    void aMigrationIsPreviewedForEveryHostnameOperatorWithWhatWouldHoldItUp() {
        Command.Result plan = OPERATOR.provider.runInProcess("plan", "--mode=gateway-api");

        assertThat(plan.status()).as(plan.output()).isEqualTo(3);
        assertThat(plan.out())
                .contains("create HTTPRoute " + PLAIN.namespace(), "delete Ingress " + PLAIN.namespace())
                .doesNotContain("create HTTPRoute " + OFFICE.namespace(), "delete Ingress " + OFFICE.namespace())
                .contains("default: 1 of 2 hostnames would reach", "frozen: 0 of 1", "far: 0 of 1")
                .containsPattern("! office.preview.example: .*whitelist-source-range")
                .containsPattern("! a.frozen.example: .*suspend")
                .containsPattern("! a.far.example: .*akash-gateway/missing");
        assertThat(OPERATOR.provider.writes()).isEmpty();
    }

    @Test
    void theJsonListsTheBlockedHostnamesOfEachHostnameOperator() {
        JsonNode migration =
                Yaml.json(asAdmin("--mode=gateway-api", "-o", "json").out()).get("migration");

        assertThat(migration.findValuesAsText("hostnameOperator"))
                .containsExactly("applied", "default", "far", "frozen");
        assertThat(migration.at("/1/hostnames").asInt()).isEqualTo(2);
        assertThat(migration.at("/1/blocked").findValuesAsText("hostname")).containsExactly(OFFICE.host());
    }

    @Test
    void aNewObjectFromAFileIsPlannedAndNotStored() {
        Command.Result plan = asAdmin(
                "-f", file(HOSTNAME_OPERATOR.formatted("new", "{domains: [plain.preview.example], mode: both}")));

        assertThat(plan.out()).contains("create HTTPRoute " + PLAIN.namespace()).doesNotContain("not validated");
        assertThat(OPERATOR.kube.exists(OPERATOR.provider.path("HostnameOperator", "new")))
                .isFalse();
    }

    @Test
    void aDashReadsStandardInput() {
        String file = file(HOSTNAME_OPERATOR.formatted("new", "{domains: [plain.preview.example], mode: both}"));

        Command.Result plan = Command.of("sh", "-c", "cat \"$0\" | \"$@\"", file, Provider.COMMAND, "plan", "-f", "-")
                .plus("--k8s-manifest-ns=preview", "--kubeconfig=" + OPERATOR.sandbox.adminConfig())
                .run();

        assertThat(plan.output()).contains("create HTTPRoute " + PLAIN.namespace(), "from standard input.");
    }

    @Test
    void anObjectOfAnotherProjectIsLeftOutButOneOfOursWithATypoIsNot() {
        String ours = HOSTNAME_OPERATOR.formatted("new", "{domains: [plain.preview.example], mode: both}");
        String issuer = "{apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: acme}}";

        assertThat(asAdmin("-f", file(issuer + "\n---\n" + ours)).out())
                .contains("leaves out the ClusterIssuer \"acme\"", "create HTTPRoute " + PLAIN.namespace());
        for (String typo : List.of(ours.replace("akash", "akahs"), ours.replace("Operator", "Opreator"))) {
            assertThat(asAdmin("-f", file(ours + "\n---\n" + typo)).output()).contains("but plan takes only");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFileDropsWhatTheLastApplySetAndKeepsWhatWasPatchedSince(boolean mayWrite) {
        String file = file(HOSTNAME_OPERATOR.formatted("applied", "{domains: [applied.example]}"));

        Command.Result plan = mayWrite ? asAdmin("-f", file) : OPERATOR.provider.runInProcess("plan", "-f", file);

        assertThat(plan.output()).contains("create HTTPRoute " + APPLIED.namespace());
        assertThat(plan.out().contains("It was not validated")).isEqualTo(!mayWrite);
        OPERATOR.expectField(OPERATOR.provider.path("HostnameOperator", "applied"), "/spec/suspend", "true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {OURS, metadata: {name: default}, spec: {mod: both}}       | unknown field "spec.mod". See
            {OURS, metadata: {name: far}, spec: {mode: gateway}}       | Unsupported value
            {OURS, metadata: {name: default, namespace: other}}        | reads only those in preview
            {OURS, metadata: {name: "two\\nlines"}}                     | only lower-case letters
            {OURS, spec: {}}                                           | needs metadata.name
            {apiVersion: v1, kind: Secret, metadata: {name: a}}        | but plan takes only
            {OURS                                                      | not valid YAML
            {OURS, spec: &s {hostnames: [a.example], cors: *s}}        | an alias of itself
            ---                                                        | contains no object
            """)
    void aBadFileIsRefusedWithItsCause(String content, String cause) {
        Command.Result plan = asAdmin(
                "-f",
                file(content.replace("OURS", "apiVersion: hostname.akash.network/v1alpha1, kind: HostnameOperator")));

        assertThat(plan.status()).as(plan.output()).isEqualTo(2);
        assertThat(plan.output()).contains(cause).hasLineCount(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"plan", "release --dry-run", "migrate gateway --to=envoy --dry-run"})
    void aMistypedManifestNamespaceFailsAndNamesTheRightOne(String command) {
        Command.Result result = InProcessCommand.run("%s --k8s-manifest-ns=previews --kubeconfig=%s"
                .formatted(command, OPERATOR.sandbox.adminConfig())
                .split(" "));

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.output())
                .containsPattern("previews has no ProviderHosts, but there are some in .*preview\\b");
    }

    @Test
    void aMassDeletionOfRoutesThatAreTooLargeToCacheIsShownAsHeld() {
        Provider provider = reader("preview-large");
        for (int i = 0; i < 10; i++) {
            Lease lease = provider.sendManifest(aLease().withHost("h" + i + ".large.example"));
            OPERATOR.sandbox.createNamespace(lease.namespace());
            ObjectNode route = lease.routeOfTheGoOperator("Ingress");
            route.withObject("/metadata/annotations").put("example.com/notes", "x".repeat(40_000));
            OPERATOR.kube.put(route);
        }

        assertThat(provider.runInProcess("plan").output())
                .contains("It is held until staff release it")
                .doesNotContain("delete Ingress");
    }

    @Test
    void aHostnameThatIsDeclaredWhileTheClusterIsListedIsNotShownAsDeleted() {
        Provider provider = reader("preview-late");
        Lease lease = provider.sendManifest(provider.startWorkload(aLease().withHost("late.preview.example")));
        OPERATOR.kube.put(lease.routeOfTheGoOperator("Ingress"));
        try (var proxy = new FaultProxy(OPERATOR.sandbox)) {
            proxy.injectFaults(call -> {
                if (call.uri().contains("/ingresses")) {
                    provider.declare(lease);
                }
                return FaultProxy.Fault.NONE;
            });

            assertThat(provider.replica("slow", proxy).runInProcess("plan").checked())
                    .contains("No route would change. Hostnames: 1.");
        }
    }

    private static Provider reader(String namespace) {
        Provider provider = OPERATOR.newProvider(namespace);
        provider.grant("ClusterRole", "reader", READ_EVERYTHING);
        return provider;
    }

    private static Command.Result asAdmin(String... flags) {
        return InProcessCommand.run(Stream.concat(
                        Stream.of(
                                "plan",
                                "--namespace=preview",
                                "--k8s-manifest-ns=preview",
                                "--kubeconfig=" + OPERATOR.sandbox.adminConfig()),
                        Stream.of(flags))
                .toArray(String[]::new));
    }

    private static String file(String content) {
        return Io.get(() -> Files.writeString(Files.createTempFile(folder, "objects", ".yaml"), content))
                .toString();
    }
}
