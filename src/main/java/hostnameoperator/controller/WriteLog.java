package hostnameoperator.controller;

import static java.util.stream.Collectors.joining;

import hostnameoperator.api.RouteReason;
import hostnameoperator.core.Action;
import hostnameoperator.core.Snapshot;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.LogFields;
import hostnameoperator.text.Text;
import java.util.List;
import java.util.Optional;

/**
 * A write to a route or to one of its objects that has succeeded, for the log and the history.
 *
 * @param fields the paths that an update has changed
 * @param repair whether it undid someone else's change
 * @param otherManager the field manager that had set those fields, if that is known
 */
record WriteLog(Action action, List<String> fields, boolean repair, Optional<String> otherManager) {
    private static final int MAX_NAMED = 3;
    private static final int MAX_LOGGED = 50;
    private static final int MAX_PATH_LENGTH = 100;

    String message() {
        Ref target = action.target();
        if (action instanceof Action.Delete delete) {
            return "Deleted " + target + ", because " + delete.why() + ".";
        }
        if (action instanceof Action.Create) {
            return "Created " + target + (repair ? " again, because someone had deleted it." : ".");
        }
        String named = fields.stream()
                        .limit(MAX_NAMED)
                        .map(path -> Text.line(path, MAX_PATH_LENGTH))
                        .collect(joining(", "))
                + (fields.size() > MAX_NAMED ? " and " + (fields.size() - MAX_NAMED) + " more" : "");
        return repair
                ? "Updated %s, to undo a change by %s to %s."
                        .formatted(target, otherManager.map(Text::quote).orElse("another writer"), named)
                : "Updated " + target + ".";
    }

    LogFields logFields(Snapshot snapshot) {
        LogFields line = LogFields.of(snapshot.hostname(), snapshot.leaseOf(action.target()), reason())
                .with("object", action.target().toString());
        if (!fields.isEmpty()) {
            line = line.with(
                    "fields",
                    fields.stream()
                            .limit(MAX_LOGGED)
                            .map(path -> Text.line(path, 4 * MAX_PATH_LENGTH))
                            .toList());
        }
        return otherManager.isPresent() ? line.with("manager", otherManager.get()) : line;
    }

    private String reason() {
        if (repair) {
            return RouteReason.REPAIRED.toString();
        }
        if (action instanceof Action.Create) {
            return "Created";
        }
        return action instanceof Action.Update ? "Updated" : "Deleted";
    }
}
