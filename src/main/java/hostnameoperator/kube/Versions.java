package hostnameoperator.kube;

/**
 * Resource versions of one kind are decimal numbers that only grow, until etcd is restored. That leads to a new list.
 */
final class Versions {
    private Versions() {}

    static boolean newer(String a, String b) {
        return a.length() == b.length() ? a.compareTo(b) > 0 : a.length() > b.length();
    }
}
