package hostnameoperator.sandbox;

import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.Random;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.io.pem.PemObject;

/** A self-signed certificate for 127.0.0.1. The API server and webhooks present it, and its key signs tokens. */
public final class Pki {
    private static final String SUBJECT = "CN=sandbox";

    private static final GeneralName LOOPBACK = new GeneralName(GeneralName.iPAddress, "127.0.0.1");

    private final KeyPair keys = newKeys();
    private final X509Certificate certificate = sign(SUBJECT, keys, LOOPBACK);

    /** A certificate and its key, in PEM. */
    public record Pem(String certificate, String key) {
        /** The {@code user} of a kubeconfig, in YAML. */
        public String asKubeconfigUser() {
            Base64.Encoder base64 = Base64.getEncoder();
            return "{client-certificate-data: %s, client-key-data: %s}"
                    .formatted(
                            base64.encodeToString(certificate.getBytes(StandardCharsets.UTF_8)),
                            base64.encodeToString(key.getBytes(StandardCharsets.UTF_8)));
        }
    }

    public Pem own() {
        return new Pem(pem(certificate), pem(keys.getPrivate()));
    }

    /** Unless it is PKCS #8, the key is in the older form of its algorithm: PKCS #1 or SEC 1. */
    public Pem client(String user, String algorithm, boolean pkcs8) {
        KeyPair pair = Io.get(() -> KeyPairGenerator.getInstance(algorithm)).generateKeyPair();
        return new Pem(
                pem(sign("CN=" + user, pair, LOOPBACK)),
                pem(pkcs8 ? new PemObject("PRIVATE KEY", pair.getPrivate().getEncoded()) : pair.getPrivate()));
    }

    public Pem site(String hostname) {
        return issue("O=tenant", new GeneralName(GeneralName.dNSName, hostname));
    }

    Pem server(String... addresses) {
        return issue(
                "CN=server",
                Stream.of(addresses)
                        .map(address -> new GeneralName(GeneralName.iPAddress, address))
                        .toArray(GeneralName[]::new));
    }

    private Pem issue(String subject, GeneralName... names) {
        KeyPair subjectKeys = newKeys();
        return new Pem(pem(sign(subject, subjectKeys, names)), pem(subjectKeys.getPrivate()));
    }

    public String base64() {
        return Base64.getEncoder().encodeToString(pem(certificate).getBytes(StandardCharsets.US_ASCII));
    }

    /** Returns a context that trusts the certificate. A server's context also presents it. */
    public SSLContext tls(boolean server) {
        return Io.get(() -> {
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            store.setKeyEntry("sandbox", keys.getPrivate(), new char[0], new X509Certificate[] {certificate});
            var presented = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            presented.init(store, new char[0]);

            SSLContext context = SSLContext.getInstance("TLS");
            context.init(server ? presented.getKeyManagers() : null, new TrustManager[] {trust()}, null);
            return context;
        });
    }

    X509TrustManager trust() {
        return Io.get(() -> {
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            store.setCertificateEntry("sandbox", certificate);
            var trusted = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trusted.init(store);
            return (X509TrustManager) trusted.getTrustManagers()[0];
        });
    }

    private X509Certificate sign(String subject, KeyPair subjectKeys, GeneralName... names) {
        Instant now = Instant.now();
        return Io.get(() -> new JcaX509CertificateConverter()
                .getCertificate(new JcaX509v3CertificateBuilder(
                                new X500Name(SUBJECT),
                                new BigInteger(64, new Random()),
                                Date.from(now.minus(Duration.ofHours(1))),
                                Date.from(now.plus(Duration.ofDays(30))),
                                new X500Name(subject),
                                subjectKeys.getPublic())
                        .addExtension(Extension.basicConstraints, true, new BasicConstraints(subject.equals(SUBJECT)))
                        .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names))
                        .build(new JcaContentSignerBuilder("SHA256withRSA").build(keys.getPrivate()))));
    }

    private static KeyPair newKeys() {
        KeyPairGenerator generator = Io.get(() -> KeyPairGenerator.getInstance("RSA"));
        generator.initialize(2048);
        return generator.generateKeyPair();
    }

    private static String pem(Object object) {
        return Io.get(() -> {
            var text = new StringWriter();
            try (var writer = new JcaPEMWriter(text)) {
                writer.writeObject(object);
            }
            return text.toString();
        });
    }
}
