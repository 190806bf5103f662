package hostnameoperator.proxy.spi;

import static java.util.Objects.requireNonNullElse;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.OptionRange;
import hostnameoperator.cluster.Difference;
import java.util.Optional;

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

    public HttpOption option() {
        return option;
    }

    /** The value, in a policy's unit, that keeps what this change would lower. */
    public Optional<Long> toKeep(Difference change) {
        String from = change.from();
        return from == null || !shrinks(from, requireNonNullElse(change.to(), nginxDefault))
                ? Optional.empty()
                : OptionRange.of(option).map(range -> Math.min(amount(from), range.max()));
    }

    boolean shrinks(String from, String to) {
        return amount(to) < amount(from);
    }

    /** A body size of 0 means no limit. */
    private long amount(String value) {
        long amount = (this == READ_TIMEOUT || this == SEND_TIMEOUT
                        ? NginxUnits.millis(value)
                        : NginxUnits.bytes(value))
                .orElse(-1);
        return amount == 0 && this == BODY_SIZE ? Long.MAX_VALUE : amount;
    }
}
