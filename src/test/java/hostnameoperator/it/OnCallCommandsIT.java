package hostnameoperator.it;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Workload;
import hostnameoperator.sandbox.Yaml;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code list}, and {@code explain} for several hostnames and as JSON. */
class OnCallCommandsIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("on-call");

    private static final Lease GOOD = aLease().withHost("a.on-call.example").withHost("b.on-call.example");
    private static final Lease CRASHING = aLease().of(Lease.OTHER_OWNER).withHost("z.on-call.example");
    private static final Lease SECOND = aLease().of(Lease.OTHER_OWNER).withHost("c.on-call.example");

    private final Provider provider = OPERATOR.provider;

    @BeforeAll
    static void start() {
        OPERATOR.provider.withOurPermissions().startInProcess();
        Stream.of(GOOD, CRASHING, SECOND).map(OPERATOR.provider::deploy).forEach(OPERATOR::expectServed);
        new Workload(OPERATOR.kube, CRASHING).crashLooping();
        OPERATOR.expect(CRASHING.host(), "Serving", "False/NoReadyEndpoints");
        Stream.concat(GOOD.hosts().stream(), SECOND.hosts().stream())
                .forEach(host -> OPERATOR.expect(host, "Serving", "True"));
    }

    private static List<String> names(Command.Result result) {
        return Yaml.json(result.out())
                .get("items")
                .valueStream()
                .map(item -> item.get("name").asText())
                .toList();
    }

    @Test
    void listShowsOnlyWhatNeedsAttentionWithItsCause() {
        Command.Result list = provider.runInProcess("list");

        assertThat(list.status()).as(list.output()).isEqualTo(3);
        assertThat(list.out())
                .containsPattern("z.on-call.example +True +False +NoReadyEndpoints +"
                        + CRASHING.id().dseq() + " +Down +tenant +The site is down, because")
                .contains("need attention: 1 of 4.", "3 of 4 sites, no fault was found, but no request was tried")
                .doesNotContain(GOOD.host(), Lease.SECRET);
    }

    @Test
    void listWithAllPutsSitesThatAreDownFirst() {
        assertThat(names(provider.runInProcess("list", "--all", "-o", "json")))
                .containsExactly("z.on-call.example", "a.on-call.example", "b.on-call.example", "c.on-call.example");
    }

    @Test
    void listUsesKubectlsWordsForAHostnameThatIsInOrder() {
        assertThat(provider.runInProcess("list", "--all").out())
                .containsPattern(
                        "a.on-call.example +True +True +Ready +" + GOOD.id().dseq() + " +Unverified +nobody ");
    }

    @Test
    void explainOfAMistypedNameEndsWithItsAdvice() {
        assertThat(provider.runInProcess("explain", "a.on-cal.example").out())
                .endsWith("hostname-operator list --all\n");
    }

    @Test
    void listSaysWhenItCannotSeeTheSites() {
        Provider limited = OPERATOR.newProvider("on-call-limited");
        limited.grant(
                "ClusterRole",
                "reader",
                Yaml.object(
                                "{rules: [{apiGroups: [akash.network, networking.k8s.io], resources: ['*'], verbs: [list]}]}")
                        .get("rules"));

        Command.Result list = InProcessCommand.run(
                "list", "--kubeconfig=" + limited.kubeconfig(), "--k8s-manifest-ns=" + provider.namespace());

        assertThat(list.checked()).contains("Sites that could not be checked: 4.", "need attention: 0 of 4.");
    }

    @Test
    void explainTakesADseqOrAnOwner() {
        assertThat(provider.runInProcess("explain", GOOD.id().dseq().toString()).checked())
                .contains("a.on-call.example is Ready.", "b.on-call.example is Ready.")
                .doesNotContain(SECOND.host());
        assertThat(names(provider.runInProcess("explain", Lease.OTHER_OWNER, "--output=json")))
                .containsExactly(SECOND.host(), CRASHING.host());
        assertThat(names(provider.runInProcess("explain", SECOND.id().toString(), "--output=json")))
                .containsExactly(SECOND.host());
    }

    @Test
    void explainReadsOneHostnameAndSaysWhatAReadingOfAllSays() {
        Provider reader = OPERATOR.newProvider("on-call-reader");
        reader.grant(
                "ClusterRole",
                "reader",
                Yaml.object("{rules: [{apiGroups: ['*'], resources: ['*'], verbs: [get, list]}]}")
                        .get("rules"));
        Function<Object, JsonNode> explain = query -> Yaml.json(InProcessCommand.run(
                        "explain",
                        query.toString(),
                        "--output=json",
                        "--kubeconfig=" + reader.kubeconfig(),
                        "--k8s-manifest-ns=" + provider.namespace())
                .checked());

        JsonNode narrow = explain.apply(CRASHING.host());

        assertThat(OPERATOR.sandbox.requestsOf(reader.namespace(), Provider.ACCOUNT))
                .map(request -> request.path("requestURI").asText())
                .filteredOn(uri -> uri.matches(".*/(providerhosts|manifests|hostnamebindings|ingresses)\\?.*"))
                .isNotEmpty()
                .allMatch(uri -> uri.contains("Selector="));
        assertThat(narrow).isEqualTo(explain.apply(CRASHING.id()));
    }

    @Test
    void explainDoesNotLetReadyPassForAWorkingSite() {
        assertThat(provider.runInProcess("explain", CRASHING.host()).checked())
                .contains("is Ready.\nReady means only that its route is in place. The site is down")
                .contains("Who must act: the tenant.")
                .containsPattern("Outages:\n  \\S+ to now +NoReadyEndpoints");
        assertThat(provider.runInProcess("explain", SECOND.host()).checked())
                .contains("No fault was found, but no request was tried.")
                .doesNotContain("Ready means only", "Nothing needs doing", "Who must act");
    }

    @Test
    void explainGivesTheAdviceThePathAndTheHistoryAsJson() {
        JsonNode item = Yaml.json(provider.runInProcess("explain", CRASHING.host(), "-o", "json")
                        .checked())
                .at("/items/0");

        assertThat(item.get("lease").asText()).isEqualTo(CRASHING.id().toString());
        assertThat(item.get("attention").asBoolean()).isTrue();
        assertThat(item.get("summary").asText()).startsWith("The site is down");
        assertThat(item.get("path"))
                .filteredOn(step -> step.get("state").asText().equals("broken"))
                .map(step -> step.get("step").asText())
                .contains("Endpoints");
        assertThat(item.get("history").findValuesAsText("reason")).contains("NoReadyEndpoints");
        assertThat(item.at("/outages/0/reason").asText()).isEqualTo("NoReadyEndpoints");
        assertThat(item.get("actor").asText()).isEqualTo("tenant");
        assertThat(item.get("verified").asBoolean(true)).isFalse();
        assertThat(item.at("/commands/0/line").asText()).startsWith("kubectl ");
        assertThat(item.at("/conditions/0/lastTransitionTime").asText()).matches("\\d{4}-.*Z");
        assertThat(item.toString()).doesNotContain(":null");
    }

    @ParameterizedTest
    @CsvSource({"7, dseq", "akash1nobody, owner", "nobody.example, declares"})
    void explainSaysWhenNothingMatches(String term, String words) {
        Command.Result result = provider.runInProcess("explain", term, "--output=json");

        assertThat(result.status()).isEqualTo(1);
        assertThat(names(result)).isEmpty();
        assertThat(Yaml.json(result.out()).at("/notices/0").asText()).contains(words, term);
    }
}
