package hostnameoperator.interop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Yaml;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Stands in for a tenant's pod: an HTTP server on a pod address, with the lease's Service and an EndpointSlice. It uses
 * plain sockets, because the JDK's server can neither upgrade a connection nor drop one.
 *
 * <ul>
 *   <li>{@code /hang} never answers.
 *   <li>{@code /stream/N} sends the numbers from 0 to N, one line a second.
 *   <li>{@code /echo} is a WebSocket that returns each short text message.
 *   <li>{@code /flaky/N} answers 503 to the first N requests with that method and path.
 *   <li>{@code /drop/N} reads the first N such requests, and closes the connection without an answer.
 *   <li>{@code /headers} answers with 40 KiB of headers.
 *   <li>Any other request gets the lease's greeting.
 * </ul>
 */
final class TenantPod implements AutoCloseable {
    private static final int PORT = 3000;
    private static final String WEBSOCKET_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    private static final int FINAL_TEXT_FRAME = 0x81;

    private final String address = PrivateNetwork.nextPodAddress();
    private final ServerSocket server = Io.get(() -> new ServerSocket(PORT, 100, InetAddress.getByName(address)));
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<String> requests = new ConcurrentLinkedQueue<>();
    private final String greeting;

    /** Starts the server, and creates the lease's namespace, Service and EndpointSlice. */
    TenantPod(Sandbox sandbox, Lease lease) {
        greeting = lease.greeting();
        threads.submit(this::accept);
        JsonNode exposed = lease.providerHost("any", "any").get("spec");
        sandbox.createNamespace(lease.namespace());
        Yaml.objects("""
                apiVersion: v1
                kind: Service
                metadata: {name: %s, namespace: '%s'}
                spec: {ports: [{name: http, port: %s, targetPort: %d}]}
                ---
                apiVersion: discovery.k8s.io/v1
                kind: EndpointSlice
                metadata: {name: %1$s, namespace: '%2$s', labels: {kubernetes.io/service-name: %1$s}}
                addressType: IPv4
                ports: [{name: http, port: %4$d}]
                endpoints: [{addresses: [%5$s], conditions: {ready: true}}]
                """.formatted(
                                exposed.get("service_name").asText(),
                                lease.namespace(),
                                exposed.get("external_port"),
                                PORT,
                                address))
                .forEach(sandbox.kube()::put);
    }

    /** How many times a request, such as {@code POST /flaky/2}, has arrived. */
    int received(String request) {
        return Collections.frequency(requests, request);
    }

    /** Ends with an exception when the server is closed. */
    private Void accept() throws IOException {
        while (true) {
            Socket connection = server.accept();
            threads.submit(() -> serve(connection));
        }
    }

    private Void serve(Socket connection) throws Exception {
        try (connection) {
            InputStream in = new BufferedInputStream(connection.getInputStream());
            OutputStream out = connection.getOutputStream();
            String request = readLine(in).replaceFirst(" HTTP/.*", "");
            Map<String, String> headers = readHeaders(in);
            in.skipNBytes(Long.parseLong(headers.getOrDefault("Content-Length", "0")));
            requests.add(request);
            List<String> path = List.of(request.split("/", -1));
            int number = path.size() > 2 && path.get(2).matches("[0-9]+") ? Integer.parseInt(path.get(2)) : 0;
            switch (path.get(1)) {
                case "hang" -> in.transferTo(OutputStream.nullOutputStream());
                case "stream" -> stream(out, number);
                case "echo" -> echo(in, out, headers.get("Sec-WebSocket-Key"));
                case "flaky" -> answer(out, received(request) > number ? "200 OK" : "503 Service Unavailable", "");
                case "drop" -> {
                    if (received(request) > number) {
                        answer(out, "200 OK", "");
                    }
                }
                case "headers" -> answer(out, "200 OK", ("X-Filler: " + "x".repeat(4096) + "\r\n").repeat(10));
                default -> answer(out, "200 OK", "");
            }
        }
        return null;
    }

    private void answer(OutputStream out, String status, String headers) throws IOException {
        write(
                out,
                "HTTP/1.1 %s\r\n%sConnection: close\r\nContent-Length: %d\r\n\r\n%s"
                        .formatted(status, headers, greeting.length(), greeting));
    }

    private static void stream(OutputStream out, int seconds) throws IOException, InterruptedException {
        write(out, "HTTP/1.1 200 OK\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n");
        for (int second = 0; second <= seconds; second++) {
            // The slow pace is the behaviour of this backend. No test waits for a condition here.
            Thread.sleep(second == 0 ? 0 : 1000);
            String line = second + "\n";
            write(out, "%x\r\n%s\r\n".formatted(line.length(), line));
        }
        write(out, "0\r\n\r\n");
    }

    /** RFC 6455, for text messages of up to 125 bytes. Any other frame ends the connection. */
    private static void echo(InputStream in, OutputStream out, String key) throws Exception {
        byte[] proof = MessageDigest.getInstance("SHA-1").digest((key + WEBSOCKET_GUID).getBytes(UTF_8));
        write(
                out,
                "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                        + "Sec-WebSocket-Accept: " + Base64.getEncoder().encodeToString(proof) + "\r\n\r\n");
        while (in.read() == FINAL_TEXT_FRAME) {
            int length = in.read() & 0x7f;
            byte[] mask = in.readNBytes(4);
            byte[] text = in.readNBytes(length);
            for (int i = 0; i < length; i++) {
                text[i] ^= mask[i % 4];
            }
            out.write(new byte[] {(byte) FINAL_TEXT_FRAME, (byte) length});
            out.write(text);
        }
    }

    private static Map<String, String> readHeaders(InputStream in) throws IOException {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String line = readLine(in); !line.isEmpty(); line = readLine(in)) {
            String[] header = line.split(": *", 2);
            headers.put(header[0], header[1]);
        }
        return headers;
    }

    private static String readLine(InputStream in) throws IOException {
        var line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }

    private static void write(OutputStream out, String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }

    @Override
    public void close() {
        threads.shutdownNow();
        Io.get(() -> {
            server.close();
            return null;
        });
    }
}
