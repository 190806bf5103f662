package hostnameoperator.akash;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.plan.FakeCluster;
import hostnameoperator.proxy.spi.NginxUnits;
import java.math.BigDecimal;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpOptionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                      | 1048576 60000 60000 60000 3 [error timeout]  | 0
            {max_body_size: 0, read_timeout: 5, next_cases: [bad]}  | 1048576 60000 60000 60000 3 [error timeout]  | 1
            {max_body_size: 5}                                      | 5 60000 60000 0 0 []                         | 0
            {max_body_size: 4294967295, send_timeout: 1}            | 4294967295 60000 1 0 0 []                    | 0
            {max_body_size: 4294967296, next_tries: -1}             | 1048576 60000 60000 0 3 []                   | 2
            {max_body_size: 5, next_cases: ['503', 'off', '503']}   | 5 60000 60000 0 0 [http_503 off]             | 0
            {max_body_size: 5, next_cases: ['', 'error;', '418']}   | 5 60000 60000 0 0 []                         | 3
            """)
    void defaultsAndLimitsApply(String yaml, String expected, int problems) {
        HttpOptions options = FakeCluster.options(yaml);

        assertThat("%d %d %d %d %d [%s]"
                        .formatted(
                                options.get(HttpOption.MAX_BODY_SIZE),
                                options.get(HttpOption.READ_TIMEOUT),
                                options.get(HttpOption.SEND_TIMEOUT),
                                options.get(HttpOption.NEXT_TIMEOUT),
                                options.get(HttpOption.NEXT_TRIES),
                                NginxUnits.nextUpstream(options.nextCases())))
                .isEqualTo(expected);
        assertThat(options.problems()).hasSize(problems);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                                | []
            {proxy_buffering_disable: true, next_timeout: 60000}              | []
            {max_body_size: 1048576, read_timeout: 60000, next_tries: 3, next_cases: [timeout, error]} | []
            {max_body_size: 1048576, next_timeout: 60000}                     | [next_timeout]
            {max_body_size: 5, proxy_buffering_disable: true}                 | [max_body_size, proxy_buffering_disable]
            {max_body_size: 1048576, proxy_connect_timeout: 60000}            | [proxy_connect_timeout]
            """)
    void anOptionIsCustomIfItDiffersFromWhatTheSdlLibrarySends(String yaml, String custom) {
        assertThat(new TreeSet<>(FakeCluster.options(yaml).custom())).hasToString(custom);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            32768 | 0 | 0    | 0     | 32768 8 32768 65536
            0     | 4 | 8192 | 0     | 8192 4 8192 16384
            0     | 2 | 0    | 0     | 16384 2 16384 16384
            0     | 0 | 0    | 20000 | 16384 8 16384 20000
            4096  | 3 | 8192 | 16384 | 4096 3 8192 16384
            """)
    void bufferSizesThatAreNotSetFollowFromTheOthers(long header, long count, long size, long busy, String expected) {
        ProxyBuffers buffers = withBuffers(header, count, size, busy).buffers();

        assertThat("%d %d %d %d".formatted(buffers.headerSize(), buffers.count(), buffers.size(), buffers.busySize()))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0      | 1  | 8192    | 0      | all buffers but one
            65536  | 4  | 4096    | 0      | at least 65536 bytes
            8192   | 4  | 8192    | 8191   | nginx needs 8192 to 24576
            8192   | 4  | 8192    | 24577  | nginx needs 8192 to 24576
            131073 | 0  | 0       | 0      | proxy_buffer_size is 131073, above the limit
            0      | 17 | 0       | 0      | proxy_buffers_number is 17, above the limit
            0      | 4  | 1048577 | 0      | proxy_buffers_size is 1048577, above the limit
            131072 | 16 | 131072  | 262145 | proxy_busy_buffers_size is 262145, above the limit
            """)
    void bufferSizesThatDoNotFitTogetherAreAllIgnored(long header, long count, long size, long busy, String problem) {
        HttpOptions options = withBuffers(header, count, size, busy);

        assertThat(options.buffers()).isNull();
        assertThat(options.custom()).containsExactly(HttpOption.MAX_BODY_SIZE);
        assertThat(options.problems()).singleElement().asString().contains(problem);
    }

    private static HttpOptions withBuffers(long header, long count, long size, long busy) {
        return FakeCluster.options(("{max_body_size: 5, proxy_buffer_size: %d, proxy_buffers_number: %d, "
                        + "proxy_buffers_size: %d, proxy_busy_buffers_size: %d}")
                .formatted(header, count, size, busy));
    }

    @Test
    void aHugeNumberIsShortenedInItsMessage() {
        HttpOptions options = HttpOptions.of(field -> new BigDecimal("9".repeat(300)), List.of());

        assertThat(options.problems())
                .isNotEmpty()
                .allSatisfy(problem -> assertThat(problem).hasSizeLessThan(150));
    }
}
