package hostnameoperator.kube.store;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.ManualClock;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MutationCacheTest {
    private final MutationCache<Document> mutations = new MutationCache<>(new ManualClock());

    private static Document route(String uid, int version) {
        return new Document(
                new Meta(new Ref(Kind.INGRESS, "ns", "a"), uid, Integer.toString(version), 1, Instant.EPOCH, false),
                "{}",
                0,
                false);
    }

    private List<Document> seen(Document... cached) {
        List<Document> all = mutations.overlay(() -> List.of(cached), any -> true);
        assertThat(mutations.overlay(
                        route("any", 1).meta().ref(), () -> Stream.of(cached).findFirst()))
                .isEqualTo(all.stream().findFirst());
        return all;
    }

    @Test
    void aWriteShowsUntilTheCacheHasSomethingNewer() {
        mutations.put(route("one", 10), List.of());

        assertThat(seen()).containsExactly(route("one", 10));
        assertThat(seen(route("one", 9))).containsExactly(route("one", 10));
        assertThat(seen(route("one", 100))).containsExactly(route("one", 100));
    }

    @Test
    void aLateResponseDoesNotBringBackWhatTheWatchSawDeleted() {
        mutations.markDeleted(route("one", 11));
        mutations.put(route("one", 10), List.of());

        assertThat(seen()).isEmpty();
    }

    @Test
    void theDeleteOfAnObjectDoesNotHideItsSuccessor() {
        mutations.put(route("two", 12), List.of());
        mutations.markDeleted(route("one", 11));

        assertThat(seen(route("one", 10))).containsExactly(route("two", 12));
    }

    @Test
    void afterExpiryTheCacheIsNoLongerOverridden() {
        mutations.markDeleted(route("one", 11));

        assertThat(mutations.expire(Instant.MAX)).hasSize(1);
        assertThat(seen(route("one", 3))).containsExactly(route("one", 3));
    }

    @Test
    void aLaterReadOrANewerEventCorrectsANotFound() {
        mutations.markNotFound(route("one", 10));
        mutations.observed(route("one", 10));
        assertThat(seen(route("one", 10))).isEmpty();

        mutations.put(route("one", 10), List.of());
        assertThat(seen(route("one", 10))).containsExactly(route("one", 10));

        mutations.markNotFound(route("one", 10));
        mutations.observed(route("one", 11));
        assertThat(seen(route("one", 11))).containsExactly(route("one", 11));
    }
}
