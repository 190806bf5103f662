package hostnameoperator.plan.dns;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.api.Reason;
import hostnameoperator.net.Lookup;
import hostnameoperator.net.Queries;
import hostnameoperator.net.Query;
import hostnameoperator.plan.ResolvedHostname;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The DNS part of a draft: the queries that the plan depends on, and what follows from their answers. */
public final class DnsPlan {
    private final Map<Query, Optional<Lookup>> answers = new HashMap<>();
    private final Set<Query> wrong = new HashSet<>();
    private final List<ProviderDnsFault> providerFaults = new ArrayList<>();
    private String tenant = "";
    private @Nullable ConditionResult orderObstacle;
    private HostnameRecord.@Nullable Refusal refusal;

    /** The latest answer, if there is one. Either way, the hostname is planned again when a new one arrives. */
    Optional<Lookup> lookUp(ResolvedHostname host, Query query) {
        tenant = host.declaration().lease().owner();
        return answers.computeIfAbsent(query, host.context().lookups());
    }

    void markWrong(Collection<Query> answered) {
        wrong.addAll(answered);
    }

    public Queries queries() {
        return new Queries(tenant, Map.copyOf(answers), Set.copyOf(wrong));
    }

    void holdOrder(String message) {
        holdOrder(ConditionResult.ofFalse(Reason.WAITING_FOR_DNS, message));
    }

    public void holdOrder(ConditionResult why) {
        if (orderObstacle == null) {
            orderObstacle = why;
        }
    }

    void setRefusal(HostnameRecord.Refusal stored) {
        refusal = stored;
    }

    /** The refusal to store. It means nothing unless the hostname's routes were planned. */
    public Optional<HostnameRecord.Refusal> refusal() {
        return Optional.ofNullable(refusal);
    }

    /** Why no certificate may be ordered yet. It is never a reason to remove one. {@link CaaCheck} is separate. */
    public Optional<ConditionResult> orderObstacle() {
        return Optional.ofNullable(orderObstacle);
    }

    public boolean allowsOrder() {
        return orderObstacle == null;
    }

    void reportToStaff(ProviderDnsFault fault) {
        providerFaults.add(fault);
    }

    public List<ProviderDnsFault> providerFaults() {
        return List.copyOf(providerFaults);
    }
}
