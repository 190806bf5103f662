package hostnameoperator.it;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Provider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests the packaged operator with more objects than its heap can hold. */
class HeapLimitIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("small-heap");

    @Test
    void theOperatorExitsAndNamesTheFlagThatRaisesTheLimit() {
        Provider provider = OPERATOR.provider.withOurPermissions();
        // One character outside Latin-1 makes each of these take 500 KB, so together they take as much memory as a
        // large fleet. They need clearly more than the old generation holds, and less than the whole heap.
        // They differ, because the operator keeps one copy of equal texts.
        String note = "\u20ac" + "x".repeat(250_000);
        for (int i = 0; i < 45; i++) {
            OPERATOR.configure("large-" + i, "{domains: [d%d.example], annotations: {note: %s}}", i, note + i);
        }

        Command.Result result =
                provider.serving().with("JAVA_OPTS", "-Xms72m -Xmx72m").run();

        assertThat(result.output()).contains("is too small for this cluster", "JAVA_OPTS=-Xmx");
        assertThat(result.status()).isNotZero();
    }
}
