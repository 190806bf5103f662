package hostnameoperator.kube.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import hostnameoperator.sandbox.Pki;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ServerSocketFactory;

/** An http, https or socks5 proxy for one connection. Whatever it is asked for, it connects to one loopback port. */
final class TunnelProxy implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<String> tunnels = new CopyOnWriteArrayList<>();
    private final ServerSocket listener;
    private final Socket upstream;

    TunnelProxy(String scheme, Pki pki, int target) throws IOException {
        ServerSocketFactory factory =
                scheme.equals("https") ? pki.tls(true).getServerSocketFactory() : ServerSocketFactory.getDefault();
        listener = factory.createServerSocket(0, 1, InetAddress.getLoopbackAddress());
        upstream = new Socket(InetAddress.getLoopbackAddress(), target);
        threads.submit(() -> {
            try (Socket client = listener.accept()) {
                var in = new DataInputStream(client.getInputStream());
                OutputStream out = client.getOutputStream();
                tunnels.add(scheme.equals("socks5") ? socks(in, out) : connect(in, out));
                threads.submit(() -> in.transferTo(upstream.getOutputStream()));
                return upstream.getInputStream().transferTo(out);
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    /** Each as {@code user:password to host:port}. */
    List<String> tunnels() {
        return tunnels;
    }

    private static String connect(DataInputStream in, OutputStream out) throws IOException {
        String head = "";
        while (!head.endsWith("\r\n\r\n")) {
            head += (char) in.readUnsignedByte();
        }
        out.write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
        String basic = head.replaceFirst("(?s).*Proxy-Authorization: Basic (\\S+).*", "$1");
        return new String(Base64.getDecoder().decode(basic), UTF_8) + " to " + head.split(" ")[1];
    }

    /** RFC 1928, with a password as in RFC 1929. */
    private static String socks(DataInputStream in, OutputStream out) throws IOException {
        in.skipNBytes(1);
        counted(in);
        out.write(new byte[] {5, 2});
        in.skipNBytes(1);
        String login = counted(in) + ":" + counted(in);
        out.write(new byte[] {1, 0});
        in.skipNBytes(4);
        String target = counted(in) + ":" + in.readUnsignedShort();
        out.write(new byte[] {5, 0, 0, 1, 0, 0, 0, 0, 0, 0});
        return login + " to " + target;
    }

    private static String counted(DataInputStream in) throws IOException {
        return new String(in.readNBytes(in.readUnsignedByte()), UTF_8);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        upstream.close();
        threads.shutdownNow();
    }
}
