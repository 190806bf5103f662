package hostnameoperator.status.advice;

import java.util.List;

/**
 * What to do about one cause.
 *
 * @param cause a clause that can follow "because" or "but"
 * @param commands the harmless ones first
 */
record Remedy(String cause, String action, List<Command> commands) {
    Remedy(String cause, String action, Command... commands) {
        this(cause, action, List.of(commands));
    }
}
