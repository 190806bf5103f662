package hostnameoperator.kube.store;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.resource.Resource;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IndexedCacheTest {
    private record Tagged(Meta meta, List<String> tags) implements Resource {}

    @Test
    void theIndexAgreesWithASearchAfterAnyChanges() {
        var random = new Random(1);
        var cache = new IndexedCache<Tagged>(Kind.INGRESS, Tagged::tags);
        Map<String, Tagged> expected = new HashMap<>();
        for (int step = 0; step < 1000; step++) {
            var ref = new Ref(Kind.INGRESS, random.nextBoolean() ? "" : "lease", "n" + random.nextInt(5));
            var entry = new InformerEntry<>(new Tagged(
                    new Meta(ref, "uid", "" + step, 1, Instant.EPOCH, false),
                    random.ints(random.nextInt(4), 0, 3)
                            .mapToObj(Integer::toString)
                            .toList()));
            String key = IndexedCache.key(entry);
            if (random.nextInt(3) == 0) {
                cache.delete(entry);
                expected.remove(key);
            } else {
                cache.update(entry);
                expected.put(key, entry.resource());
            }

            assertThat(cache.listKeys()).containsExactlyInAnyOrderElementsOf(expected.keySet());
            assertThat(cache.getByKey(key)).isEqualTo(expected.containsKey(key) ? entry : null);
            for (String tag : List.of("0", "1", "2")) {
                assertThat(cache.indexed(tag))
                        .containsExactlyInAnyOrderElementsOf(expected.values().stream()
                                .filter(object -> object.tags().contains(tag))
                                .toList());
            }
        }
    }
}
