package hostnameoperator.model;

/** Names an object. The namespace is empty for a kind that has none. */
public record Ref(Kind kind, String namespace, String name) {
    @Override
    public String toString() {
        return kind + " " + (namespace.isEmpty() ? "" : namespace + "/") + name;
    }
}
