package hostnameoperator.cli;

import hostnameoperator.cluster.PodList;
import hostnameoperator.cluster.PodQuery;
import hostnameoperator.kube.informer.WorkloadCache;
import hostnameoperator.net.ProbeResult;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.serving.HttpProbe;
import hostnameoperator.serving.ServingInputs;
import hostnameoperator.serving.ServingNeeds;
import hostnameoperator.serving.ServingPlanner;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads the Services and pods of some hostnames, and probes them, with the caller's own permissions and network. */
final class ServingChecks {
    private final CliContext cli;
    private final WorkloadCache workloads;
    private final Optional<InetSocketAddress> probeAddress;
    private final Map<PodQuery, PodList> pods = new HashMap<>();
    private final Map<String, ProbeResult> probed = new HashMap<>();

    ServingChecks(CliContext cli, Set<String> leaseNamespaces, Optional<InetSocketAddress> probeAddress) {
        this.cli = cli;
        this.probeAddress = probeAddress;
        // The caller may have permissions in only one lease's namespace.
        String namespace =
                leaseNamespaces.size() == 1 ? leaseNamespaces.iterator().next() : "";
        this.workloads = new WorkloadCache(
                cli.client(), namespace, ServingPlanner.proxyPodKinds(), MonotonicClock.SYSTEM, Timings.DEFAULT);
        workloads.load();
    }

    ServingInputs inputs(String hostname) {
        return new ServingInputs(
                cli.cluster().cache(),
                workloads,
                query -> Optional.ofNullable(pods.get(query)),
                probeAddress.map(address -> service -> Optional.ofNullable(probed.get(hostname))));
    }

    /** Gets what a plan has asked for, and returns whether any of that is new. */
    boolean fetch(String hostname, ServingNeeds needs) {
        if (!pods.keySet().containsAll(needs.pods())) {
            needs.pods().forEach(query -> pods.computeIfAbsent(query, workloads::readPods));
            return true;
        }
        if (needs.probe().isEmpty() || probed.containsKey(hostname)) {
            return false;
        }
        try (var probe = new HttpProbe(probeAddress.orElseThrow(), HttpProbe.TIMEOUT)) {
            ProbeResult first = probe.send(hostname).join();
            probed.put(
                    hostname,
                    first.succeeded()
                            ? first
                            : first.followedBy(probe.send(hostname).join()));
        }
        return true;
    }
}
