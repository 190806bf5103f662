package hostnameoperator.controller;

import hostnameoperator.config.Settings;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.auth.Credentials;
import hostnameoperator.text.Build;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.enterprise.inject.CreationException;
import jakarta.inject.Provider;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Starts the controller when the application starts, and stops it at shutdown. */
@ApplicationScoped
class Lifecycle {
    private static final Logger LOG = Logger.getLogger(Lifecycle.class.getName());

    private final AtomicBoolean exiting = new AtomicBoolean();
    private volatile @Nullable Controller running;

    /** The controller is created here, and not injected, so that bad credentials give one line and no stack trace. */
    void start(
            @Observes Startup startup,
            Provider<Controller> controller,
            Provider<Credentials> credentials,
            ThreadFactory informerThreads,
            Settings settings,
            Event<ControllerStarted> started) {
        Controller created;
        try {
            created = controller.get();
        } catch (CreationException e) {
            if (!(e.getCause() instanceof ClusterAccessException cause)) {
                throw e;
            }
            exit(cause.getMessage());
            return;
        }
        LOG.info("Starting %s %s (%s) as %s, for the namespace %s of %s."
                .formatted(
                        Build.NAME,
                        Build.CURRENT.version(),
                        Build.CURRENT.commit(),
                        settings.instance().name(),
                        settings.routing().manifestNamespace(),
                        credentials.get()));
        running = created;
        // @PreDestroy alone is too late: Liberty first waits for its HTTP requests, while a standby waits for the
        // Lease.
        Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
        HeapGuard.install(this::exit);
        created.start(informerThreads);
        started.fire(new ControllerStarted());
    }

    @PreDestroy
    void stop() {
        try {
            if (running != null) {
                running.stop();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Ends the process, because Liberty would keep running without its application. */
    private void exit(@Nullable String reason) {
        if (!exiting.getAndSet(true)) {
            LOG.severe(reason);
            // Liberty's shutdown waits for the current thread, so a different thread must call exit.
            new Thread(() -> System.exit(1)).start();
        }
    }
}
