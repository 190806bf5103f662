package hostnameoperator.benchmark;

import hostnameoperator.sandbox.Web;
import java.util.List;
import java.util.stream.IntStream;

/** Times the page and the API. */
final class Pages {
    static final List<String> PATHS = List.of(
            "/",
            "/?query=https://h1.lease12.example/",
            "/hostnames/h3.lease19.example",
            "/api/v1/hostnameoperators",
            "/api/v1/hostnames",
            "/api/v1/hostnames?limit=1000&offset=9000",
            "/ignore-list",
            "/managed-hostnames",
            "/metrics");

    private Pages() {}

    static double[] millis(Web web, String path, int requests) {
        return IntStream.range(0, requests)
                .mapToDouble(i -> {
                    long start = System.nanoTime();
                    if (web.get(path).status() != 200) {
                        throw new IllegalStateException(path + " did not answer 200");
                    }
                    return (System.nanoTime() - start) / 1e6;
                })
                .toArray();
    }
}
