package hostnameoperator.net;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CidrTest {
    @ParameterizedTest
    @CsvSource({
        "203.0.113.9/24, 203.0.113.0/24",
        "255.255.255.255/31, 255.255.255.254/31",
        "0.0.0.1/0, 0.0.0.0/0",
        "10.255.0.1/9, 10.128.0.0/9",
        "2001:0DB8:0:0::1/32, 2001:db8::/32",
        "::/0, ::/0",
        "::1/128, ::1/128"
    })
    void aRangeHasOneSpelling(String text, String canonical) {
        assertThat(Cidr.canonical(text)).contains(canonical);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"203.0.113.9", "10.0.0.0/33", "10.0.0.0/08", "::ffff:10.0.0.0/8", "::/129", "a.example/8", ""})
    void textThatCouldMeanTwoThingsOrNothingHasNone(String text) {
        assertThat(Cidr.canonical(text)).isEmpty();
    }
}
