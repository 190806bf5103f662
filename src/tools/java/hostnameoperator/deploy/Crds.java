package hostnameoperator.deploy;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.OptionRange;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.resource.Kind;
import hostnameoperator.sandbox.Yaml;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Our CRDs, and our extended one for ProviderHost. */
public final class Crds {
    private static final String AGE = "{name: Age, type: date, jsonPath: .metadata.creationTimestamp}";
    private static final String STATE = "{name: State, type: string, jsonPath: .status.state}";
    private static final String MESSAGE = "{name: Message, type: string, jsonPath: .status.message, priority: 1}";
    private static final String REASON = condition("Reason", "Ready", "reason");

    private Crds() {}

    public static List<ObjectNode> ours() {
        return List.of(operator(), policy(), binding(), record());
    }

    private static ObjectNode binding() {
        return crd(
                Kind.BINDING,
                "hb",
                root(
                        "The status of one ProviderHost, and the routes that the operator manages for it. Only "
                                + "the operator writes it.",
                        Schemas.of(
                                HostnameBinding.Spec.class,
                                "What the ProviderHost asks for, and the routes that serve it."),
                        hostnameStatus()),
                "{name: Site, type: string, jsonPath: .status.diagnosis.site}",
                "{name: Reason, type: string, jsonPath: .status.diagnosis.reason}",
                "{name: Actor, type: string, jsonPath: .status.diagnosis.actor}",
                STATE,
                condition("Serving", "Serving", "status"),
                "{name: Service, type: string, jsonPath: .spec.serviceName}",
                "{name: Lease namespace, type: string, jsonPath: .spec.leaseNamespace}",
                AGE,
                wide(condition("Serving reason", "Serving", "reason")),
                wide(condition("DNS", "DNSReady", "reason")),
                wide("{name: Certificate expires, type: string, jsonPath: .status.certificateExpiry}"),
                MESSAGE);
    }

    private static ObjectNode operator() {
        ObjectNode root = root(
                "Says how a set of hostnames is routed, and reports on them.",
                Schemas.of(
                        HostnameOperator.Spec.class,
                        "A field left unset takes its value from the operator's flags, unless inherit is true."),
                Schemas.of(HostnameOperator.Status.class, "The status of its hostnames."));
        root.withObject("/properties/metadata").put("type", "object");
        GatewayImplementations.names()
                .forEach(root.withArray("/properties/spec/properties/gateway/properties/provider/enum")::add);
        Schemas.addRule(
                root,
                "self.metadata.name == 'default' || (has(self.spec) && has(self.spec.domains) && "
                        + "size(self.spec.domains) > 0)",
                "spec.domains must list at least one domain, unless the HostnameOperator is named default");
        return crd(
                Kind.OPERATOR,
                "ho",
                root,
                "{name: Mode, type: string, jsonPath: .spec.mode}",
                condition("Ready", "Ready", "status"),
                REASON,
                condition("Progressing", "Progressing", "status"),
                condition("Serving", "Serving", "status"),
                "{name: Hostnames, type: integer, jsonPath: .status.hostnames.total}",
                "{name: Active, type: integer, jsonPath: .status.hostnames.ready}",
                AGE);
    }

    private static ObjectNode policy() {
        ObjectNode spec = Schemas.of(
                HostnamePolicy.Spec.class,
                "For each field, the policy that names the hostname wins, then the longest domain, then a pattern, "
                        + "then the owner, then the older policy.");
        spec.withObject("/properties/options").put("minProperties", 1).remove("required");
        spec.withObject("/properties/options").set("properties", policyOptions());
        Schemas.addRule(
                spec,
                Stream.of("hostnames", "domains", "patterns", "owners")
                        .map(field -> "(has(self.%s) && size(self.%1$s) > 0)".formatted(field))
                        .collect(joining(" || ")),
                "the policy selects nothing: list at least one entry in hostnames, domains, patterns or owners");
        ObjectNode root = root(
                "Makes an exception for some hostnames, such as a block, a higher limit or an allow-list.",
                spec,
                Schemas.of(HostnamePolicy.Status.class, "Whether the policy is valid and in force."));
        root.withArray("/required").add("spec");
        return crd(
                Kind.POLICY,
                "hp",
                root,
                "{name: Hostnames, type: integer, jsonPath: .status.hostnames}",
                condition("Accepted", "Accepted", "status"),
                condition("Enforced", "Enforced", "status"),
                "{name: Block, type: string, jsonPath: .spec.block.reason}",
                AGE);
    }

