package hostnameoperator.kube.client;

/**
 * Narrows a list. An empty component selects everything.
 *
 * @param labels a label selector
 */
public record ListOptions(String namespace, String name, String labels) {
    public static final ListOptions ALL = new ListOptions("", "", "");

    public static ListOptions in(String namespace) {
        return new ListOptions(namespace, "", "");
    }

    public static ListOptions named(String name) {
        return new ListOptions("", name, "");
    }

    public static ListOptions labelled(String selector) {
        return new ListOptions("", "", selector);
    }

    /** With this namespace, unless it has one. */
    public ListOptions orIn(String other) {
        return namespace.isEmpty() ? new ListOptions(other, name, labels) : this;
    }
}
