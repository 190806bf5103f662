package hostnameoperator.cli;

import hostnameoperator.config.Flag;
import hostnameoperator.config.SettingValues;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.operator.RoutingConfigs;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.proxy.spi.GatewayImplementation;
import hostnameoperator.resource.Kind;
import hostnameoperator.status.DisabledFeatures;
import hostnameoperator.text.Text;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The settings that a command used, with the origin of each. The records are part of {@code plan}'s JSON. */
final class SettingsReport {
    /** The settings that affect routes. */
    static final List<Flag> FLAGS = List.of(
            Flag.K8S_MANIFEST_NS,
            Flag.INGRESS_MODE,
            Flag.INGRESS_CLASS,
            Flag.GATEWAY_NAME,
            Flag.GATEWAY_NAMESPACE,
            Flag.GATEWAY_PROVIDER,
            Flag.PROXY_BUFFER_SIZE);

    private static final String DETECTED = "detection";
    private static final String SPEC_MODE = "spec.mode";

    private final CliContext cli;
    private final RoutingConfigs configs;

    record Setting(String value, String origin) {
        @Override
        public String toString() {
            return value + " (from " + origin + ")";
        }
    }

    /** What is in effect for the hostnames of one HostnameOperator. The implementation is null without HTTPRoutes. */
    record Routing(
            String hostnameOperator, Setting mode, @Nullable Setting gatewayImplementation) {}

    SettingsReport(CliContext cli) {
        this.cli = cli;
        this.configs = new RoutingConfigs(cli.cluster().cache(), cli.flags());
    }

    Map<String, Setting> settings() {
        Map<String, Setting> settings = new LinkedHashMap<>();
        FLAGS.forEach(flag ->
                settings.put(flag.toString(), flag == Flag.INGRESS_MODE ? mode(configs.ofFlags()) : setting(flag)));
        return settings;
    }

    /** One for each HostnameOperator that is accepted. */
    List<Routing> routing() {
        return configs.entries().stream()
                .filter(entry -> entry.accepted().isTrue())
                .map(entry -> routing(entry.config(), Optional.empty()))
                .toList();
    }

    /** {@code inUse} is the implementation that a route is planned for. It counts while the class is unknown. */
    Routing routing(RoutingConfig config, Optional<String> inUse) {
        boolean httpRoutes = config.mode().kinds().contains(Kind.HTTP_ROUTE);
        return new Routing(config.operator(), mode(config), httpRoutes ? implementation(config, inUse) : null);
    }

    void print(PrintWriter out, List<Routing> routing) {
        out.println("Cluster: " + cli.credentials());
        Map<String, StringJoiner> byOrigin = new LinkedHashMap<>();
        Map<String, Setting> shown = settings();
        // Each HostnameOperator's line gives its mode. Another one above those lines would seem to contradict them.
        if (!routing.isEmpty() && routing.stream().allMatch(each -> each.mode.origin.equals(SPEC_MODE))) {
            shown.remove(Flag.INGRESS_MODE.toString());
        }
        shown.forEach((name, setting) -> byOrigin.computeIfAbsent(setting.origin, unused -> new StringJoiner(" "))
                .add(name + "=" + setting.value));
        byOrigin.forEach((origin, values) -> out.println("From " + origin + ": " + values));
        cli.configMapError().ifPresent(out::println);
        DisabledFeatures.olderCrds(cli.cluster().cache().capabilities()).ifPresent(out::println);
        routing.forEach(each -> out.println("HostnameOperator %s: mode %s%s"
                .formatted(
                        each.hostnameOperator,
                        each.mode,
                        each.gatewayImplementation == null
                                ? ""
                                : ", Gateway implementation " + each.gatewayImplementation)));
        out.println();
    }

    private Setting setting(Flag flag) {
        SettingValues.Value value = cli.values().get(flag);
        return new Setting(value.text(), value.origin());
    }

    private Setting mode(RoutingConfig config) {
        return new Setting(
                config.mode().toString(),
                switch (config.routes().modeSource()) {
                    case SPEC -> SPEC_MODE;
                    case FLAG -> setting(Flag.INGRESS_MODE).origin;
                    case DETECTED -> DETECTED;
                });
    }

    private Setting implementation(RoutingConfig config, Optional<String> inUse) {
        GatewayImplementation chosen = GatewayImplementations.choose(config, configs.parents());
        String provider = config.routes().provider();
        if (!provider.equals(GatewayImplementations.AUTO)) {
            boolean byFlag = provider.equals(cli.flags().provider());
            return new Setting(provider, byFlag ? setting(Flag.GATEWAY_PROVIDER).origin : "spec.gateway.provider");
        }
        Optional<String> controller =
                configs.parents().controllerName(config.routes().gateway());
        if (inUse.filter(name -> !name.equals(chosen.name())).isPresent()) {
            return new Setting(inUse.get(), "the existing route");
        }
        if (controller.isEmpty()) {
            return new Setting(
                    chosen.name(), "the fallback, because the Gateway or its class is missing or unreadable");
        }
        return new Setting(
                chosen.name(),
                chosen.isController(controller.get())
                        ? "the Gateway's class"
                        : "the fallback for the unknown controller " + Text.line(controller.get(), 253));
    }
}
