package hostnameoperator.proxy.spi;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NginxUnitsTest {
    @ParameterizedTest
    @CsvSource({
        "1, 1, 1ms",
        "9999, 9999, 9999ms",
        "10000, 10k, 10s",
        "4194304, 4m, 4195s",
        "104857600, 100m, 1748m",
        "4294967295, 4g, 1194h"
    })
    void anAmountRoundsUpToTheNearestThatFits(long amount, String size, String time) {
        assertThat(NginxUnits.size(amount)).isEqualTo(size);
        assertThat(NginxUnits.time(amount)).isEqualTo(time);
    }

    @Property(seed = "4", tries = 1000)
    void aRoundedAmountFitsThePatternAndIsNeverSmaller(@ForAll @LongRange(min = 1, max = 0xffff_ffffL) long amount) {
        assertThat(NginxUnits.size(amount)).matches("\\d{1,4}[kmg]?");
        assertThat(NginxUnits.time(amount)).matches("\\d{1,4}(ms|s|m|h)");
        assertThat(NginxUnits.bytes(NginxUnits.size(amount)).orElseThrow()).isBetween(amount, amount + amount / 9);
        assertThat(NginxUnits.millis(NginxUnits.time(amount)).orElseThrow()).isBetween(amount, amount + amount / 9);
    }

    @ParameterizedTest
    @CsvSource({
        "BODY_SIZE, 50m, 1048576, true",
        "BODY_SIZE, 0, 4g, true",
        "BODY_SIZE, 0, 1099511627776, false",
        "BODY_SIZE, 1099511627776, 1000, true",
        "BODY_SIZE, 1m, 1048576, false",
        "READ_TIMEOUT, 60, 59000ms, true",
        "READ_TIMEOUT, 0, 60, false",
        "READ_TIMEOUT, junk, 1, false"
    })
    void aLimitShrinksByAmountAndNotBySpelling(Limit limit, String from, String to, boolean shrinks) {
        assertThat(limit.shrinks(from, to)).isEqualTo(shrinks);
    }

    @Test
    void aHugeSizeDoesNotOverflow() {
        assertThat(NginxUnits.bytes("8589934592g").orElseThrow()).isGreaterThan(1L << 62);
    }
}
