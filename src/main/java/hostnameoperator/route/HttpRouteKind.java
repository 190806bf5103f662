package hostnameoperator.route;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.model.Attachment;
import hostnameoperator.model.Condition;
import hostnameoperator.model.Kind;
import hostnameoperator.model.Meta;
import hostnameoperator.model.ProviderHost;
import hostnameoperator.model.Reason;
import hostnameoperator.model.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An HTTPRoute. Fields that the API server defaults are written out, so that they never look like a difference. */
final class HttpRouteKind implements RouteKind {
    private static final String FILTER_GROUP = Kind.SNIPPETS_FILTER.group();
    private static final String FILTER_KIND = Kind.SNIPPETS_FILTER.toString();

    @Override
    public void shape(ObjectNode route, RouteSpec spec) {
        Attachment attachment = spec.attachment();
        if (attachment != null) {
            ParentRefs.attach(route, attachment);
        }
        ProviderHost.Declaration declared = spec.declaration();
        ObjectNode httpRoute = route.withObject("/spec");
        httpRoute.putArray("hostnames").add(declared.hostname());
        Predicate<JsonNode> isService = ref -> ref.path("name").asText().equals(declared.serviceName());
        Predicate<JsonNode> isRoot = match -> match.at("/path/value").asText().equals("/");
        ObjectNode rule = Trees.only(
                httpRoute,
                "rules",
                r -> r.path("backendRefs").valueStream().anyMatch(isService)
                        && r.path("matches").valueStream().anyMatch(isRoot));
        Trees.only(rule, "matches", isRoot)
                .remove(List.of("headers", "queryParams", "method"))
                .withObject("/path")
                .put("type", "PathPrefix")
                .put("value", "/");
        Trees.only(rule, "backendRefs", isService)
                .put("group", "")
                .put("kind", "Service")
                .put("name", declared.serviceName())
                .put("port", declared.externalPort())
                .put("weight", 1)
                .remove("namespace");
        editFilters(rule, spec.filters());
        spec.https().shapeHttpRoute(route, declared.hostname());
    }

    static void editFilters(ObjectNode rule, RouteSpec.FilterEdit edit) {
        if (edit.equals(RouteSpec.FilterEdit.NONE)) {
            return;
        }
        ArrayNode filters = rule.withArray("/filters");
        Set<String> missing = new TreeSet<>(edit.attach());
        // Of two references to our filter the second goes, because each would repeat its directives.
        filters.removeIf(filter -> snippetsFilter(filter)
                .filter(name -> edit.detach().contains(name) || (edit.attach().contains(name) && !missing.remove(name)))
                .isPresent());
        missing.forEach(name -> filters.addObject()
                .put("type", "ExtensionRef")
                .putObject("extensionRef")
                .put("group", FILTER_GROUP)
                .put("kind", FILTER_KIND)
                .put("name", name));
        if (filters.isEmpty()) {
            rule.remove("filters");
        }
    }

    static Set<String> filters(JsonNode route) {
        return route.at("/spec/rules")
                .valueStream()
                .flatMap(rule -> rule.path("filters").valueStream())
                .flatMap(filter -> snippetsFilter(filter).stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static Optional<String> snippetsFilter(JsonNode filter) {
        return Optional.of(filter.path("extensionRef"))
                .filter(ref -> ref.path("group").asText().equals(FILTER_GROUP))
                .filter(ref -> ref.path("kind").asText().equals(FILTER_KIND))
                .map(ref -> ref.path("name").asText());
    }

    @Override
    public List<String> hostnames(JsonNode route) {
        return route.at("/spec/hostnames").valueStream().map(JsonNode::asText).toList();
    }

    @Override
    public Optional<Attachment> attachment(JsonNode route) {
        return ParentRefs.ours(route);
    }

    @Override
    public boolean everAdmitted(JsonNode route) {
        return Trees.verdict(parentCondition(route, Condition.ACCEPTED)).holds();
    }

    @Override
    public Verdict admission(JsonNode route, Meta meta) {
        List<Verdict> current = Stream.of(Condition.ACCEPTED, "ResolvedRefs")
                .map(type -> parentCondition(route, type))
                .filter(condition -> Trees.isCurrent(condition, meta))
                .map(Trees::verdict)
                .toList();
        if (current.stream().filter(Verdict::holds).count() == 2) {
            return Verdict.yes(Reason.ADMITTED, "The Gateway has accepted the HTTPRoute.");
        }
        return current.stream()
                .filter(Verdict::fails)
                .findFirst()
                .map(refusal -> refusal.saying("The Gateway does not serve the HTTPRoute (%s): %s"
                        .formatted(refusal.reason(), refusal.message())))
                .orElse(Verdict.unknown(
                        Reason.AWAITING_CONTROLLER,
                        "The Gateway has not reported on the HTTPRoute yet. If this lasts, check its controller."));
    }

    /** What our parent says of the route, or a missing node. */
    private static JsonNode parentCondition(JsonNode route, String type) {
        // On a Gateway with one listener, NGINX Gateway Fabric reports under that listener's name though we gave none.
        Predicate<Attachment> isOurs = reporter -> ParentRefs.ours(route)
                .filter(ours -> ours.equals(reporter)
                        || (ours.listener().isEmpty() && ours.ref().equals(reporter.ref())))
                .isPresent();
        return newest(route, type, isOurs);
    }

    /**
     * The last report by our parent. Just after a change of parent, it is still the former one that serves the route.
     */
    static JsonNode lastReport(JsonNode route) {
        JsonNode ours = parentCondition(route, Condition.ACCEPTED);
        return ours.isMissingNode() ? newest(route, Condition.ACCEPTED, any -> true) : ours;
    }

    private static JsonNode newest(JsonNode route, String type, Predicate<Attachment> reporter) {
        return route.at("/status/parents")
                .valueStream()
                .filter(parent -> ParentRefs.read(parent.path("parentRef"), route)
                        .filter(reporter)
                        .isPresent())
                .map(parent -> Trees.condition(parent, type))
                .max(Comparator.comparingLong(
                        condition -> condition.path("observedGeneration").asLong()))
                .orElse(JsonNodeFactory.instance.missingNode());
    }
}
