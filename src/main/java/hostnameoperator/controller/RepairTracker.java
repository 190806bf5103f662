package hostnameoperator.controller;

import hostnameoperator.core.RetryState;
import hostnameoperator.core.Snapshot;
import hostnameoperator.plan.Inputs;
import hostnameoperator.resource.Ref;
import hostnameoperator.status.Outcome;
import hostnameoperator.tls.TlsResource;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tells a repair from any other write. A write is a repair if its object has changed since it was last up to date,
 * while what the tenant and staff ask for has not.
 */
final class RepairTracker {
    private final Map<String, Baseline> baselines = new ConcurrentHashMap<>();

    /** Hashes of {@link Snapshot#desiredState} and of each object, from when they last agreed. */
    private record Baseline(int desiredState, Map<Ref, Integer> objects) {}

    /** Call this with a plan that has no action left. An object whose write is held back keeps its earlier hash. */
    void settle(Outcome plan, RetryState retry) {
        Snapshot snapshot = plan.snapshot();
        if (snapshot.declaration().isEmpty()) {
            baselines.remove(snapshot.hostname());
        } else if (plan.reports().get(0).status().routed()) {
            Map<Ref, Integer> objects = hashes(plan.plan().inputs());
            objects.keySet().removeAll(retry.failures().keySet());
            baseline(snapshot)
                    .ifPresent(old -> old.objects.forEach((ref, hash) -> {
                        if (retry.failure(ref).isPresent()) {
                            objects.put(ref, hash);
                        }
                    }));
            baselines.put(
                    snapshot.hostname(), new Baseline(snapshot.desiredState().hashCode(), Map.copyOf(objects)));
        }
    }

    boolean isRepair(Inputs inputs, Ref target) {
        return baseline(inputs.snapshot())
                .map(baseline -> baseline.objects.get(target))
                .filter(hash -> !hash.equals(hashes(inputs).get(target)))
                .isPresent();
    }

    /** We have written this object, so a difference no longer shows that someone else has. */
    void forget(String hostname, Ref target) {
        baselines.computeIfPresent(hostname, (unused, old) -> {
            Map<Ref, Integer> objects = new HashMap<>(old.objects);
            objects.remove(target);
            return new Baseline(old.desiredState, Map.copyOf(objects));
        });
    }

    private Optional<Baseline> baseline(Snapshot snapshot) {
        return Optional.ofNullable(baselines.get(snapshot.hostname()))
                .filter(baseline ->
                        baseline.desiredState == snapshot.desiredState().hashCode());
    }

    private static Map<Ref, Integer> hashes(Inputs inputs) {
        Snapshot snapshot = inputs.snapshot();
        Map<Ref, Integer> hashes = new HashMap<>();
        snapshot.routes().forEach(route -> hashes.put(route.ref(), route.contentHash()));
        snapshot.extensions().forEach(extension -> hashes.put(extension.ref(), extension.contentHash()));
        inputs.tls().objects().stream()
                .map(TlsResource::meta)
                .forEach(meta -> hashes.put(meta.ref(), Objects.hash(meta.uid(), meta.generation())));
        return hashes;
    }
}
