package hostnameoperator.web.auth;

import hostnameoperator.net.Addresses;
import hostnameoperator.net.Cidr;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognizes a request that was made on this machine or through {@code kubectl port-forward}. */
final class LocalRequests {
    private static final List<Cidr> LOOPBACK = Cidr.listOf("127.0.0.0/8 ::1/128");
    private static final Pattern HOST = Pattern.compile("(?:\\[([^]/]+)]|([^:/]+))(?::[0-9]{1,5})?");

    /** What proxies add to a request. The last are those of Liberty's own web server plug-in. */
    private static final Pattern FORWARDED =
            Pattern.compile("(?i)forwarded|via|x-real-ip|x-forwarded-.*|x-envoy-.*|\\$ws.*");

    private LocalRequests() {}

    /**
     * A proxy on this machine also connects from loopback, and so does a browser that a site has led here through its
     * own DNS name. So the headers can count against a request, though never for it.
     */
    static boolean isLocal(HttpServletRequest request) {
        List<String> hosts = Collections.list(request.getHeaders("Host"));
        return isLoopback(request.getRemoteAddr())
                && hosts.size() == 1
                && isLocalhostOrAddress(hosts.get(0))
                && Collections.list(request.getHeaderNames()).stream().noneMatch(FORWARDED.asMatchPredicate());
    }

    /** Liberty may put an IPv6 address in brackets. */
    private static boolean isLoopback(String peer) {
        String address = peer.replaceAll("[\\[\\]]", "");
        return LOOPBACK.stream().anyMatch(range -> range.contains(address));
    }

    private static boolean isLocalhostOrAddress(String header) {
        Matcher host = HOST.matcher(header);
        if (!host.matches()) {
            return false;
        }
        String name = Optional.ofNullable(host.group(1)).orElseGet(() -> host.group(2));
        return name.equalsIgnoreCase("localhost") || Addresses.parse(name).isPresent();
    }
}
