package hostnameoperator.policy;

import static java.util.Comparator.comparing;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.Reason;
import hostnameoperator.api.Restrictions;
import hostnameoperator.api.RouteReason;
import hostnameoperator.core.EffectivePolicy;
import hostnameoperator.core.Effects;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.Sourced;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.proxy.spi.Answer;
import hostnameoperator.proxy.spi.GatewayImplementation;
import hostnameoperator.proxy.spi.OptionStatus.Standing;
import hostnameoperator.resource.Kind;
import hostnameoperator.route.RoutePlan;
import hostnameoperator.route.RoutePlans;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out from a finished plan whether each value that a policy or the tenant sets is in force. */
public record PolicyReportBuilder(EffectivePolicy policy, RoutePlans plans, Effects effects) {
    public static final String BLOCK = "block";
    static final String OPTIONS = "options.";
    static final String BEHIND_CDN = "the hostname is behind a CDN";

    private static final List<Standing> WORST_FIRST = List.of(
            Standing.NOT_IN_FORCE,
            Standing.UNKNOWN,
            Standing.LEFT_TO_THE_GATEWAY,
            Standing.ADJUSTED,
            Standing.IN_FORCE);

    public PolicyReport build() {
        if (policy.revisions().isEmpty()
                && policy.specs().isEmpty()
                && policy.restrictions().isEmpty()
                && policy.tenant().isEmpty()) {
            return PolicyReport.NONE;
        }
        List<PolicySetting> settings = Stream.of(
                        policy.block().map(set -> setting(BLOCK, describe(set.value()), set, block())).stream(),
                        Stream.of(HttpOption.values()).flatMap(option -> option(option).stream()),
                        Stream.of(PolicyField.values()).flatMap(this::field),
                        policy
                                .dnsCheck()
                                .map(set -> setting("dns.check", set.value().toString(), set, Answer.IN_FORCE))
                                .stream(),
                        policy
                                .first(HostnamePolicy.Spec::allowReserved)
                                .map(set -> setting("allowReserved", set.value().toString(), set, Answer.IN_FORCE))
                                .stream())
                .flatMap(each -> each)
                .toList();
        return new PolicyReport(policy.revisions(), policy.restrictions().map(Restrictions::block), settings);
    }

    private Answer block() {
        return routedSays(RouteReason.POLICY_NOT_ENFORCED)
                ? Answer.cannot(
                        effects.removals().isEmpty()
                                ? "a route is not deleted"
                                : "the guard against mass deletion keeps its route")
                : Answer.IN_FORCE;
    }

    private Optional<PolicySetting> option(HttpOption option) {
        return policy.sourceOf(option).map(source -> {
            HttpOptions values = policy.applyTo(HttpOptions.DEFAULTS);
            Answer answer = worst(plans.wanted().stream()
                    .flatMap(plan -> Stream.ofNullable(plan.options()))
                    .flatMap(report -> report.rows().stream())
                    .filter(row -> row.name().equals(option.toString()))
                    .map(row -> new Answer(row.standing(), row.why(), false, false)));
            return new PolicySetting(
                    OPTIONS + option, values.describe(option), source, answer.standing(), answer.why());
        });
    }

    private Stream<PolicySetting> field(PolicyField field) {
        return Stream.concat(
                policy.byStaff(field).stream()
                        .map(set -> setting(field.toString(), field.describe(set.value()), set, ofProxies(field))),
                policy.byTenant(field).stream()
                        .map(value -> setting(
                                field.toString(),
                                field.describe(value),
                                new Sourced<>(value, PolicySetting.TENANT),
                                overridingPolicy(field)
                                        .map(name -> Answer.cannot("HostnamePolicy " + name + " sets another value"))
                                        .orElseGet(() -> ofProxies(field)))));
    }

    /**
     * The policy whose value takes the place of the tenant's. Both lists of clients hold, and so does the lower rate.
     */
    Optional<String> overridingPolicy(PolicyField field) {
        Optional<?> inForce = field == PolicyField.RATE_LIMIT
                ? policy.requestsPerSecond().map(HostnamePolicy.RateLimit::new)
                : policy.byStaff(field).map(Sourced::value);
        return policy.sourceOf(field)
                .filter(unused -> !field.restrictsClients() && !inForce.equals(policy.byTenant(field)));
    }

    Answer ofProxies(PolicyField field) {
        Stream<Answer> answers = Kind.ROUTES.stream()
                .flatMap(route -> Stream.ofNullable(plans.enforcements().get(route)))
                .flatMap(route -> route.answers().of(field).stream());
        return worst(Stream.concat(answers, field.restrictsClients() ? behindCdn(field) : Stream.empty()));
    }

    /** The operator does not read the settings that would let a proxy see through a CDN. */
    private Stream<Answer> behindCdn(PolicyField field) {
        return plans.enforcements().values().stream()
                .filter(unused -> effects.condition(Condition.DNS_READY)
                        .filter(dns -> dns.hasReason(DnsReason.PROXIED))
                        .isPresent())
                .map(route -> GatewayImplementations.all().stream()
                        .filter(each -> each.name().equals(route.provider()))
                        .map(GatewayImplementation::trustedProxiesSetting)
                        .findFirst()
                        .orElse("proxy-real-ip-cidr of ingress-nginx, with use-forwarded-headers"))
                .sorted()
                .map(where -> Answer.awaiting(BEHIND_CDN + ", so "
                        + (field == PolicyField.ALLOW_FROM
                                ? "even the listed clients get 403"
                                : "the listed clients are served")
                        + " unless the CDN's ranges are in " + where));
    }

    /** A value is in force only if it is on every route, and each route is up to date and admitted. */
    private Answer worst(Stream<Answer> own) {
        if (policy.block().isPresent()) {
            return Answer.cannot("the hostname is blocked");
        }
        Stream<Answer> routes = plans.wanted().isEmpty()
                ? Stream.of(Answer.awaiting("the ProviderHost is not resolved"))
                : plans.wanted().stream().map(PolicyReportBuilder::ofRoute);
        return Stream.concat(own, routes)
                .min(comparing(answer -> WORST_FIRST.indexOf(answer.standing())))
                .orElseThrow();
    }

    private static Answer ofRoute(RoutePlan plan) {
        ConditionResult routed = plan.routed();
        if (routed.isFalse()
                && !routed.hasReason(CommonReason.NOT_WRITTEN)
                && !routed.hasReason(RouteReason.POLICY_NOT_ENFORCED)) {
            return Answer.cannot("the " + plan.ref().kind() + " is not written (" + routed.reason() + ")");
        }
        return plan.options() == null
                ? Answer.awaiting("there is no route yet")
                : Optional.ofNullable(plan.options().caveat()).orElse(Answer.IN_FORCE);
    }

    private boolean routedSays(Reason reason) {
        return effects.condition(Condition.ROUTED)
                .filter(routed -> routed.hasReason(reason))
                .isPresent();
    }

    private static PolicySetting setting(String field, String value, Sourced<?> source, Answer answer) {
        return new PolicySetting(field, value, source.policy(), answer.standing(), answer.why());
    }

    private static String describe(HostnamePolicy.Block block) {
        return '"' + block.reason() + '"' + (block.by() == null ? "" : " (by " + block.by() + ")");
    }
}
