package hostnameoperator.proxy.spi;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.ProxyBuffers;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.Reason;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.RouteEdit;
import hostnameoperator.core.Action;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the writes that put a tenant's options in force on one route, and the options that are not in force. */
public final class OptionsPlan {
    public static final ConditionResult ALL_ENFORCED =
            ConditionResult.ofTrue(Reason.ENFORCED, "Every option is in force.");

    private final Kind route;
    private final HttpOptions options;
    private final String provider;
    private final List<RouteEdit> routeEdits = new ArrayList<>();
    private final List<Action> beforeRoute = new ArrayList<>();
    private final List<Action> afterRoute = new ArrayList<>();
    private final Set<HttpOption> written = EnumSet.noneOf(HttpOption.class);
    private final Map<HttpOption, String> causes = new EnumMap<>(HttpOption.class);
    private final Map<HttpOption, OptionsReport.Caveat> caveats = new EnumMap<>(HttpOption.class);
    private final Map<HttpOption, OptionsReport.Adjustment> adjusted = new EnumMap<>(HttpOption.class);
    private @Nullable RouteEdit placeholder;
    private boolean needsAction;
    private @Nullable String routeRefusal;

    /** {@code provider} is the name of the Gateway implementation, or empty for an Ingress. */
    public OptionsPlan(Kind route, HttpOptions options, String provider) {
        this.route = route;
        this.options = options;
        this.provider = provider;
    }

    public void editRoute(RouteEdit edit) {
        routeEdits.add(edit);
    }

    /** Adds a write that must come before the route's own. */
    public void beforeRoute(Action action) {
        beforeRoute.add(action);
    }

    public void afterRoute(Action action) {
        afterRoute.add(action);
    }

    /** A new route is created with this edit applied. The next plan, which follows at once, gives it its real form. */
    public void createAsPlaceholder(RouteEdit edit) {
        placeholder = edit;
    }

    /** Stops the route from being created. {@code why} is one or more full sentences. */
    public void refuseRoute(String why) {
        routeRefusal = why;
    }

    /** These options get a value on this route. The others are left to the proxy's own settings. */
    public void writes(Collection<HttpOption> set) {
        written.addAll(set);
    }

    /** The route gets this value for an option. {@code why} explains a difference from the one that was asked for. */
    public void applies(HttpOption option, long value, String why) {
        if (value != options.get(option) && (options.isCustom(option) || HttpOption.BASIC.contains(option))) {
            adjusted.put(option, new OptionsReport.Adjustment(value, why));
        }
    }

    public void applies(ProxyBuffers buffers, String why) {
        applies(HttpOption.PROVIDER_BUFFER_SIZE, buffers.headerSize(), why);
        applies(HttpOption.PROXY_BUFFER_SIZE, buffers.headerSize(), why);
        applies(HttpOption.PROXY_BUFFERS_NUMBER, buffers.count(), why);
        applies(HttpOption.PROXY_BUFFERS_SIZE, buffers.size(), why);
        applies(HttpOption.PROXY_BUSY_BUFFERS_SIZE, buffers.busySize(), why);
    }

    /** These options get no value after all. That changes no condition, so it suits those that nobody has set. */
    public void cannotWrite(Collection<HttpOption> unwritten, OptionStatus.Standing standing, String why) {
        unwritten.forEach(option -> caveats.putIfAbsent(option, new OptionsReport.Caveat(standing, why)));
    }

    /** These options will not be in force unless someone acts. The first cause given for an option is reported. */
    public void cannotEnforce(Collection<HttpOption> unenforced, String why) {
        needsAction |= !unenforced.isEmpty();
        cannotWrite(unenforced, OptionStatus.Standing.NOT_IN_FORCE, why);
        awaiting(unenforced, why);
    }

    /** These options should be in force once the proxy's controller has caught up. */
    public void awaiting(Collection<HttpOption> unenforced, String why) {
        cannotWrite(unenforced, OptionStatus.Standing.UNKNOWN, why);
        unenforced.forEach(option -> causes.putIfAbsent(option, why));
    }

    public List<RouteEdit> routeEdits() {
        return routeEdits;
    }

    public Optional<String> routeRefusal() {
        return Optional.ofNullable(routeRefusal);
    }

    /** All writes in order, around that of the route if it needs one. */
    public List<Action> actionsAround(Optional<Action> routeWrite) {
        return Stream.of(beforeRoute.stream(), routeWrite.map(this::asPlaceholder).stream(), afterRoute.stream())
                .flatMap(actions -> actions)
                .toList();
    }

    private Action asPlaceholder(Action write) {
        if (placeholder == null || !(write instanceof Action.Create create)) {
            return write;
        }
        ObjectNode json = JsonTrees.parse(create.json());
        placeholder.applyTo(json);
        return new Action.Create(create.target(), json.toString(), null, create.json());
    }

    public OptionsReport report(Ref ref) {
        return new OptionsReport(
                ref, options, provider, Set.copyOf(written), Map.copyOf(adjusted), Map.copyOf(caveats), null);
    }

    /** The {@code OptionsEnforced} condition for this route. */
    public ConditionResult result() {
        if (causes.isEmpty()) {
            return ALL_ENFORCED;
        }
        Map<String, StringJoiner> byCause = new LinkedHashMap<>();
        causes.forEach((option, why) ->
                byCause.computeIfAbsent(why, unused -> new StringJoiner(", ")).add(option.toString()));
        // All the names come first, so that a long message loses none of them when it is cut.
        String message = "Not in force on the " + route + ": "
                + causes.keySet().stream().map(HttpOption::toString).collect(joining(", "))
                + "."
                + byCause.entrySet().stream()
                        .map(cause -> byCause.size() == 1
                                ? " The cause: " + cause.getKey() + "."
                                : " For " + cause.getValue() + ": " + cause.getKey() + ".")
                        .collect(joining());
        return needsAction
                ? ConditionResult.ofFalse(Reason.UNSUPPORTED, message)
                : ConditionResult.unknown(Reason.AWAITING_CONTROLLER, message);
    }
}
