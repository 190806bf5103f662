package hostnameoperator.proxy.spi;

import static java.util.Objects.requireNonNullElse;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.OptionRange;
import hostnameoperator.cluster.Difference;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An option that cuts requests off, so that lowering it can break a site. Values are spelled as nginx spells them. */
public enum Limit {
    BODY_SIZE(HttpOption.MAX_BODY_SIZE, "1m"),
    READ_TIMEOUT(HttpOption.READ_TIMEOUT, "60s"),
    SEND_TIMEOUT(HttpOption.SEND_TIMEOUT, "60s"),
    BUFFER_SIZE(HttpOption.PROVIDER_BUFFER_SIZE, "4k");

    private final HttpOption option;
    private final String nginxDefault;

    Limit(HttpOption option, String nginxDefault) {
        this.option = option;
        this.nginxDefault = nginxDefault;
    }

    public String nginxDefault() {
        return nginxDefault;
    }

    /**
     * A phrase for the {@code plan} command, if the change lowers this limit. Where it is unset, {@code inherited}
     * applies.
     */
    public Optional<String> lowered(Difference change, String inherited) {
        String from = requireNonNullElse(change.from(), inherited);
        String to = requireNonNullElse(change.to(), inherited);
        return shrinks(from, to)
                ? Optional.of(
                        "%s from %s%s to %s".formatted(option, from, change.from() == null ? " (inherited)" : "", to))
                : Optional.empty();
    }

    /** The value that these options give it. The Go operator rounds a timeout up to whole seconds. */
    public String in(HttpOptions options) {
        long value = options.get(option);
        return this == READ_TIMEOUT || this == SEND_TIMEOUT ? (value + 999) / 1000 + "s" : Long.toString(value);
    }

    /** The option of a policy that keeps the earlier value, if the later one is lower. */
    public Map<HttpOption, Long> toKeep(@Nullable String from, @Nullable String to) {
        return from == null || !shrinks(from, requireNonNullElse(to, nginxDefault))
                ? Map.of()
                : OptionRange.of(option)
                        .map(range -> Map.of(option, Math.min(amount(from), range.max())))
                        .orElse(Map.of());
    }

    boolean shrinks(String from, String to) {
        return amount(to) < amount(from);
    }

    /** A body size of 0 means no limit, and so does the largest that a policy can set. */
    private long amount(String value) {
        long amount = (this == READ_TIMEOUT || this == SEND_TIMEOUT
                        ? NginxUnits.millis(value)
                        : NginxUnits.bytes(value))
                .orElse(-1);
        return amount == 0 && this == BODY_SIZE
                ? OptionRange.of(option).orElseThrow().max()
                : amount;
    }
}
