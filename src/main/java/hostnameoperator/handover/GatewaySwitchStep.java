package hostnameoperator.handover;

import hostnameoperator.core.Action;
import java.util.List;

/** What {@code migrate gateway} should do next for one hostname. */
public sealed interface GatewaySwitchStep {
    /** Writes to make, in order. */
    record Write(List<Action> actions) implements GatewaySwitchStep {}

    /**
     * The Gateway's controller has yet to report on something.
     *
     * @param afterTimeout the writes to make if it never does. If there are none, the hostname has then failed.
     */
    record Wait(String why, List<Action> afterTimeout) implements GatewaySwitchStep {}

    record Failed(String why) implements GatewaySwitchStep {}

    enum Finished implements GatewaySwitchStep {
        MIGRATED,
        NO_MANIFEST,
        /** The hostname has no HTTPRoute and should have none, or it is no longer declared. */
        NOT_APPLICABLE
    }
}
