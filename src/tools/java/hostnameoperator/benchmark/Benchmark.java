package hostnameoperator.benchmark;

import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;

/** {@code mvn -Pbenchmark}: measures the packaged operator, with its shipped settings, on a new sandbox each time. */
public final class Benchmark {
    private static final Map<String, Consumer<Results>> PARTS = Map.of(
            "peers",
            Comparison::run,
            "scale",
            Scale::run,
            "recovery",
            Recovery::run,
            "churn",
            Churn::run,
            "neighbour",
            NoisyNeighbour::run,
            "serving",
            ServingCost::run,
            "probe",
            ProbeCost::run,
            "policies",
            ManyPolicies::run,
            "orders",
            ManyDomains::run);

    private Benchmark() {}

    /** Takes the parts, joined by commas, and the number of repeats. */
    public static void main(String[] args) {
        List<String> parts = List.of(args[0].split(","));
        if (!PARTS.keySet().containsAll(parts) || !args[1].matches("[1-9][0-9]?")) {
            System.err.println("-Dparts takes some of " + new TreeSet<>(PARTS.keySet()) + ", and -Drepeats 1 to 99.");
            System.exit(2);
        }
        var results = new Results();
        int status = 1;
        try {
            for (String part : parts) {
                for (int repeat = 1; repeat <= Integer.parseInt(args[1]); repeat++) {
                    System.out.printf("%s, %d of %s%n", part, repeat, args[1]);
                    PARTS.get(part).accept(results);
                }
            }
            results.print();
            status = 0;
        } catch (RuntimeException e) {
            e.printStackTrace();
        } finally {
            System.exit(status);
        }
    }
}
