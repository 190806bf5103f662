package hostnameoperator.kube.auth;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.OkHttpClient;

/** The TLS settings of a kubeconfig's cluster, with a client certificate that can be replaced while in use. */
final class ReloadingSslSocketFactory extends SSLSocketFactory {
    private final boolean insecure;
    private final String serverName;
    private final X509TrustManager trust;
    private final Set<Socket> connections = Collections.newSetFromMap(new WeakHashMap<>());
    private volatile SSLSocketFactory current;
    private List<String> presented = List.of("", "");

    ReloadingSslSocketFactory(JsonNode cluster) throws IOException {
        this.insecure = cluster.path("insecure-skip-tls-verify").asBoolean();
        this.serverName = cluster.path("tls-server-name").asText();
        this.trust = insecure ? new TrustAll() : trustOf(cluster);
        this.current = factory(trust);
    }

    OkHttpClient.Builder newClient() {
        OkHttpClient.Builder client = new OkHttpClient.Builder().sslSocketFactory(this, trust);
        if (insecure) {
            return client.hostnameVerifier((host, session) -> true);
        }
        if (serverName.isEmpty()) {
            return client;
        }
        HostnameVerifier standard = client.build().hostnameVerifier();
        return client.hostnameVerifier((host, session) -> standard.verify(serverName, session));
    }

    /** A connection stays signed in with the certificate that it began with, so a new certificate closes them all. */
    synchronized void present(Identity identity) throws IOException {
        List<String> pair = List.of(identity.certificate(), identity.key());
        if (!pair.equals(presented)) {
            current =
                    identity.certificate().isEmpty() ? factory(trust) : factory(trust, new ClientCertificate(identity));
            presented = pair;
            for (Socket connection : connections) {
                connection.close();
            }
            connections.clear();
        }
    }

    /** An unconnected socket for an https proxy. As in kubectl, the cluster's authority must have signed its name. */
    Socket toProxy() throws IOException {
        var socket = (SSLSocket) current.createSocket();
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm(insecure ? null : "HTTPS");
        socket.setSSLParameters(parameters);
        return socket;
    }

    /** Without a certificate-authority, the JVM's own authorities are trusted. */
    private static X509TrustManager trustOf(JsonNode cluster) throws IOException {
        try {
            KeyStore store = null;
            if (Kubeconfig.has(cluster, "certificate-authority")) {
                store = KeyStore.getInstance(KeyStore.getDefaultType());
                store.load(null, null);
                String pem = Kubeconfig.content(cluster, "certificate-authority");
                for (X509Certificate authority : Pem.certificates(pem, "the certificate-authority")) {
                    store.setCertificateEntry("authority-" + store.size(), authority);
                }
            }
            var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(store);
            return (X509TrustManager) factory.getTrustManagers()[0];
        } catch (GeneralSecurityException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static SSLSocketFactory factory(TrustManager trust, KeyManager... keys) throws IOException {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys, new TrustManager[] {trust}, null);
            return context.getSocketFactory();
        } catch (GeneralSecurityException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** The only method that OkHttp makes sockets with. The name that is passed on is sent in the handshake. */
    @Override
    public synchronized Socket createSocket(Socket connection, String host, int port, boolean autoClose)
            throws IOException {
        connections.add(connection);
        return current.createSocket(connection, serverName.isEmpty() ? host : serverName, port, autoClose);
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        return current.createSocket(host, port);
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort) throws IOException {
        return current.createSocket(host, port, local, localPort);
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
        return current.createSocket(host, port);
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) throws IOException {
        return current.createSocket(host, port, local, localPort);
    }

    @Override
    public String[] getDefaultCipherSuites() {
        return current.getDefaultCipherSuites();
    }

    @Override
    public String[] getSupportedCipherSuites() {
        return current.getSupportedCipherSuites();
    }

    /** For {@code insecure-skip-tls-verify}. */
    private static final class TrustAll implements X509TrustManager {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
