package hostnameoperator.net;

import java.util.Optional;
import okhttp3.HttpUrl;

/** The part of a hostname that someone has registered, by the Public Suffix List that comes with OkHttp. */
public final class RegisteredDomains {
    private RegisteredDomains() {}

    /** A public suffix, or a name with one label, is its own. */
    public static String of(String hostname) {
        return Optional.ofNullable(HttpUrl.parse("http://" + hostname))
                .map(HttpUrl::topPrivateDomain)
                .orElse(hostname);
    }

    /** Whether it is the apex of its zone, which can have no CNAME record. */
    public static boolean isApex(String hostname) {
        return of(hostname).equals(hostname);
    }
}
