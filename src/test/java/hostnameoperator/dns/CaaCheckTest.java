package hostnameoperator.dns;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.Problem;
import hostnameoperator.api.ReasonEntry.Actor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CaaCheckTest extends DnsFixture {
    private static final String ALLOW = "CAA 0 issue letsencrypt.org";
    private static final String FORBID = "CAA 0 issue ca.example.net";

    @BeforeEach
    void setIdentity() {
        configure("dns: {check: false}, tls: {issuerRef: {name: letsencrypt}, caaIdentity: letsencrypt.org}");
    }

    private boolean ordered() {
        cluster.settle(SHOP);
        return !cluster.all("Certificate").isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ALLOW,
                FORBID + " + " + ALLOW,
                "CAA 0 issue ; + " + ALLOW,
                "CAA 128 issue letsencrypt.org",
                "CAA 0 ISSUE LetsEncrypt.org + " + FORBID,
                "CAA 0 issue letsencrypt.org;",
                "CAA 0 issue  letsencrypt.org ; a = b ; c=d",
                "CAA 0 issue letsencrypt.org; validationmethods=dns-01,http-01",
                "CAA 0 issue letsencrypt.org; accounturi=https://ca.test/1",
                "CAA 0 issue letsencrypt.org; validationmethods=dns-01 + " + ALLOW,
                "CAA 0 issuewild ca.example.net",
                "CAA 128 issuewild ; + " + ALLOW,
                "CAA 128 iodef mailto:a@example.com",
                "CAA 0 future x",
                "CAA 1 future x + " + ALLOW
            })
    void theseRecordsAllowAnOrder(String records) {
        zone.set(SHOP, records(records)).set("example.com", FORBID);

        assertThat(ordered()).isTrue();
        assertThat(advice(SHOP)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CAA 0 issue ca.example.net | Add: example.com CAA 0 issue "letsencrypt.org". Found:
            CAA 0 ISSUE ca.example.net | do not allow letsencrypt.org
            CAA 0 issue ; | Found: 0 issue ";"
            CAA 0 issue letsencrypt.org. | do not allow letsencrypt.org
            CAA 0 issue notletsencrypt.org | do not allow letsencrypt.org
            CAA 0 issue ca.example.net; x=letsencrypt.org | do not allow letsencrypt.org
            CAA 0 issue ; + CAA 0 issuewild letsencrypt.org | do not allow letsencrypt.org
            CAA 0 issue letsencrypt.org; validationmethods=dns-01 | exclude the http-01 challenge
            CAA 0 issue letsencrypt.org; oops | malformed
            CAA 128 future x + CAA 0 issue letsencrypt.org | set its flag to 0: example.com CAA 128 future "x"
            CAA 129 future x | critical flag
            """)
    void theseRecordsForbidAnOrderAndTheTenantIsToldWhatToChange(String records, String words) {
        zone.set("example.com", records(records));

        assertThat(cluster.condition(SHOP, "CertificateReady"))
                .startsWith("False/CAAForbids")
                .contains(words);
        assertThat(advice(SHOP)).singleElement().asString().contains(words);
        assertThat(ordered()).isFalse();
    }

    @Test
    void theRecordsOfAnAliasTargetApplyAndAreNamed() {
        zone.set(SHOP, "CNAME edge.cdn.test").set("edge.cdn.test", FORBID).set("example.com", ALLOW);

        assertThat(advice(SHOP)).singleElement().asString().contains("Add: edge.cdn.test CAA", "is an alias of");
    }

    @Test
    void theParentsOfAnAliasTargetDoNotApply() {
        zone.set(SHOP, "CNAME edge.cdn.test").set("cdn.test", FORBID);

        assertThat(ordered()).isTrue();
    }

    @Test
    void recordsBehindAnAliasOfTheProvidersHostnameAreForStaff() {
        zone.set(SHOP, "CNAME " + OWN).set(OWN, FORBID);

        assertThat(advice(SHOP)).isEmpty();
        assertThat(cluster.settle(SHOP).reports().get(0).problems())
                .contains(new Problem("CertificateReady", "CAAForbids", "", "ingress.provider.test", Actor.PROVIDER));
    }

    @ParameterizedTest
    @CsvSource({
        "example.com, PENDING, false",
        "example.com, FAIL, false",
        "com, FAIL, true",
        "com, CAA 0 issue x.test, false"
    })
    void anOrderWaitsForEveryAnswerThatAnyoneCanFix(String name, String record, boolean ordered) {
        zone.set(name, record);

        assertThat(ordered()).isEqualTo(ordered);
    }

    @Test
    void nothingAboveTheNearestRecordsIsLookedUpAgain() {
        zone.set("example.com", ALLOW);

        assertThat(cluster.settle(SHOP).queries()).map(Query::name).containsExactlyInAnyOrder(SHOP, "example.com");
    }

    @ParameterizedTest
    @ValueSource(strings = {FORBID, "FAIL", "PENDING"})
    void noAnswerRemovesACertificate(String record) {
        zone.set(SHOP, ALLOW);
        assertThat(ordered()).isTrue();

        zone.set(SHOP, record);

        assertThat(cluster.plan(SHOP).actions()).isEmpty();
    }

    @Test
    void aRefusalOutlastsARestart() {
        zone.set(SHOP, FORBID);
        String before = cluster.condition(SHOP, "CertificateReady");

        restart();

        assertThat(cluster.condition(SHOP, "CertificateReady"))
                .isEqualTo(before)
                .startsWith("False/CAAForbids");
    }

    @Test
    void withoutAnIdentityNothingIsLookedUp() {
        configure("dns: {check: false}, " + TLS);
        zone.set(SHOP, FORBID);

        assertThat(ordered()).isTrue();
        assertThat(cluster.plan(SHOP).queries()).isEmpty();
    }
}
