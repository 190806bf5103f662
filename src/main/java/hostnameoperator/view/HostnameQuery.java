package hostnameoperator.view;

import hostnameoperator.net.Hostnames;
import hostnameoperator.status.HostnameReport;
import java.util.Locale;
import java.util.regex.Pattern;

/** What was typed or pasted into the search box, or given to {@code explain}. */
public final class HostnameQuery {
    private static final Pattern ONE_WORD = Pattern.compile("[-a-z0-9]+");

    private final String text;
    private final String name;
    private final LeaseQuery lease;

    /** The best comes first. */
    public enum Match {
        EXACT,
        LEASE,
        PARTIAL,
        NONE
    }

    private HostnameQuery(String text, String name, LeaseQuery lease) {
        this.text = text;
        this.name = name;
        this.lease = lease;
    }

    public static HostnameQuery of(String typed) {
        String text = Hostnames.unwrap(typed).toLowerCase(Locale.ROOT);
        String name = Hostnames.fromUrl(text);
        // The port and the path of a URL are no parts of a lease's ID.
        LeaseQuery lease = name.contains(".") && Hostnames.isHostname(name) ? LeaseQuery.NONE : LeaseQuery.of(text);
        boolean mayBeName = lease.parts().isEmpty() || ONE_WORD.matcher(text).matches();
        return new HostnameQuery(text, mayBeName ? name : "", lease);
    }

    /** In lower case, and without the punctuation around it. */
    public String text() {
        return text;
    }

    /** The hostname in the text, or else the text. It is empty if the text can only mean a lease. */
    public String name() {
        return name;
    }

    public Match match(HostnameReport report) {
        if (report.hostname().equals(name) || report.name().equals(name)) {
            return Match.EXACT;
        }
        if (inLease(report)) {
            return Match.LEASE;
        }
        // A URL names one host, so other hosts that contain its name are of no interest.
        boolean mayBePart = !name.isEmpty() && !text.contains("/");
        return mayBePart && (report.hostname().contains(name) || report.name().contains(name))
                ? Match.PARTIAL
                : Match.NONE;
    }

    public boolean inLease(HostnameReport report) {
        return lease.matches(report);
    }
}
