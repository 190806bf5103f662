package hostnameoperator.it;

import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Web;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Connections to the operator that do not finish their exchange until they are closed. */
final class SlowClients implements AutoCloseable {
    private final List<Socket> sockets;
    private final Set<Socket> ended = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private Future<?> polling = CompletableFuture.completedFuture(null);

    private SlowClients(Web web, int count, String first) {
        sockets = Stream.generate(() -> Io.get(() -> {
                    var socket = new Socket();
                    socket.setReceiveBufferSize(1024);
                    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), web.port()));
                    socket.getOutputStream().write(first.getBytes(StandardCharsets.US_ASCII));
                    return socket;
                }))
                .limit(count)
                .toList();
    }

    /** Each sends the start of a form. If it trickles, it adds a byte often enough that no read times out. */
    static SlowClients sending(Web web, int count, String request, String framing, boolean trickles) {
        var clients = new SlowClients(
                web,
                count,
                request + " HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/x-www-form-urlencoded\r\n"
                        + framing + "\r\n\r\n" + (framing.endsWith("chunked") ? "2000\r\na=" : "a="));
        clients.polling =
                clients.timer.scheduleAtFixedRate(() -> clients.poll(trickles), 0, 300, TimeUnit.MILLISECONDS);
        return clients;
    }

    /** Each asks for more than the buffers between it and the operator can hold. */
    static SlowClients notReading(Web web, int count, String path) {
        return new SlowClients(web, count, ("GET " + path + " HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n").repeat(500));
    }

    private void poll(boolean trickles) {
        for (Socket socket : sockets) {
            try {
                if (socket.getInputStream().available() > 0) {
                    ended.add(socket);
                } else if (trickles) {
                    socket.getOutputStream().write('a');
                }
            } catch (IOException e) {
                ended.add(socket);
            }
        }
    }

    /** How many of those that send a body have been answered or cut off. */
    int ended() {
        return ended.size();
    }

    @Override
    public void close() {
        polling.cancel(false);
        timer.shutdown();
        sockets.forEach(socket -> Io.get(() -> {
            socket.close();
            return socket;
        }));
    }
}
