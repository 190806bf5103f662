package hostnameoperator.dns;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.core.Needs;
import hostnameoperator.runtime.Timings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DnsCacheTest {
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    private final List<String> queried = new ArrayList<>();
    private final List<String> queued = new ArrayList<>();
    private Function<Query, CompletableFuture<NameServer.Answer>> server = name -> new CompletableFuture<>();
    private final DnsCache cache = new DnsCache(
            query -> {
                queried.add(query.name());
                return server.apply(query);
            },
            queued::addAll,
            Timings.DEFAULT.dns());

    private void answerWith(String address, int ttl) {
        server = name -> CompletableFuture.completedFuture(new NameServer.Answer(
                new Lookup(List.of(), List.of(new DnsRecord.Address(address)), null), Duration.ofSeconds(ttl)));
    }

    private void track(String hostname, String tenant, Query query, boolean wrong) {
        cache.track(
                hostname,
                tenant,
                new Needs(Map.of(query, cache.latest(query)), wrong ? Set.of(query) : Set.of()),
                START);
    }

    /** The seconds at which something is queried. */
    private List<Integer> run(int from, int until) {
        return IntStream.range(from, until)
                .filter(second -> {
                    int before = queried.size();
                    cache.tick(START.plusSeconds(second));
                    return queried.size() > before;
                })
                .boxed()
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"0, 15", "300, 300", "86400, 1800"})
    void aCorrectAnswerIsCachedForItsTtlWithinLimits(int ttl, int renewed) {
        answerWith("192.0.2.1", ttl);
        track("a.test", "tenant", Query.addresses("a.test"), false);

        assertThat(run(0, 2 * renewed + 1)).containsExactly(0, renewed, 2 * renewed);
        assertThat(queued).as("an unchanged answer queues nothing").containsExactly("a.test");
    }

    @Test
    void theOldestTextAnswersAreAskedForAgainOnRequestWhateverTheirTtl() {
        answerWith("192.0.2.1", 1800);
        track("address.test", "tenant", Query.addresses("address.test"), false);
        for (int i = 0; i < 3; i++) {
            track("h" + i, "tenant", new Query("text" + i, Query.Type.TXT), false);
            run(i, i + 1);
        }
        queried.clear();

        cache.recheckTextRecords(2);
        run(3, 10);

        assertThat(queried).containsExactlyInAnyOrder("text0", "text1");
    }

    @Test
    void aWrongAnswerIsAskedForAgainSoonAtFirstAndThenEveryFiveMinutes() {
        answerWith("192.0.2.1", 86_400);
        track("a.test", "tenant", Query.addresses("a.test"), true);

        List<Integer> seconds = run(0, 7200);

        List<Integer> gaps = IntStream.range(1, seconds.size())
                .mapToObj(i -> seconds.get(i) - seconds.get(i - 1))
                .toList();
        assertThat(gaps).isSorted().startsWith(5).endsWith(300);
        assertThat(gaps.subList(
                        0, (int) seconds.stream().filter(second -> second < 300).count()))
                .allMatch(gap -> gap <= 30);
    }

    @Test
    void theLastGoodAnswerIsKeptUntilThreeLookUpsHaveFailed() {
        answerWith("192.0.2.1", 60);
        track("a.test", "tenant", Query.addresses("a.test"), false);
        run(0, 1);
        server = name -> CompletableFuture.completedFuture(NameServer.Answer.failed("silence"));

        assertThat(run(1, 90)).containsExactly(60, 75);
        assertThat(cache.latest(Query.addresses("a.test")).orElseThrow().failure())
                .isNull();
        run(90, 91);
        assertThat(cache.latest(Query.addresses("a.test")).orElseThrow().failure())
                .isEqualTo("silence");
    }

    @Test
    void lookUpsInFlightAreLimited() {
        IntStream.range(0, 1000).forEach(i -> track(i + ".test", "tenant" + i, Query.addresses(i + ".test"), false));

        run(0, 60);

        assertThat(queried).hasSize(200).doesNotHaveDuplicates();
    }

    @Test
    void aTenantWhoseNameServerHangsTakesOnlyItsShare() {
        IntStream.range(0, 1000).forEach(i -> track(i + ".test", "noisy", Query.addresses(i + ".test"), false));
        run(0, 60);
        assertThat(queried).hasSize(50);

        track("quiet.test", "quiet", Query.addresses("quiet.test"), false);
        run(60, 61);

        assertThat(queried).hasSize(51).endsWith("quiet.test");
    }

    @Test
    void tenantsTakeTurnsWhenMoreIsDueThanMayStart() {
        answerWith("192.0.2.1", 60);
        IntStream.range(0, 1000).forEach(i -> track(i + ".test", "noisy" + i % 4, Query.addresses(i + ".test"), false));
        track("quiet.test", "quiet", Query.addresses("quiet.test"), false);

        run(0, 1);

        assertThat(queried).hasSize(50).contains("quiet.test");
    }

    @Test
    void oneTenantStartsAtMostHalfOfTheLookUpsOfATick() {
        answerWith("192.0.2.1", 60);
        IntStream.range(0, 1000).forEach(i -> track(i + ".test", "noisy", Query.addresses(i + ".test"), false));

        run(0, 1);

        assertThat(queried).hasSize(25);
    }

    @ParameterizedTest
    @CsvSource({"ADDRESS, 15", "TXT, 600", "CAA, 600"})
    void onlyAMissingAddressIsAskedForAgainBeforeItsTtlEnds(Query.Type type, int renewed) {
        server = query -> CompletableFuture.completedFuture(
                new NameServer.Answer(new Lookup(List.of(), List.of(), null), Duration.ofSeconds(600)));
        track("a.test", "tenant", new Query("a.test", type), false);

        assertThat(run(0, renewed + 1)).containsExactly(0, renewed);
    }

    @Test
    void aHostnameIsQueuedIfASharedAnswerArrivedWhileItWasPlanned() {
        answerWith("192.0.2.1", 60);
        Query shared = Query.addresses("provider.test");
        track("a.test", "tenant", shared, false);
        run(0, 1);

        cache.track("b.test", "tenant", new Needs(Map.of(shared, Optional.empty()), Set.of()), START);

        assertThat(queued).containsExactly("a.test", "b.test");
    }

    @Test
    void aWrongAliasIsPlannedAgainAfterEachLookUp() {
        server = query -> CompletableFuture.completedFuture(
                new NameServer.Answer(new Lookup(List.of("b.test"), List.of(), null), Duration.ofSeconds(600)));
        track("a.test", "tenant", Query.addresses("a.test"), true);

        run(0, 6);

        assertThat(queued).containsExactly("a.test", "a.test");
    }

    @Test
    void aSharedNameIsQueriedOnceAndDroppedWithItsLastHostname() {
        answerWith("192.0.2.1", 60);
        Stream.of("a.test", "b.test")
                .forEach(hostname -> track(hostname, hostname, Query.addresses("provider.test"), false));
        run(0, 1);
        assertThat(queried).containsExactly("provider.test");
        assertThat(queued).containsExactlyInAnyOrder("a.test", "b.test");

        cache.track("a.test", "tenant", Needs.NONE, START);
        assertThat(cache.latest(Query.addresses("provider.test"))).isPresent();
        cache.track("b.test", "tenant", Needs.NONE, START);

        assertThat(cache.latest(Query.addresses("provider.test"))).isEmpty();
        assertThat(run(1, 3600)).isEmpty();
    }
}
