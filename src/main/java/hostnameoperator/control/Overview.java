package hostnameoperator.control;

import hostnameoperator.model.HostnameOperator;
import hostnameoperator.model.HostnameStatus;
import hostnameoperator.model.ProviderHost;
import java.time.Instant;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** A read-only view of the running operator, answered from memory. */
public interface Overview {
    /**
     * One ProviderHost, or the remains of a deleted one.
     *
     * @param name that of the ProviderHost, which is the hostname unless it was made by hand
     * @param updated when its routes were last written, or else first seen
     * @param failures how many tries in a row have failed, if it is failing
     * @param triedAt when the last of them was
     */
    record Hostname(
            String name,
            String hostname,
            String operator,
            ProviderHost.@Nullable Declaration declaration,
            HostnameStatus status,
            Instant updated,
            int failures,
            Instant triedAt) {}

    /** Whether the caches have synced once. */
    boolean synced();

    /** Whether, after that, each hostname has been looked at once. Until then the lists are partial. */
    boolean complete();

    /** Whether work is under way and none has ended for a long time. */
    boolean stuck();

    /** In order of hostname. */
    List<Hostname> hostnames();

    SortedMap<String, HostnameOperator.Status> operators();

    List<String> featuresOff();
}
