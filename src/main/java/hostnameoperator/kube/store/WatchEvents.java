package hostnameoperator.kube.store;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.Json;
import hostnameoperator.resource.Resource;
import io.kubernetes.client.util.Watch;
import io.kubernetes.client.util.Watchable;
import java.io.IOException;
import java.util.Iterator;
import java.util.function.Function;
import okhttp3.Response;

/** The events of one watch request. An error, such as 410 Gone, ends the watch and causes a new list. */
final class WatchEvents<T extends Resource> implements Watchable<InformerEntry<T>> {
    private final Response response;
    private final Function<JsonNode, T> decoder;
    private final WatchHealth health;

    WatchEvents(Response response, Function<JsonNode, T> decoder, WatchHealth health) {
        this.response = response;
        this.decoder = decoder;
        this.health = health;
        health.recordActivity();
    }

    @Override
    public boolean hasNext() {
        try {
            return !response.body().source().exhausted();
        } catch (IOException e) {
            throw new RelistException();
        }
    }

    @Override
    public Watch.Response<InformerEntry<T>> next() {
        JsonNode event;
        try {
            event = Json.MAPPER.readTree(response.body().source().readUtf8LineStrict());
        } catch (IOException e) {
            throw new RelistException();
        }
        String type = event.path("type").asText("ERROR");
        if (type.equals("ERROR")) {
            throw new RelistException();
        }
        health.recordActivity();
        return new Watch.Response<>(type, new InformerEntry<>(decoder.apply(event.path("object"))));
    }

    @Override
    public Iterator<Watch.Response<InformerEntry<T>>> iterator() {
        return this;
    }

    @Override
    public void close() {
        health.recordClosed();
        response.close();
    }
}
