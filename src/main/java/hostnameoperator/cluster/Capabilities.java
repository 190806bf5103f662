package hostnameoperator.cluster;

import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Permission;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What this cluster's CRDs and RBAC rules let the operator do.
 *
 * @param unreadable the kinds that cannot be watched
 * @param denied the write permissions that are known to be missing
 * @param recentCrds the kinds whose installed CRD is known to have {@link Kind#recentField}
 * @param hostStatus whether the installed ProviderHost CRD has a status subresource
 * @param missingFields for each of our kinds whose installed CRD is older, the {@link CrdFields} that it lacks
 */
public record Capabilities(
        Map<Kind, Unavailability> unreadable,
        Set<Permission> denied,
        Set<Kind> recentCrds,
        boolean hostStatus,
        Map<Kind, List<String>> missingFields) {

    /** For a cluster with this version's CRDs. */
    public Capabilities(
            Map<Kind, Unavailability> unreadable, Set<Permission> denied, Set<Kind> recentCrds, boolean hostStatus) {
        this(unreadable, denied, recentCrds, hostStatus, Map.of());
    }

    public enum Unavailability {
        NOT_INSTALLED,
        FORBIDDEN,
        /** Each list fails: a conversion webhook is down, or there is a 403 or 404 that nothing confirms. */
        FAILING;

        /** A phrase that follows "because". */
        public String explain(Kind kind) {
            return switch (this) {
                case NOT_INSTALLED -> "the CRD " + kind.resource() + " is not installed";
                case FORBIDDEN -> "the operator may not list and watch " + kind.resource();
                case FAILING -> "the API server fails to list " + kind.resource();
            };
        }
    }

    public boolean canRead(Kind kind) {
        return !unreadable.containsKey(kind);
    }

    /** True if objects of this kind may exist, and the operator cannot see them. */
    public boolean hidden(Kind kind) {
        return !canRead(kind) && !notInstalled(kind);
    }

    /** True if the kind cannot be read, and neither a missing CRD nor a missing permission explains it. */
    public boolean failing(Kind kind) {
        return unreadable.get(kind) == Unavailability.FAILING;
    }

    public boolean notInstalled(Kind kind) {
        return unreadable.get(kind) == Unavailability.NOT_INSTALLED;
    }

    public boolean canWrite(Kind kind) {
        return obstacle(kind).isEmpty();
    }

    /** Why this kind cannot be both read and written, as a phrase that follows "because". */
    public Optional<String> obstacle(Kind kind) {
        Unavailability unavailability = unreadable.get(kind);
        if (unavailability != null) {
            return Optional.of(unavailability.explain(kind));
        }
        return denied.isEmpty() ? Optional.empty() : firstDenied(kind.writePermissions());
    }

    /** Whether the installed CRD has each field that this spec sets. */
    public boolean canStore(Kind kind, Record spec) {
        List<String> missing = missingFields.get(kind);
        return missing == null
                || CrdFields.kept(CrdFields.SPEC, spec, missing)
                        .equals(CrdFields.kept(CrdFields.SPEC, spec, List.of()));
    }

    /** Whether two statuses differ at most in fields that the installed CRD would drop. */
    public boolean isSameStatus(Kind kind, Record wanted, @Nullable Record stored) {
        List<String> missing = missingFields.get(kind);
        return missing == null
                ? wanted.equals(stored)
                : CrdFields.kept(CrdFields.STATUS, wanted, missing)
                        .equals(CrdFields.kept(CrdFields.STATUS, stored, missing));
    }

    /** Why status cannot be copied to ProviderHosts. */
    public Optional<String> mirrorObstacle() {
        return hostStatus
                ? firstDenied(List.of(Permission.MIRROR))
                : Optional.of("the installed ProviderHost CRD has no status subresource");
    }

    public Optional<String> eventsObstacle() {
        return firstDenied(Permission.EVENTS);
    }

    private Optional<String> firstDenied(List<Permission> needed) {
        return needed.stream().filter(denied::contains).findFirst().map(missing -> "the operator may not " + missing);
    }
}
