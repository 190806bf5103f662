package hostnameoperator.kube.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import hostnameoperator.net.Addresses;
import hostnameoperator.net.Cidr;
import hostnameoperator.net.Hostnames;
import java.io.IOException;
import java.net.Authenticator;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.Socket;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.SocketFactory;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** Connects through the proxy that kubectl would use: {@code proxy-url}, or else the one in the proxy variables. */
final class Proxies {
    private static final Pattern URL = Pattern.compile("(?:(https?|socks5h?)://)?((?!.*://).+)");
    private static final List<Cidr> LOOPBACK = Cidr.listOf("127.0.0.0/8 ::1");
    private static final int SOCKS_PORT = 1080;

    private Proxies() {}

    static void configure(
            OkHttpClient.Builder client,
            HttpUrl server,
            String proxyUrl,
            Map<String, String> variables,
            ReloadingSslSocketFactory tls)
            throws IOException {
        String text = proxyUrl.isEmpty() ? fromVariables(server, variables) : proxyUrl;
        if (text.isEmpty()) {
            return;
        }
        Matcher parts = URL.matcher(text);
        HttpUrl url = parts.matches()
                ? HttpUrl.parse(("https".equals(parts.group(1)) ? "https://" : "http://") + parts.group(2))
                : null;
        if (url == null) {
            // The text is not quoted, because it may hold a password.
            throw new IOException(
                    (proxyUrl.isEmpty() ? variableFor(server) : "proxy-url") + " is not an http, https or socks5 URL");
        }
        if (text.matches("socks5h?://.*")) {
            useSocks(client, url, text.matches(".*:[0-9]+/?") ? url.port() : SOCKS_PORT);
        } else {
            useHttp(client, url, tls);
        }
    }

    /** The proxy's URL, or empty for a direct connection. These are the rules of Go's HTTP client. */
    static String fromVariables(HttpUrl server, Map<String, String> variables) {
        boolean direct = server.host().equals("localhost")
                || LOOPBACK.stream().anyMatch(range -> range.contains(server.host()))
                || Stream.of(variable(variables, "NO_PROXY").split(","))
                        .filter(entry -> !entry.isBlank())
                        .anyMatch(entry -> exempts(entry.strip().toLowerCase(Locale.ROOT), server));
        return direct ? "" : variable(variables, variableFor(server));
    }

    private static String variableFor(HttpUrl server) {
        return server.isHttps() ? "HTTPS_PROXY" : "HTTP_PROXY";
    }

    private static String variable(Map<String, String> variables, String name) {
        String value = variables.getOrDefault(name, "");
        return value.isEmpty() ? variables.getOrDefault(name.toLowerCase(Locale.ROOT), "") : value;
    }

    private static boolean exempts(String entry, HttpUrl server) {
        Matcher parts = Hostnames.HOST_AND_PORT.matcher(entry);
        if (parts.matches()) {
            return parts.group(3).equals(Integer.toString(server.port()))
                    && exempts(parts.group(parts.group(1) == null ? 2 : 1), server);
        }
        String host = server.host();
        if (entry.equals("*") || Addresses.parse(host).isPresent()) {
            return entry.equals("*")
                    || Cidr.parse(entry).filter(range -> range.contains(host)).isPresent();
        }
        String domain = entry.replaceFirst("^\\*\\.", ".");
        return domain.startsWith(".") ? host.endsWith(domain) : ("." + host).endsWith("." + domain);
    }

    private static void useHttp(OkHttpClient.Builder client, HttpUrl proxy, ReloadingSslSocketFactory tls) {
        client.proxy(new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.host(), proxy.port())));
        if (proxy.isHttps()) {
            client.socketFactory(new TlsToProxy(tls));
        }
        if (!proxy.username().isEmpty()) {
            String header = "Proxy-Authorization";
            String basic = okhttp3.Credentials.basic(proxy.username(), proxy.password(), UTF_8);
            client.proxyAuthenticator((route, challenge) -> challenge.request().header(header) != null
                    ? null
                    : challenge.request().newBuilder().header(header, basic).build());
        }
    }

    private static void useSocks(OkHttpClient.Builder client, HttpUrl proxy, int port) {
        client.proxy(new Proxy(Proxy.Type.SOCKS, InetSocketAddress.createUnresolved(proxy.host(), port)));
        if (!proxy.username().isEmpty()) {
            // The JDK's SOCKS client takes a password from nowhere else.
            Authenticator.setDefault(new Authenticator() {
                @Override
                protected @Nullable PasswordAuthentication getPasswordAuthentication() {
                    return "SOCKS5".equals(getRequestingProtocol())
                                    && proxy.host().equals(getRequestingHost())
                                    && getRequestingPort() == port
                            ? new PasswordAuthentication(
                                    proxy.username(), proxy.password().toCharArray())
                            : null;
                }
            });
        }
    }

    /** OkHttp has no https proxies, but speaks to a proxy over any socket that it is given unconnected. */
    private static final class TlsToProxy extends SocketFactory {
        private final ReloadingSslSocketFactory tls;

        TlsToProxy(ReloadingSslSocketFactory tls) {
            this.tls = tls;
        }

        @Override
        public Socket createSocket() throws IOException {
            return tls.toProxy();
        }

        @Override
        public Socket createSocket(String host, int port) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(String host, int port, InetAddress local, int localPort) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(InetAddress host, int port) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
            throw new UnsupportedOperationException();
        }
    }
}
