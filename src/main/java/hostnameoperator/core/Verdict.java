package hostnameoperator.core;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.cluster.RouteEdit;

/**
 * Whether a route may serve. It is the only way in which a step can stop one. The kinds are listed from the mildest to
 * the strictest.
 */
public sealed interface Verdict {
    Verdict SERVE = new Serve();

    /** Higher is stricter. */
    int strictness();

    /** The route is written as it should be. */
    record Serve() implements Verdict {
        @Override
        public int strictness() {
            return 0;
        }
    }

    /** The route does not serve as it should. This is its {@code Routed} condition, whatever else is decided. */
    record Flag(ConditionResult routed) implements Verdict {
        @Override
        public int strictness() {
            return 1;
        }
    }

    /** The route stays, and this edit makes it serve nobody. */
    record Close(RouteEdit edit) implements Verdict {
        @Override
        public int strictness() {
            return 2;
        }
    }

    /** The route is not created, or changed. One that is up to date is not affected. */
    record Withhold(ConditionResult routed) implements Verdict {
        @Override
        public int strictness() {
            return 3;
        }
    }

    /**
     * The owner may not have the route, so nothing is written for it.
     *
     * @param certain whether it is also deleted, once the deletion guard agrees
     * @param byRecord whether a record says so, as opposed to the lack of one or an earlier answer
     */
    record Refuse(ConditionResult routed, boolean certain, boolean byRecord) implements Verdict {
        @Override
        public int strictness() {
            return 4;
        }
    }

    /** The route is deleted at once, even if it is paused or suspended. {@code why} follows "because". */
    record TakeDown(String why) implements Verdict {
        @Override
        public int strictness() {
            return 5;
        }
    }
}
