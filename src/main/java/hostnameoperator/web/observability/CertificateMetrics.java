package hostnameoperator.web.observability;

import hostnameoperator.controller.CertificateOrders;
import hostnameoperator.controller.ControllerStarted;
import hostnameoperator.runtime.Component;
import jakarta.enterprise.event.Observes;
import org.eclipse.microprofile.metrics.MetricRegistry;

/** The gauges of tenants' certificates. */
@Component
final class CertificateMetrics {

    void registerGauges(@Observes ControllerStarted started, MetricRegistry registry, CertificateOrders orders) {
        registry.gauge(
                Metric.HOSTNAME_OPERATOR_CERTIFICATE_EARLIEST_EXPIRY_TIMESTAMP_SECONDS.metadata(),
                () -> orders.earliestExpiry()
                        .map(time -> (double) time.getEpochSecond())
                        .orElse(Double.NaN));
        Metric byState = Metric.HOSTNAME_OPERATOR_CERTIFICATE_ORDERS;
        registry.gauge(byState.metadata(), orders::issuing, byState.tags("issuing"));
        registry.gauge(byState.metadata(), orders::queued, byState.tags("queued"));
        registry.gauge(byState.metadata(), orders::stuck, byState.tags("stuck"));
    }
}
