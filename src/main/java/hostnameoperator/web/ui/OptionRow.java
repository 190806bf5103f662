package hostnameoperator.web.ui;

import hostnameoperator.akash.HttpOption;
import hostnameoperator.policy.PolicyReport;
import hostnameoperator.proxy.spi.OptionStatus;
import hostnameoperator.proxy.spi.OptionsReport;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One option on one route.
 *
 * @param source the policy that asks for the value, and the tenant's value that it replaces. Empty if there is none.
 */
public record OptionRow(OptionStatus option, String source) {

    static List<OptionRow> of(OptionsReport route, PolicyReport policy) {
        Map<HttpOption, String> overridden = route.options().overridden();
        Map<String, String> tenants = new LinkedHashMap<>();
        Stream.of(HttpOption.values())
                .filter(overridden::containsKey)
                .forEach(option -> tenants.put(option.toString(), overridden.get(option)));
        List<OptionRow> rows = new ArrayList<>();
        for (OptionStatus option : route.rows()) {
            String replaced = tenants.remove(option.name());
            String instead =
                    replaced == null || replaced.equals(option.asked()) ? "" : ", in place of the tenant's " + replaced;
            rows.add(new OptionRow(
                    option,
                    policy.sourceOfOption(option.name())
                            .map(name -> "set by " + name + instead)
                            .orElse("")));
        }
        // A policy may turn an option off, and one buffer size in a policy replaces all of the tenant's.
        tenants.forEach((name, asked) -> rows.add(new OptionRow(
                new OptionStatus(name, asked, "", OptionStatus.Standing.NOT_IN_FORCE, "a HostnamePolicy replaces it"),
                "")));
        return rows;
    }
}
