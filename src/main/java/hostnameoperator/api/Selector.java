package hostnameoperator.api;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One entry of a HostnamePolicy's {@code hostnames}, {@code domains}, {@code patterns} or {@code owners}. */
public record Selector(Type type, String value) {
    /** In order of precedence. */
    public enum Type {
        HOSTNAME,
        DOMAIN,
        PATTERN,
        OWNER
    }

    /**
     * All that select a hostname, from the highest precedence to the lowest.
     *
     * @param patterns those that are in use, because they cannot be derived from the hostname
     */
    public static List<Selector> of(String hostname, @Nullable String owner, Collection<Selector> patterns) {
        Stream<String> domains = Stream.iterate(
                hostname,
                domain -> !domain.isEmpty(),
                domain -> domain.contains(".") ? domain.substring(domain.indexOf('.') + 1) : "");
        return Stream.of(
                        Stream.of(new Selector(Type.HOSTNAME, hostname)),
                        domains.map(domain -> new Selector(Type.DOMAIN, domain)),
                        patterns.stream().filter(pattern -> matches(pattern.value, hostname)),
                        Stream.ofNullable(owner).map(address -> new Selector(Type.OWNER, address)))
                .flatMap(each -> each)
                .toList();
    }

    public static List<Selector> patternsOf(Collection<HostnamePolicy> policies) {
        return policies.stream()
                .flatMap(policy -> policy.spec().selectors())
                .filter(selector -> selector.type == Type.PATTERN)
                .distinct()
                .toList();
    }

    /** A regular expression would backtrack, and a tenant chooses the hostname. */
    private static boolean matches(String pattern, String hostname) {
        String[] parts = pattern.split("\\*", -1);
        String last = parts[parts.length - 1];
        int end = hostname.startsWith(parts[0]) ? parts[0].length() : -1;
        for (int i = 1; i < parts.length - 1 && end >= 0; i++) {
            int start = hostname.indexOf(parts[i], end);
            end = start < 0 ? -1 : start + parts[i].length();
        }
        return end >= 0 && end <= hostname.length() - last.length() && hostname.endsWith(last);
    }

    /** Itself, and the wider domains that select all that it does. */
    public List<Selector> covering() {
        return type == Type.OWNER || type == Type.PATTERN
                ? List.of(this)
                : of(value, null, List.of()).stream()
                        .filter(each -> each.type == type || each.type == Type.DOMAIN)
                        .toList();
    }

    public String indexKey() {
        return type + "/" + value;
    }
}
