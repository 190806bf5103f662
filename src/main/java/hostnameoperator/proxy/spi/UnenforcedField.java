package hostnameoperator.proxy.spi;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.Reason;
import hostnameoperator.core.PolicyField;
import hostnameoperator.resource.Kind;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A field of a policy that is not in force on one route.
 *
 * @param why a phrase that follows "because"
 * @param awaiting whether it should be in force once the proxy's controller has caught up
 * @param earlierValueStays whether the proxy goes on enforcing the value that it had before
 */
public record UnenforcedField(PolicyField field, Kind route, String why, boolean awaiting, boolean earlierValueStays) {
    public String describe() {
        return "%s is not in force on the %s, because %s.".formatted(field, route, why);
    }

    /** Adds these fields to what {@code OptionsEnforced} says about the options. */
    public static ConditionResult addTo(ConditionResult options, List<UnenforcedField> fields) {
        if (fields.isEmpty()) {
            return options;
        }
        String message = fields.stream().map(UnenforcedField::describe).collect(Collectors.joining(" "))
                + (options.isTrue() ? "" : " " + options.message());
        if (options.isFalse()) {
            return options.withMessage(message);
        }
        return fields.stream().allMatch(UnenforcedField::awaiting)
                ? ConditionResult.unknown(Reason.AWAITING_CONTROLLER, message)
                : ConditionResult.ofFalse(Reason.UNSUPPORTED, message);
    }
}
