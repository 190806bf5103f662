package hostnameoperator.web.ui;

import static java.util.stream.Collectors.joining;

import hostnameoperator.api.Severity;
import hostnameoperator.api.SiteState;
import hostnameoperator.status.HostnameReport;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The first line of the overview, which is also the tab's title. It calls things well only if they are known to be.
 *
 * @param sites how many sites are in each state
 * @param others how many hostnames need attention, and are neither down nor stuck in removal
 */
record Headline(Map<SiteState, Integer> sites, int others, int stuck) {
    private static final String NO_EVIDENCE = "no request was tried or none got through";

    static Headline of(List<HostnameReport> reports) {
        Map<SiteState, Integer> sites = new EnumMap<>(SiteState.class);
        int others = 0;
        int stuck = 0;
        for (HostnameReport report : reports) {
            sites.merge(report.site(), 1, Integer::sum);
            if (report.stuckInRemoval()) {
                stuck++;
            } else if (!report.down() && report.needsAttention()) {
                others++;
            }
        }
        return new Headline(sites, others, stuck);
    }

    /** For the time until every hostname has been planned, when any count would be too low. */
    static StatusBadge starting(List<Notice> notices) {
        return notices.isEmpty()
                ? new StatusBadge(Severity.PENDING, "The operator is starting")
                : join(titles(notices));
    }

    StatusBadge mark(List<Notice> notices, List<String> operatorsNotReady) {
        List<StatusBadge> parts = new ArrayList<>(titles(notices));
        failing().ifPresent(parts::add);
        notReady(operatorsNotReady).ifPresent(parts::add);
        if (stuck > 0) {
            parts.add(new StatusBadge(Severity.WARN, Formats.count(stuck, "removal is stuck", "removals are stuck")));
        }
        return parts.isEmpty() ? noFault() : join(parts);
    }

    private static List<StatusBadge> titles(List<Notice> notices) {
        return notices.stream()
                .map(notice -> new StatusBadge(notice.tone(), notice.title()))
                .toList();
    }

    private static StatusBadge join(List<StatusBadge> parts) {
        return new StatusBadge(
                Collections.min(parts.stream().map(StatusBadge::tone).toList()),
                parts.stream().map(StatusBadge::label).collect(joining(". ")));
    }

    private Optional<StatusBadge> failing() {
        int down = count(SiteState.DOWN);
        String needs = needAttention(others);
        if (down > 0) {
            return Optional.of(new StatusBadge(
                    Severity.BAD,
                    share(down, "site")
                            + (down == 1 ? " is down" : " are down")
                            + (others == 0 ? "" : ", and " + Formats.number(others) + " more " + needs)));
        }
        return others == 0
                ? Optional.empty()
                : Optional.of(new StatusBadge(Severity.WARN, share(others, "hostname") + " " + needs));
    }

    private static String needAttention(int count) {
        return count == 1 ? "needs attention" : "need attention";
    }

    /** The same in a few words, for the hostnames of one HostnameOperator. */
    StatusBadge brief() {
        int down = count(SiteState.DOWN);
        int rest = others + stuck;
        String ofAll = " of " + Formats.number(total()) + " ";
        if (down > 0) {
            return new StatusBadge(Severity.BAD, Formats.number(down) + ofAll + "down");
        }
        return rest > 0
                ? new StatusBadge(Severity.WARN, Formats.number(rest) + ofAll + needAttention(rest))
                : new StatusBadge(Severity.NONE, Formats.count(total(), "hostname", "hostnames"));
    }

    private String share(int part, String noun) {
        return Formats.number(part) + " of " + Formats.count(total(), noun, noun + "s");
    }

    private static Optional<StatusBadge> notReady(List<String> operators) {
        return operators.stream()
                .findFirst()
                .map(first -> new StatusBadge(
                        Severity.BAD,
                        operators.size() == 1
                                ? "HostnameOperator " + first + " is not Ready"
                                : operators.size() + " HostnameOperators are not Ready"));
    }

    private StatusBadge noFault() {
        if (total() == 0) {
            return new StatusBadge(Severity.PENDING, "There are no hostnames yet");
        }
        if (count(SiteState.UNKNOWN) > 0) {
            return new StatusBadge(
                    Severity.PENDING,
                    "No fault was found, but " + Formats.count(count(SiteState.UNKNOWN), "site", "sites")
                            + " could not be checked");
        }
        int serving = count(SiteState.SERVING);
        if (count(SiteState.UNVERIFIED) > 0) {
            return new StatusBadge(
                    Severity.PENDING,
                    serving == 0
                            ? "No fault was found, but " + NO_EVIDENCE
                            : "No fault was found, and requests reached " + share(serving, "site"));
        }
        if (serving < total()) {
            return new StatusBadge(Severity.GOOD, "No hostname needs attention");
        }
        return new StatusBadge(
                Severity.GOOD,
                total() == 1 ? "The only site is serving" : "All " + Formats.number(total()) + " sites are serving");
    }

    /** The line below the headline. */
    String totals() {
        return sites.entrySet().stream()
                .map(entry -> Formats.number(entry.getValue()) + " "
                        + entry.getKey().toString().toLowerCase(Locale.ROOT)
                        + (entry.getKey() == SiteState.UNVERIFIED ? " (" + NO_EVIDENCE + ")" : ""))
                .collect(joining(" \u00b7 "));
    }

    private int count(SiteState site) {
        return sites.getOrDefault(site, 0);
    }

    private int total() {
        return sites.values().stream().mapToInt(Integer::intValue).sum();
    }
}
