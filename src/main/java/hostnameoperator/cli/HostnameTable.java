package hostnameoperator.cli;

import hostnameoperator.api.Condition;
import hostnameoperator.api.Diagnosis;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.text.Text;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints one row for each hostname, in columns as kubectl does. Only the last column has spaces in it. */
final class HostnameTable {
    private static final List<String> HEADER =
            List.of("HOSTNAME", "READY", "SERVING", "REASON", "DSEQ", "SITE", "ACTOR", "SUMMARY");
    private static final String NONE = "<none>";

    private HostnameTable() {}

    static void print(List<Explanation> explanations, PrintWriter out) {
        List<List<String>> rows = new ArrayList<>(List.of(HEADER));
        explanations.forEach(each -> rows.add(row(each)));
        String format = IntStream.range(0, HEADER.size() - 1)
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .mapToObj(width -> "%-" + width + "s   ")
                .collect(Collectors.joining("", "", "%s%n"));
        rows.forEach(row -> out.printf(format, row.toArray()));
    }

    private static List<String> row(Explanation explanation) {
        HostnameReport report = explanation.report();
        Optional<Diagnosis> diagnosis = Optional.ofNullable(report.status().diagnosis());
        return List.of(
                report.name(),
                status(report, Condition.READY),
                status(report, Condition.SERVING),
                diagnosis.map(Diagnosis::reason).orElse(NONE),
                report.subject().lease().map(lease -> lease.dseq().toString()).orElse(NONE),
                report.site().toString(),
                diagnosis.map(found -> found.actor().toString()).orElse(NONE),
                Text.line(explanation.advice().summary(), 300));
    }

    private static String status(HostnameReport report, String type) {
        return report.status()
                .condition(type)
                .map(condition -> condition.status().toString())
                .orElse(NONE);
    }
}
