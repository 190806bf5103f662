package hostnameoperator.kube.store;

/**
 * Resource versions of one kind are decimal numbers that only grow, until etcd is restored. That causes a new list.
 */
final class ResourceVersions {
    private ResourceVersions() {}

    static boolean newer(String a, String b) {
        return a.length() == b.length() ? a.compareTo(b) > 0 : a.length() > b.length();
    }
}
