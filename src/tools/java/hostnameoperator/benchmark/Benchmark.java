package hostnameoperator.benchmark;

import hostnameoperator.interop.FirstResponse;
import hostnameoperator.sandbox.Fleet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;

/** {@code mvn -Pbenchmark}: measures the packaged operator, with its shipped settings, on a new sandbox each time. */
public final class Benchmark {
    private static final Map<String, Consumer<Results>> PARTS = Map.ofEntries(
            Map.entry("envoy", Comparison::onEnvoy),
            Map.entry("peers", Comparison::onIngresses),
            Map.entry("scale", Scale::run),
            Map.entry("recovery", Recovery::run),
            Map.entry("churn", Churn::run),
            Map.entry("neighbour", NoisyNeighbour::run),
            Map.entry("serving", ServingCost::run),
            Map.entry("probe", ProbeCost::run),
            Map.entry("policies", ManyPolicies::run),
            Map.entry("orders", ManyDomains::run),
            Map.entry("traffic", Benchmark::traffic));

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

    /** The variable HOSTNAMES changes the size of some parts' fleets. */
    static int hostnamesOr(int usual) {
        return Optional.ofNullable(System.getenv("HOSTNAMES"))
                .map(Integer::parseInt)
                .orElse(usual);
    }

    private static void traffic(Results results) {
        for (int leases : new int[] {25, 250, 2500}) {
            List<FirstResponse.Sample> samples = FirstResponse.beside(Fleet.of(leases, 4, "example"));
            String size = String.format(Locale.ROOT, "%,d: ", leases * 4);
            results.addSpread(
                    size + "A new hostname's route",
                    samples.stream().mapToDouble(FirstResponse.Sample::routed).toArray());
            results.addSpread(
                    size + "Its first 200 through Envoy",
                    samples.stream().mapToDouble(FirstResponse.Sample::served).toArray());
        }
    }
}
