package hostnameoperator.reference;

import static hostnameoperator.reference.Markdown.code;
import static hostnameoperator.reference.Markdown.row;
import static hostnameoperator.reference.Markdown.table;
import static hostnameoperator.sandbox.Lease.aLease;
import static java.util.stream.Collectors.joining;

import hostnameoperator.api.Mode;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.TenantVariable;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.policy.PolicySetting;
import java.util.stream.Stream;

/** Which proxy enforces which field. Each cell is what the planner reports for a site that has that field alone. */
final class ProxySection {
    private static final String HOST = "site.example.com";

    private ProxySection() {}

    static String markdown() {
        return """
    ## What each proxy enforces

    "Another Gateway" has a class that lists the feature `HTTPRouteCORS`, as does NGINX Gateway Fabric from 2.5.
    An Ingress whose controller lacks `ingress-nginx` in its name enforces none of these.

    """
                + table(
                        "Field | Tenant's variable | ingress-nginx | Envoy Gateway | "
                                + "NGINX Gateway Fabric | Another Gateway",
                        Stream.of(PolicyField.values())
                                .map(field -> row(
                                        code(field),
                                        Stream.of(TenantVariable.values())
                                                .filter(variable -> variable.field() == field)
                                                .map(variable -> code(variable.name()))
                                                .collect(joining()),
                                        cell(field, null),
                                        cell(field, FakeCluster.ENVOY),
                                        cell(field, FakeCluster.NGINX),
                                        cell(field, "example.org/other"))));
    }

    /** A null controller stands for an Ingress. */
    private static String cell(PolicyField field, String controller) {
        var cluster = new FakeCluster();
        cluster.flagMode = controller == null ? Mode.INGRESS : Mode.GATEWAY_API;
        cluster.controller = controller;
        cluster.supportsCors = true;
        cluster.deploy(aLease().withHost(HOST));
        cluster.settleWithController(HOST);
        cluster.serveStaffsCertificate(HOST);
        cluster.applyPolicy("site", "{hostnames: [%s], %s: %s}", HOST, field, example(field));
        cluster.settleWithController(HOST);
        PolicySetting setting =
                cluster.settle(HOST).reports().get(0).policy().settings().get(0);
        return switch (setting.standing()) {
            case IN_FORCE -> "Yes";
            case ADJUSTED -> "Yes, but " + setting.why();
            case NOT_IN_FORCE -> (field.restrictsClients() ? "No, and nobody is served: " : "No: ") + setting.why();
            default -> throw new IllegalStateException("There is no answer: " + setting);
        };
    }

    private static String example(PolicyField field) {
        return switch (field) {
            case ALLOW_FROM, DENY_FROM -> "[203.0.113.0/24]";
            case HTTPS_REDIRECT -> "true";
            case RATE_LIMIT -> "{requestsPerSecond: 50}";
            case MAX_CONNECTIONS -> "10000";
            case CORS -> "{allowOrigins: ['*']}";
            case BACKEND_PROTOCOL -> "h2c";
        };
    }
}
