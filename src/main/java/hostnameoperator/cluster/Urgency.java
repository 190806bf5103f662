package hostnameoperator.cluster;

/** How soon a hostname is reconciled after a change. */
public enum Urgency {
    /** For a change by a tenant or by staff, and for someone else's edit or delete of what we wrote. */
    URGENT,
    /** For a change that concerns many hostnames. Each is ranked by the state of its routes. */
    BACKLOG,
    /** For a change of status, and for the event of our own write. */
    STATUS;

    public static Urgency urgentIf(boolean urgent) {
        return urgent ? URGENT : STATUS;
    }
}
