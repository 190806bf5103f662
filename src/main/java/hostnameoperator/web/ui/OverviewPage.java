package hostnameoperator.web.ui;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;

import hostnameoperator.api.Problem;
import hostnameoperator.api.SiteState;
import hostnameoperator.controller.status.Overview;
import hostnameoperator.net.Hostnames;
import hostnameoperator.status.Finding;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.web.Filter;
import hostnameoperator.web.Search;
import jakarta.enterprise.context.Dependent;
import jakarta.faces.context.ExternalContext;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The overview page. The expression language cannot read records as properties, so the views call methods. It calls
 * them many times, so whatever is costly is worked out once.
 */
@Named("overviewBean")
@Dependent
public class OverviewPage {
    private static final int ROWS = 50;

    /** More findings or HostnameOperators than this would push the hostnames off the first screen. */
    private static final int UNFOLDED = 4;

    private final Overview overview;
    private final boolean complete;
    private final StatusBadge headline;
    private final String totals;
    private final Folded<FindingRow> findings;
    private final Folded<OperatorRow> operators;
    private final List<Menu> menus;
    private final List<HostnameRow> rows;
    private final List<String> hints;
    private final int matches;
    private final int firstPartial;
    private final Search search;
    private String problem = "";

    /** A list whose first items are shown, and whose other items open on request. */
    public record Folded<T>(List<T> first, List<T> rest) {
        static <T> Folded<T> of(List<T> items) {
            // The line that opens the rest takes as much room as one more item.
            int shown = items.size() <= UNFOLDED + 1 ? items.size() : UNFOLDED;
            return new Folded<>(items.subList(0, shown), items.subList(shown, items.size()));
        }
    }

    @Inject
    OverviewPage(Overview overview, ExternalContext request, Clock clock) {
        this.overview = overview;
        Instant now = clock.instant();
        complete = overview.complete();
        List<Overview.Hostname> all = worstFirst(overview.hostnames());
        Search parsed = parse(request);
        String wanted = Hostnames.fromUrl(parsed.query());
        boolean declared = overview.hostname(wanted).isPresent();
        // A filter that is left over from the last view must not hide a hostname that is asked for by name.
        Search requested = declared ? parsed.withoutFilters() : parsed;
        Search.Page page = requested.apply(all, order(requested));
        matches = page.total();
        // A page empties as its hostnames recover. The last one that has rows then takes its place.
        search = page.items().isEmpty()
                ? requested.at((matches - 1) / requested.limit() * requested.limit())
                : requested;
        Search.Page shown = search.equals(requested) ? page : search.apply(all, order(search));
        rows = shown.items().stream().map(host -> row(host.report(), now)).toList();
        firstPartial = rows.size() - shown.partial();
        hints = complete && wanted.contains(".") && !declared ? overview.whyUndeclared(wanted) : List.of();

        List<OperatorRow> operatorRows = operatorRows(all);
        operators = Folded.of(operatorRows);
        List<Finding> found = complete ? overview.findings() : List.of();
        findings = Folded.of(
                found.stream().map(finding -> FindingRow.of(finding, overview)).toList());
        menus = Menu.of(
                search,
                all.stream()
                        .flatMap(host -> host.report().problems().stream().limit(1))
                        .map(Problem::reason)
                        .distinct()
                        .sorted()
                        .toList(),
                overview.operators().keySet());

        var counts = Headline.of(all.stream().map(Overview.Hostname::report).toList());
        List<Notice> notices = Notice.of(overview, now);
        List<String> notReady = operatorRows.stream()
                .filter(OperatorRow::notReady)
                .map(OperatorRow::name)
                .toList();
        headline = complete ? counts.mark(notices, notReady) : Headline.starting(notices);
        totals = complete ? counts.totals() : "";
    }

    private Search parse(ExternalContext request) {
        try {
            return Search.of(request.getRequestParameterMap()::get, ROWS);
        } catch (Search.InvalidParameterException e) {
            request.setResponseStatus(400);
            problem = requireNonNull(e.getMessage());
            return new Search("", Map.of(), 0, ROWS);
        }
    }

