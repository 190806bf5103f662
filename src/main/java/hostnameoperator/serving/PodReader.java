package hostnameoperator.serving;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.Pod;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Lists the pods behind a Service, and caches nothing. */
public record PodReader(RestClient client) {
    public PodList read(PodQuery query) {
        Kind selected = Kind.pods(query.selector().entrySet().stream()
                .map(label -> label.getKey() + "=" + label.getValue())
                .sorted()
                .collect(joining(",")));
        Comparator<Pod> oldestFirst = comparing(Pod::meta, Meta.OLDEST_FIRST);
        var newest = new PriorityQueue<>(oldestFirst);
        try {
            client.list(selected, query.namespace(), object -> {
                newest.add(PodDecoder.decode(Decoders.meta(Kind.POD, object), object));
                if (newest.size() > PodList.MAX_PODS) {
                    newest.remove();
                }
            });
            return new PodList(newest.stream().sorted(oldestFirst.reversed()).toList(), null);
        } catch (RequestFailedException e) {
            return new PodList(
                    List.of(),
                    e.forbidden() ? Capabilities.Unavailability.FORBIDDEN : Capabilities.Unavailability.FAILING);
        }
    }
}
