package hostnameoperator.faults;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Sandbox;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Writes the statuses that cert-manager would. It signs nothing, because the operator never reads a Secret. */
final class StandInIssuer {
    static final String NAME = "stand-in";

    private final Kube kube;

    StandInIssuer(Sandbox sandbox) {
        this.kube = sandbox.kube();
        JsonNode issuer = sandbox.createClusterIssuer(NAME, Sandbox.GATEWAY);
        kube.patch(
                Kube.path(issuer) + "/status",
                "{status: {conditions: [%s]}}",
                StandInProxy.trueCondition("Ready", issuer));
    }

    /** Issues each Certificate that names this issuer. A paused one names another. */
    void issueCertificates() {
        Instant expiry = Instant.now().plus(Duration.ofDays(90)).truncatedTo(ChronoUnit.SECONDS);
        for (JsonNode certificate : kube.list(Kube.path("Certificate", "", ""))) {
            if (certificate.at("/spec/issuerRef/name").asText().equals(NAME)
                    && !Conditions.of(certificate, "Ready").startsWith("True")) {
                Kube.unlessGone(() -> kube.patch(
                        Kube.path(certificate) + "/status",
                        "{status: {notAfter: '%s', conditions: [%s]}}",
                        expiry,
                        StandInProxy.trueCondition("Ready", certificate)));
            }
        }
    }
}
