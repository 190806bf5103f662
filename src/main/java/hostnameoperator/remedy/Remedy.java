package hostnameoperator.remedy;

import hostnameoperator.api.Reason;
import java.util.List;

/**
 * What to do about one cause.
 *
 * @param cause a clause that can follow "because" or "but"
 * @param commands the harmless ones first
 */
public record Remedy(String cause, String action, List<Command> commands) {
    public Remedy(String cause, String action, Command... commands) {
        this(cause, action, List.of(commands));
    }

    /** The catalogue's advice for a reason. */
    public static Remedy of(Reason reason, List<Command> commands) {
        return new Remedy(reason.entry().cause(), reason.entry().action(), commands);
    }

    public static Remedy of(Reason reason, Command... commands) {
        return of(reason, List.of(commands));
    }
}
