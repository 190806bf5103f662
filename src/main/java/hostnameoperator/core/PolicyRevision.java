package hostnameoperator.core;

import hostnameoperator.api.HostnamePolicy;

/** Identifies one spec of one HostnamePolicy. A change of status does not change it. */
public record PolicyRevision(String uid, long generation) {
    public static PolicyRevision of(HostnamePolicy policy) {
        return new PolicyRevision(policy.meta().uid(), policy.meta().generation());
    }
}
