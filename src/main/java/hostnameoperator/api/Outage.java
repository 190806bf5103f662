package hostnameoperator.api;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** A time in which {@code Serving} was False, once or again and again. */
public record Outage(
        @Schema("When Serving turned False.") Instant start,

        @Schema("When it last stopped being False. It is left out while the outage lasts.") @Nullable
        Instant end,

        @Schema(
                value = "The last reason that Serving had while it was False.",
                pattern = Condition.REASON,
                maxLength = Condition.MAX_MESSAGE)
        String reason,

        @Schema("How often Serving turned False. Periods less than five minutes apart are one outage.")
        int count) {
    public static final int MAX_ENTRIES = 10;

    public Outage {
        start = start.truncatedTo(ChronoUnit.SECONDS);
        end = end == null ? null : end.truncatedTo(ChronoUnit.SECONDS);
        reason = reason.intern();
    }
}
