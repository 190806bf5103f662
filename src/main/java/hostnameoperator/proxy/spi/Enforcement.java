package hostnameoperator.proxy.spi;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.ProxyBuffers;
import hostnameoperator.api.CommonReason;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.Setting;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.RouteEdit;
import hostnameoperator.core.Action;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.Verdict;
import hostnameoperator.resource.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The writes that put a hostname's settings in force on one route, and what became of each setting.
 *
 * @param provider the name of the Gateway implementation, or empty for an Ingress
 * @param restrictions those of the edits that keep clients out. They are written even while the route is paused.
 * @param adjusted the values that the route has in place of those that were asked for
 * @param verdict whether the proxy can take the route at all
 */
public record Enforcement(
        HttpOptions options,
        String provider,
        List<RouteEdit> edits,
        List<RouteEdit> restrictions,
        Writes writes,
        ProxyAnswers answers,
        Map<HttpOption, Adjustment> adjusted,
        Verdict verdict) {
    public record Adjustment(long value, String why) {}

    /**
     * The writes to a route's policies and filters. Each proxy has its own order for them.
     *
     * @param placeholder a new route is created with this edit. The next plan, which follows at once, gives it its real
     *     form.
     */
    public record Writes(List<Action> before, Optional<RouteEdit> placeholder, List<Action> after) {
        /** All writes in order, around that of the route if it needs one. */
        public List<Action> around(Optional<Action> routeWrite) {
            return Stream.of(before.stream(), routeWrite.map(this::asPlaceholder).stream(), after.stream())
                    .flatMap(actions -> actions)
                    .toList();
        }

        private Action asPlaceholder(Action write) {
            if (placeholder.isEmpty() || !(write instanceof Action.Create create)) {
                return write;
            }
            ObjectNode json = JsonTrees.parse(create.json());
            placeholder.get().applyTo(json);
            return new Action.Create(create.target(), json.toString(), null, create.json());
        }
    }

    public Enforcement with(Setting setting, Answer answer) {
        return new Enforcement(
                options,
                provider,
                edits,
                restrictions,
                writes,
                answers.and(List.of(setting), answer),
                adjusted,
                verdict);
    }

    public OptionsReport report(Ref route) {
        return new OptionsReport(route, options, provider, answers, adjusted, null);
    }

    /** Where a proxy's planner puts its writes and its answers. */
    public static final class Builder {
        private final HttpOptions options;
        private final String provider;
        private final List<RouteEdit> edits = new ArrayList<>();
        private final List<RouteEdit> restrictions = new ArrayList<>();
        private final List<Action> before = new ArrayList<>();
        private final List<Action> after = new ArrayList<>();
        private final Map<HttpOption, Adjustment> adjusted = new EnumMap<>(HttpOption.class);
        private Optional<RouteEdit> placeholder = Optional.empty();
        private ProxyAnswers answers = ProxyAnswers.NONE;
        private Verdict verdict = Verdict.SERVE;

        public Builder(HttpOptions options, String provider) {
            this.options = options;
            this.provider = provider;
        }

        public void editRoute(RouteEdit edit) {
            edits.add(edit);
        }

        /** Adds the edit that puts the allow-list on the route. */
        public void restrictRoute(RouteEdit edit) {
            edits.add(edit);
            restrictions.add(edit);
        }

        public void beforeRoute(Action action) {
            before.add(action);
        }

        public void afterRoute(Action action) {
            after.add(action);
        }

        public void createAsPlaceholder(RouteEdit edit) {
            placeholder = Optional.of(edit);
        }

        /** Stops the route from being created. {@code why} is one or more full sentences. */
        public void refuseRoute(String why) {
            verdict = new Verdict.Withhold(ConditionResult.ofFalse(CommonReason.UNSUPPORTED, why));
        }

        /** A sentence that {@code OptionsEnforced} has whatever its status. */
        public void remark(String sentence) {
            answers = new ProxyAnswers(answers.entries(), sentence);
        }

        /** An option that gets no answer is left to the proxy's own settings. */
        public void answer(Collection<HttpOption> about, Answer answer) {
            answers = answers.and(about, answer);
        }

        /**
         * The route gets this value for an option. {@code why} explains a difference from the one that was asked for.
         */
        public void applies(HttpOption option, long value, String why) {
            if (value != options.get(option) && (options.isCustom(option) || HttpOption.BASIC.contains(option))) {
                adjusted.put(option, new Adjustment(value, why));
            }
        }

        public void applies(ProxyBuffers buffers, String why) {
            applies(HttpOption.PROVIDER_BUFFER_SIZE, buffers.headerSize(), why);
            applies(HttpOption.PROXY_BUFFER_SIZE, buffers.headerSize(), why);
            applies(HttpOption.PROXY_BUFFERS_NUMBER, buffers.count(), why);
            applies(HttpOption.PROXY_BUFFERS_SIZE, buffers.size(), why);
            applies(HttpOption.PROXY_BUSY_BUFFERS_SIZE, buffers.busySize(), why);
        }

        /** There is no result without an answer for every field. Only those that a policy asks for count. */
        public Enforcement build(SiteSettings settings, Function<PolicyField, Answer> fields) {
            ProxyAnswers all = answers;
            for (PolicyField field : PolicyField.values()) {
                all = settings.asksFor(field) ? all.and(List.of(field), fields.apply(field)) : all;
            }
            return new Enforcement(
                    options,
                    provider,
                    List.copyOf(edits),
                    List.copyOf(restrictions),
                    new Writes(List.copyOf(before), placeholder, List.copyOf(after)),
                    all,
                    Map.copyOf(adjusted),
                    verdict);
        }
    }
}
