package hostnameoperator.web.ui;

import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.controller.InProcessOperator;
import java.time.Clock;
import java.util.List;

/** Gives tests the header that the page would show for an operator that runs without HTTP. */
public final class PageLayouts {
    private PageLayouts() {}

    public static PageLayout of(InProcessOperator operator, String podName) {
        return new PageLayout(
                operator.overview(), InProcessCommand.settings(List.of("--pod-name", podName)), Clock.systemUTC());
    }

    /** The text of each finding that its page would show. */
    public static List<String> findings(InProcessOperator operator) {
        return operator.overview().findings().stream()
                .map(finding -> FindingRow.of(finding, operator.overview()))
                .map(row -> row.cause() + " " + row.actor())
                .toList();
    }
}
