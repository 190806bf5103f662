package hostnameoperator.controller;

import hostnameoperator.config.Settings;
import hostnameoperator.controller.queue.Priority;
import hostnameoperator.controller.queue.WorkerPool;
import hostnameoperator.dns.DnsCache;
import hostnameoperator.dns.NameServer;
import hostnameoperator.kube.LeaseLock;
import hostnameoperator.kube.PolicyDeletionCheck;
import hostnameoperator.kube.ResourceLock;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.auth.Credentials;
import hostnameoperator.kube.client.RateLimiter;
import hostnameoperator.kube.client.RequestCounter;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.kube.rbac.CapabilityProbe;
import hostnameoperator.kube.rbac.TokenReviewer;
import hostnameoperator.kube.store.ClusterStore;
import hostnameoperator.kube.store.LiveCluster;
import hostnameoperator.plan.Planner;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Ticker;
import hostnameoperator.runtime.Timings;
import hostnameoperator.serving.Probing;
import hostnameoperator.tls.OrderQueue;
import hostnameoperator.tls.Places;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedScheduledExecutorService;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;

/** The beans that come from Liberty or the JDK, or whose constructors take single settings. */
@Dependent
class Producers {
    @Resource(lookup = "concurrent/reconcilers")
    private ManagedScheduledExecutorService executor;

    @Resource(lookup = "concurrent/informers")
    private ManagedThreadFactory informerThreads;

    @Produces
    @Singleton
    ScheduledExecutorService executor() {
        return executor;
    }

    @Produces
    @Singleton
    ThreadFactory informerThreads() {
        return informerThreads;
    }

    @Produces
    static Clock clock() {
        return Clock.systemUTC();
    }

    @Produces
    static MonotonicClock monotonicClock() {
        return MonotonicClock.SYSTEM;
    }

    @Produces
    static Ticker ticker() {
        return Ticker.SYSTEM;
    }

    @Produces
    static Timings timings() {
        return Timings.DEFAULT;
    }

    @Produces
    static Settings.Instance instance(Settings settings) {
        return settings.instance();
    }

    @Produces
    @Singleton
    static Credentials credentials(Settings settings) throws ClusterAccessException {
        return Credentials.find(settings.kubeconfig(), settings.context(), System.getenv());
    }

    /** Outside the cluster, a pod's address may be that of some other machine. */
    @Produces
    static Probing probing(Settings settings, Credentials credentials) {
        return settings.probing() == Probing.Mode.FIND_PROXY && !credentials.inPod()
                ? Probing.Mode.OFF
                : settings.probing();
    }

    @Produces
    @Singleton
    static RestClient client(Credentials credentials, Settings settings, RequestCounter counter)
            throws ClusterAccessException {
        return new RestClient(
                credentials,
                new RateLimiter(settings.work().qps(), settings.work().burst()),
                counter);
    }

    @Produces
    @Singleton
    static ClusterStore store(RestClient client, Settings settings, MonotonicClock clock, Timings timings) {
        return new ClusterStore(client, settings.routing().manifestNamespace(), Planner.watches(), clock, timings);
    }

    @Produces
    @Singleton
    static PolicyDeletionCheck policyDeletions(
            RestClient client, ClusterStore store, CapabilityProbe probe, MonotonicClock clock) {
        return new PolicyDeletionCheck(client, store, probe, clock);
    }

    @Produces
    @Singleton
    static OrderQueue orderQueue(ClusterStore store) {
        return new OrderQueue((renewals, owner) -> Places.of(store, renewals, owner));
    }

    @Produces
    @Singleton
    static LiveCluster cluster(
            ClusterStore store,
            CapabilityProbe probe,
            HeldDeletions held,
            PolicyDeletionCheck policies,
            OrderQueue orders) {
        return new LiveCluster(store, probe::latest, held::latest, policies::wasDeleted, orders::placeOf);
    }

    @Produces
    @Singleton
    static ResourceLock lock(RestClient client, Settings settings, Clock clock) {
        return new LeaseLock(
                client, settings.instance().namespace(), settings.routing().manifestNamespace(), clock);
    }

    @Produces
    @Singleton
    static TokenReviewer tokenReviewer(RestClient client, Settings settings) {
        return new TokenReviewer(client, settings.routing().manifestNamespace());
    }

    /** A new DNS answer queues the hostnames that depend on it, as a watch event does. */
    @Produces
    @Singleton
    static DnsCache dns(Settings settings, ScheduledExecutorService executor, WorkerPool workers, Timings timings) {
        var nameServer =
                new NameServer(settings.dnsServer(), executor, timings.dns().queryTimeout());
        return new DnsCache(
                nameServer::lookUp,
                hostnames -> hostnames.forEach(hostname -> workers.add(hostname, Priority.STATUS)),
                timings.dns());
    }
}
