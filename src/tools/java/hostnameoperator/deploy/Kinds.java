package hostnameoperator.deploy;

import hostnameoperator.cluster.Watch;
import hostnameoperator.plan.Planner;
import hostnameoperator.resource.Kind;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** The kinds that the chart grants permissions for. */
public final class Kinds {
    private Kinds() {}

    /** Those that routing waits for come first. The watches for the pods of different proxies count as one. */
    public static Stream<Kind> all() {
        Set<String> seen = new HashSet<>();
        return Stream.concat(
                        Planner.watchedKinds().stream(),
                        Planner.watches().stream().map(Watch::kind))
                .filter(kind -> seen.add(kind.role() + " " + kind.resource()));
    }
}
