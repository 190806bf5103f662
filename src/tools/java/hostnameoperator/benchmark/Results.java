package hostnameoperator.benchmark;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;

/** The values of each measurement, one for each repeat. */
final class Results {
    private final Map<String, List<Double>> values = new LinkedHashMap<>();

    void add(String measure, double value) {
        System.out.printf(Locale.ROOT, "  %s: %.2f%n", measure, value);
        values.computeIfAbsent(measure, unused -> new ArrayList<>()).add(value);
    }

    /** Adds the median and the 99th percentile. */
    void addSpread(String measure, double[] samples) {
        add(measure + ", median, ms", percentile(samples, 50));
        add(measure + ", 99th percentile, ms", percentile(samples, 99));
    }

    /** Uses the nearest-rank method. */
    static double percentile(double[] samples, int percent) {
        return DoubleStream.of(samples).sorted().toArray()[Math.max(0, (samples.length * percent + 99) / 100 - 1)];
    }

    void print() {
        System.out.printf("%n%d cores, Java %s%n%n", Runtime.getRuntime().availableProcessors(), Runtime.version());
        System.out.printf("%-90s %9s %9s %9s%n", "Measure", "Median", "Least", "Most");
        values.forEach((measure, list) -> {
            double[] all = list.stream().mapToDouble(value -> value).toArray();
            System.out.printf(
                    Locale.ROOT,
                    "%-90s %9.2f %9.2f %9.2f%n",
                    measure,
                    percentile(all, 50),
                    percentile(all, 0),
                    percentile(all, 100));
        });
    }
}
