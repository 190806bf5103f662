package hostnameoperator.api;

import hostnameoperator.api.ReasonEntry.Actor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the conditions amount to. It is stored, so that kubectl, a standby and the commands give the leader's cause. */
public record Diagnosis(
        @Schema("Whether the site works. Unverified means that no fault was found, and no probe has reached it.")
        SiteState site,

        @Schema(value = "The reason of the first problem, or else that of Ready.", maxLength = Condition.MAX_MESSAGE)
        String reason,

        @Schema("Who must act on the first problem.") Actor actor,

        @Schema(value = "Why the hostname needs attention. If the site is down, the first says why.", maxSize = 8)
        List<Problem> problems,

        @Schema("What makes Serving False.") @Nullable Cause cause) {

    public Diagnosis {
        reason = reason.intern();
        problems = List.copyOf(problems);
    }

    /** The broken link on a request's way, and the object where it lies. */
    public record Cause(
            @Schema(value = "What is wrong, in more detail than the reason gives.", maxLength = 64)
            String fault,

            @Schema(value = "The kind of the object.", maxLength = 63)
            String kind,

            @Schema(value = "Its namespace, if it has one.", maxLength = 253)
            String namespace,

            @Schema(value = "Its name.", maxLength = 253) String name) {}
}
