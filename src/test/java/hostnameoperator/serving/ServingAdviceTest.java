package hostnameoperator.serving;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.Mode;
import hostnameoperator.remedy.Command;
import hostnameoperator.sandbox.Pods;
import hostnameoperator.status.advice.Advice;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ServingAdviceTest extends ServingFixture {
    @BeforeEach
    void admit() {
        admitted(Mode.INGRESS);
    }

    private Advice advice() {
        return Advice.of(report(), cluster, "lease");
    }

    private static Arguments fault(String cause, String command, Consumer<ServingFixture> breakIt) {
        return Arguments.of(cause, command, breakIt);
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                fault("the tenant's containers are failing", "--previous", site -> {
                    site.noEndpoints();
                    site.pods(Pods.CRASH_LOOPING);
                }),
                fault("the cluster is not running the tenant's pods", "get nodes", site -> {
                    site.noEndpoints();
                    site.pods(Pods.UNSCHEDULABLE);
                }),
                fault("the lease has no Service", "get services", site -> site.service("api", "{ports: [{port: 80}]}")),
                fault(
                        "the Service lacks the port",
                        "get services",
                        site -> site.service("web", "{ports: [{port: 81}]}")),
                fault("a NetworkPolicy keeps the proxy", "describe networkpolicies", site -> {
                    site.readyProxy();
                    site.networkPolicy("{podSelector: {}, policyTypes: [Ingress]}");
                }),
                fault(
                        "IngressClass akash-ingress-class does not exist",
                        "get ingressclasses",
                        site -> site.cluster.hasIngressClass = false),
                fault(
                        "the proxy of IngressClass akash-ingress-class has no ready pod",
                        "get pods -A",
                        site -> site.proxy("ingress-nginx", Pods.INGRESS_NGINX, Pods.CRASH_LOOPING)),
                fault("requests through the proxy fail", "logs", site -> site.probed(502, 502)));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void eachBrokenLinkHasItsOwnSentenceAndCommand(String cause, String command, Consumer<ServingFixture> breakIt) {
        breakIt.accept(this);

        assertThat(advice().summary()).startsWith("The site is down, because " + cause);
        assertThat(advice().commands()).map(Command::line).anyMatch(line -> line.contains(command));
    }

    @Test
    void aSiteWhoseManifestHasGoneIsSaidToStillServeOnlyIfAProbeReachesIt() {
        cluster.manifests.clear();
        assertThat(advice().summary()).isEqualTo("The site may still serve, but the lease has no Manifest.");

        probed(200);

        assertThat(advice().summary()).isEqualTo("The site still serves, but the lease has no Manifest.");
    }

    @Test
    void aBlockedHostnameIsOfferedNothingThatChangesTheClusterEvenUnderSuspend() {
        cluster.configure(Mode.INGRESS, true);
        cluster.applyPolicy("abuse", "{hostnames: [%s], block: {by: on-call, reason: phishing}}", HOST);

        assertThat(advice().action()).contains("on-call", "abuse", "phishing");
        assertThat(advice().commands()).map(Command::line).containsExactly("kubectl -n lease describe hp abuse");
    }

    @Test
    void aReservedHostnameThatKeepsItsRouteIsDownForItsOwnCause() {
        cluster.applyOperator("default", "reservedDomains: [%s]", HOST);
        assertThat(advice().summary()).endsWith("but the hostname is reserved for the provider.");
        assertThat(advice().action()).contains("until you block the hostname");

        noEndpoints();
        pods(Pods.CRASH_LOOPING);

        assertThat(advice().summary()).startsWith("The site is down, because the tenant's containers are failing");
    }
}
