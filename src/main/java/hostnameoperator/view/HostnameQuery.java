package hostnameoperator.view;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.net.Hostnames;
import hostnameoperator.status.HostnameReport;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What was typed or pasted into the search box, or given to {@code explain}.
 *
 * @param text in lower case, without a label such as "dseq" and without the punctuation around it
 * @param name the hostname in the text, or else the text
 * @param labelled whether a label said that the text is part of a lease's ID
 */
public record HostnameQuery(String text, String name, boolean labelled) {
    private static final Pattern LABELLED = Pattern.compile("(?:dseq|owner|lease)[\"']?[\\s:=#]+(?!/)(.+)");

    /** A shorter prefix of an address or a namespace would match by chance. */
    private static final int MIN_PREFIX = 8;

    /** The best comes first. */
    public enum Match {
        EXACT,
        LEASE,
        PARTIAL,
        NONE
    }

    public static HostnameQuery of(String typed) {
        String text = Hostnames.unwrap(typed).toLowerCase(Locale.ROOT);
        Matcher label = LABELLED.matcher(text);
        return label.matches()
                ? new HostnameQuery(Hostnames.unwrap(label.group(1)), "", true)
                : new HostnameQuery(text, Hostnames.fromUrl(text), false);
    }

    public Match match(HostnameReport report) {
        if (!labelled && (report.hostname().equals(name) || report.name().equals(name))) {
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
        Optional<LeaseId> lease = report.subject().lease();
        if (text.contains("/")) {
            String prefix = text.endsWith("/") ? text : text + "/";
            return lease.filter(id -> (id + "/").startsWith(prefix)).isPresent();
        }
        return lease.filter(id -> id.dseq().toString().equals(text)).isPresent()
                || (text.length() >= MIN_PREFIX
                        && (report.owner().orElse("").startsWith(text)
                                || (!text.contains(".")
                                        && lease.map(LeaseId::namespace)
                                                .orElse("")
                                                .startsWith(text))));
    }
}
