package hostnameoperator.route;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Failure;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Action;
import hostnameoperator.core.RetryState;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StaffSettingsTest {
    private static final String HOST = "shop.example.com";
    private static final String ALLOW_LIST = "nginx.ingress.kubernetes.io/whitelist-source-range";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease first = cluster.deploy(aLease().withHost(HOST));
    private final Lease second = aLease().withHost(HOST);

    @BeforeEach
    void serveByIngress() {
        cluster.settleWithController(HOST);
    }

    private static Ref ingress(Lease lease) {
        return new Ref(Kind.INGRESS, lease.namespace(), HOST);
    }

    private void annotate(String key, String value) {
        cluster.edit(
                ingress(first), json -> json.withObject("/metadata/annotations").put(key, value));
    }

    private JsonNode annotations(Lease lease) {
        return cluster.json(ingress(lease)).at("/metadata/annotations");
    }

    private List<String> losses() {
        return cluster.plan(HOST).actions().stream()
                .filter(Action.Delete.class::isInstance)
                .map(action -> ((Action.Delete) action).lost())
                .filter(Objects::nonNull)
                .toList();
    }

    @Test
    void anAllowListIsOnTheNewRouteFromItsCreationWhenTheOwnerMovesTheHostname() {
        annotate(ALLOW_LIST, "203.0.113.0/24");

        cluster.deploy(second);
        cluster.plan(HOST).actions().forEach(cluster::apply);

        assertThat(annotations(second).path(ALLOW_LIST).asText()).isEqualTo("203.0.113.0/24");
        cluster.admit(ingress(second));
        assertThat(losses()).isEmpty();
    }

    @Test
    void theFormerLeasesOptionsAndAPauseStayBehind() {
        JsonNode defaults = annotations(first);
        cluster.sendManifest(first, "{max_body_size: 5, proxy_connect_timeout: 5000}");
        cluster.settle(HOST);
        annotate(Route.PAUSED, "true");
        annotate("kubectl.kubernetes.io/last-applied-configuration", "{}");

        cluster.deploy(second);
        cluster.settleWithController(HOST);

        assertThat(annotations(second)).isEqualTo(defaults);
    }

    @Test
    void staffsOwnAllowListComesBackWhenAPolicyEndsAfterAMove() {
        annotate(ALLOW_LIST, "203.0.113.0/24");
        cluster.applyPolicy("office", "{hostnames: [%s], allowFrom: [198.51.100.0/24]}", HOST);
        cluster.settleWithController(HOST);
        cluster.deploy(second);
        cluster.settleWithController(HOST);
        assertThat(annotations(second).path(ALLOW_LIST).asText()).isEqualTo("198.51.100.0/24");

        cluster.applyPolicy("office", "{hostnames: [other.example], allowFrom: [198.51.100.0/24]}");
        cluster.settleWithController(HOST);

        assertThat(annotations(second).path(ALLOW_LIST).asText()).isEqualTo("203.0.113.0/24");
    }

    @Test
    void anotherOwnerInheritsNothingAndTheDeleteNamesWhatIsLost() {
        annotate(ALLOW_LIST, "203.0.113.0/24");

        cluster.deploy(second.of(Lease.OTHER_OWNER));

        assertThat(losses()).containsExactly("the annotation " + ALLOW_LIST);
        cluster.settle(HOST);
        assertThat(annotations(second).has(ALLOW_LIST)).isFalse();
    }

    @Test
    void aTlsEntryIsReportedAsLostBecauseItsSecretStaysInTheFormerLease() {
        cluster.edit(ingress(first), json -> json.withArray("/spec/tls").add(Yaml.object("{secretName: bought}")));

        cluster.deploy(second);
        cluster.settle(HOST);
        cluster.admit(ingress(second));

        assertThat(losses()).containsExactly("an entry in spec.tls");
    }

    @Test
    void aRouteOfTheGoOperatorHasNoSettingsToLose() {
        Kind.ROUTES.forEach(kind -> cluster.put(first.routeOfTheGoOperator(kind.toString())));

        cluster.deploy(second.of(Lease.OTHER_OWNER));

        assertThat(cluster.plan(HOST).deletions()).hasSize(2);
        assertThat(losses()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Mode.class)
    void anAllowListSurvivesWhenAWebhookMakesTheFormerRouteGoFirst(Mode mode) {
        annotate(ALLOW_LIST, "203.0.113.0/24");
        cluster.configure(mode, false);
        cluster.deploy(second);
        cluster.attempt = RetryState.FIRST.failed(
                ingress(second),
                new Failure(Failure.Type.DUPLICATE_HOST, "already defined in " + first.namespace() + "/" + HOST));
        cluster.settle(HOST);
        assertThat(cluster.documents).isEmpty();

        cluster.attempt = RetryState.FIRST;
        cluster.states.clear();
        cluster.settleWithController(HOST);

        assertThat(cluster.documents).containsOnlyKeys(ingress(second));
        assertThat(annotations(second).has(ALLOW_LIST)).isTrue();
    }

    @ParameterizedTest
    @EnumSource(names = {"BOTH", "GATEWAY_API"})
    void aMoveDoesNotOpenASiteWhoseMigrationIsBlocked(Mode mode) {
        annotate(ALLOW_LIST, "203.0.113.0/24");
        cluster.configure(mode, false);
        cluster.settleWithController(HOST);

        cluster.deploy(second);
        cluster.settleWithController(HOST);

        assertThat(cluster.documents).containsOnlyKeys(ingress(second));
        assertThat(cluster.condition(HOST, "Routed")).startsWith("False/MigrationBlocked");
    }

    @Test
    void anHttpRouteThatAlreadyServedBesideTheAllowListFollowsTheMove() {
        cluster.configure(Mode.BOTH, false);
        cluster.settleWithController(HOST);
        annotate(ALLOW_LIST, "203.0.113.0/24");

        cluster.deploy(second);
        cluster.settleWithController(HOST);

        assertThat(cluster.documents)
                .containsOnlyKeys(ingress(second), new Ref(Kind.HTTP_ROUTE, second.namespace(), HOST));
    }
}
