package hostnameoperator.web.ui;

import hostnameoperator.api.Severity;
import java.util.Locale;

/** A status in a few words. */
public record StatusBadge(Severity tone, String label) {
    public String css() {
        return css(tone);
    }

    /** The CSS class, which gives a mark as well as a colour. */
    static String css(Severity tone) {
        return tone.name().toLowerCase(Locale.ROOT);
    }
}
