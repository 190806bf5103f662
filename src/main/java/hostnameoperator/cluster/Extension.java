package hostnameoperator.cluster;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A policy or filter of some Gateway implementation, as it is in the cluster. */
public final class Extension implements Parsed {
    private final Document document;
    private @Nullable ObjectNode tree;

    public Extension(Document document) {
        this.document = document;
    }

    /** The policies and filters in a namespace. */
    public static List<Extension> in(ClusterView cluster, String namespace) {
        return cluster.extensions(namespace).stream().map(Extension::new).toList();
    }

    @Override
    public Document document() {
        return document;
    }

    public int contentHash() {
        return JsonTrees.contentHash(json());
    }

    public Ref ref() {
        return meta().ref();
    }

    @Override
    public ObjectNode json() {
        if (tree == null) {
            tree = JsonTrees.parse(document);
        }
        return tree;
    }

    public boolean hasLeaseLabels() {
        return LeaseId.fromLabels(JsonTrees.labels(json())).isPresent();
    }

    /** The UID in its owner reference to a route of this name. That may be an earlier route. */
    public Optional<String> ownerUid(Ref route) {
        return json().at("/metadata/ownerReferences")
                .valueStream()
                .filter(owner -> JsonTrees.names(owner, route))
                .map(owner -> owner.path("uid").asText())
                .findFirst();
    }

    /** Whether this is a policy that names the given route or Gateway as its target. */
    public boolean targets(Ref target) {
        return meta().namespace().equals(target.namespace())
                && targetRefs().anyMatch(reference -> JsonTrees.names(reference, target));
    }

    public Stream<JsonNode> targetRefs() {
        JsonNode spec = json().path("spec");
        return Stream.concat(
                Stream.of(spec.path("targetRef")), spec.path("targetRefs").valueStream());
    }

    /** Its {@code Accepted} condition, for any generation. If there are several, a rejection counts. */
    public Optional<ConditionResult> acceptance() {
        return acceptedConditions().map(JsonTrees::result).min(comparing(ConditionResult::isTrue));
    }

    /** The same, once a controller has reported on the current generation. */
    public Optional<ConditionResult> currentAcceptance() {
        return acknowledged() ? acceptance() : Optional.empty();
    }

    /** Whether a controller has reported on the current generation. */
    public boolean acknowledged() {
        return acceptedConditions().anyMatch(condition -> JsonTrees.isCurrent(condition, meta()));
    }

    private Stream<JsonNode> acceptedConditions() {
        return Stream.concat(
                        json().at("/status/controllers").valueStream(),
                        json().at("/status/ancestors").valueStream())
                .map(status -> JsonTrees.condition(status, Condition.ACCEPTED))
                .filter(condition -> !condition.isMissingNode());
    }
}
