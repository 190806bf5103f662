package hostnameoperator.plan;

import hostnameoperator.core.Effects;
import hostnameoperator.core.Ruling;
import hostnameoperator.core.Verdicts;
import hostnameoperator.dns.DnsPlan;
import hostnameoperator.migration.MigrationPlan;
import hostnameoperator.proxy.ProxyPlan;
import hostnameoperator.route.RoutePlans;
import hostnameoperator.tls.TlsPlan;

/**
 * What the step of each feature has returned for one hostname.
 *
 * @param verdicts those of all steps
 * @param effects those of all steps
 */
public record Steps(
        DnsPlan dns,
        TlsPlan tls,
        ProxyPlan proxy,
        MigrationPlan migration,
        RoutePlans routes,
        Verdicts verdicts,
        Effects effects) {
    /** For a hostname that is blocked or not resolved, so that no route is planned. */
    public static final Steps NONE = new Steps(
            DnsPlan.NONE,
            TlsPlan.NONE,
            ProxyPlan.NONE,
            MigrationPlan.NONE,
            RoutePlans.NONE,
            Verdicts.NONE,
            Effects.NONE);

    Steps and(Ruling ruling) {
        return new Steps(
                dns,
                tls,
                proxy,
                migration,
                routes,
                Verdicts.merge(verdicts, ruling.verdicts()),
                Effects.merge(effects, ruling.effects()));
    }

    Steps and(Effects more) {
        return and(new Ruling(Verdicts.NONE, more));
    }
}
