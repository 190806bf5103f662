package hostnameoperator.web;

import static hostnameoperator.text.Text.quote;
import static java.util.Objects.requireNonNullElse;

import hostnameoperator.controller.status.Overview;
import hostnameoperator.view.HostnameQuery;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A search for hostnames and a page of its results, from the query parameters of the API or the status page. */
public record Search(String query, Map<Filter, String> filters, int offset, int limit) {
    private static final int MAX_LIMIT = 1000;
    private static final int MAX_TEXT = 2048;

    /**
     * One page of the results.
     *
     * @param partial how many of the last items only have the query somewhere in their name
     */
    public record Page(List<Overview.Hostname> items, int partial, int total) {}

    /** A query parameter is invalid. The message names it. */
    public static final class InvalidParameterException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        InvalidParameterException(String name, String value, String expected) {
            super("%s is %s, but must be %s.".formatted(name, quote(value), expected));
        }
    }

    public static Search of(Function<String, @Nullable String> parameters, int defaultLimit) {
        UnaryOperator<String> text = name -> {
            String value = requireNonNullElse(parameters.apply(name), "").strip();
            if (value.length() > MAX_TEXT) {
                throw new InvalidParameterException(name, value, "at most " + MAX_TEXT + " characters long");
            }
            return value;
        };
        Map<Filter, String> filters = new EnumMap<>(Filter.class);
        for (Filter filter : Filter.values()) {
            String value = text.apply(filter.toString());
            if (!value.isEmpty()) {
                filters.put(filter, checked(filter, value));
            }
        }
        return new Search(
                text.apply("query"),
                Collections.unmodifiableMap(filters),
                number("offset", text.apply("offset"), 0, 0, 999_999_999),
                number("limit", text.apply("limit"), defaultLimit, 1, MAX_LIMIT));
    }

    private static String checked(Filter filter, String value) {
        return filter.allowed().isEmpty()
                ? value
                : filter.allowed().stream()
                        .filter(value::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() -> new InvalidParameterException(
                                filter.toString(), value, "one of " + String.join(", ", filter.allowed())));
    }

    private static int number(String name, String text, int defaultValue, int min, int max) {
        int number = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : -1;
        if (!text.isEmpty() && (number < min || number > max)) {
            throw new InvalidParameterException(name, text, "a whole number from " + min + " to " + max);
        }
        return text.isEmpty() ? defaultValue : number;
    }

    /** Empty if the filter is not set. */
    public String value(Filter filter) {
        return filters.getOrDefault(filter, "");
    }

    public boolean filtered() {
        return !query.isEmpty() || !filters.isEmpty();
    }

    /**
     * The better match comes first, and {@code order} decides among equal ones. It must be stable for paging, so items
     * that it finds equal keep their order in {@code hostnames}.
     */
    public Page apply(List<Overview.Hostname> hostnames, Comparator<Overview.Hostname> order) {
        HostnameQuery wanted = HostnameQuery.of(query);
        Map<HostnameQuery.Match, List<Overview.Hostname>> found = new EnumMap<>(HostnameQuery.Match.class);
        for (Overview.Hostname host : hostnames) {
            HostnameQuery.Match match = query.isEmpty() ? HostnameQuery.Match.EXACT : wanted.match(host.report());
            if (match != HostnameQuery.Match.NONE
                    && filters.entrySet().stream()
                            .allMatch(filter -> filter.getKey().matches(host.report(), filter.getValue()))) {
                found.computeIfAbsent(match, unused -> new ArrayList<>()).add(host);
            }
        }
        List<Overview.Hostname> all = found.values().stream()
                .flatMap(equal -> equal.stream().sorted(order))
                .toList();
        List<Overview.Hostname> items = all.stream().skip(offset).limit(limit).toList();
        int whole = all.size()
                - found.getOrDefault(HostnameQuery.Match.PARTIAL, List.of()).size();
        return new Page(items, Math.max(0, Math.min(items.size(), offset + items.size() - whole)), all.size());
    }

    /** The same search, on another page. */
    public Search at(int otherOffset) {
        return new Search(query, filters, Math.max(0, otherOffset), limit);
    }

    public Search withoutFilters() {
        return new Search(query, Map.of(), offset, limit);
    }

    /** The query string of this search. */
    public String link(int defaultLimit) {
        var link = new StringJoiner("&", "?", "");
        BiConsumer<Object, String> add = (name, value) -> {
            if (!value.isEmpty()) {
                link.add(name + "=" + URLEncoder.encode(value, StandardCharsets.UTF_8));
            }
        };
        add.accept("query", query);
        filters.forEach(add);
        add.accept("offset", offset == 0 ? "" : Integer.toString(offset));
        add.accept("limit", limit == defaultLimit ? "" : Integer.toString(limit));
        return link.toString();
    }
}
