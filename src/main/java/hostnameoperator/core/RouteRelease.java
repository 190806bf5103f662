package hostnameoperator.core;

import hostnameoperator.cluster.RouteEdit;
import hostnameoperator.resource.Meta;
import java.util.ArrayList;
import java.util.List;

/** Collects what each feature takes off one route for the {@code release} command. */
public final class RouteRelease {
    public final List<Meta> deleteBefore = new ArrayList<>();
    public final List<RouteEdit> edits = new ArrayList<>();
    public final List<Meta> deleteAfter = new ArrayList<>();
    public final List<String> losses = new ArrayList<>();
    public boolean awaitsGateway;

    /** Says what the hostname loses by these steps. The phrase completes "It would lose ...". */
    public void lose(String what) {
        losses.add(what);
    }

    /** Deletes an object before the route is edited. */
    public void deleteBefore(Meta object) {
        deleteBefore.add(object);
    }

    public void edit(RouteEdit edit) {
        edits.add(edit);
    }

    /** Deletes an object after the route is edited. */
    public void deleteAfter(Meta object) {
        deleteAfter.add(object);
    }

    /** Asks for a short wait before those deletes, because the Gateway may still use the route as it was. */
    public void awaitGateway() {
        awaitsGateway = true;
    }
}
