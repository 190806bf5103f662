package hostnameoperator.policy;

import static java.util.Comparator.comparing;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.Reason;
import hostnameoperator.api.Restrictions;
import hostnameoperator.core.EffectivePolicy;
import hostnameoperator.core.Effects;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.Sourced;
import hostnameoperator.proxy.spi.OptionStatus.Standing;
import hostnameoperator.proxy.spi.OptionsReport.Caveat;
import hostnameoperator.route.RoutePlan;
import hostnameoperator.route.RoutePlans;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out from a finished plan whether each value that a policy sets is in force. */
public record PolicyReportBuilder(EffectivePolicy policy, RoutePlans plans, Effects effects) {
    public static final String BLOCK = "block";
    static final String OPTIONS = "options.";

    private static final Caveat IN_FORCE = new Caveat(Standing.IN_FORCE, "");
    private static final List<Standing> WORST_FIRST = List.of(
            Standing.NOT_IN_FORCE,
            Standing.UNKNOWN,
            Standing.LEFT_TO_THE_GATEWAY,
            Standing.ADJUSTED,
            Standing.IN_FORCE);

    public PolicyReport build() {
        if (policy.revisions().isEmpty() && policy.restrictions().isEmpty()) {
            return PolicyReport.NONE;
        }
        List<PolicySetting> settings = Stream.of(
                        policy.block().map(set -> setting(BLOCK, describe(set.value()), set, block())).stream(),
                        Stream.of(HttpOption.values()).flatMap(option -> option(option).stream()),
                        policy
                                .allowFrom()
                                .map(set -> field(PolicyField.ALLOW_FROM, clients(set.value()), set))
                                .stream(),
                        policy.cors().map(set -> field(PolicyField.CORS, describe(set.value()), set)).stream(),
                        policy
                                .backendProtocol()
                                .map(set -> field(
                                        PolicyField.BACKEND_PROTOCOL,
                                        set.value().toString(),
                                        set))
                                .stream(),
                        policy
                                .dnsCheck()
                                .map(set -> setting("dns.check", set.value().toString(), set, IN_FORCE))
                                .stream(),
                        policy
                                .allowReserved()
                                .map(set -> setting("allowReserved", set.value().toString(), set, IN_FORCE))
                                .stream())
                .flatMap(each -> each)
                .toList();
        return new PolicyReport(policy.revisions(), policy.restrictions().map(Restrictions::block), settings);
    }

    private Caveat block() {
        return routedSays(Reason.POLICY_NOT_ENFORCED)
                ? new Caveat(
                        Standing.NOT_IN_FORCE,
                        effects.removals().isEmpty()
                                ? "a route is not deleted"
                                : "the guard against mass deletion keeps its route")
                : IN_FORCE;
    }

    private Optional<PolicySetting> option(HttpOption option) {
        return policy.sourceOf(option).map(source -> {
            HttpOptions values = policy.applyTo(HttpOptions.DEFAULTS);
            Caveat caveat = worst(plans.wanted().stream()
                    .flatMap(plan -> Stream.ofNullable(plan.options()))
                    .flatMap(report -> report.rows().stream())
                    .filter(row -> row.name().equals(option.toString()))
                    .map(row -> new Caveat(row.standing(), row.why())));
            return new PolicySetting(
                    OPTIONS + option, values.describe(option), source, caveat.standing(), caveat.why());
        });
    }

    private PolicySetting field(PolicyField field, String value, Sourced<?> source) {
        Stream<Caveat> reported = plans.unenforced().stream()
                .filter(unenforced -> unenforced.field() == field)
                .map(unenforced ->
                        new Caveat(unenforced.awaiting() ? Standing.UNKNOWN : Standing.NOT_IN_FORCE, unenforced.why()));
        return setting(field.toString(), value, source, worst(reported));
    }

    /** A value is in force only if it is on every route, and each route is up to date and admitted. */
    private Caveat worst(Stream<Caveat> own) {
        if (policy.block().isPresent()) {
            return new Caveat(Standing.NOT_IN_FORCE, "the hostname is blocked");
        }
        Stream<Caveat> routes = plans.wanted().isEmpty()
                ? Stream.of(new Caveat(Standing.UNKNOWN, "the ProviderHost is not resolved"))
                : plans.wanted().stream().map(PolicyReportBuilder::ofRoute);
        return Stream.concat(own, routes)
                .min(comparing(caveat -> WORST_FIRST.indexOf(caveat.standing())))
                .orElseThrow();
    }

    private static Caveat ofRoute(RoutePlan plan) {
        ConditionResult routed = plan.routed();
        if (routed.isFalse()
                && !routed.hasReason(Reason.NOT_WRITTEN)
                && !routed.hasReason(Reason.POLICY_NOT_ENFORCED)) {
            return new Caveat(
                    Standing.NOT_IN_FORCE, "the " + plan.ref().kind() + " is not written (" + routed.reason() + ")");
        }
        return plan.options() == null
                ? new Caveat(Standing.UNKNOWN, "there is no route yet")
                : Optional.ofNullable(plan.options().caveat()).orElse(IN_FORCE);
    }

    private boolean routedSays(Reason reason) {
        return effects.condition(Condition.ROUTED)
                .filter(routed -> routed.hasReason(reason))
                .isPresent();
    }

    private static PolicySetting setting(String field, String value, Sourced<?> source, Caveat caveat) {
        return new PolicySetting(field, value, source.policy(), caveat.standing(), caveat.why());
    }

    private static String describe(HostnamePolicy.Block block) {
        return '"' + block.reason() + '"' + (block.by() == null ? "" : " (by " + block.by() + ")");
    }

    private static String clients(List<String> cidrs) {
        return cidrs.isEmpty() ? "nobody" : String.join(", ", cidrs);
    }

    private static String describe(HostnamePolicy.Cors cors) {
        return "%s (methods %s; headers %s%s)"
                .formatted(
                        String.join(", ", cors.allowOrigins()),
                        String.join(", ", cors.methods()),
                        String.join(", ", cors.headers()),
                        cors.credentials() ? "; with credentials" : "");
    }
}
