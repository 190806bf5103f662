package hostnameoperator.policy;

import hostnameoperator.core.Effects;
import hostnameoperator.core.RouteEdits;
import hostnameoperator.core.Verdicts;
import hostnameoperator.proxy.spi.UnenforcedField;
import java.util.List;

/** {@code unenforced} has the fields that the proxies have reported, and the allow-list where this step finds a fault. */
public record AllowListPlan(RouteEdits edits, List<UnenforcedField> unenforced, Verdicts verdicts, Effects effects) {}
