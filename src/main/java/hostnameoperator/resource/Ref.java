package hostnameoperator.resource;

/** Names an object. The namespace is empty for a kind that has none. */
public record Ref(Kind kind, String namespace, String name) {

    /** Written out, because this is the key of most maps and a record's own methods are slower. */
    @Override
    public boolean equals(Object other) {
        return other instanceof Ref that
                && name.equals(that.name)
                && namespace.equals(that.namespace)
                && kind.equals(that.kind);
    }

    @Override
    public int hashCode() {
        return (kind.hashCode() * 31 + namespace.hashCode()) * 31 + name.hashCode();
    }

    @Override
    public String toString() {
        return kind + " " + (namespace.isEmpty() ? "" : namespace + "/") + name;
    }
}
