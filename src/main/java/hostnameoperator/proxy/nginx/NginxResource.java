package hostnameoperator.proxy.nginx;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.net.Hostnames;
import hostnameoperator.proxy.spi.PolicyExtension;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Map;

/** A policy or SnippetsFilter that a route should have, with the options that it carries. */
record NginxResource(Kind kind, Ref route, Map<NginxOption, NginxOption.Value> options) {

    static final String LOCATION = "http.server.location";

    /** Whether we made this object for the route, or the Go operator did. That names its filter like the route. */
    static boolean belongsTo(Extension extension, Ref route) {
        Meta meta = extension.meta();
        boolean ourName = meta.name().equals(Hostnames.childName(route.name()));
        if (meta.kind() == NginxKinds.SNIPPETS_FILTER) {
            return (ourName || meta.name().equals(route.name()))
                    && !PolicyExtension.is(extension)
                    && (extension.hasLeaseLabels() || extension.ownerUid(route).isPresent());
        }
        return NginxKinds.ALL.contains(meta.kind()) && ourName && extension.hasLeaseLabels();
    }

    static void putSnippet(ObjectNode spec, String directives) {
        spec.putArray("snippets").addObject().put("context", LOCATION).put("value", directives);
    }

    Ref ref() {
        return new Ref(kind, route.namespace(), Hostnames.childName(route.name()));
    }

    /** Whether an existing object carries just these options. */
    boolean matchesSpecOf(Extension existing) {
        return JsonTrees.edited(existing.json(), this::applyTo).isEmpty();
    }

    /** Sets the fields of {@code spec} that we own. All others stay. */
    void applyTo(ObjectNode object) {
        ObjectNode spec = object.withObject("/spec");
        if (kind == NginxKinds.SNIPPETS_FILTER) {
            putSnippet(
                    spec,
                    options.values().stream().map(NginxOption.Value::snippet).collect(joining()));
            return;
        }
        JsonTrees.target(
                kind == NginxKinds.CLIENT_POLICY
                        ? spec.withObject("/targetRef")
                        : JsonTrees.only(spec, "targetRefs", any -> true),
                route);
        for (NginxOption option : NginxOption.values()) {
            List<String> fields = option.preferredKind() == kind ? option.policyFields() : List.of();
            NginxOption.Value value = options.get(option);
            for (int i = 0; i < fields.size(); i++) {
                JsonTrees.set(
                        spec,
                        fields.get(i),
                        value == null ? null : value.fields().get(i));
            }
        }
    }
}
