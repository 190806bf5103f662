package hostnameoperator.policy;

import static java.util.stream.Collectors.joining;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.RouteReason;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.EffectivePolicy;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.TenantVariable;
import hostnameoperator.proxy.spi.Answer;
import hostnameoperator.proxy.spi.SiteSettings;
import hostnameoperator.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Words {@code SettingsEnforced}. The tenant gets its message, so that names no policy, object or value of staff's. */
public record TenantReport(String hostname, PolicyReportBuilder reports) {
    private static final int MAX_VALUE = 80;

    private record Row(TenantVariable variable, Object value, Answer answer) {}

    /** Empty unless the tenant sets a variable for a hostname that should have a route. */
    public Optional<ConditionResult> condition() {
        EffectivePolicy policy = reports.policy();
        if (policy.tenant().isEmpty() || reports.plans().wanted().isEmpty()) {
            return Optional.empty();
        }
        List<Row> rows = Stream.of(TenantVariable.values())
                .flatMap(variable ->
                        policy
                                .byTenant(variable.field())
                                .map(value -> new Row(variable, value, answer(variable.field())))
                                .stream())
                .toList();
        List<Row> faults = rows.stream().filter(row -> !row.answer.isInForce()).toList();
        List<String> sentences = new ArrayList<>();
        boolean closed =
                faults.stream().anyMatch(row -> row.variable.field().restrictsClients() && !row.answer.isAwaited())
                        && reports.plans().wanted().stream()
                                .flatMap(plan -> Stream.ofNullable(plan.target().current()))
                                .noneMatch(Route::hasBackend);
        if (closed) {
            sentences.add(hostname + " serves nobody. Correct or remove the list of clients, or ask your provider.");
        }
        sentences.addAll(policy.tenant().problems());
        faults.stream()
                .filter(row -> !row.value.equals(List.of()))
                .forEach(row -> sentences.add("%s is not%s in force, because %s."
                        .formatted(
                                row.variable,
                                row.answer.isAwaited() && !row.answer.quiet() ? " known to be" : "",
                                row.answer.why())));
        if (rows.size() > faults.size()) {
            sentences.add(rows.stream()
                    .filter(row -> row.answer.isInForce())
                    .map(TenantReport::describe)
                    .collect(joining("; ", "In force: ", ".")));
        }
        String message = (closed ? "" : hostname + ": ") + String.join(" ", sentences);
        if (!policy.tenant().problems().isEmpty() || !faults.stream().allMatch(row -> row.answer.isAwaited())) {
            return Optional.of(ConditionResult.ofFalse(RouteReason.SETTING_NOT_IN_FORCE, message));
        }
        return Optional.of(
                faults.isEmpty()
                        ? ConditionResult.ofTrue(RouteReason.SETTINGS_IN_FORCE, message)
                        : ConditionResult.unknown(CommonReason.AWAITING_CONTROLLER, message));
    }

    /** Whether the site is closed because of an allow-list that only the tenant can correct. */
    public boolean isClosedByTenant() {
        return reports.policy().clients().allowsNobody()
                && !reports.policy().staffsClients().allowsNobody();
    }

    private Answer answer(PolicyField field) {
        if (reports.overridingPolicy(field).isPresent()) {
            return Answer.cannot(
                    field == PolicyField.RATE_LIMIT
                            ? "the provider has set a lower limit"
                            : "the provider has set another value");
        }
        Answer answer = reports.ofProxies(field);
        if (answer.isInForce() || answer.equals(SiteSettings.NO_CERTIFICATE)) {
            return answer;
        }
        if (answer.isAwaited()) {
            return Answer.awaiting(
                    answer.why().startsWith(PolicyReportBuilder.BEHIND_CDN)
                            ? "the proxy may see the address of your CDN, and not the visitor's"
                            : "the provider's proxy has not confirmed it yet");
        }
        return Answer.cannot(
                field.restrictsClients() && isClosedByTenant()
                        ? "the allow-list has no address that may be served"
                        : "the provider's set-up does not enforce it here");
    }

    private static String describe(Row row) {
        Object shown = row.value instanceof HostnamePolicy.Cors cors
                ? String.join(", ", cors.allowOrigins())
                : row.variable.field().describe(row.value);
        String value = Text.line(shown.toString(), MAX_VALUE);
        return row.variable.name() + " is " + value + (row.answer.why().isEmpty() ? "" : " (" + row.answer.why() + ")");
    }
}
