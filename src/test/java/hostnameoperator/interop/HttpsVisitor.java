package hostnameoperator.interop;

import hostnameoperator.sandbox.Io;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.nio.charset.StandardCharsets;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.ConnectionPool;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/**
 * A client that trusts only these roots, given as PEM. Each request has a look-up and a full handshake, and is never
 * retried.
 */
final class HttpsVisitor {
    private final TrustManagerFactory trust;
    private final OkHttpClient http;

    HttpsVisitor(Bind zone, String... roots) {
        http = new OkHttpClient.Builder()
                .proxy(Proxy.NO_PROXY)
                .dns(zone::addressesOf)
                .retryOnConnectionFailure(false)
                .build();
        trust = Io.get(() -> {
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            for (String root : roots) {
                store.setCertificateEntry(
                        root,
                        CertificateFactory.getInstance("X.509")
                                .generateCertificate(
                                        new ByteArrayInputStream(root.getBytes(StandardCharsets.US_ASCII))));
            }
            var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(store);
            return factory;
        });
    }

    /** Returns the body if the status is 200, and otherwise the status or the error. */
    String get(String hostname) {
        try {
            return send(
                    http,
                    hostname,
                    response -> response.code() == 200
                            ? response.body().string().strip()
                            : Integer.toString(response.code()));
        } catch (IOException e) {
            return e.toString();
        }
    }

    /** The one that the provider serves, wherever the hostname points. */
    Certificate certificateOf(String hostname) {
        OkHttpClient direct = http.newBuilder()
                .dns(unused -> List.of(InetAddress.getLoopbackAddress()))
                .build();
        return Io.get(() -> send(
                direct,
                hostname,
                response -> response.handshake().peerCertificates().get(0)));
    }

    private interface Reader<T> {
        T read(Response response) throws IOException;
    }

    private <T> T send(OkHttpClient base, String hostname, Reader<T> reader) throws IOException {
        // A context that is used again would resume its session, and see no certificate.
        SSLContext context = Io.get(() -> {
            SSLContext created = SSLContext.getInstance("TLS");
            created.init(null, trust.getTrustManagers(), null);
            return created;
        });
        OkHttpClient client = base.newBuilder()
                .connectionPool(new ConnectionPool())
                .sslSocketFactory(context.getSocketFactory(), (X509TrustManager) trust.getTrustManagers()[0])
                .build();
        try (Response response = client.newCall(
                        new Request.Builder().url("https://" + hostname).build())
                .execute()) {
            return reader.read(response);
        } finally {
            client.connectionPool().evictAll();
        }
    }
}
