package hostnameoperator.deploy;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Leadership;
import hostnameoperator.cluster.Watch;
import hostnameoperator.config.Flag;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Permission;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.tls.TlsKinds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the chart's templates read from the code: the RBAC rules, and the values that each flag takes. */
final class Chart {
    private Chart() {}

    static ObjectNode rbacRules() {
        Map<Boolean, List<Permission>> byScope = Kinds.all()
                .filter(kind -> !Watch.routingKinds(TlsKinds.ALL).contains(kind))
                .flatMap(Chart::permissions)
                .collect(Collectors.partitioningBy(right -> right.scope() == Kind.Scope.MANIFEST_NAMESPACE));
        ObjectNode rules = Yaml.object("{}");
        rules.set("cluster", rules(byScope.get(false)).addAll(rules(Permission.EVENTS)));
        ArrayNode crd = rules(List.of(Permission.GET_CRD));
        crd.withArray("/0/resourceNames").add(Kind.PROVIDER_HOST.resource()).add(Kind.POLICY.resource());
        rules.withArray("/cluster").addAll(crd);
        ArrayNode elector = rules(Permission.ELECTION.subList(0, 1)).addAll(rules(Permission.ELECTION.subList(1, 3)));
        elector.withArray("/1/resourceNames").add(Leadership.LEASE);
        rules.set("election", elector);
        rules.set("signIn", rules(Permission.SIGN_IN));
        rules.set("manifestNamespace", rules(byScope.get(true)));
        rules.set(
                "tls",
                rules(Watch.routingKinds(TlsKinds.ALL).stream()
                        .flatMap(Chart::permissions)
                        .toList()));
        rules.set("mirrorStatus", rules(List.of(Permission.MIRROR)));
        return rules;
    }

    static String flagChoices() {
        return Stream.of(Flag.values())
                .flatMap(flag ->
                        flag.names().stream().map(name -> name + ": " + Yaml.MAPPER.valueToTree(flag.choices()) + "\n"))
                .collect(joining());
    }

    private static Stream<Permission> permissions(Kind kind) {
        return Stream.concat(kind.readPermissions().stream(), kind.writePermissions().stream());
    }

    private static ArrayNode rules(List<Permission> permissions) {
        Map<String, ObjectNode> byResource = new LinkedHashMap<>();
        for (Permission right : permissions) {
            String resource = right.plural() + (right.subresource().isEmpty() ? "" : "/" + right.subresource());
            byResource
                    .computeIfAbsent(
                            resource, key -> Yaml.object("{apiGroups: ['%s'], resources: [%s]}", right.group(), key))
                    .withArray("/verbs")
                    .add(right.verb());
        }
        return Yaml.MAPPER.createArrayNode().addAll(byResource.values());
    }
}
