package hostnameoperator.core;

import hostnameoperator.resource.Ref;

/**
 * A route that should stop serving, for a cause that can hit many hostnames by mistake.
 *
 * @param why a phrase that follows "because"
 */
public record Removal(Ref route, Type type, String why) {
    public enum Type {
        UNDECLARED,
        OWNERSHIP,
        /** A block or an allow-list that selects by domain deletes it. */
        POLICY,
        /** Such an allow-list makes it a placeholder. */
        CLOSURE
    }
}
