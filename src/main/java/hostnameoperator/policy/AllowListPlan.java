package hostnameoperator.policy;

import hostnameoperator.core.Effects;
import hostnameoperator.core.RouteEdits;
import hostnameoperator.core.Verdicts;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.resource.Kind;
import java.util.Map;

/** {@code routes} are those of the proxies, with any fault that this step finds in the allow-list. */
public record AllowListPlan(RouteEdits edits, Map<Kind, Enforcement> routes, Verdicts verdicts, Effects effects) {}
