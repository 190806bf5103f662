package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Fleet;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.TestTimings;
import hostnameoperator.sandbox.Webhook;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Tests what happens when many routes need a write at the same time. */
@Execution(ExecutionMode.SAME_THREAD)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FleetIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR =
            OperatorExtension.dedicated("fleet", sandbox -> sandbox.with(Definitions.AKASH));

    private final Kube kube = OPERATOR.kube;

    private Set<String> routed() {
        return kube.list(Kube.path("Ingress", "", "")).stream()
                .map(route -> route.at("/metadata/name").asText())
                .collect(toSet());
    }

    @Test
    void refusingAllRoutesCausesFewWritesAndRefusingSomeDelaysNoOthers() {
        try (Provider provider = OPERATOR.provider.withOurPermissions()) {
            Fleet fleet = Fleet.of(250, 4, "example").declare(OPERATOR.sandbox, provider);
            Fleet spared = new Fleet(fleet.leases().subList(0, 125));
            Set<String> refused = ConcurrentHashMap.newKeySet();
            refused.addAll(fleet.hosts());
            List<Instant> writes = new CopyOnWriteArrayList<>();
            try (var webhook =
                    Webhook.onEveryLease(OPERATOR.sandbox, fleet.leases().get(0), request -> {
                        writes.add(Instant.now());
                        return refused.contains(request.path("name").asText())
                                ? Webhook.refusal(403, "the quota is used up")
                                : Optional.empty();
                    })) {
                InProcessOperator operator = provider.startInProcess("--workers=64", "--retry-delay=600ms");
                Await.patiently().until(() -> !writes.isEmpty());
                // The retry intervals are a fifth of the real ones, so this stands for the first 30 s.
                Instant windowEnd = writes.get(0).plusSeconds(6);
                Await.patiently().until(() -> writes.stream().anyMatch(windowEnd::isBefore));

                assertThat(writes).filteredOn(windowEnd::isAfter).hasSizeLessThan(60);
                eventually(() -> assertThat(operator.overview().hostnames())
                        .hasSize(1000)
                        .map(hostname -> hostname.status().message())
                        .allMatch(message -> message.contains("the quota is used up")));

                spared.hosts().forEach(refused::remove);
                eventually(() -> assertThat(routed()).hasSameSizeAs(spared.hosts()));
                refused.clear();
                eventually(() -> assertThat(routed()).hasSize(1000));
            }
            assertThat(provider.log().lines())
                    .as("leases that stay refused do not open the circuit breaker again")
                    .filteredOn(line -> line.contains("now tried one at a time"))
                    .hasSize(1);
            assertThat(OPERATOR.sandbox.requestsOf(provider.namespace(), Provider.ACCOUNT))
                    .extracting(request -> request.path("requestURI").asText())
                    .as("lists are paged, and watches ask for bookmarks")
                    .anyMatch(uri -> uri.matches(".*/providerhosts\\?limit=500&continue=.+"))
                    .filteredOn(uri -> uri.contains("watch=true"))
                    .allMatch(uri -> uri.contains("allowWatchBookmarks=true"));
        }
    }

    @Test
    @Order(1) // It is faster before the cluster has the other test's 1,000 routes.
    void routesOfAFormerOwnerAreDeletedFirstAndThenThoseNeverAdmitted() {
        try (var provider = new Provider(OPERATOR.sandbox, "ranked").withOurPermissions()) {
            List<Lease> leases = Stream.of("admitted", "never-admitted", "sold")
                    .map(name -> provider.sendManifest(provider.startWorkload(aLease().withHost(name + ".ranked"))))
                    .toList();
            leases.forEach(lease -> kube.put(lease.routeOfTheGoOperator("Ingress")));
            kube.patch(
                    leases.get(0).path("Ingress") + "/status",
                    "{status: {loadBalancer: {ingress: [{ip: 127.0.0.1}]}}}");
            provider.declare(aLease().of(Lease.OTHER_OWNER).withHost("sold.ranked"));

            // The deletes share the first one's list, because a delete that waits for a slow list can be overtaken.
            provider.launchInProcess(TestTimings.withLiveListTtl(Duration.ofMinutes(1)), "--workers=1");

            eventually(() -> assertThat(provider.writes())
                    .map(write -> write.replaceAll(" \\S+/", " "))
                    .containsExactly(
                            "delete ingresses sold.ranked 200",
                            "delete ingresses never-admitted.ranked 200",
                            "delete ingresses admitted.ranked 200"));
        }
    }
}
