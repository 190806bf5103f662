package hostnameoperator.kube;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Leadership;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import okhttp3.HttpUrl;

/**
 * The Lease that is used for leader election. It has its own connection and no rate limit, so that a renewal never
 * waits behind other requests.
 */
public final class LeaseLock implements ResourceLock {
    /** Lets {@code release} tell this installation's Lease from another's. */
    static final String MANIFEST_NAMESPACE = "hostname.akash.network/manifest-namespace";

    /** Leaves time for a second attempt within the renew deadline. */
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(3);

    private static final DateTimeFormatter MICRO_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'").withZone(ZoneOffset.UTC);

    private final RestClient client;
    private final String namespace;
    private final String manifestNamespace;
    private final Clock clock;

    public LeaseLock(RestClient client, String namespace, String manifestNamespace, Clock clock) {
        this.manifestNamespace = manifestNamespace;
        this.client = client.withoutRateLimit(CALL_TIMEOUT);
        this.namespace = namespace;
        this.clock = clock;
    }

    @Override
    public State read() throws RequestFailedException {
        return client.find(leases().addPathSegment(Leadership.LEASE))
                .map(LeaseLock::decode)
                .orElse(State.NONE);
    }

    @Override
    public State write(State seen, String holder, Duration leaseDuration) throws RequestFailedException {
        boolean exists = !seen.equals(State.NONE);
        ObjectNode lease = exists ? JsonTrees.parse(seen.json()) : Json.object();
        lease.withObject("/metadata").put("name", Leadership.LEASE);
        lease.withObject("/metadata/annotations").put(MANIFEST_NAMESPACE, manifestNamespace);
        String now = MICRO_TIME.format(clock.instant());
        ObjectNode spec = lease.withObject("/spec")
                .put("holderIdentity", holder)
                .put("leaseDurationSeconds", leaseDuration.toSeconds())
                .put("renewTime", now);
        if (!holder.isEmpty() && !holder.equals(seen.holder())) {
            spec.put("acquireTime", now)
                    .put("leaseTransitions", spec.path("leaseTransitions").asInt(-1) + 1);
        }
        return decode(
                exists
                        ? client.send("PUT", leases().addPathSegment(Leadership.LEASE), lease.toString())
                        : client.send("POST", leases(), lease.toString()));
    }

    private static State decode(JsonNode lease) {
        return new State(
                lease.at("/spec/holderIdentity").asText(""),
                Duration.ofSeconds(lease.at("/spec/leaseDurationSeconds").asInt()),
                lease.toString());
    }

    private HttpUrl.Builder leases() {
        return client.url("apis/coordination.k8s.io/v1/namespaces/" + namespace + "/leases");
    }

    @Override
    public String toString() {
        return "Lease " + namespace + "/" + Leadership.LEASE;
    }
}
