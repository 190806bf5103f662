package hostnameoperator.plan;

import hostnameoperator.model.HttpOptions;
import hostnameoperator.model.Kind;
import hostnameoperator.model.LeaseId;
import hostnameoperator.model.Meta;
import hostnameoperator.model.OptionInForce;
import hostnameoperator.model.Verdict;
import hostnameoperator.route.NginxOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What lies behind a report, for the hostname's own page and for Events.
 *
 * @param host null once the ProviderHost is gone
 * @param routes those that are ours
 * @param lastLease that of its routes, for want of a valid ProviderHost
 * @param options null unless it is resolved
 * @param unenforced the options that are not in force on its HTTPRoute
 * @param advice what the tenant can mend, in words that tell nothing of the provider or of another tenant
 */
public record Particulars(
        @Nullable Meta host,
        List<Meta> routes,
        Optional<LeaseId> lastLease,
        @Nullable HttpOptions options,
        Set<NginxOption> unenforced,
        List<Verdict> advice) {

    /** Each option, and whether it applies. Where there are two routes, it is the HTTPRoute that may fall short. */
    public List<OptionInForce> optionsInForce(long bufferSize) {
        if (options == null || routes.isEmpty()) {
            return List.of();
        }
        boolean gateway = routes.stream().anyMatch(route -> route.kind() == Kind.HTTP_ROUTE);
        Set<NginxOption> set = NginxOption.wanted(options, bufferSize).keySet();
        List<OptionInForce> rows = new ArrayList<>();
        for (NginxOption option : NginxOption.values()) {
            OptionInForce.Standing standing = gateway && !set.contains(option)
                    ? OptionInForce.Standing.LEFT_TO_THE_GATEWAY
                    : OptionInForce.Standing.IN_FORCE;
            if (gateway || option != NginxOption.BUFFER_SIZE) {
                rows.add(new OptionInForce(
                        option.toString(),
                        value(option, options, bufferSize),
                        unenforced.contains(option) ? OptionInForce.Standing.NOT_IN_FORCE : standing));
            }
        }
        return rows;
    }

    private static String value(NginxOption option, HttpOptions options, long bufferSize) {
        return switch (option) {
            case MAX_BODY_SIZE -> options.maxBodySize() + " bytes";
            case READ_TIMEOUT -> options.readTimeout() + " ms";
            case SEND_TIMEOUT -> options.sendTimeout() + " ms";
            case BUFFER_SIZE -> bufferSize + " bytes";
            case NEXT_TIMEOUT -> options.nextTimeout() + " ms";
            case NEXT_TRIES -> Long.toString(options.nextTries());
            case NEXT_CASES -> options.nextCases().isEmpty() ? "none" : String.join(", ", options.nextCases());
        };
    }
}
