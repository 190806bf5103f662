package hostnameoperator.controller;

import static hostnameoperator.sandbox.Lease.aLease;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.Watch;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.Planner;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.resource.Resource;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.tls.CertManagerPod;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which hostnames each change queues, and with which priority. Of two hostnames, only a.test has a route. */
class EventMapperTest {
    private static final Lease A = aLease().withHost("a.test");
    private static final Lease B = aLease().of(Lease.OTHER_OWNER).withHost("b.test");

    private final FakeCluster cluster = new FakeCluster();
    private final EventMapper mapper = new EventMapper(cluster);

    /** EDIT gives the object a new generation, and TOUCH only a new version. */
    enum Event {
        ADD,
        EDIT,
        TOUCH,
        DELETE,
        OWN_EDIT,
        OWN_DELETE
    }

    EventMapperTest() {
        cluster.deploy(A);
        cluster.deploy(B);
        cluster.settle(A.host());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ProviderHost    | lease/c.test | ADD    |                                  | c.test URGENT
            ProviderHost    | lease/a.test | DELETE |                                  | a.test URGENT
            ProviderHost    | lease/c.test | TOUCH  |                                  | c.test STATUS
            ProviderHost    | lease/c.test | EDIT   | spec: {hostname: d.test}         | c.test URGENT, d.test URGENT
            Manifest        | lease/$A     | EDIT   |                                  | a.test URGENT
            Manifest        | lease/other  | ADD    |                                  |
            HostnameBinding | lease/b.test | DELETE |                                  | b.test STATUS
            HostnameRecord  | lease/c.test | ADD    |                                  | c.test STATUS
            HostnamePolicy  | lease/p      | ADD    | spec: {hostnames: [b.test]}      | b.test URGENT
            HostnamePolicy  | lease/p      | EDIT   | spec: {domains: [a.test]}        | a.test URGENT
            HostnamePolicy  | lease/p      | DELETE | spec: {owners: [$OWNER_OF_B]}    | b.test URGENT
            HostnamePolicy  | lease/p      | TOUCH  | spec: {hostnames: [b.test]}      |
            """)
    void aChangeByATenantOrByStaffIsUrgent(String kind, String name, Event event, String fields, String queued) {
        expect(kind, name, event, fields, queued);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HostnameOperator | lease/default | EDIT   |                                                      | true
            HostnameOperator | lease/default | TOUCH  | status: {hostnames: 2}                               | false
            IngressClass     | /nginx        | DELETE |                                                      | true
            IngressClass     | /nginx        | TOUCH  |                                                      | false
            Gateway          | gateways/g    | ADD    |                                                      | true
            Gateway          | gateways/g    | TOUCH  | status: {listeners: [{attachedRoutes: 2}]}           | false
            Gateway          | gateways/g    | TOUCH  | status: {addresses: [{value: 127.0.0.1}]}            | true
            Gateway          | gateways/g    | TOUCH  | status: {conditions: [{type: Programmed}]}           | true
            GatewayClass     | /akash        | TOUCH  | status: {conditions: [{type: Accepted}]}             | false
            GatewayClass     | /akash        | TOUCH  | status: {supportedFeatures: [{name: HTTPRouteCORS}]} | true
            """)
    void aChangeOfAllRoutingRanksEachHostnameByItsRoutes(
            String kind, String name, Event event, String fields, boolean matters) {
        expect(kind, name, event, fields, matters ? "a.test RESYNC, b.test UNROUTED" : null);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Ingress        | $A/a.test       | ADD        | $OURS                 | a.test STATUS
            Ingress        | $A/a.test       | EDIT       | $OURS                 | a.test URGENT
            Ingress        | $A/a.test       | TOUCH      | $OURS                 | a.test URGENT
            Ingress        | $A/a.test       | TOUCH      | $OURS, status: {a: b} | a.test STATUS
            Ingress        | $A/a.test       | OWN_EDIT   | $OURS                 | a.test STATUS
            Ingress        | $A/a.test       | DELETE     | $OURS                 | a.test URGENT
            Ingress        | $A/a.test       | OWN_DELETE | $OURS                 | a.test STATUS
            HTTPRoute      | other/b.test    | EDIT       |                       | b.test STATUS
            HTTPRoute      | other/b.test    | DELETE     |                       | b.test URGENT
            Ingress        | other/x         | ADD        | $CLAIMS_B             | b.test STATUS, x STATUS
            SnippetsFilter | $A/a.test       | DELETE     | $OURS                 | a.test URGENT
            SnippetsFilter | $B/b.test       | DELETE     | $OURS                 | b.test STATUS
            SnippetsFilter | $A/x            | DELETE     |                       | a.test STATUS
            SnippetsFilter | akash-gateway/x | EDIT       |                       | a.test STATUS, b.test STATUS
            SnippetsFilter | akash-gateway/x | TOUCH      |                       |
            Certificate    | $A/a.test       | EDIT       | $OURS                 | a.test URGENT
            Certificate    | $B/b.test       | EDIT       | $OURS                 | b.test STATUS
            ListenerSet    | gateways/b.test | DELETE     | $OURS                 | b.test URGENT
            Certificate    | gateways/b.test | ADD        |                       | b.test STATUS
            Certificate    | gateways/c.test | ADD        |                       |
            """)
    void onlySomeoneElsesChangeToWhatWeNeedIsUrgent(
            String kind, String name, Event event, String fields, String queued) {
        expect(kind, name, event, fields, queued);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Namespace     | /$B    | ADD    |                           | b.test URGENT
            Namespace     | /$B    | DELETE |                           | b.test STATUS
            Namespace     | /$A    | ADD    |                           | a.test STATUS
            NetworkPolicy | $A/x   | ADD    |                           | a.test STATUS
            Challenge     | $B/x   | ADD    | spec: {dnsName: b.test}   | b.test STATUS
            Challenge     | $B/x   | ADD    | spec: {dnsName: c.test}   |
            ClusterIssuer | /acme  | TOUCH  |                           | a.test STATUS, b.test STATUS
            Service       | $A/web | DELETE |                           | a.test STATUS
            EndpointSlice | $A/web | EDIT   | endpoints: [{}]           | a.test STATUS
            EndpointSlice | $A/web | TOUCH  | endpoints: []             |
            """)
    void otherChangesConcernOnlyStatusesUnlessARouteWaitsForItsNamespace(
            String kind, String name, Event event, String fields, String queued) {
        expect(kind, name, event, fields, queued);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            proxy/p | ingress-nginx | status: {phase: Failed} | true
            proxy/p | ingress-nginx |                         | false
            other/p | cert-manager  | status: {phase: Failed} | false
            $A/p    | ingress-nginx | status: {phase: Failed} | false
            """)
    void aChangeOfAProxysPodConcernsEveryStatus(String name, String app, String fields, boolean concernsAll) {
        assertThat(mapper.concernsAll(pod(name, 2, app, fields), pod(name, 1, app, null), false))
                .isEqualTo(concernsAll);
    }

    @Test
    void newLabelsOnTheNamespaceOfAProxyQueueEveryHostname() {
        cluster.others.add(pod("proxy/p", 1, "ingress-nginx", null));

        expect("Namespace", "/proxy", Event.TOUCH, "metadata: {labels: {a: b}}", "a.test STATUS, b.test STATUS");
        expect("Namespace", "/other", Event.TOUCH, "metadata: {labels: {a: b}}", null);
    }

    private Resource pod(String name, int version, String app, String fields) {
        String labels = "metadata: {labels: {app.kubernetes.io/name: %s}}".formatted(app);
        return object("Pod", name, version, 1, fields == null ? labels : labels + ", " + fields);
    }

    /** Before an update, the object has none of the fields. */
    private void expect(String kind, String name, Event event, String fields, String queued) {
        boolean deleted = event == Event.DELETE || event == Event.OWN_DELETE;
        Resource now = object(kind, name, 2, event == Event.TOUCH ? 1 : 2, fields);
        Resource before = deleted || event == Event.ADD ? null : object(kind, name, 1, 1, null);
        assertThat(mapper.prioritized(now, before, deleted, event.name().startsWith("OWN")).entrySet().stream()
                        .map(each -> each.getKey() + " " + each.getValue().tier())
                        .sorted()
                        .collect(joining(", ")))
                .isEqualTo(requireNonNullElse(queued, ""));
    }

    private static Resource object(String kind, String name, int version, int generation, String fields) {
        Watch<?> watch = Planner.watches().stream()
                .filter(each -> each.kind().toString().equals(kind) && each.kind() != CertManagerPod.KIND)
                .findFirst()
                .orElseThrow();
        String[] parts =
                name.replace("$A", A.namespace()).replace("$B", B.namespace()).split("/");
        var meta = new Meta(
                new Ref(watch.kind(), parts[0], parts[1]), "uid", "" + version, generation, Instant.EPOCH, false);
        String yaml = requireNonNullElse(fields, "")
                .replace("$OURS", "metadata: {labels: {" + LeaseId.DSEQ_LABEL + ": '1'}}")
                .replace("$CLAIMS_B", "spec: {ingressClassName: c, rules: [{host: b.test, http: {paths: [{}]}}]}")
                .replace("$OWNER_OF_B", Lease.OTHER_OWNER);
        return watch.decoder().apply(meta, Yaml.object("{%s}", yaml));
    }
}
