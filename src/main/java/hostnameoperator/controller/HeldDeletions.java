package hostnameoperator.controller;

import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.runtime.Component;

/** The last decision of the {@link DeletionMonitor}. It is kept apart, because the monitor needs its readers. */
@Component
final class HeldDeletions {
    private volatile DeletionHolds latest = DeletionHolds.OFF;

    DeletionHolds latest() {
        return latest;
    }

    void publish(DeletionHolds decided) {
        latest = decided;
    }
}
