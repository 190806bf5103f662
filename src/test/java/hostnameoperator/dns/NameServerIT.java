package hostnameoperator.dns;

import static hostnameoperator.sandbox.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.sandbox.Zone;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameServerIT {
    private static Zone zone;
    private static NameServer server;

    @BeforeAll
    static void start() {
        zone = new Zone()
                .set("v4.test", "A 192.0.2.2", "A 192.0.2.1")
                .set("v6.test", "AAAA 2001:db8:0:0:0:0:0:1")
                .set("both.test", "A 192.0.2.1", "AAAA 2001:db8::1")
                .set("www.test", "CNAME Middle.test.")
                .set("middle.test", "CNAME both.test.")
                .set("abroad.test", "CNAME edge.far.")
                .set("dangling.test", "CNAME nowhere.test.")
                .set("mail.test", "MX 10 v4.test.")
                .set("ping.test", "CNAME pong.test.")
                .set("pong.test", "CNAME ping.test.")
                .set("_akash-owner.text.test", "TXT \"two\" \"strings\"", "TXT \"\\\"A, b\\\"\"")
                .set("caa.test", "CAA 128 issue \"ca.test; a=b\"")
                .set("to-caa.test", "CNAME caa.test.")
                .set("long.test", texts(10, 200))
                .set("huge.test", texts(30, 200))
                .set("delegated.test", "NS ns.elsewhere.")
                .set("last.test", "A 192.0.2.9");
        server = new NameServer(
                Optional.of(InetSocketAddress.createUnresolved("127.0.0.1", zone.port())), Runnable::run);
        eventually(() -> assertThat(server.lookUp(Query.addresses("last.test"))
                        .join()
                        .lookup()
                        .addresses())
                .isNotEmpty());
    }

    private static String[] texts(int count, int length) {
        return IntStream.range(0, count)
                .mapToObj(i -> "TXT " + i + "x".repeat(length))
                .toArray(String[]::new);
    }

    private static Lookup lookUp(String name, Query.Type type) {
        return server.lookUp(new Query(name, type)).join().lookup();
    }

    @AfterAll
    static void stop() {
        zone.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v4.test       | ''                    | 192.0.2.1 192.0.2.2
            v6.test       | ''                    | 2001:db8::1
            www.test      | middle.test both.test | 192.0.2.1 2001:db8::1
            abroad.test   | edge.far              | 127.0.0.1
            mail.test     | ''                    | ''
            nxdomain.test | ''                    | ''
            """)
    void aliasesAreFollowedToAddressesOfBothFamilies(String name, String aliases, String addresses) {
        NameServer.Answer answer = server.lookUp(Query.addresses(name)).join();

        assertThat(answer.lookup().failure()).isNull();
        assertThat(String.join(" ", answer.lookup().aliases())).isEqualTo(aliases);
        assertThat(String.join(" ", answer.lookup().addresses())).isEqualTo(addresses);
        assertThat(answer.ttl()).hasSeconds(20);
    }

    @Test
    void oneFamilyOfAddressesIsEnoughIfTheOtherFails() {
        Lookup found = lookUp("v4only.test", Query.Type.ADDRESS);

        assertThat(found.failure()).isNull();
        assertThat(found.addresses()).containsExactly("192.0.2.1");
        assertThat(found.failedType()).isEqualTo("AAAA");
    }

    @Test
    void aDenialThatNoZoneVouchesForIsNotKept() {
        NameServer.Answer answer =
                server.lookUp(Query.addresses("dangling.test")).join();

        assertThat(answer.lookup().aliases()).containsExactly("nowhere.test");
        assertThat(answer.lookup().addresses()).isEmpty();
        assertThat(lookUp("dangling.test", Query.Type.TXT).unproven()).isTrue();
        assertThat(answer.ttl()).isZero();
    }

    @Test
    void theStringsOfATxtRecordArriveAsTheyWereTyped() {
        assertThat(lookUp("_akash-owner.text.test", Query.Type.TXT).records())
                .containsExactlyInAnyOrder(
                        new DnsRecord.Txt(List.of("two", "strings")), new DnsRecord.Txt(List.of("\"A, b\"")));
    }

    @Test
    void caaRecordsAreFoundThroughAnAlias() {
        assertThat(lookUp("to-caa.test", Query.Type.CAA))
                .isEqualTo(new Lookup(
                        List.of("caa.test"), List.of(new DnsRecord.Caa(128, "issue", "ca.test; a=b")), null));
    }

    @Test
    void anAliasOfANameWithoutSuchRecordsIsNoFailure() {
        assertThat(lookUp("www.test", Query.Type.CAA))
                .isEqualTo(new Lookup(List.of("middle.test", "both.test"), List.of(), null));
    }

    @Test
    void anAnswerThatNeedsTcpArrivesWholeAndOneOverTheLimitFails() {
        assertThat(lookUp("long.test", Query.Type.TXT).records()).hasSize(10);
        assertThat(lookUp("huge.test", Query.Type.TXT).failure()).contains("over 4096 bytes");
    }

    @ParameterizedTest
    @CsvSource({
        "a.delegated.test, referred",
        "ping.test, loop",
        "a.servfail.test, SERVFAIL",
        "a.silent.test, did not answer",
        "not.served, REFUSED"
    })
    void aFailureIsNotTakenForTheLackOfARecord(String name, String cause) {
        assertThat(server.lookUp(Query.addresses(name)).join().lookup().failure())
                .contains(cause);
    }
}