    /** This groups and does not sort, so that each hostname is judged only once. */
    private static List<Overview.Hostname> worstFirst(List<Overview.Hostname> hostnames) {
        Map<Boolean, Map<SiteState, List<Overview.Hostname>>> byAttention = hostnames.stream()
                .collect(partitioningBy(
                        host -> host.report().needsAttention(),
                        groupingBy(host -> host.report().site(), TreeMap::new, toList())));
        return Stream.of(true, false)
                .flatMap(attention -> requireNonNull(byAttention.get(attention)).values().stream())
                .flatMap(List::stream)
                .toList();
    }

    /** Someone who filters by certificate wants to see which expires next. Otherwise the order stays as it is. */
    private static Comparator<Overview.Hostname> order(Search search) {
        boolean byExpiry = !search.value(Filter.CERTIFICATE).isEmpty();
        return comparing((Overview.Hostname host) ->
                byExpiry ? requireNonNullElse(host.status().certificateExpiry(), Instant.MAX) : Instant.MAX);
    }

    private HostnameRow row(HostnameReport report, Instant now) {
        boolean notable =
                report.needsAttention() || report.site() == SiteState.BLOCKED || report.site() == SiteState.REMOVING;
        return new HostnameRow(
                report,
                notable ? HostnameRow.Concern.of(overview.advice(report)).orElse(null) : null,
                now);
    }

    /** The one that the search names is first, and then the worst. */
    private List<OperatorRow> operatorRows(List<Overview.Hostname> all) {
        Map<String, List<HostnameReport>> reports = all.stream()
                .collect(groupingBy(Overview.Hostname::operator, mapping(Overview.Hostname::report, toList())));
        return overview.operators().entrySet().stream()
                .map(entry -> new OperatorRow(
                        entry.getKey(),
                        entry.getValue(),
                        Headline.of(reports.getOrDefault(entry.getKey(), List.of()))
                                .brief()))
                .sorted(comparing((OperatorRow row) -> !selected(row)).thenComparing(OperatorRow.WORST_FIRST))
                .toList();
    }

    public boolean selected(OperatorRow row) {
        return row.name().equals(search.value(Filter.OPERATOR));
    }

    public StatusBadge headline() {
        return headline;
    }

    public String totals() {
        return totals;
    }

    public Folded<FindingRow> findings() {
        return findings;
    }

    /** It counts the sites that the folded findings have down, so that what is shown adds up to the headline. */
    public String moreFindings() {
        int down = findings.rest.stream().mapToInt(FindingRow::down).sum();
        return findings.rest.size() + " more" + (down == 0 ? "" : ", with " + Formats.number(down) + " down");
    }

    public Folded<OperatorRow> operators() {
        return operators;
    }

    public Search search() {
        return search;
    }

    public List<Menu> menus() {
        return menus;
    }

    public String problem() {
        return problem;
    }

    public List<HostnameRow> rows() {
        return rows;
    }

    /** The index of the first row that only has the query somewhere in its name. */
    public int firstPartial() {
        return firstPartial;
    }

    /** Why there are no rows. Empty if there are some. */
    public String emptyText() {
        if (!rows.isEmpty()) {
            return "";
        }
        if (!complete) {
            return "The operator is starting. Hostnames appear here once it has read the cluster.";
        }
        return search.filtered() ? "No hostname matches." : "Hostnames appear here when tenants deploy them.";
    }

    /** If the search is for a hostname that no ProviderHost declares, the leases that may want it. */
    public List<String> hints() {
        return hints;
    }

    public String range() {
        return rows.isEmpty()
                ? ""
                : Formats.number(search.offset() + 1L) + " to " + Formats.number((long) search.offset() + rows.size())
                        + " of " + Formats.number(matches)
                        + (search.value(Filter.FINDING).isEmpty() ? "" : " in this finding");
    }

    /** A link, or empty on the first page. */
    public String previous() {
        return search.offset() == 0
                ? ""
                : "/" + search.at(search.offset() - search.limit()).link(ROWS);
    }

    /** A link, or empty on the last page. */
    public String next() {
        int offset = search.offset() + search.limit();
        return offset >= matches ? "" : "/" + search.at(offset).link(ROWS);
    }

    public List<String> featuresOff() {
        return overview.featuresOff();
    }
}
