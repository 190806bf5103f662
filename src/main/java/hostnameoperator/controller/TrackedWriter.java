package hostnameoperator.controller;

import hostnameoperator.cluster.Difference;
import hostnameoperator.cluster.Failure;
import hostnameoperator.core.Action;
import hostnameoperator.core.Snapshot;
import hostnameoperator.kube.ResourceWriter;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.policy.AllowList;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.Component;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;

/** Writes routes and the objects that belong to them, and tells {@link OwnWrites} and {@link RevertTracker}. */
@Component
final class TrackedWriter {
    private final ResourceWriter writer;
    private final OwnWrites ownWrites;
    private final RevertTracker reverts;

    @Inject
    TrackedWriter(ResourceWriter writer, OwnWrites ownWrites, RevertTracker reverts) {
        this.writer = writer;
        this.ownWrites = ownWrites;
        this.reverts = reverts;
    }

    Meta create(Snapshot snapshot, Ref target, String json) throws RequestFailedException {
        requireAllowListSurvives(target, json, true);
        Meta written = writer.create(target, json);
        reverts.recordCreate(snapshot, written);
        return written;
    }

    Write update(Snapshot snapshot, Action.Update update, boolean repair) throws RequestFailedException {
        Meta before = update.before().meta();
        requireAllowListSurvives(before.ref(), update.json(), false);
        List<String> fields = Difference.between(update.before().json(), update.json()).stream()
                .map(Difference::path)
                .toList();
        // This is read first, because our update takes the fields over and may remove the other manager's entry.
        Optional<String> otherWriter = repair || reverts.nextRepairBacksOff(snapshot.hostname(), before.ref())
                ? writer.otherManagerOf(before.ref(), fields)
                : Optional.empty();
        ownWrites.beforeUpdate(before);
        try {
            Meta written = writer.update(before.ref(), update.json());
            ownWrites.afterUpdate(before, written);
            reverts.recordUpdate(snapshot, update, written, otherWriter);
            return new Write(update, fields, repair, otherWriter);
        } catch (RequestFailedException e) {
            ownWrites.afterFailure(before);
            throw e;
        }
    }

    void delete(Snapshot snapshot, Meta object) throws RequestFailedException {
        ownWrites.beforeDelete(object);
        try {
            writer.delete(object);
            reverts.recordDelete(snapshot.hostname(), object.ref());
        } catch (RequestFailedException e) {
            ownWrites.afterFailure(object);
            throw e;
        }
    }

    /** The answer to the real request would come too late, because the route would be open by then. */
    private void requireAllowListSurvives(Ref target, String json, boolean create) throws RequestFailedException {
        Optional<Failure> lost = AllowList.isCarriedBy(target, json)
                ? AllowList.lostInAdmission(target, json, writer.dryRun(target, json, create))
                : Optional.empty();
        if (lost.isPresent()) {
            throw new RequestFailedException(0, lost.get());
        }
    }
}
