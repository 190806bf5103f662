package hostnameoperator.controller;

import static java.util.Objects.requireNonNullElse;

import hostnameoperator.core.HistoryState;
import hostnameoperator.core.ReconcileState;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Keeps what each hostname's last plan passed on to its next one. */
final class ReconcileStates {
    /** The histories of this many hostnames that have gone are kept, in case one is declared again. */
    private static final int MAX_DEPARTED = 2000;

    private final Map<String, ReconcileState> states = new HashMap<>();

    /** Oldest first. */
    private final Map<String, HistoryState> departed = new LinkedHashMap<>();

    synchronized ReconcileState get(String hostname) {
        return requireNonNullElse(
                states.get(hostname), ReconcileState.NONE.with(departed.getOrDefault(hostname, HistoryState.NONE)));
    }

    synchronized void put(String hostname, ReconcileState state) {
        departed.remove(hostname);
        if (!state.with(HistoryState.NONE).equals(ReconcileState.NONE)) {
            states.put(hostname, state);
            return;
        }
        states.remove(hostname);
        if (state.history().departed()) {
            departed.put(hostname, state.history());
        }
        if (departed.size() > MAX_DEPARTED) {
            departed.remove(departed.keySet().iterator().next());
        }
    }
}
