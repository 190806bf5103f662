package hostnameoperator.tls;

import static hostnameoperator.tls.TlsFixture.HOST;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.core.Action;
import hostnameoperator.handover.ReleasePlan;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What becomes of a paused Certificate once the hostname is no longer planned as usual. */
class PausedRenewalTest {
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
    void aPausedRenewalIsTriedAgainInItsTurnWhileTheManifestIsMissing() {
        serve();
        tls.beginOrder(certificate);
        cluster.deleteManifest(tls.lease);
        tls.after(HOUR);
        assertThat(tls.after(HOUR.minusSeconds(1)).order().request()).isEmpty();
        assertThat(tls.issuerOf(certificate)).isEqualTo(TlsMarks.PAUSED_ISSUER);

        List<Ref> others = tls.renewing(tls.fillPlaces(0));
        assertThat(tls.after(Duration.ofSeconds(1)).order().request()).isPresent();
        assertThat(tls.issuerOf(certificate)).isEqualTo(TlsMarks.PAUSED_ISSUER);

        tls.issue(others.get(0));
        tls.settle();
        assertThat(tls.issuerOf(certificate)).isEqualTo("letsencrypt");
    }

    @Test
    void releaseGivesAPausedRenewalItsIssuerBack() {
        serve();
        tls.beginOrder(certificate);
        tls.after(HOUR);

        resumptions().forEach(cluster::apply);

        assertThat(tls.issuerOf(certificate)).isEqualTo("letsencrypt");
        assertThat(resumptions()).isEmpty();
    }

    @Test
    void releaseLeavesAStuckFirstOrderPaused() {
        order();
        tls.after(HOUR);

        assertThat(resumptions()).isEmpty();
    }

    private List<Action.Update> resumptions() {
        return ReleasePlan.of(cluster.inputs(HOST), cluster).resumptions();
    }
}
