package hostnameoperator.faults;

import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The provider's configuration. It follows from the seed, so that several seeds cover several configurations. */
record Scenario(long seed) {

    /** The seeds that {@code -Dfaults.seeds} names. */
    static LongStream seeds() {
        return Stream.of(System.getProperty("faults.seeds", "1").split(",")).mapToLong(Long::parseLong);
    }

    /** The kinds of route that the flags ask for. */
    List<String> kinds() {
        return seed % 3 == 0 ? List.of("Ingress") : List.of("Ingress", "HTTPRoute");
    }

    boolean envoy() {
        return seed % 3 != 2;
    }

    /** With ten leases or more, the deletion guard holds deletes back for as long as hostnames keep vanishing. */
    int leases() {
        return seed % 4 == 0 ? 12 : 5;
    }

    String[] flags(StandInResolver resolver) {
        return new String[] {
            "--leader-elect=true",
            resolver.flag(),
            "--ingress-mode=" + (kinds().size() == 2 ? "both" : "ingress"),
            "--gateway-provider=" + (envoy() ? "auto" : "standard"),
            "--retry-delay=1s",
            // Odd seeds run without the resync, which would hide a mishandled event.
            "--prune-interval=" + (seed % 2 == 0 ? "3s" : "24h")
        };
    }
}
