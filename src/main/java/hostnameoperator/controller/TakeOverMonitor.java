package hostnameoperator.controller;

import hostnameoperator.config.Settings;
import hostnameoperator.controller.leader.LeaderElector;
import hostnameoperator.install.Installation;
import hostnameoperator.install.TakeOver;
import hostnameoperator.kube.UnwatchedObjects;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.runtime.Component;
import jakarta.inject.Inject;
import java.util.List;
import java.util.logging.Logger;

/** Keeps the Go operator stopped and the daemon's Service in place, if the flag {@code take-over} asks for that. */
@Component
public final class TakeOverMonitor {
    private static final Logger LOG = Logger.getLogger(TakeOverMonitor.class.getName());

    private final TakeOver takeOver;
    private final LeaderElector elector;
    private final boolean enabled;
    private volatile int running;
    private String lastWarning = "";

    @Inject
    TakeOverMonitor(RestClient client, LeaderElector elector, Settings settings) {
        this.takeOver = new TakeOver(new Installation(
                new UnwatchedObjects(client.fenced(elector)),
                settings.instance().namespace()));
        this.elector = elector;
        this.enabled = settings.takeOver();
    }

    /** The pods of the Go operator that the leader could not stop. */
    public int running() {
        return running;
    }

    /** Called periodically. */
    synchronized void update() {
        if (!enabled || !elector.mayWrite()) {
            running = 0;
            return;
        }
        try {
            if (takeOver.ensureService()) {
                LOG.info(
                        "Created the Service " + Installation.AKASH_NAME + ", by which the daemon finds the operator.");
            }
            stopTheGoOperator();
        } catch (RequestFailedException e) {
            warn("Cannot take over from the Go operator: " + e.getMessage());
        }
    }

    private void stopTheGoOperator() throws RequestFailedException {
        List<String> pods = takeOver.installation().otherOperators();
        int left = pods.size();
        try {
            for (String pod : pods) {
                if (takeOver.stop(pod)) {
                    left--;
                    LOG.info("Stopped the Go operator's pod " + pod + ".");
                }
            }
        } finally {
            running = left;
        }
        warn(
                left == 0
                        ? ""
                        : "The Go operator is running, and nothing holds it off. It can open blocked sites. "
                                + "Run: hostname-operator check");
    }

    private void warn(String message) {
        if (!message.isEmpty() && !message.equals(lastWarning)) {
            LOG.warning(message);
        }
        lastWarning = message;
    }
}
