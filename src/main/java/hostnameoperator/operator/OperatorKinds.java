package hostnameoperator.operator;

import hostnameoperator.api.HostnameOperator;
import hostnameoperator.cluster.Urgency;
import hostnameoperator.cluster.Watch;
import hostnameoperator.resource.Kind;
import java.util.List;

/** The kind that configures the operator. */
public final class OperatorKinds {

    /** Its status counts its hostnames, which is no reason to reconcile them. */
    private static final Watch<HostnameOperator> OPERATOR = Watch.of(
                    Kind.OPERATOR, OperatorDecoder::decode, change -> change.allHostnamesIf(change.ofSpec()))
            .withUrgency(Urgency.BACKLOG)
            .invalidIfHidden(OperatorKinds::invalid);

    public static final List<Watch<?>> ALL = List.of(OPERATOR);

    private OperatorKinds() {}

    private static HostnameOperator invalid(HostnameOperator operator, String hidden) {
        String why = "its CRD is from an earlier version, and hides " + hidden;
        return new HostnameOperator(operator.meta(), operator.spec(), why, operator.status());
    }
}
