package hostnameoperator.web;

import hostnameoperator.control.Overview;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.enterprise.inject.Produces;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;
import org.eclipse.microprofile.metrics.Metadata;
import org.eclipse.microprofile.metrics.MetricRegistry;

/** Health and readiness. The provider's daemon stops bidding while one is down, so no hostname has a say in them. */
@Dependent
class Probes {
    @Produces
    @Readiness
    HealthCheck ready(Overview overview) {
        return () -> HealthCheckResponse.named("caches-synced")
                .status(overview.synced())
                .build();
    }

    @Produces
    @Liveness
    HealthCheck live(Overview overview) {
        return () -> HealthCheckResponse.named("workers-progressing")
                .status(!overview.stuck())
                .build();
    }

    void registerMetrics(@Observes Startup startup, MetricRegistry registry, Overview overview) {
        registry.gauge(
                Metadata.builder()
                        .withName("hostname_operator_ready")
                        .withDescription("1 once the caches have synced, else 0")
                        .build(),
                () -> overview.synced() ? 1 : 0);
    }
}
