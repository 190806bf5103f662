package hostnameoperator.web.server;

import com.ibm.wsspi.http.HttpInboundConnection;
import com.ibm.wsspi.http.HttpRequest;
import com.ibm.wsspi.http.HttpResponse;
import com.ibm.wsspi.http.WorkClassifier;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the threads for each request once its headers have arrived, so that no client can hold those that routing and
 * the health checks need.
 *
 * <p>Liberty reads headers without a thread. But it blocks one while it writes a response, and while it reads a body,
 * which any servlet causes by asking for the parameters. Liberty's own servlet for {@code /metrics} does that, and no
 * filter of ours sees its requests.
 *
 * <p>distribution.xml gives this class a jar of its own, so it can use no other class of ours.
 */
public final class RequestThreads implements WorkClassifier {
    private static final Set<String> HEALTH = Set.of("/health", "/health/live", "/health/ready", "/health/started");
    private static final int THREADS = 8;
    private static final int WAITING = 256;
    private static final int THREADS_WITH_BODY = 4;
    private static final int WAITING_WITH_BODY = 16;

    /** Only the sign-in form needs a body. */
    private final Executor withBody = pool("http-with-body", THREADS_WITH_BODY, WAITING_WITH_BODY);

    private final Executor others = pool("http", THREADS, WAITING);

    /** Returns null for a request that stays on Liberty's own threads. */
    @Override
    public @Nullable Executor classify(HttpRequest request, HttpInboundConnection connection) {
        boolean hasBody = request.getContentLength() > 0 || request.getHeader("Transfer-Encoding") != null;
        if (!hasBody && request.getMethod().equals("GET") && HEALTH.contains(request.getURI())) {
            // One short answer fits in the socket's buffer. Many, to a client that reads none, would not.
            connection.getResponse().setHeader("Connection", "close");
            return null;
        }
        Executor pool = hasBody ? withBody : others;
        return task -> {
            try {
                pool.execute(task);
            } catch (RejectedExecutionException e) {
                refuse(connection);
            }
        };
    }

    private static void refuse(HttpInboundConnection connection) {
        HttpResponse response = connection.getResponse();
        response.setStatus(503);
        response.setHeader("Retry-After", "5");
        response.setHeader("Connection", "close");
        response.setContentLength(0);
        // Without an error, Liberty would keep the connection until the rest of the body has arrived.
        connection.finish(new IOException("too many requests are waiting"));
    }

    private static Executor pool(String name, int threads, int waiting) {
        var pool = new ThreadPoolExecutor(
                threads, threads, 1, TimeUnit.MINUTES, new ArrayBlockingQueue<>(waiting), task -> {
                    var thread = new Thread(task, name);
                    thread.setDaemon(true);
                    return thread;
                });
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
