package hostnameoperator.net;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The clients that a site serves, as canonical CIDRs.
 *
 * @param allow null if there is no allow-list. An empty one has nobody.
 * @param deny these are refused even if they are allowed
 */
public record Clients(@Nullable List<String> allow, List<String> deny) {
    public static final List<String> ALL_ADDRESSES = List.of("0.0.0.0/0", "::/0");
    public static final Clients EVERYONE = new Clients(null, List.of());
    public static final Clients NOBODY = new Clients(List.of(), List.of());

    public static Clients of(@Nullable List<String> allow, @Nullable List<String> deny) {
        return new Clients(allow, requireNonNullElse(deny, List.of()));
    }

    public List<String> allowed() {
        return requireNonNullElse(allow, ALL_ADDRESSES);
    }

    public boolean hasList() {
        return !equals(EVERYONE);
    }

    public boolean allowsNobody() {
        return allowed().isEmpty();
    }

    /** The clients that both serve. Two CIDRs overlap only if one contains the other. */
    public Clients and(Clients other) {
        List<String> both = allow == null ? other.allow : allow;
        if (allow != null && other.allow != null) {
            both = distinct(
                    allow.stream().filter(inside(other.allow)),
                    other.allow.stream().filter(inside(allow)));
        }
        return new Clients(both, distinct(deny.stream(), other.deny.stream()));
    }

    /** At least the clients that either serves. */
    public Clients or(Clients other) {
        return new Clients(
                allow == null || other.allow == null ? null : distinct(allow.stream(), other.allow.stream()),
                distinct(
                        deny.stream().filter(inside(other.deny)),
                        other.deny.stream().filter(inside(deny))));
    }

    /** Whether each list is at least as strict as the other's. Then the other serves every client that this does. */
    public boolean isWithin(Clients other) {
        return allowsNobody()
                || (allowed().stream().allMatch(inside(other.allowed()))
                        && other.deny.stream().allMatch(inside(deny)));
    }

    /** The allowed ranges, without those that are denied as a whole. */
    public List<String> allowedInPart() {
        return allowed().stream().filter(inside(deny).negate()).toList();
    }

    /** The same clients as one allow-list, unless that would have more ranges than this. */
    public Optional<List<String>> asAllowList(int most) {
        List<Cidr> holes = parsed(deny);
        return Optional.of(parsed(allowed()).stream()
                        .flatMap(range -> range.without(holes))
                        .flatMap(range -> Cidr.canonical(range.toString()).stream())
                        .limit(most + 1L)
                        .toList())
                .filter(ranges -> ranges.size() <= most);
    }

    private static List<Cidr> parsed(List<String> ranges) {
        return ranges.stream().flatMap(range -> Cidr.parse(range).stream()).toList();
    }

    private static Predicate<String> inside(List<String> ranges) {
        Set<String> same = Set.copyOf(ranges);
        List<Cidr> parsed = parsed(ranges);
        return text -> same.contains(text)
                || Cidr.parse(text)
                        .filter(range -> parsed.stream().anyMatch(wider -> wider.covers(range)))
                        .isPresent();
    }

    private static List<String> distinct(Stream<String> first, Stream<String> second) {
        return Stream.concat(first, second).distinct().toList();
    }
}
