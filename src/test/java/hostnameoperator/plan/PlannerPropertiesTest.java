package hostnameoperator.plan;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.Condition;
import hostnameoperator.api.ReasonEntry;
import hostnameoperator.cluster.Failure;
import hostnameoperator.core.Action;
import hostnameoperator.core.ReconcileState;
import hostnameoperator.core.RetryState;
import hostnameoperator.it.FakeNginxGateway;
import hostnameoperator.proxy.nginx.NginxKinds;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.sandbox.Yaml;
import java.util.List;
import java.util.function.BiConsumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Each property follows forty random events from a seed, and looks at every plan on the way. */
class PlannerPropertiesTest {
    private static void throughRandomChanges(long seed, BiConsumer<FakeCluster, String> check) {
        var cluster = new FakeCluster();
        var mutator = new RandomMutator(cluster, seed);
        for (int step = 0; step < 40; step++) {
            mutator.mutate();
            for (String host : RandomMutator.HOSTS) {
                check.accept(cluster, host);
                cluster.settle(host);
            }
        }
    }

    @Property(seed = "11", tries = 60, shrinking = ShrinkingMode.OFF)
    void applyingAPlanAndPlanningAgainGivesNoActions(@ForAll long seed) {
        throughRandomChanges(seed, (cluster, host) -> {
            List<Action> first = cluster.plan(host).actions();
            first.forEach(cluster::apply);
            // The next plan may do one thing: give a placeholder the form that this plan announced.
            for (Action action : first) {
                if (action instanceof Action.Create create && !create.json().equals(create.finalJson())) {
                    cluster.put(Yaml.json(create.finalJson()));
                }
            }

            assertThat(cluster.plan(host).actions()).as("after %s", first).isEmpty();
        });
    }

    @Property(seed = "12", tries = 60, shrinking = ShrinkingMode.OFF)
    void noPlanTouchesAnObjectThatIsNotOurs(@ForAll long seed) {
        throughRandomChanges(
                seed,
                (cluster, host) -> assertThat(cluster.plan(host).actions())
                        .filteredOn(action -> cluster.documents.containsKey(action.target()))
                        .noneMatch(action -> cluster.json(action.target()).has(RandomMutator.FOREIGN)));
    }

    @Property(seed = "13", tries = 60, shrinking = ShrinkingMode.OFF)
    void noDirectiveReachesARouteTwiceAfterAnyWrite(@ForAll long seed) {
        throughRandomChanges(
                seed,
                (cluster, host) -> cluster.plan(host).actions().forEach(action -> {
                    cluster.apply(action);

                    cluster.routes(host).stream()
                            .map(Document::meta)
                            .filter(route -> route.kind() == Kind.HTTP_ROUTE)
                            .forEach(route -> {
                                List<String> filters = FakeNginxGateway.filters(cluster.json(route.ref()));
                                assertThat(cluster.extensions(route.namespace()).stream()
                                                .map(child -> child.meta().ref())
                                                .filter(child -> child.kind() == NginxKinds.SNIPPETS_FILTER
                                                        ? filters.contains(child.name())
                                                        : child.name().equals(host))
                                                .filter(child -> NginxKinds.ALL.contains(child.kind()))
                                                .flatMap(child ->
                                                        FakeNginxGateway.directives(cluster.json(child)).stream())
                                                .map(line -> line.split(" ")[0]))
                                        .as("after %s", action)
                                        .doesNotHaveDuplicates();
                            });
                }));
    }

    @Property(seed = "14", tries = 30, shrinking = ShrinkingMode.OFF)
    void aWriteThatFailedIsNotPlannedAgainWithinTheTry(@ForAll long seed) {
        throughRandomChanges(seed, (cluster, host) -> {
            for (Action action : cluster.plan(host).actions()) {
                cluster.attempt = RetryState.FIRST.failed(action.target(), new Failure(Failure.Type.REFUSED, "no"));

                assertThat(cluster.plan(host).actions())
                        .noneMatch(again -> again.target().equals(action.target()));
            }
            cluster.attempt = RetryState.FIRST;
        });
    }

    @Property(seed = "15", tries = 30, shrinking = ShrinkingMode.OFF)
    void aRestartOnASettledClusterWritesNothing(@ForAll long seed) {
        throughRandomChanges(seed, (cluster, host) -> {
            boolean deleting = !cluster.settle(host).deletions().isEmpty();
            ReconcileState kept = cluster.states.remove(host);

            Planned plan = cluster.plan(host);

            assertThat(plan.actions()).isEmpty();
            // A restart forgets why some routes are ours to delete, and their bindings then say so.
            if (!deleting) {
                assertThat(plan.statusActions()).isEmpty();
            }
            assertThat(plan.reports())
                    .allSatisfy(report -> assertThat(report.status().message()).hasSizeBetween(1, 1024));
            cluster.states.put(host, kept);
        });
    }

    @Property(seed = "16", tries = 30, shrinking = ShrinkingMode.OFF)
    void theCatalogueListsEachConditionThatAReasonAppearsOn(@ForAll long seed) {
        throughRandomChanges(
                seed,
                (cluster, host) -> cluster.settle(host).reports().stream()
                        .flatMap(report -> report.status().conditions().stream())
                        .filter(condition -> !condition.type().equals(Condition.READY))
                        .forEach(condition -> condition
                                .result()
                                .knownReason()
                                .ifPresent(reason -> assertThat(reason.entry().places())
                                        .as("the places of %s", reason)
                                        .map(ReasonEntry.Place::type)
                                        .contains(condition.type()))));
    }
}
