package hostnameoperator.sandbox;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Free ports on loopback, from below the range that outgoing connections take theirs from. */
public final class Ports {
    private static final AtomicInteger NEXT =
            new AtomicInteger(20_000 + (int) (ProcessHandle.current().pid() % 40) * 300);

    private Ports() {}

    public static int free() {
        return IntStream.generate(NEXT::getAndIncrement)
                .limit(1000)
                .filter(Ports::isFree)
                .findFirst()
                .orElseThrow();
    }

    private static boolean isFree(int port) {
        try (var trial = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return trial.isBound();
        } catch (IOException e) {
            return false;
        }
    }
}
