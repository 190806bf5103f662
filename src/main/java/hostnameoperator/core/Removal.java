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
        /** No TXT record is found that allows the owner, as with a broken resolver. */
        OWNERSHIP,
        /** A TXT record is found, and does not list the owner. */
        OWNER_RECORD,
        /** A block or an allow-list that selects by domain deletes it. */
        POLICY,
        /** Such an allow-list makes it a placeholder. */
        CLOSURE;

        public boolean isRefusal() {
            return this == OWNERSHIP || this == OWNER_RECORD;
        }
    }
}
