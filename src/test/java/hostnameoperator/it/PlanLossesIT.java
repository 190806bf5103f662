package hostnameoperator.it;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code plan} as the check of a pull request. The operator has applied the policies, and has then been stopped. */
class PlanLossesIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("gated");

    private static final String BLOCK = policy("abuse", "{hostnames: [spam.gated.example], block: {reason: spam}}");
    private static final String OFFICE =
            policy("office", "{hostnames: [office.gated.example], allowFrom: [203.0.113.0/24]}");
    private static final String LATER = policy("later", "{domains: [later.gated.example], block: {reason: spam}}");

    @TempDir
    Path folder;

    @BeforeAll
    static void enforceThePolicies() {
        Stream.of(BLOCK, OFFICE, LATER).forEach(OPERATOR.kube::put);
        Stream.of("spam", "office", "shop")
                .forEach(name -> OPERATOR.provider.deploy(aLease().withHost(name + ".gated.example")));
        InProcessOperator operator = OPERATOR.provider.withOurPermissions().startInProcess("--leader-elect=false");
        OPERATOR.expect("spam.gated.example", "Routed", "False/Blocked");
        OPERATOR.expect("office.gated.example", "Ready", "True");
        OPERATOR.expect("shop.gated.example", "Ready", "True");
        OPERATOR.expectOperator("default", "Ready", "True");
        operator.stop();
        // A binding is written after its route, and much later in a backlog. A loss must not go unseen until then.
        OPERATOR.kube.patch(OPERATOR.bindingPath("office.gated.example"), "{spec: {routes: []}}");
    }

    private static String policy(String name, String spec) {
        return "apiVersion: hostname.akash.network/v1alpha1\nkind: HostnamePolicy\nmetadata: {name: %s, namespace: gated}\nspec: %s\n"
                .formatted(name, spec);
    }

    @Test
    void aFolderThatMatchesTheClusterPasses() {
        write("abuse.yaml", BLOCK);
        write("sites/office.YML", OFFICE);
        write("sites/later.json", Yaml.object(LATER).toString());
        write("sites/empty.yaml", "# nothing yet\n");
        write("kustomization.yaml", "resources: [abuse.yaml]");
        write("README.md", "not: [yaml");
        write(".github/workflow.yaml", "on: push");

        assertThat(plan("--prune").checked()).contains("No route would change").doesNotContain("!", "is deleted");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            allowfrom: [203.0.113.0/24]      | 2 | unknown field "spec.allowfrom"
            options: {max_body_sise: 1}      | 2 | unknown field "spec.options.max_body_sise"
            options: {max_body_size: 500m}   | 4 | ! HostnamePolicy new would not be accepted
            allowFrom: [203.0.113.0/33]      | 4 | ! HostnamePolicy new would not be accepted
            """)
    void anAccountThatMayOnlyReadPassesNoInvalidPolicy(String field, int status, String words) {
        write("new.yaml", policy("new", "{hostnames: [shop.gated.example], " + field + "}"));

        Command.Result result = OPERATOR.provider.runInProcess("plan", "--fail-on-loss", "-f", folder.toString());

        assertThat(result.status()).as(result.output()).isEqualTo(status);
        assertThat(result.output()).contains(words);
    }

    @Test
    void aMistypedFieldOfAStoredPolicyIsNamed() {
        write("office.yaml", OFFICE.replace("allowFrom", "allowfrom"));

        assertThat(plan().output()).contains("is invalid: unknown field \"spec.allowfrom\".");
    }

    @Test
    void removingTheLastFileIsALossToo() {
        assertThat(losses("--prune")).hasSize(3);
    }

    @Test
    void withPruneWhatIsNotInTheFilesIsALoss() {
        write("uploads.yaml", policy("uploads", "{hostnames: [shop.gated.example], options: {read_timeout: 60000}}"));

        assertThat(plan().status()).isZero();
        assertThat(losses("--prune"))
                .containsExactly(
                        "! office.gated.example would lose its allow-list, and be open to everyone.",
                        "! spam.gated.example would lose its block by HostnamePolicy abuse.",
                        "! Later leases of later.gated.example would lose the block of HostnamePolicy later.");
        assertThat(plan("--prune").out()).contains("create Ingress");
        assertThat(Yaml.json(plan("--prune", "--output=json").out()).get("losses"))
                .hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            office | {hostnames: [ofice.gated.example], allowFrom: [203.0.113.0/24]}  | office.gated.example would lose its allow-list
            office | {hostnames: [office.gated.example], allowFrom: [0.0.0.0/0]}      | office.gated.example would lose its allow-list
            new    | {hostnames: [shop.gated.example], block: {reason: spam}}         | shop.gated.example would lose its route
            new    | {hostnames: [shop.gated.example], options: {read_timeout: 1000}} | shrinks read_timeout
            """)
    void eachLossGetsALineAndFailsTheCheck(String name, String spec, String loss) {
        write("policy.yaml", policy(name, spec));

        assertThat(losses()).singleElement().asString().startsWith("! " + loss);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            office | {hostnames: [office.gated.example], allowFrom: [198.51.100.0/24]}
            later  | {domains: [later.gated.example, more.gated.example], block: {reason: spam}}
            new    | {hostnames: [shop.gated.example], allowFrom: [198.51.100.0/24]}
            """)
    void anOrdinaryChangeIsNoLoss(String name, String spec) {
        write("policy.yaml", policy(name, spec));

        assertThat(plan().status()).isIn(0, 3);
    }

    @Test
    void anObjectWithNoNamespaceIsJudgedWhereKubectlWouldPutIt() {
        write(
                "block.yaml",
                policy("new", "{hostnames: [shop.gated.example], block: {reason: spam}}")
                        .replace(", namespace: gated", ""));

        assertThat(losses()).singleElement().asString().contains("would have no effect", "put it in \"default\"");
        assertThat(plan().out()).contains("No route would change");
        assertThat(plan("-n", "gated").out()).contains("1 to delete");
    }

    @Test
    void aBadFileInAFolderIsNamedAndSoIsAnEmptyFolder() {
        assertThat(plan().output()).contains("contains no object");

        write("sites/bad.yaml", "{");

        assertThat(plan().output()).contains("sites/bad.yaml", "not valid YAML");
    }

    private List<String> losses(String... flags) {
        Command.Result result = plan(flags);
        assertThat(result.status()).as(result.output()).isEqualTo(4);
        return result.out()
                .lines()
                .map(String::strip)
                .filter(line -> line.startsWith("!"))
                .toList();
    }

    private Command.Result plan(String... flags) {
        List<String> words = new ArrayList<>(List.of("plan", "--fail-on-loss", "-f", folder.toString()));
        words.addAll(List.of("--k8s-manifest-ns=gated", "--kubeconfig=" + OPERATOR.sandbox.adminConfig()));
        words.addAll(List.of(flags));
        return InProcessCommand.run(words.toArray(String[]::new));
    }

    private void write(String name, String content) {
        Path file = folder.resolve(name);
        Io.get(() -> Files.createDirectories(file.getParent()));
        Io.get(() -> Files.writeString(file, content));
    }
}
