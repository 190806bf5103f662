package hostnameoperator.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClientsTest {
    private final Random random = new Random(1);

    private List<String> ranges() {
        return Stream.generate(() -> "10.0.0." + random.nextInt(16) + "/" + (28 + random.nextInt(5)))
                .limit(random.nextInt(4))
                .map(range -> Cidr.canonical(range).orElseThrow())
                .toList();
    }

    private Clients clients() {
        return new Clients(random.nextInt(3) == 0 ? null : ranges(), ranges());
    }

    private static List<String> served(Clients clients) {
        return IntStream.rangeClosed(0, 16)
                .mapToObj(last -> "10.0.0." + last)
                .filter(address -> has(clients.allowed(), address) && !has(clients.deny(), address))
                .toList();
    }

    private static boolean has(List<String> ranges, String address) {
        return ranges.stream().anyMatch(range -> Cidr.parse(range).orElseThrow().contains(address));
    }

    @Test
    void theOperationsAgreeWithEachAddress() {
        for (int i = 0; i < 500; i++) {
            Clients first = clients();
            Clients second = clients();

            assertThat(served(first.and(second)))
                    .isEqualTo(served(first).stream()
                            .filter(served(second)::contains)
                            .toList());
            assertThat(served(first.or(second)).containsAll(served(first))).isTrue();
            assertThat(served(Clients.of(first.asAllowList(100).orElseThrow(), null)))
                    .isEqualTo(served(first));
            assertThat(first.and(second).isWithin(second) && second.isWithin(first.or(second)))
                    .isTrue();
            assertThat(!first.isWithin(second) || served(second).containsAll(served(first)))
                    .as("%s is within %s", first, second)
                    .isTrue();
        }
    }
}
