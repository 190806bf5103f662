package hostnameoperator.serving;

import hostnameoperator.core.Effects;

/** The result of checking whether a site serves. */
public record ServingPlan(ServingReport report, Effects effects) {
    public static final ServingPlan NONE = new ServingPlan(ServingReport.NONE, Effects.NONE);
}