    private static ObjectNode record() {
        ObjectNode root = Yaml.object("{type: object}")
                .put("description", "What the operator must not forget about a hostname. Only the operator writes it.");
        root.withObject("/properties").set("spec", Schemas.of(HostnameRecord.Spec.class, "What has been recorded."));
        ObjectNode crd = crd(
                Kind.RECORD,
                "hrec",
                root,
                "{name: Former holder, type: string, jsonPath: '.spec.formerHolders[0].owner'}",
                "{name: Refused, type: string, jsonPath: .spec.refusal.owner}",
                "{name: Reserved by, type: string, jsonPath: .spec.reservedBy}",
                AGE);
        crd.withObject("/spec/versions/0").remove("subresources");
        return crd;
    }

    private static ObjectNode policyOptions() {
        ObjectNode options = Yaml.object("{}");
        for (HttpOption option : HttpOption.values()) {
            OptionRange.of(option)
                    .ifPresent(range -> options.putObject(option.toString())
                            .put("type", "integer")
                            .put("format", "int64")
                            .put("minimum", range.min())
                            .put("maximum", range.max())
                            .put(
                                    "description",
                                    "From %d to %s."
                                            .formatted(range.min(), option.describe(Long.toString(range.max())))));
        }
        options.putObject(HttpOption.PROXY_BUFFERING_DISABLE.toString())
                .put("type", "boolean")
                .put("description", "If true, the proxy does not buffer responses.");
        ObjectNode cases = Yaml.object("{type: array, minItems: 1, items: {type: string}}")
                .put("maxItems", HttpOptions.CASES.size())
                .put("description", "When the proxy tries again. Put a status code in quotes.");
        cases.withObject("/items")
                .put("pattern", HttpOptions.CASES.stream().sorted().collect(joining("|", "^(", ")$")));
        return options.set(HttpOption.NEXT_CASES.toString(), cases);
    }

    /** Like the stock schema, it requires and bounds nothing: the provider's daemon must never be refused. */
    static ObjectNode providerHost() {
        ObjectNode spec = Yaml.object("{type: object, description: \"Written by the provider's daemon.\"}");
        Stream.of("hostname", "owner", "provider", "service_name")
                .forEach(field -> spec.withObject("/properties/" + field).put("type", "string"));
        Stream.of("dseq", "gseq", "oseq", "external_port")
                .forEach(field -> spec.withObject("/properties/" + field).put("type", "integer"));
        ObjectNode status = hostnameStatus();
        status.withObject("/properties")
                .remove(List.of("certificateExpiry", "history", "verified", "diagnosis", "outages"));
        // The daemon may send an empty status along, so that requires nothing either.
        ObjectNode crd = crd(
                Kind.PROVIDER_HOST,
                "ph",
                root("A tenant's request for a hostname.", spec, status.without("required")),
                STATE,
                REASON,
                "{name: Service, type: string, jsonPath: .spec.service_name}",
                AGE,
                MESSAGE);
        // A cluster that once stored this version refuses a CRD that does not list it.
        ObjectNode retired = Yaml.object("{name: v2beta1, served: false, storage: false}");
        retired.withObject("/schema/openAPIV3Schema")
                .put("type", "object")
                .withObject("/properties")
                .set("spec", spec);
        crd.withArray("/spec/versions").add(retired);
        return crd;
    }

    private static ObjectNode hostnameStatus() {
        return Schemas.of(HostnameStatus.class, "The status of the hostname.");
    }

    private static String condition(String column, String type, String field) {
        return "{name: %s, type: string, jsonPath: '.status.conditions[?(@.type==\"%s\")].%s'}"
                .formatted(column, type, field);
    }

    private static String wide(String column) {
        return "{priority: 1, " + column.substring(1);
    }

    private static ObjectNode root(String description, ObjectNode spec, ObjectNode status) {
        ObjectNode root = Yaml.object("{type: object}").put("description", description);
        root.withObject("/properties").<ObjectNode>set("spec", spec).set("status", status);
        return root;
    }

    private static ObjectNode crd(Kind kind, String shortName, ObjectNode schema, String... columns) {
        ObjectNode crd = Yaml.object(
                """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata:
                  name: %s
                  annotations: {helm.sh/resource-policy: keep}
                spec:
                  group: %s
                  scope: Namespaced
                  names: {kind: %s, plural: %s, singular: %s, shortNames: [%s]}
                  versions:
                    - {name: %s, served: true, storage: true, subresources: {status: {}}, additionalPrinterColumns: [%s]}
                """,
                kind.resource(),
                kind.group(),
                kind,
                kind.plural(),
                kind.toString().toLowerCase(Locale.ROOT),
                shortName,
                kind.apiVersion().substring(kind.group().length() + 1),
                String.join(", ", columns));
        crd.withObject("/spec/versions/0/schema").set("openAPIV3Schema", schema);
        return crd;
    }
}
