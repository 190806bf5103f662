package hostnameoperator.kube.auth;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import okio.Buffer;

/** Decodes certificates and private keys. One file may hold both, and text between them. */
final class Pem {
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----");
    private static final Pattern KEY = Pattern.compile("-----BEGIN (RSA |EC )?PRIVATE KEY-----([^-]+)-----END");
    private static final int SEQUENCE = 0x30;
    private static final int OCTET_STRING = 0x04;
    private static final byte[] VERSION_ZERO = {0x02, 0x01, 0x00};

    private Pem() {}

    /** At least one certificate. {@code name} is for the error's message. */
    static List<X509Certificate> certificates(String text, String name) throws IOException {
        String blocks =
                CERTIFICATE.matcher(text).results().map(MatchResult::group).collect(Collectors.joining("\n"));
        try {
            List<X509Certificate> found = CertificateFactory.getInstance("X.509")
                    .generateCertificates(
                            new ByteArrayInputStream((blocks.isEmpty() ? text : blocks).getBytes(ISO_8859_1)))
                    .stream()
                    .map(X509Certificate.class::cast)
                    .toList();
            if (found.isEmpty()) {
                throw new IOException(name + " is missing or empty");
            }
            return found;
        } catch (CertificateException e) {
            throw new IOException(name + " is not a PEM certificate", e);
        }
    }

    /** The key that belongs to a certificate's public key, from PKCS #8, PKCS #1 or SEC 1. */
    static PrivateKey privateKey(String text, PublicKey of) throws IOException {
        Matcher block = KEY.matcher(text);
        if (!block.find()) {
            throw new IOException(
                    text.contains("ENCRYPTED")
                            ? "the client key is encrypted, which kubectl does not support either"
                            : "the client key is missing, or is not a PEM private key");
        }
        try {
            byte[] key = Base64.getMimeDecoder().decode(block.group(2));
            PrivateKey decoded = KeyFactory.getInstance(of.getAlgorithm())
                    .generatePrivate(new PKCS8EncodedKeySpec(block.group(1) == null ? key : toPkcs8(key, of)));
            requirePair(decoded, of);
            return decoded;
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IOException("the client key is not the " + of.getAlgorithm() + " key of its certificate", e);
        }
    }

    /** While a certificate is rotated, its file may be newer than the key's. */
    private static void requirePair(PrivateKey key, PublicKey of) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (of.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> of.getAlgorithm();
                });
        signature.initSign(key);
        signature.update(of.getEncoded());
        byte[] signed = signature.sign();
        signature.initVerify(of);
        signature.update(of.getEncoded());
        if (!signature.verify(signed)) {
            throw new InvalidKeyException();
        }
    }

    /** The JDK reads only PKCS #8, which is the older forms behind the public key's AlgorithmIdentifier. */
    private static byte[] toPkcs8(byte[] key, PublicKey of) {
        ByteBuffer info = ByteBuffer.wrap(of.getEncoded());
        readLength(info);
        int start = info.position();
        int length = readLength(info);
        byte[] algorithm = Arrays.copyOfRange(info.array(), start, info.position() + length);
        return element(
                SEQUENCE,
                new Buffer()
                        .write(VERSION_ZERO)
                        .write(algorithm)
                        .write(element(OCTET_STRING, key))
                        .readByteArray());
    }

    /** Reads the tag and the length of a DER element. */
    private static int readLength(ByteBuffer der) {
        der.get();
        int first = Byte.toUnsignedInt(der.get());
        int length = first < 0x80 ? first : 0;
        for (int rest = first - 0x80; rest > 0; rest--) {
            length = length << 8 | Byte.toUnsignedInt(der.get());
        }
        return length;
    }

    private static byte[] element(int tag, byte[] content) {
        Buffer der = new Buffer().writeByte(tag);
        if (content.length < 0x80) {
            der.writeByte(content.length);
        } else if (content.length < 0x100) {
            der.writeByte(0x81).writeByte(content.length);
        } else {
            der.writeByte(0x82).writeShort(content.length);
        }
        return der.write(content).readByteArray();
    }
}
