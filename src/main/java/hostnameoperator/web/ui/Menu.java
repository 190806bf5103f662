package hostnameoperator.web.ui;

import hostnameoperator.web.Filter;
import hostnameoperator.web.Search;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** One drop-down list of the search form. */
public record Menu(String name, String label, List<Choice> choices, String chosen) {
    /** The menu of sites covers these in the words of the rows, so they are shown only if a link has set them. */
    private static final Set<Filter> FOR_LINKS = Set.of(Filter.STATE, Filter.SERVING);

    private static final List<Choice> DNS = List.of(
            new Choice("True", "Points here"),
            new Choice("False", "DNS is wrong"),
            new Choice("Proxied", "DNS is proxied"),
            new Choice("Unknown", "DNS unknown"));
    private static final List<Choice> CERTIFICATES = List.of(
            new Choice("True", "Issued"),
            new Choice("False", "Not ready"),
            new Choice("Issuing", "Issuing"),
            new Choice("Queued", "Queued"),
            new Choice("RateLimited", "Rate limited"),
            new Choice("Expiring", "Expiring"),
            new Choice("Expired", "Expired"));

    public record Choice(String value, String label) {}

    static List<Menu> of(Search search, Collection<String> reasons, Collection<String> operators) {
        return Stream.of(Filter.values())
                // A finding is no part of the form, so a new search leaves it.
                .filter(filter -> filter != Filter.FINDING)
                .filter(filter ->
                        !FOR_LINKS.contains(filter) || !search.value(filter).isEmpty())
                .map(filter -> switch (filter) {
                    case SITE -> of(search, filter, "Site", "Any site", plain(filter.allowed()));
                    case ATTENTION ->
                        of(
                                search,
                                filter,
                                "Attention",
                                "All hostnames",
                                List.of(
                                        new Choice("true", "Need attention"),
                                        new Choice("false", "Need no attention")));
                    case REASON -> of(search, filter, "Reason", "Any reason", plain(reasons));
                    case STATE -> of(search, filter, "State", "Any state", plain(filter.allowed()));
                    case OPERATOR -> of(search, filter, "HostnameOperator", "Any operator", plain(operators));
                    case SERVING, FINDING -> of(search, filter, filter.toString(), "Any " + filter, List.of());
                    case DNS -> of(search, filter, "DNS", "Any DNS", DNS);
                    case CERTIFICATE -> of(search, filter, "Certificate", "Any certificate", CERTIFICATES);
                })
                .toList();
    }

    private static List<Choice> plain(Collection<String> values) {
        return values.stream().map(value -> new Choice(value, value)).toList();
    }

    /** A link may name a value that is not on offer any more. It is added, so that the form agrees with the rows. */
    private static Menu of(Search search, Filter filter, String label, String any, List<Choice> offered) {
        String chosen = search.value(filter);
        boolean listed = chosen.isEmpty() || offered.stream().anyMatch(choice -> choice.value.equals(chosen));
        List<Choice> choices = Stream.of(
                        List.of(new Choice("", any)), offered, plain(listed ? List.of() : List.of(chosen)))
                .flatMap(List::stream)
                .toList();
        return new Menu(filter.toString(), label, choices, chosen);
    }
}
