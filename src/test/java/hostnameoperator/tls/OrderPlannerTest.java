package hostnameoperator.tls;

import static hostnameoperator.tls.TlsFixture.HOST;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.Planned;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Yaml;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrderPlannerTest {
    private static final String CHECKED =
            "dns: {expect: [203.0.113.5]}, tls: {issuerRef: {name: letsencrypt}, caaIdentity: letsencrypt.org}";
    private static final Duration HOUR = Duration.ofHours(1);

    private final TlsFixture tls = new TlsFixture();
    private final FakeCluster cluster = tls.cluster;
    private final Ref certificate = tls.inLease(Kind.CERTIFICATE);

    private void order() {
        tls.configure("ingress", "lease");
        tls.beginOrder(certificate);
    }

    private void serve() {
        tls.configure("ingress", "lease");
        tls.issue(certificate);
        tls.settle();
    }

    @Test
    void issuingQuotesThePendingChallenge() {
        order();
        tls.challenge("someone-else", true, "not ours");
        tls.challenge(certificate.namespace(), true, "failed to perform self check GET request: i/o timeout");

        assertThat(tls.condition())
                .startsWith("False/Issuing")
                .contains("i/o timeout")
                .doesNotContain("not ours");
    }

    @Test
    void issuingSaysWhyItCannotQuoteTheChallenge() {
        order();
        cluster.restrict(Capabilities.Unavailability.FORBIDDEN, Challenge.KIND);

        assertThat(tls.condition()).startsWith("False/Issuing").contains("challenges.acme.cert-manager.io");
    }

    @Test
    void aCertificateIsExpiredFromItsEndOnWhateverCertManagerSays() {
        serve();
        Instant end = cluster.now.plus(Duration.ofDays(90));
        assertThat(tls.settle().nextCheck())
                .hasValueSatisfying(time -> assertThat(time).isBeforeOrEqualTo(end));

        Planned plan = tls.after(Duration.ofDays(90));

        assertThat(tls.condition())
                .startsWith("False/Expired")
                .contains("expired at " + end)
                .doesNotContain("valid until", "not issued yet");
        assertThat(plan.order().expiry()).contains(end);
    }

    @Test
    void successUnderServerSideApplyIsNoFailure() {
        serve();
        tls.report(
                certificate,
                Yaml.object(
                        "{conditions: [{type: Ready, status: 'True'}, {type: Issuing, status: 'False', reason: Issued}]}"));

        assertThat(tls.condition()).isEqualTo("True/Issued: cert-manager renews it.");
    }

    @Test
    void theTwentyFirstOrderWaitsUntilAnotherIsIssued() {
        tls.configure("tls: {issuerRef: {name: letsencrypt}}");
        List<Ref> others = tls.fillPlaces(0);
        assertThat(tls.condition()).startsWith("False/Queued");
        assertThat(cluster.documents).doesNotContainKey(certificate);

        tls.issue(others.get(0));

        assertThat(tls.condition()).startsWith("False/Issuing");
        assertThat(cluster.documents).containsKey(certificate);
    }

    @Test
    void anOwnersSixthOrderWaitsUntilAnotherOfThemIsIssued() {
        tls.configure("tls: {issuerRef: {name: letsencrypt}}");
        List<Ref> others = tls.fillOwnersPlaces(0);
        assertThat(tls.condition()).startsWith("False/Queued").contains("5 for one owner");

        tls.issue(others.get(0));

        assertThat(tls.condition()).startsWith("False/Issuing");
    }

    @Test
    void aRenewalThatCertManagerBeginsBeyondTheOwnersLimitIsPaused() {
        serve();
        List<Ref> others = tls.renewing(tls.fillOwnersPlaces(0));

        tls.beginOrder(certificate);
        tls.settle();

        assertThat(CertificateIndex.beingIssued(cluster)).containsExactlyInAnyOrderElementsOf(others);
    }

    @Test
    void aFailingOrderGivesUpTheLastPlaceAfterAQuarterOfAnHour() {
        order();
        tls.fillPlaces(1);
        tls.challenge(certificate.namespace(), true, "wrong status code '403'");

        tls.after(Duration.ofMinutes(15).minusSeconds(1));
        assertThat(CertificateIndex.beingIssued(cluster)).contains(certificate);

        tls.after(Duration.ofSeconds(1));
        assertThat(CertificateIndex.beingIssued(cluster)).doesNotContain(certificate);
    }

    @Test
    void aFailingOrderLooksAgainWhetherItsPlaceIsNeeded() {
        order();
        tls.challenge(certificate.namespace(), true, "wrong status code '403'");
        assertThat(tls.after(Duration.ofMinutes(20)).nextCheck()).contains(cluster.now.plusSeconds(60));

        tls.fillOwnersPlaces(1);

        assertThat(tls.condition()).startsWith("False/IssuanceFailed");
    }

    @Test
    void anOrderThatCertManagerNeverBeginsIsStuckAfterAnHourAndIsNotPaused() {
        tls.configure("ingress", "lease");

        assertThat(tls.after(HOUR.minusSeconds(1)).order().stuck()).isFalse();
        assertThat(tls.after(Duration.ofSeconds(1)).order().stuck()).isTrue();
        assertThat(tls.condition()).startsWith("False/IssuanceFailed").contains("Check that it is running");

        tls.beginOrder(certificate);
        assertThat(tls.settle().order().stuck()).isFalse();
        assertThat(tls.issuerOf(certificate)).isEqualTo("letsencrypt");
    }

    @ParameterizedTest
    @CsvSource({"203.0.113.5, true", "104.16.0.1, false"})
    void aStuckRenewalAlertsStaffUnlessTheDomainIsBehindAProxy(String address, boolean alerts) {
        serve();
        cluster.zone.set(HOST, "A " + address);
        tls.configure(CHECKED);
        assertThat(tls.settle().order().expiry()).isPresent();

        tls.beginOrder(certificate);
        OrderReport report = tls.after(HOUR).order();

        assertThat(report.stuck()).isEqualTo(alerts);
        assertThat(report.expiry().isPresent()).isEqualTo(alerts);
    }

    @Test
    void anOrderThatHasFailedHoldsNoPlace() {
        tls.configure("tls: {issuerRef: {name: letsencrypt}}");
        tls.report(
                tls.fillPlaces(0).get(0),
                Yaml.object("{conditions: [{type: Issuing, status: 'False', reason: Failed}]}"));

        assertThat(tls.condition()).startsWith("False/Issuing");
    }

    @Test
    void aStuckOrderGivesUpItsPlaceAfterAnHourAndKeepsItsReason() {
        order();
        tls.challenge(certificate.namespace(), true, "wrong status code '403'");
        tls.after(HOUR.minusSeconds(1));
        assertThat(CertificateIndex.beingIssued(cluster)).containsExactly(certificate);

        Planned plan = tls.after(Duration.ofSeconds(1));
        cluster.others.removeIf(Challenge.class::isInstance);
        cluster.states.clear();

        assertThat(CertificateIndex.beingIssued(cluster)).isEmpty();
        assertThat(plan.order().stuck()).isTrue();
        assertThat(tls.condition())
                .startsWith("False/IssuanceFailed")
                .contains("'403'", "next try is at " + cluster.now.plus(HOUR));
    }

    @Test
    void eachRetryWaitsTwiceAsLongUpToEightHours() {
        order();
        for (int hours : List.of(1, 2, 4, 8, 8)) {
            tls.after(HOUR);
            tls.after(Duration.ofHours(hours).minusSeconds(1));
            assertThat(tls.issuerOf(certificate)).isEqualTo(TlsMarks.PAUSED_ISSUER);
            tls.after(Duration.ofSeconds(1));
            assertThat(tls.issuerOf(certificate)).isEqualTo("letsencrypt");
        }
    }

    @Test
    void aSuccessForgetsTheStuckOrders() {
        order();
        tls.after(HOUR);
        tls.after(HOUR);
        tls.issue(certificate);

        assertThat(tls.settle().order().stuck()).isFalse();
        assertThat(cluster.json(certificate).at("/metadata/annotations").fieldNames())
                .toIterable()
                .containsExactly(TlsMarks.HOSTNAME);
    }

    @Test
    void removingTheAnnotationTriesAStuckOrderAgainAtOnce() {
        order();
        tls.after(HOUR);

        cluster.edit(
                certificate, json -> json.withObject("/metadata/annotations").remove(TlsMarks.STUCK_AT));

        assertThat(tls.condition()).startsWith("False/Issuing");
    }

    @Test
    void anotherIssuerIsTriedWithoutWaiting() {
        order();
        tls.after(HOUR);

        tls.configure("tls: {issuerRef: {name: other}}");
        tls.settle();

        assertThat(tls.issuerOf(certificate)).isEqualTo("other");
    }

    @Test
    void aStuckOrderIsTriedAgainWhenTheTenantFixesDns() {
        cluster.zone.set(HOST, "A 203.0.113.5");
        tls.configure(CHECKED);
        tls.settle();
        tls.beginOrder(certificate);
        cluster.zone.set(HOST, "A 198.51.100.1");
        tls.after(HOUR);
        assertThat(tls.condition()).startsWith("False/WaitingForDNS");

        cluster.zone.set(HOST, "A 203.0.113.5");
        tls.after(Duration.ofMinutes(1));

        assertThat(tls.issuerOf(certificate)).isEqualTo("letsencrypt");
    }

    @Test
    void aCertificateKeepsServingWhileItsStuckRenewalIsPaused() {
        serve();
        tls.after(Duration.ofDays(60));
        tls.beginOrder(certificate);

        tls.after(HOUR);

        assertThat(CertificateIndex.beingIssued(cluster)).isEmpty();
        assertThat(tls.condition()).startsWith("True/Issued").contains("valid until", "was stuck");
        tls.assertHttpsIsServed();
    }

    @Test
    void aRenewalThatCertManagerBeginsBeyondTheLimitWaitsForAPlace() {
        serve();
        List<Ref> others = tls.renewing(tls.fillPlaces(0));
        tls.beginOrder(certificate);

        assertThat(tls.settle().order().request().map(OrderReport.Request::renewal))
                .contains(true);
        assertThat(CertificateIndex.beingIssued(cluster)).containsExactlyInAnyOrderElementsOf(others);

        tls.issue(others.get(0));
        tls.settle();
        assertThat(tls.issuerOf(certificate)).isEqualTo("letsencrypt");
    }

    @Test
    void aChangeOfIssuerWaitsForAPlaceAndKeepsServing() {
        serve();
        List<Ref> others = tls.renewing(tls.fillPlaces(0));
        tls.configure("tls: {issuerRef: {name: other}}");
        assertThat(tls.condition()).startsWith("True/Issued").contains("waits for its turn");
        assertThat(tls.issuerOf(certificate)).isEqualTo("letsencrypt");

        tls.issue(others.get(0));

        assertThat(tls.condition()).startsWith("True/Issued").contains("is being issued");
        assertThat(tls.issuerOf(certificate)).isEqualTo("other");
        tls.assertHttpsIsServed();
    }

    @Test
    void aSuspendedOperatorPausesNoOrder() {
        order();
        tls.configure("suspend: true, tls: {issuerRef: {name: letsencrypt}}");

        tls.after(HOUR);

        assertThat(tls.issuerOf(certificate)).isEqualTo("letsencrypt");
    }

    @Test
    void nothingIsOrderedWhileCaaForbidsItAndTheTenantIsToldTheRecord() {
        cluster.zone.set(HOST, "A 203.0.113.5", "CAA 0 issue \"ca.example.net\"");
        tls.configure(CHECKED);

        assertThat(tls.condition()).startsWith("False/CAAForbids").contains("CAA 0 issue \"letsencrypt.org\"");
        assertThat(tls.settle().reports().get(0).tenantAdvice())
                .map(ConditionResult::reason)
                .containsExactly("CAAForbids");
        assertThat(cluster.documents).doesNotContainKey(certificate);

        cluster.zone.set(HOST, "A 203.0.113.5");
        assertThat(tls.condition()).startsWith("False/Issuing");
    }

    @Test
    void caaPausesARenewalAndTakesNoCertificateAway() {
        serve();
        cluster.zone.set(HOST, "A 203.0.113.5", "CAA 0 issue \"ca.example.net\"");
        tls.configure(CHECKED);
        tls.beginOrder(certificate);

        assertThat(tls.condition()).startsWith("True/Issued").contains("CAA");
        assertThat(CertificateIndex.beingIssued(cluster)).isEmpty();
        tls.assertHttpsIsServed();
    }

    @Test
    void aTenantWhoseProxyStopsTheChallengeIsToldWithoutTheProvidersAddresses() {
        cluster.zone.set(HOST, "A 104.16.0.1");
        tls.configure(CHECKED);
        tls.settle();
        tls.beginOrder(certificate);
        tls.challenge(certificate.namespace(), true, "dial tcp 10.0.0.7:80: wrong status code '403'");
        assertThat(tls.settle().reports().get(0).tenantAdvice()).isEmpty();

        assertThat(tls.after(Duration.ofMinutes(5)).reports().get(0).tenantAdvice())
                .singleElement()
                .satisfies(advice -> assertThat(advice.message())
                        .contains("/.well-known/acme-challenge/")
                        .doesNotContain("10.0.0.7"));
    }
}
