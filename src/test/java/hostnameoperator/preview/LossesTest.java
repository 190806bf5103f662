package hostnameoperator.preview;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.Mode;
import hostnameoperator.handover.PolicyLosses;
import hostnameoperator.handover.ReleasePlan;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.Snapshots;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.status.Outcome;
import hostnameoperator.tls.RouteTls;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LossesTest {
    private static final String HOST = "shop.example";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost(HOST));

    private Ref settle(Mode mode) {
        cluster.flagMode = mode;
        cluster.settleWithController(HOST);
        return new Ref(mode == Mode.INGRESS ? Kind.INGRESS : Kind.HTTP_ROUTE, lease.namespace(), HOST);
    }

    private List<String> losses() {
        var losses = new Losses(cluster, new Snapshots(cluster, cluster.flags(), ref -> Optional.empty()));
        Outcome outcome = cluster.plan(HOST).outcome();
        losses.add(outcome.plan(), Preview.of(outcome));
        return losses.sentences(cluster.policies());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INGRESS     | /spec/rules/0/http/paths  | {path: /api, pathType: Prefix}              | the path "/api"
            INGRESS     | /spec/rules               | {host: www.shop.example}                    | the host "www.shop.example"
            GATEWAY_API | /spec/rules               | {matches: [{path: {value: /api}}]}          | the path "/api"
            GATEWAY_API | /spec/rules/0/matches     | {headers: [{name: canary, value: 'true'}]}  | a match on headers
            GATEWAY_API | /spec/rules/0/backendRefs | {name: canary, port: 80}                    | the backend "canary"
            """)
    void whatWasAddedToARouteByHandAndWouldBeDroppedIsALoss(Mode mode, String list, String entry, String loss) {
        Ref route = settle(mode);
        assertThat(losses()).isEmpty();

        cluster.edit(route, json -> json.withArray(list).add(Yaml.object(entry)));

        assertThat(losses()).containsExactly(HOST + " would lose " + loss + ", which was added by hand.");
    }

    @Test
    void aRepairOfOurOwnFieldsIsNoLoss() {
        cluster.edit(
                settle(Mode.INGRESS),
                json -> json.withObject("/spec/rules/0/http/paths/0/backend/service")
                        .put("name", "old"));

        assertThat(cluster.plan(HOST).actions()).isNotEmpty();
        assertThat(losses()).isEmpty();
    }

    @Test
    void turningHttpsOffIsALoss() {
        cluster.edit(
                settle(Mode.INGRESS),
                json -> json.withArray("/spec/tls").addObject().put("secretName", RouteTls.secretName(HOST)));

        cluster.applyOperator("default", "tls: {enabled: false}");

        assertThat(losses()).containsExactly(HOST + " would lose HTTPS.");
    }

    @ParameterizedTest
    @CsvSource({
        "field.cattle.io/publicEndpoints, false",
        "objectset.rio.cattle.io/hash, false",
        "argocd.argoproj.io/tracking-id, false",
        "kubectl.kubernetes.io/last-applied-configuration, false",
        "notcattle.io/owner, true",
        "nginx.ingress.kubernetes.io/auth-url, true"
    })
    void aToolsOwnRecordIsNoLossInARollback(String annotation, boolean lost) {
        cluster.edit(
                settle(Mode.INGRESS),
                json -> json.withObject("/metadata/annotations").put(annotation, "a"));

        assertThat(ReleasePlan.of(cluster.inputs(HOST), cluster).effects().rollbackLosses())
                .hasSize(lost ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dns: {ownership: required}     | check of ownership
            reservedDomains: [own.example] | reserved domains
            dns: {ownership: 'off'}        |
            """)
    void aRuleThatKeepsTenantsFromANameLapsesWithTheOperator(String fields, String rule) {
        cluster.applyOperator("default", fields);

        assertThat(PolicyLosses.ofFutureHostnames(cluster.operators().get(0)))
                .hasSize(rule == null ? 0 : 1)
                .allMatch(sentence -> sentence.contains(rule));
    }
}
