package hostnameoperator.plan;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.it.Fabric;
import hostnameoperator.model.Document;
import hostnameoperator.model.Failure;
import hostnameoperator.model.Kind;
import java.util.List;
import java.util.function.BiConsumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Each property follows forty random events from a seed, and looks at every plan on the way. */
class PlannerPropertiesTest {
    private static void throughMischief(long seed, BiConsumer<World, String> check) {
        var world = new World();
        var mischief = new Mischief(world, seed);
        for (int step = 0; step < 40; step++) {
            mischief.strike();
            for (String host : Mischief.HOSTS) {
                check.accept(world, host);
                world.settle(host);
            }
        }
    }

    @Property(seed = "11", tries = 60, shrinking = ShrinkingMode.OFF)
    void applyingAPlanAndPlanningAgainGivesNoActions(@ForAll long seed) {
        throughMischief(seed, (world, host) -> {
            List<Action> first = world.plan(host).actions();
            first.forEach(world::apply);

            assertThat(world.plan(host).actions()).as("after %s", first).isEmpty();
        });
    }

    @Property(seed = "12", tries = 60, shrinking = ShrinkingMode.OFF)
    void noPlanTouchesAnObjectThatIsNotOurs(@ForAll long seed) {
        throughMischief(
                seed,
                (world, host) -> assertThat(world.plan(host).actions())
                        .filteredOn(action -> world.documents.containsKey(action.target()))
                        .noneMatch(action -> world.json(action.target()).has(Mischief.FOREIGN)));
    }

    @Property(seed = "13", tries = 60, shrinking = ShrinkingMode.OFF)
    void noDirectiveReachesARouteTwiceAfterAnyWrite(@ForAll long seed) {
        throughMischief(
                seed,
                (world, host) -> world.plan(host).actions().forEach(action -> {
                    world.apply(action);

                    world.routes(host).stream()
                            .map(Document::meta)
                            .filter(route -> route.kind() == Kind.HTTP_ROUTE)
                            .forEach(route -> {
                                List<String> filters = Fabric.filters(world.json(route.ref()));
                                assertThat(world.children(route.namespace()).stream()
                                                .map(child -> child.meta().ref())
                                                .filter(child -> child.kind() == Kind.SNIPPETS_FILTER
                                                        ? filters.contains(child.name())
                                                        : child.name().equals(host))
                                                .flatMap(child -> Fabric.directives(world.json(child)).stream())
                                                .map(line -> line.split(" ")[0]))
                                        .as("after %s", action)
                                        .doesNotHaveDuplicates();
                            });
                }));
    }

    @Property(seed = "14", tries = 30, shrinking = ShrinkingMode.OFF)
    void aWriteThatFailedIsNotPlannedAgainWithinTheTry(@ForAll long seed) {
        throughMischief(seed, (world, host) -> {
            for (Action action : world.plan(host).actions()) {
                world.attempt = Attempt.FIRST.failed(action.target(), new Failure(Failure.Type.REFUSED, "no"));

                assertThat(world.plan(host).actions())
                        .noneMatch(again -> again.target().equals(action.target()));
            }
            world.attempt = Attempt.FIRST;
        });
    }

    @Property(seed = "15", tries = 30, shrinking = ShrinkingMode.OFF)
    void aRestartOnASettledClusterWritesNothing(@ForAll long seed) {
        throughMischief(seed, (world, host) -> {
            world.settle(host);
            Memory kept = world.memories.remove(host);

            Plan plan = world.plan(host);

            assertThat(plan.actions()).isEmpty();
            assertThat(plan.reports())
                    .allSatisfy(report -> assertThat(report.status().message()).hasSizeBetween(1, 1024));
            world.memories.put(host, kept);
        });
    }
}
