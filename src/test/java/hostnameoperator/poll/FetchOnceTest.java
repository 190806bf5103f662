package hostnameoperator.poll;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.core.Need;
import hostnameoperator.core.Needs;
import hostnameoperator.dns.Lookup;
import hostnameoperator.dns.Query;
import hostnameoperator.serving.PodList;
import hostnameoperator.serving.PodQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FetchOnceTest {
    private static final Query FIRST = Query.addresses("first.test");
    private static final Query SECOND = Query.addresses("second.test");
    private static final PodQuery PODS = new PodQuery("lease", Map.of(), 1);

    private final FetchOnce answers = new FetchOnce();
    private final List<Need<?>> fetched = new ArrayList<>();
    private final FetchOnce.Source<Query, Lookup> dns = source(Query.class, Lookup.failed("silence"));
    private final FetchOnce.Source<PodQuery, PodList> pods = source(PodQuery.class, new PodList(List.of(), null));

    private <N extends Need<T>, T> FetchOnce.Source<N, T> source(Class<N> type, T answer) {
        return new FetchOnce.Source<>(type, 1, need -> {
            fetched.add(need);
            return completedFuture(answer);
        });
    }

    private Needs needs(Need<?>... asked) {
        return new Needs(Stream.of(asked).collect(toMap(need -> need, answers::latest)), Set.of());
    }

    @Test
    void aNeedThatFollowsFromAnAnswerIsFetchedOnceForAllHostnames() {
        answers.complete(
                List.of("a", "b"),
                hostname -> answers.latest(FIRST).isEmpty() ? needs(FIRST) : needs(FIRST, SECOND),
                List.of(dns));

        assertThat(fetched).containsExactly(FIRST, SECOND);
    }

    @Test
    void aNeedThatAnEarlierSourceMakesUnnecessaryIsNotFetched() {
        answers.complete(
                List.of("a"),
                hostname -> answers.latest(FIRST).isEmpty() ? needs(FIRST, PODS) : needs(FIRST),
                List.of(dns, pods));

        assertThat(fetched).containsExactly(FIRST);
    }

    @Test
    void aNeedWithNoSourceStaysUnanswered() {
        answers.complete(List.of("a"), hostname -> needs(FIRST, PODS), List.of(pods));

        assertThat(fetched).containsExactly(PODS);
    }
}
