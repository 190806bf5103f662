package hostnameoperator.kube;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.Leadership;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * Finds out whether an operator leads for a manifest namespace, for the commands.
 *
 * @param likelyNamespaces where to look if Leases cannot be listed, or if one does not name its manifest namespace
 */
public record LeaderCheck(RestClient client, String manifestNamespace, Set<String> likelyNamespaces) {
    private static final String API = "apis/coordination.k8s.io/v1";
    private static final Duration POLL = Duration.ofMillis(250);
    private static final Duration MAX_WAIT = Duration.ofMinutes(1);

    private static final Duration STALE_AFTER = Duration.ofMinutes(1);
    private static final Duration ONE_RENEWAL =
            Timings.DEFAULT.election().retryPeriod().plusSeconds(1);

    /** A Lease that was renewed longer ago than this has expired, even if our clock and its holder's differ. */
    private static final Duration MAX_CLOCK_SKEW = Duration.ofHours(1);

    /** Names the holder and the Lease. As a standby does, it waits for a renewal, and does not trust the timestamp. */
    public Optional<String> leader(Instant wallTime) throws RequestFailedException {
        for (JsonNode lease : leases()) {
            String namespace = lease.at("/metadata/namespace").asText();
            Optional<String> holder = renewed(lease).isBefore(wallTime.minus(MAX_CLOCK_SKEW))
                    ? Optional.empty()
                    : renewer(lease, MAX_WAIT);
            if (holder.isPresent()) {
                return Optional.of("%s holds the Lease %s/%s"
                        .formatted(Text.line(holder.get(), 253), namespace, Leadership.LEASE));
            }
        }
        return Optional.empty();
    }

    /** Whether someone has just renewed the Lease. It does not wait, and so it is false if our clocks differ. */
    public boolean isHeld(Instant wallTime) throws RequestFailedException {
        return leases().stream()
                .anyMatch(lease -> !holder(lease).isEmpty()
                        && Duration.between(renewed(lease), wallTime).abs().toSeconds()
                                < lease.at("/spec/leaseDurationSeconds").asLong());
    }

    /** When the Lease was last held, if that is over a minute ago. It is empty also if there is no Lease. */
    public Optional<Instant> vacantSince(Instant wallTime) throws RequestFailedException {
        Optional<JsonNode> latest = leases().stream().max(comparing(LeaderCheck::renewed));
        boolean vacant = latest.isPresent()
                && renewed(latest.get()).isBefore(wallTime.minus(STALE_AFTER))
                // Our clock may be ahead of the holder's.
                && renewer(latest.get(), ONE_RENEWAL).isEmpty();
        return latest.filter(unused -> vacant).map(LeaderCheck::renewed);
    }

    private List<JsonNode> leases() throws RequestFailedException {
        return anyLeases().stream().filter(this::isOurs).toList();
    }

    private boolean isOurs(JsonNode lease) {
        String serves = lease.at("/metadata/annotations")
                .path(LeaseLock.MANIFEST_NAMESPACE)
                .asText();
        return serves.isEmpty()
                ? likelyNamespaces.contains(lease.at("/metadata/namespace").asText())
                : serves.equals(manifestNamespace);
    }

    private List<JsonNode> anyLeases() throws RequestFailedException {
        try {
            return client.get(client.url(API + "/leases")
                            .addQueryParameter("fieldSelector", "metadata.name=" + Leadership.LEASE))
                    .path("items")
                    .valueStream()
                    .toList();
        } catch (RequestFailedException e) {
            if (!e.forbidden()) {
                throw e;
            }
            return likelyLeases(e);
        }
    }

    /** The operator's own role reads the Lease in one namespace only, so one answer is enough. */
    private List<JsonNode> likelyLeases(RequestFailedException refusal) throws RequestFailedException {
        List<JsonNode> found = new ArrayList<>();
        boolean answered = false;
        for (String namespace : likelyNamespaces) {
            try {
                read(namespace).ifPresent(found::add);
                answered = true;
            } catch (RequestFailedException e) {
                if (!e.forbidden()) {
                    throw e;
                }
            }
        }
        if (!answered) {
            throw refusal;
        }
        return found;
    }

    private Optional<String> renewer(JsonNode first, Duration maxWait) throws RequestFailedException {
        String namespace = first.at("/metadata/namespace").asText();
        long seconds = Math.min(first.at("/spec/leaseDurationSeconds").asLong(), maxWait.toSeconds());
        Instant expiry = MonotonicClock.SYSTEM.now().plusSeconds(seconds);
        JsonNode lease = first;
        while (!holder(lease).isEmpty()) {
            if (!lease.path("spec").equals(first.path("spec"))) {
                return Optional.of(holder(lease));
            }
            if (MonotonicClock.SYSTEM.now().isAfter(expiry)) {
                break;
            }
            LockSupport.parkNanos(POLL.toNanos());
            lease = read(namespace).orElse(first.path("gone"));
        }
        return Optional.empty();
    }

    private Optional<JsonNode> read(String namespace) throws RequestFailedException {
        return client.find(client.url(API + "/namespaces")
                .addPathSegment(namespace)
                .addPathSegment("leases")
                .addPathSegment(Leadership.LEASE));
    }

    private static String holder(JsonNode lease) {
        return lease.at("/spec/holderIdentity").asText("");
    }

    /** A Lease with no readable time counts as just renewed. */
    private static Instant renewed(JsonNode lease) {
        return Decoders.typed(lease.at("/spec/renewTime"), Instant.class).orElse(Instant.MAX);
    }
}
