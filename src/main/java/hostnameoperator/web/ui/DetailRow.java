package hostnameoperator.web.ui;

import hostnameoperator.api.RouteReason;
import hostnameoperator.status.HostnameReport;
import java.util.ArrayList;
import java.util.List;

/**
 * One line of a hostname's details.
 *
 * @param link a search for the hostnames that share the value, or empty
 */
public record DetailRow(String label, String value, String link) {

    static List<DetailRow> of(HostnameReport report) {
        List<DetailRow> facts = new ArrayList<>();
        facts.add(new DetailRow("Route's state", report.status().state().toString(), ""));
        report.owner().ifPresent(owner -> facts.add(new DetailRow("Owner", owner, "/?query=" + owner)));
        report.subject().lease().ifPresent(lease -> {
            facts.add(new DetailRow(
                    "Lease",
                    "dseq %d, gseq %d, oseq %d".formatted(lease.dseq(), lease.gseq(), lease.oseq()),
                    "/?query=" + lease));
            facts.add(new DetailRow("Namespace", lease.namespace(), ""));
        });
        String operator = report.config().operator();
        facts.add(new DetailRow("HostnameOperator", operator, "/?operator=" + operator));
        report.config()
                .mode()
                .kinds()
                .forEach(kind -> facts.add(
                        new DetailRow("Proxy", report.config().parentRef(kind).toString(), "")));
        // Without a Gateway, the implementation is only a guess.
        report.gatewayProvider()
                .filter(name -> !report.hasReason(RouteReason.GATEWAY_NOT_FOUND.toString()))
                .ifPresent(name -> facts.add(new DetailRow("Gateway implementation", name, "")));
        return facts;
    }
}
