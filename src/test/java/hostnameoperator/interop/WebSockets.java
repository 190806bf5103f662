package hostnameoperator.interop;

import static java.nio.charset.StandardCharsets.UTF_8;

import hostnameoperator.sandbox.Web;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Many WebSockets through a proxy to a {@link TenantPod}. Unlike an {@link EchoClient}, none needs a thread. */
final class WebSockets implements AutoCloseable {
    /** The text "a", with a mask of zeros. */
    private static final byte[] MESSAGE = {(byte) 0x81, (byte) 0x81, 0, 0, 0, 0, 'a'};

    private static final byte[] ECHO = {(byte) 0x81, 1, 'a'};

    private final List<Socket> sockets = new ArrayList<>();
    private final Web proxy;
    private final String host;

    WebSockets(Web proxy, String host) {
        this.proxy = proxy;
        this.host = host;
    }

    /** Stops at the first that the proxy refuses or leaves waiting, and returns how many were opened before it. */
    int open(int count) throws IOException {
        for (int opened = 0; opened < count; opened++) {
            var socket = new Socket(InetAddress.getLoopbackAddress(), proxy.port());
            sockets.add(socket);
            socket.setSoTimeout(5000);
            socket.getOutputStream()
                    .write(("GET /echo HTTP/1.1\r\nHost: " + host + "\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                                    + "Sec-WebSocket-Version: 13\r\n"
                                    + "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")
                            .getBytes(UTF_8));
            if (!head(socket.getInputStream()).startsWith("HTTP/1.1 101")) {
                return opened;
            }
        }
        return count;
    }

    private static String head(InputStream in) throws IOException {
        var head = new StringBuilder();
        try {
            for (int next = 0; head.indexOf("\r\n\r\n") < 0 && next >= 0; head.append((char) next)) {
                next = in.read();
            }
            return head.toString();
        } catch (SocketTimeoutException e) {
            return "";
        }
    }

    int echoing() throws IOException {
        int echoing = 0;
        for (Socket socket : sockets) {
            socket.getOutputStream().write(MESSAGE);
            echoing += Arrays.equals(socket.getInputStream().readNBytes(ECHO.length), ECHO) ? 1 : 0;
        }
        return echoing;
    }

    @Override
    public void close() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
