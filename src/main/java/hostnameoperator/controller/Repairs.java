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

/**
 * Tells a repair from any other write to one hostname's objects. A write is a repair if its object has changed since it
 * was last up to date, while what the tenant and staff ask for has not.
 */
final class Repairs {
    /** Hashes of {@link Snapshot#desiredState} and of each object, from when they last agreed. */
    private int desiredState;

    private Map<Ref, Integer> baseline = Map.of();

    /** Call this with a plan that has no action left. An object whose write is held back keeps its earlier hash. */
    void settle(Outcome outcome, RetryState retry) {
        Snapshot snapshot = outcome.snapshot();
        if (snapshot.declaration().isEmpty()) {
            baseline = Map.of();
        } else if (outcome.reports().get(0).status().routed()) {
            Map<Ref, Integer> objects = hashes(outcome.plan().inputs());
            Map<Ref, Integer> earlier = baselineFor(snapshot);
            retry.failures().keySet().forEach(failed -> objects.compute(failed, (ref, hash) -> earlier.get(ref)));
            desiredState = snapshot.desiredState().hashCode();
            baseline = Map.copyOf(objects);
        }
    }

    boolean isRepair(Inputs inputs, Ref target) {
        Integer hash = baselineFor(inputs.snapshot()).get(target);
        return hash != null && !hash.equals(hashes(inputs).get(target));
    }

    /** We have written this object, so a difference no longer shows that someone else has. */
    void forget(Ref target) {
        Map<Ref, Integer> rest = new HashMap<>(baseline);
        rest.remove(target);
        baseline = Map.copyOf(rest);
    }

    private Map<Ref, Integer> baselineFor(Snapshot snapshot) {
        return baseline.isEmpty() || desiredState == snapshot.desiredState().hashCode() ? baseline : Map.of();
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
