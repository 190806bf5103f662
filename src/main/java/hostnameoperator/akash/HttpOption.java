package hostnameoperator.akash;

import hostnameoperator.api.Setting;
import java.util.Set;

/** The table of options that a proxy can be asked to enforce. Each proxy's package has its own mapping for them. */
public enum HttpOption implements Setting {
    MAX_BODY_SIZE("max_body_size", Unit.BYTES, 1_048_576, 1_048_576),
    READ_TIMEOUT("read_timeout", Unit.MILLISECONDS, 60_000, 60_000),
    SEND_TIMEOUT("send_timeout", Unit.MILLISECONDS, 60_000, 60_000),
    /** The one option that the provider sets, with a flag. A tenant's own buffer sizes replace it. */
    PROVIDER_BUFFER_SIZE("proxy-buffer-size", Unit.BYTES, 16_384, 16_384),
    NEXT_TIMEOUT("next_timeout", Unit.MILLISECONDS, 0, 60_000),
    NEXT_TRIES("next_tries", Unit.COUNT, 3, 3),
    NEXT_CASES("next_cases", Unit.WORDS, 0, 0),
    PROXY_CONNECT_TIMEOUT("proxy_connect_timeout", Unit.MILLISECONDS, 0, 0),
    PROXY_BUFFERING_DISABLE("proxy_buffering_disable", Unit.BOOLEAN, 0, 0),
    PROXY_BUFFER_SIZE("proxy_buffer_size", Unit.BYTES, 0, 0),
    PROXY_BUFFERS_NUMBER("proxy_buffers_number", Unit.COUNT, 0, 0),
    PROXY_BUFFERS_SIZE("proxy_buffers_size", Unit.BYTES, 0, 0),
    PROXY_BUSY_BUFFERS_SIZE("proxy_busy_buffers_size", Unit.BYTES, 0, 0);

    /** The options that every expose has a value for. */
    public static final Set<HttpOption> BASIC =
            Set.of(MAX_BODY_SIZE, READ_TIMEOUT, SEND_TIMEOUT, NEXT_TIMEOUT, NEXT_TRIES, NEXT_CASES);

    /** The options that make up {@link ProxyBuffers}. */
    public static final Set<HttpOption> BUFFERS =
            Set.of(PROXY_BUFFER_SIZE, PROXY_BUFFERS_NUMBER, PROXY_BUFFERS_SIZE, PROXY_BUSY_BUFFERS_SIZE);

    enum Unit {
        BYTES,
        MILLISECONDS,
        COUNT,
        BOOLEAN,
        WORDS
    }

    private final String key;
    private final Unit unit;
    private final long sdlDefault;
    private final long fallback;

    /**
     * @param sdlDefault what Akash's SDL library sends for a tenant who did not set the option
     * @param fallback what the Go operator uses for an expose with no options. We also use it for a value out of range.
     */
    HttpOption(String key, Unit unit, long sdlDefault, long fallback) {
        this.key = key;
        this.unit = unit;
        this.sdlDefault = sdlDefault;
        this.fallback = fallback;
    }

    Unit unit() {
        return unit;
    }

    /** A number with this option's unit, for a reader. */
    public String describe(String number) {
        return switch (unit) {
            case BYTES -> number + " bytes";
            case MILLISECONDS -> number + " ms";
            case BOOLEAN -> Boolean.toString(!number.equals("0"));
            case COUNT, WORDS -> number;
        };
    }

    long sdlDefault() {
        return sdlDefault;
    }

    long fallback() {
        return fallback;
    }

    /** Its name in {@code http_options}, or that of its flag. */
    @Override
    public String toString() {
        return key;
    }
}
