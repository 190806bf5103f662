package hostnameoperator.core;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import org.jspecify.annotations.Nullable;

/** One write to a route, or to a policy, filter, Certificate or ListenerSet of a route. */
public sealed interface Action extends Write {

    /**
     * Creates an object.
     *
     * @param owner a route that is created earlier in the same plan, so that its UID is not known yet
     * @param finalJson what the object will be in the end. It differs from {@code json} only for a placeholder, which
     *     the next plan updates.
     */
    record Create(Ref target, String json, @Nullable Ref owner, String finalJson) implements Action {
        public Create(Ref target, String json, @Nullable Ref owner) {
            this(target, json, owner, json);
        }

        /** The object's JSON, with the UID that its owner has been given. */
        public String jsonOwnedBy(Meta route) {
            ObjectNode object = JsonTrees.parse(json);
            JsonTrees.own(object, route.ref(), route.uid());
            return object.toString();
        }
    }

    /** Replaces an object, unless it has changed since it was read. */
    record Update(Document before, String json) implements Action {
        public Update {
            if (before.partial()) {
                throw new IllegalArgumentException("An update from a partial copy would lose fields of "
                        + before.meta().ref());
            }
        }

        @Override
        public Ref target() {
            return before.meta().ref();
        }
    }

    /**
     * Deletes an object, unless it has changed since it was read.
     *
     * @param atOnce whether a HostnamePolicy asks for it, so that it does not wait for live reads of ProviderHosts
     * @param lost names what staff have added to it by hand and no other object has, or is null
     */
    record Delete(
            Meta object,
            String why,
            boolean atOnce,
            @Nullable String lost) implements Action {
        public Delete(Meta object, String why) {
            this(object, why, false, null);
        }

        @Override
        public Ref target() {
            return object.ref();
        }
    }
}
