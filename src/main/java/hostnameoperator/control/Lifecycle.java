package hostnameoperator.control;

import static java.util.Objects.requireNonNull;

import hostnameoperator.config.Settings;
import hostnameoperator.kube.Cluster;
import hostnameoperator.kube.Credentials;
import hostnameoperator.kube.Throttle;
import hostnameoperator.kube.Unusable;
import hostnameoperator.model.Build;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedScheduledExecutorService;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.enterprise.inject.Produces;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Starts the controller with the application, on Liberty's managed executor, and stops it with it. */
@ApplicationScoped
class Lifecycle {
    private static final Logger LOG = Logger.getLogger(Lifecycle.class.getName());

    @Resource(lookup = "concurrent/reconcilers")
    private ManagedScheduledExecutorService executor;

    private final AtomicBoolean givenUp = new AtomicBoolean();
    private volatile @Nullable Controller controller;
    private volatile @Nullable Gatekeeper gatekeeper;

    void start(@Observes Startup startup, Settings settings, Meters meters) {
        try {
            Credentials credentials = Credentials.find(settings.kubeconfig(), System.getenv());
            var throttle = new Throttle(settings.work().qps(), settings.work().burst());
            var cluster = new Cluster(credentials, throttle, settings.routing().manifestNamespace(), meters::requested);
            var started = new Controller(cluster, settings, executor, meters);
            gatekeeper = new Gatekeeper(cluster.reviewer());
            LOG.info("%s %s (%s) runs as %s, for the namespace %s of %s."
                    .formatted(
                            Build.NAME,
                            Build.CURRENT.version(),
                            Build.CURRENT.commit(),
                            settings.instance().name(),
                            settings.routing().manifestNamespace(),
                            credentials));
            controller = started;
            // At the signal, and not only in @PreDestroy: Liberty first waits for its requests, and a standby for us.
            Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
            HeapGuard.install(this::giveUp);
            started.start();
        } catch (Unusable e) {
            giveUp(e.getMessage());
        }
    }

    private void giveUp(@Nullable String why) {
        if (!givenUp.getAndSet(true)) {
            // Liberty would run on without its application. It waits for this thread when it stops, so another exits.
            LOG.severe(why);
            new Thread(() -> System.exit(1)).start();
        }
    }

    @Produces
    @ApplicationScoped
    Overview overview() {
        return requireNonNull(controller, "The operator has not started.").overview();
    }

    @Produces
    Gatekeeper gatekeeper() {
        return requireNonNull(gatekeeper, "The operator has not started.");
    }

    @PreDestroy
    void stop() {
        try {
            if (controller != null) {
                controller.stop();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
