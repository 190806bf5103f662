package hostnameoperator.benchmark;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Kube;
import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Records when a watch first saw each new object of one kind, and counts the updates. A placeholder does not count. */
final class CreationTimes implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("\\{\"type\":\"(?:ADDED|MODIFIED)\".*?\"name\":\"([^\"]+)\"");
    private static final Pattern MODIFIED = Pattern.compile("\\{\"type\":\"MODIFIED\".*?\"namespace\":\"([^\"]+)\"");

    private final Map<String, Integer> updates = new ConcurrentHashMap<>();
    private final Map<String, CompletableFuture<Long>> seen = new ConcurrentHashMap<>();
    private final InputStream stream;

    CreationTimes(Kube kube, String kind) {
        String collection = Kube.path(kind, "", "");
        stream = kube.eventsAfter(kube.get(collection + "?limit=1"), collection);
        // The JSON is not parsed, so that the watch takes little CPU from the processes that are measured.
        CompletableFuture.runAsync(
                () -> new BufferedReader(new InputStreamReader(stream, StandardCharsets.UTF_8))
                        .lines()
                        .forEach(this::record),
                task -> new Thread(task).start());
    }

    private void record(String event) {
        Matcher name = NAME.matcher(event);
        Matcher modified = MODIFIED.matcher(event);
        boolean first = name.lookingAt()
                && !event.contains("/not-serving")
                && of(name.group(1).replaceFirst("-[a-z0-9]{5}$", "")).complete(System.nanoTime());
        if (!first && modified.lookingAt()) {
            updates.merge(modified.group(1), 1, Integer::sum);
        }
    }

    int updatesIn(String namespace) {
        return updates.getOrDefault(namespace, 0);
    }

    private CompletableFuture<Long> of(String name) {
        return seen.computeIfAbsent(name, unused -> new CompletableFuture<>());
    }

    /** Waits for the object with this name, or for its owner's name, and returns the time in nanoseconds. */
    long await(String name) {
        return Io.get(() -> of(name).get(10, TimeUnit.MINUTES));
    }

    long count() {
        return seen.values().stream().filter(CompletableFuture::isDone).count();
    }

    /** Waits for all the objects, and returns the time from the first to the last. */
    double secondsFromFirstToLast(List<String> names) {
        LongSummaryStatistics times = names.stream().mapToLong(this::await).summaryStatistics();
        return (times.getMax() - times.getMin()) / 1e9;
    }

    /** Returns the time from creating an owner to seeing the object that its controller creates. */
    double millisAfterCreating(Kube kube, ObjectNode parent) {
        long sent = System.nanoTime();
        kube.create(parent);
        return (await(parent.at("/metadata/name").asText()) - sent) / 1e6;
    }

    @Override
    public void close() {
        Io.get(() -> {
            stream.close();
            return null;
        });
    }
}
