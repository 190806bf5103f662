package hostnameoperator.proxy.spi;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.api.CommonReason;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.Setting;
import hostnameoperator.core.PolicyField;
import hostnameoperator.resource.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * What has been said about the settings of one route, in order. Each policy field that is asked for has an answer. An
 * option that has none is left to the proxy's own setting.
 *
 * @param remark a sentence about all of them, or empty
 */
public record ProxyAnswers(List<Entry> entries, String remark) {
    public static final ProxyAnswers NONE = new ProxyAnswers(List.of(), "");
    public static final ConditionResult ALL_ENFORCED =
            ConditionResult.ofTrue(CommonReason.ENFORCED, "Every option is in force.");

    public record Entry(Setting setting, Answer answer) {}

    public ProxyAnswers and(Collection<? extends Setting> settings, Answer answer) {
        return new ProxyAnswers(
                Stream.concat(entries.stream(), settings.stream().map(setting -> new Entry(setting, answer)))
                        .toList(),
                remark);
    }

    /** The first cause that keeps it from being in force, or else that it is. */
    public Optional<Answer> of(Setting setting) {
        return on(setting).min(comparing(Answer::isInForce));
    }

    public Optional<Answer> faultOf(Setting setting) {
        return of(setting).filter(answer -> !answer.isInForce());
    }

    private Stream<Answer> on(Setting setting) {
        return entries.stream().filter(entry -> entry.setting == setting).map(Entry::answer);
    }

    private Stream<Entry> faults(Class<? extends Setting> type) {
        return entries.stream()
                .filter(entry -> type.isInstance(entry.setting) && !entry.answer.isInForce() && !entry.answer.quiet());
    }

    /** The {@code OptionsEnforced} condition for the options on this route. */
    public ConditionResult aboutOptions(Kind route) {
        ConditionResult result = withoutRemark(route);
        return remark.isEmpty() ? result : result.withMessage(result.message() + " " + remark);
    }

    private ConditionResult withoutRemark(Kind route) {
        Map<HttpOption, String> causes = new EnumMap<>(HttpOption.class);
        faults(HttpOption.class).forEach(entry -> causes.putIfAbsent((HttpOption) entry.setting, entry.answer.why()));
        if (causes.isEmpty()) {
            return ALL_ENFORCED;
        }
        Map<String, StringJoiner> byCause = new LinkedHashMap<>();
        causes.forEach((option, why) ->
                byCause.computeIfAbsent(why, unused -> new StringJoiner(", ")).add(option.toString()));
        // All the names come first, so that a long message loses none of them when it is cut.
        return condition(
                faults(HttpOption.class).map(Entry::answer),
                "Not in force on the " + route + ": "
                        + causes.keySet().stream().map(HttpOption::toString).collect(joining(", ")) + "."
                        + byCause.entrySet().stream()
                                .map(cause -> byCause.size() == 1
                                        ? " The cause: " + cause.getKey() + "."
                                        : " For " + cause.getValue() + ": " + cause.getKey() + ".")
                                .collect(joining()));
    }

    /**
     * Adds the policy fields that are not in force on any route to what {@code OptionsEnforced} says about the options.
     */
    public static ConditionResult addFields(ConditionResult options, Map<Kind, Enforcement> routes) {
        List<Answer> faults = new ArrayList<>();
        var sentences = new StringJoiner(" ");
        for (Kind route : Kind.ROUTES) {
            ProxyAnswers answers = Optional.ofNullable(routes.get(route))
                    .map(Enforcement::answers)
                    .orElse(NONE);
            answers.faults(PolicyField.class).map(Entry::setting).distinct().forEach(field -> {
                Answer fault = answers.faultOf(field).orElseThrow();
                faults.add(fault);
                sentences.add(describe(field, route, fault));
            });
        }
        if (faults.isEmpty()) {
            return options;
        }
        String message = sentences + (options.isTrue() ? remarks(routes) : " " + options.message());
        return options.isFalse() ? options.withMessage(message) : condition(faults.stream(), message);
    }

    private static String remarks(Map<Kind, Enforcement> routes) {
        return routes.values().stream()
                .map(route -> route.answers().remark)
                .filter(remark -> !remark.isEmpty())
                .map(remark -> " " + remark)
                .collect(joining());
    }

    public static String describe(Setting field, Kind route, Answer fault) {
        return "%s is not in force on the %s, because %s.".formatted(field, route, fault.why());
    }

    private static ConditionResult condition(Stream<Answer> faults, String message) {
        return faults.allMatch(Answer::isAwaited)
                ? ConditionResult.unknown(CommonReason.AWAITING_CONTROLLER, message)
                : ConditionResult.ofFalse(CommonReason.UNSUPPORTED, message);
    }
}
