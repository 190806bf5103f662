package hostnameoperator.e2e;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.Conditions;

/**
 * What a view says about a site.
 *
 * @param serving the status and reason of {@code Serving}, such as {@code False/ProxyDown}, or "" if there is none
 */
record Verdict(String serving, boolean verified) {
    static final Verdict NONE = new Verdict("", false);
    static final Verdict WORKS = new Verdict("True/Serving", true);

    static Verdict down(String reason) {
        return new Verdict("False/" + reason, false);
    }

    /** Takes a binding, or an item of the API or of {@code list}. */
    static Verdict of(JsonNode object) {
        return new Verdict(
                Conditions.of(object, "Serving").split(":", 2)[0],
                object.path("verified").asBoolean()
                        || object.at("/status/verified").asBoolean());
    }

    /** A binding that still says "verified" claims that the site works, even if its condition is out of date. */
    boolean isUp() {
        return verified || serving.startsWith("True");
    }

    boolean isDown() {
        return serving.startsWith("False");
    }

    @Override
    public String toString() {
        return (serving.isEmpty() ? "no verdict" : serving) + (verified ? ", verified" : "");
    }
}
