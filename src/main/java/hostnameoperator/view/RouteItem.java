package hostnameoperator.view;

import hostnameoperator.proxy.spi.OptionStatus;
import hostnameoperator.status.HostnameReport;
import jakarta.json.bind.annotation.JsonbPropertyOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One route of a hostname in the API, with what became of each option on it. */
@JsonbPropertyOrder({"kind", "namespace", "name", "options"})
public record RouteItem(String kind, String namespace, String name, List<Option> options) {
    @JsonbPropertyOrder({"name", "asked", "inForce", "status", "cause"})
    public record Option(
            String name,
            String asked,
            @Nullable String inForce,
            String status,
            @Nullable String cause) {
        static Option of(OptionStatus row) {
            return new Option(
                    row.name(),
                    row.asked(),
                    row.inForce().isEmpty() ? null : row.inForce(),
                    row.standing().toString(),
                    row.why().isEmpty() ? null : row.why());
        }
    }

    static List<RouteItem> of(HostnameReport report) {
        return report.subject().routes().stream()
                .map(route -> new RouteItem(
                        route.kind().toString(),
                        route.namespace(),
                        route.name(),
                        report.options().stream()
                                .filter(options -> options.route().equals(route.ref()))
                                .flatMap(options -> options.rows().stream())
                                .map(Option::of)
                                .toList()))
                .toList();
    }
}
