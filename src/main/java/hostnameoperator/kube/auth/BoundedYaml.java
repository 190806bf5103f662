package hostnameoperator.kube.auth;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * Reads YAML that is safe to turn into JSON. JSON has no aliases, so each one becomes a copy. A few lines could
 * otherwise describe a tree that is endless, or too deep for the stack, or too large for the heap.
 */
public final class BoundedYaml extends SafeConstructor {
    private static final int MAX_DEPTH = 50;

    /** How much the aliases of one input may repeat, in characters. */
    private static final long MAX_REPEATED = 2 * 1024 * 1024;

    /** What a value counts for apart from its text, because even an empty one takes memory. */
    private static final int VALUE_SIZE = 16;

    private final IdentityHashMap<Node, Extent> measured = new IdentityHashMap<>();
    private final Set<Node> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());
    private long repeated;

    /** Of a value with its aliases copied. */
    private record Extent(long size, int depth) {}

    private BoundedYaml(LoaderOptions options) {
        super(options);
        options.setNestingDepthLimit(MAX_DEPTH);
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    }

    /** A key may not be given twice. */
    public static Yaml forObjects() {
        var options = new LoaderOptions();
        options.setAllowDuplicateKeys(false);
        return new Yaml(new BoundedYaml(options));
    }

    /** Dates stay text, because a context may be named 2026-01-31. */
    static Yaml forKubeconfig() {
        var constructor = new BoundedYaml(new LoaderOptions());
        constructor.yamlConstructors.put(Tag.TIMESTAMP, constructor.new ConstructYamlStr());
        return new Yaml(constructor);
    }

    /** A document's root comes first, so all of a document is measured before any of it is built. */
    @Override
    protected Object constructObject(Node node) {
        if (!measured.containsKey(node)) {
            measured.clear();
            measure(node);
        }
        try {
            return super.constructObject(node);
        } catch (YAMLException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new Refusal("a value does not fit its tag", node);
        }
    }

    private Extent measure(Node node) {
        Extent known = measured.get(node);
        if (known != null) {
            repeated += known.size;
            if (repeated > MAX_REPEATED) {
                throw new Refusal("aliases repeat too much", node);
            }
            return known;
        }
        if (!enclosing.add(node)) {
            throw new Refusal("an anchor contains an alias of itself", node);
        }
        long size = VALUE_SIZE
                + (node instanceof ScalarNode scalar ? scalar.getValue().length() : 0L);
        int depth = 0;
        for (Node child : children(node)) {
            Extent extent = measure(child);
            size += extent.size;
            depth = Math.max(depth, extent.depth + 1);
        }
        if (depth > MAX_DEPTH) {
            throw new Refusal("values are nested more than " + MAX_DEPTH + " deep", node);
        }
        enclosing.remove(node);
        var extent = new Extent(size, depth);
        measured.put(node, extent);
        return extent;
    }

    private static List<Node> children(Node node) {
        if (node instanceof MappingNode mapping) {
            return mapping.getValue().stream()
                    .flatMap(entry -> Stream.of(entry.getKeyNode(), entry.getValueNode()))
                    .toList();
        }
        return node instanceof SequenceNode sequence ? sequence.getValue() : List.of();
    }

    private static final class Refusal extends MarkedYAMLException {
        private static final long serialVersionUID = 1L;

        Refusal(String problem, Node node) {
            super(null, null, problem, node.getStartMark());
        }
    }
}
