package hostnameoperator.proxy.spi;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.proxy.spi.OptionStatus.Standing;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.Memo;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What became of a hostname's options on one route.
 *
 * @param gatewayProvider the name of the Gateway implementation that the route is written for, or else empty
 * @param adjusted the values that the route has in place of those that were asked for
 * @param caveat what is wrong with the whole route, or null
 */
public record OptionsReport(
        Ref route,
        HttpOptions options,
        String gatewayProvider,
        ProxyAnswers answers,
        Map<HttpOption, Enforcement.Adjustment> adjusted,
        @Nullable Answer caveat) {

    /** For a route that the operator no longer keeps up to date. */
    public static OptionsReport ofLeftover(Ref route, HttpOptions options) {
        return new OptionsReport(
                route,
                options,
                "",
                ProxyAnswers.NONE,
                Map.of(),
                Answer.awaiting("the route is left over from another mode, and is not kept up to date"));
    }

    /** What we write is in force only on a route that is up to date, and that a proxy has admitted. */
    public OptionsReport given(boolean upToDate, ConditionResult admitted) {
        Answer found = null;
        if (admitted.isFalse()) {
            found = Answer.cannot("the route is not admitted (" + admitted.reason() + ")");
        } else if (!upToDate) {
            found = Answer.awaiting("the route is out of date");
        } else if (!admitted.isTrue()) {
            found = Answer.awaiting("no proxy is known to have admitted the route");
        }
        return new OptionsReport(route, options, gatewayProvider, answers, adjusted, found);
    }

    /** One row for each option that always has a value, and for each other that is set. */
    public List<OptionStatus> rows() {
        return Stream.of(HttpOption.values())
                .filter(this::isShown)
                .map(this::row)
                .toList();
    }

    private boolean isShown(HttpOption option) {
        return HttpOption.BASIC.contains(option)
                || options.isCustom(option)
                || options.discarded().containsKey(option)
                || (option == HttpOption.PROVIDER_BUFFER_SIZE
                        && !gatewayProvider.isEmpty()
                        && options.buffers() == null);
    }

    private OptionStatus row(HttpOption option) {
        OptionStatus applied = applied(option);
        HttpOptions.Discarded discarded = options.discarded().get(option);
        return discarded == null
                ? applied
                : new OptionStatus(
                        applied.name(),
                        discarded.asked(),
                        HttpOption.BASIC.contains(option) ? applied.inForce() : "",
                        Standing.NOT_IN_FORCE,
                        discarded.why());
    }

    /** What became of the value that was left after validation. */
    private OptionStatus applied(HttpOption option) {
        String name = option.toString();
        String asked = options.describe(option);
        Enforcement.Adjustment adjustment = adjusted.get(option);
        Answer own = answers.faultOf(option).orElse(null);
        // What a proxy cannot do says more than a wait does, but less than its refusal of the whole route.
        boolean ownCounts = own != null && (caveat == null || (caveat.isAwaited() && !own.isAwaited()));
        Answer worst = ownCounts ? own : caveat;
        if (worst != null) {
            return new OptionStatus(name, asked, "", worst.standing(), worst.why());
        }
        if (answers.of(option).isEmpty()) {
            return new OptionStatus(name, asked, "", Standing.LEFT_TO_THE_GATEWAY, "");
        }
        return adjustment == null
                ? new OptionStatus(name, asked, asked, Standing.IN_FORCE, "")
                : new OptionStatus(
                        name,
                        asked,
                        option.describe(Long.toString(adjustment.value())),
                        Standing.ADJUSTED,
                        adjustment.why());
    }

    public OptionsReport compacted() {
        return new OptionsReport(route, options, gatewayProvider, Memo.shared(answers), adjusted, caveat);
    }
}
