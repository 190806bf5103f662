package hostnameoperator.controller;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OwnWritesTest {
    private static final Ref ROUTE = new Ref(Kind.INGRESS, "lease", "a.test");

    private final OwnWrites writes = new OwnWrites(MonotonicClock.SYSTEM, Timings.DEFAULT);
    private final List<String> handled = new ArrayList<>();

    private static Meta version(int number) {
        return new Meta(ROUTE, "uid", "" + number, 1, Instant.EPOCH, false);
    }

    private void event(int number) {
        writes.whenKnown(version(number), false, writer -> handled.add(number + " " + writer.orElse("other")));
    }

    @Test
    void anEventThatOvertakesItsResponseWaitsForItAndNoOtherEventIsLost() {
        writes.begin(ROUTE);
        event(2);
        event(3);
        assertThat(handled).isEmpty();

        writes.end(ROUTE, "a.test", version(2), false);

        assertThat(handled).containsExactly("2 a.test", "3 other");
    }

    @Test
    void aLateEventIsOursOnceAndThatOfAFailedWriteIsNot() {
        writes.begin(ROUTE);
        writes.end(ROUTE, "a.test", version(2), false);
        writes.begin(ROUTE);
        event(2);
        writes.end(ROUTE, "a.test", null, false);
        event(2);
        event(3);

        assertThat(handled).containsExactly("2 a.test", "2 other", "3 other");
    }
}
