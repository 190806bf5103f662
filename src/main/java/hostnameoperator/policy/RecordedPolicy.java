package hostnameoperator.policy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.RouteEdit;
import hostnameoperator.core.EffectivePolicy;
import hostnameoperator.core.FieldReader;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.Sourced;
import hostnameoperator.net.Hostnames;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The annotation in which a route records staff's {@link PolicyField}s, as one spec for each policy's name. While the
 * policies cannot be read, those values stay, and the tenant's can still come and go.
 */
public final class RecordedPolicy {
    private static final String ANNOTATION = "/metadata/annotations/hostname.akash.network~1policy";

    /** Stands for a policy that set the route's allow-list, and whose name is not known any more. */
    private static final String NAMELESS = "unknown";

    private RecordedPolicy() {}

    /** The values that a hostname keeps. There are none while the policies can be read. */
    public static List<Sourced<HostnamePolicy.Spec>> kept(EffectivePolicy policy, List<Route> routes) {
        return routes.stream()
                .filter(route -> policy.unknown().isPresent() && route.lease().isPresent())
                .flatMap(route -> of(route).stream())
                .flatMap(List::stream)
                .toList();
    }

    /** The annotation may have been edited by hand, so it is validated as a policy is. */
    static Optional<List<Sourced<HostnamePolicy.Spec>>> of(Route route) {
        String text = route.json().at(ANNOTATION).textValue();
        try {
            return Optional.ofNullable(text == null ? null : Json.MAPPER.readTree(text))
                    .map(policies -> policies.propertyStream()
                            .filter(policy -> Hostnames.isDnsName(policy.getKey()))
                            .map(policy -> new Sourced<>(spec(policy.getValue()), policy.getKey()))
                            .toList());
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }

    private static HostnamePolicy.Spec spec(JsonNode fields) {
        return PolicyDecoder.spec(new FieldReader(Json.object().set("spec", fields)));
    }

    /** An allow-list of staff's alone needs no record, because the route's mark has it. */
    static RouteEdit write(EffectivePolicy policy, @Nullable List<String> staffsAllowList) {
        ObjectNode policies = Json.object();
        for (PolicyField field : PolicyField.values()) {
            policy.byStaff(field)
                    .filter(unused -> field != PolicyField.ALLOW_FROM)
                    .ifPresent(set -> put(policies, set.policy(), field, set.value()));
        }
        if (policies.isEmpty() && !policy.tenant().clients().hasList()) {
            return route -> JsonTrees.set(route, ANNOTATION, null);
        }
        if (staffsAllowList != null) {
            put(
                    policies,
                    policy.sourceOf(PolicyField.ALLOW_FROM).orElse(NAMELESS),
                    PolicyField.ALLOW_FROM,
                    staffsAllowList);
        }
        return route -> JsonTrees.set(route, ANNOTATION, policies.toString());
    }

    private static void put(ObjectNode policies, String name, PolicyField field, Object value) {
        policies.withObjectProperty(name).set(field.toString(), Json.MAPPER.valueToTree(value));
    }
}
