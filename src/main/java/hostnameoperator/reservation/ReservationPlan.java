package hostnameoperator.reservation;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.core.Effects;
import hostnameoperator.core.Verdicts;
import java.util.Optional;

/** {@code orderObstacle} says why no certificate may be ordered. */
public record ReservationPlan(Optional<ConditionResult> orderObstacle, Verdicts verdicts, Effects effects) {
    static final ReservationPlan NONE = new ReservationPlan(Optional.empty(), Verdicts.NONE, Effects.NONE);
}
