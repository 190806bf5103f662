package hostnameoperator.check;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Snapshot;
import hostnameoperator.net.Cidr;
import hostnameoperator.net.Hostnames;
import hostnameoperator.plan.Plan;
import hostnameoperator.preview.HandEdits;
import hostnameoperator.preview.Preview;
import hostnameoperator.proxy.ProxyPlanner;
import hostnameoperator.proxy.ingressnginx.SourceRanges;
import java.util.List;

/** Turns the limits and allow-lists that staff have put on routes by hand into HostnamePolicies in the values. */
public record HandSettings(Report report) {

    public void add(Plan plan, Preview preview) {
        Snapshot snapshot = plan.snapshot();
        if (snapshot.declaration().isEmpty()) {
            return;
        }
        HttpOptions wanted = snapshot.policy()
                .applyTo(requireNonNullElse(plan.resolutions().get(0).options(), HttpOptions.DEFAULTS));
        ObjectNode spec = Json.object();
        preview.changes().stream()
                .filter(change -> !change.action().equals(change.toRoute() ? "delete" : "create"))
                .flatMap(change -> change.fields().stream())
                .forEach(field -> ProxyPlanner.limitsToKeep(field, wanted)
                        .forEach((option, value) -> spec.withObject("/options").put(option.toString(), value)));
        if (snapshot.policy().allowFrom().isEmpty()) {
            allowList(snapshot).forEach(cidr -> spec.withArray("/allowFrom").add(cidr));
        }
        if (!spec.isEmpty()) {
            ObjectNode policy = report.values()
                    .withObject("/hostnamePolicies")
                    .withObjectProperty(Hostnames.childName("by-hand." + snapshot.hostname()));
            policy.putIfAbsent("hostnames", policy.arrayNode().add(snapshot.hostname()));
            spec.path("options")
                    .forEachEntry(
                            (option, value) -> policy.withObject("/options").set(option, value));
            policy.setAll((ObjectNode) spec.without("options"));
        }
    }

    /** Empty unless a policy can say just the same. */
    private static List<String> allowList(Snapshot snapshot) {
        List<String> directives = HandEdits.inFilters(snapshot).stream()
                .filter(directive -> directive.matches("(allow|deny) .*"))
                .toList();
        List<String> ranges = directives.indexOf("deny all") > 0
                ? directives.subList(0, directives.indexOf("deny all")).stream()
                        .map(directive -> directive.replaceFirst("^allow ", ""))
                        .toList()
                : snapshot.routes().stream()
                        .filter(route -> route.lease().isPresent() && isServedByIngressNginx(route, snapshot))
                        .findFirst()
                        .map(SourceRanges::allowedByHand)
                        .orElse(List.of());
        List<String> cidrs =
                ranges.stream().flatMap(range -> Cidr.typed(range).stream()).toList();
        return cidrs.size() == ranges.size() && cidrs.size() <= HostnamePolicy.MAX_CIDRS ? cidrs : List.of();
    }

    private static boolean isServedByIngressNginx(Route route, Snapshot snapshot) {
        return route.parentRef()
                .flatMap(snapshot.parents()::ingressClass)
                .filter(found -> found.controller().contains("ingress-nginx"))
                .isPresent();
    }
}
