package hostnameoperator.check;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.Mode;
import hostnameoperator.api.ServingReason;
import hostnameoperator.check.Report.Result;
import hostnameoperator.cluster.Gateway;
import hostnameoperator.cluster.IngressClass;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.Pod;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.config.Flag;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.core.RoutingFlags;
import hostnameoperator.install.Installation;
import hostnameoperator.operator.RoutingConfigs;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.proxy.spi.NginxUnits;
import hostnameoperator.remedy.Kubectl;
import hostnameoperator.serving.Probing;
import hostnameoperator.serving.ServingKinds;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether there is a proxy for the routes, and whether the probe can reach it. */
public record ProxyChecks(Survey survey, Report report) {

    public void run() {
        addValues();
        report.check("proxy", this::proxy);
        new EnvoyChecks(survey, report).run();
        report.check("probe", this::probe);
    }

    /** The values keep the mode and the flags that are in use, because a change of proxy is a step of its own. */
    private void addValues() {
        RoutingFlags flags = survey.flags();
        RoutingConfig config = survey.configs().ofFlags();
        ObjectNode gateway = report.values().putObject("gatewayApi").put("enabled", config.mode() != Mode.INGRESS);
        if (config.mode() != Mode.INGRESS) {
            gateway.put("gatewayName", flags.gatewayName()).put("gatewayNamespace", flags.gatewayNamespace());
        }
        keep(Flag.INGRESS_MODE, config.mode() == Mode.BOTH ? Mode.BOTH.toString() : "");
        keep(Flag.INGRESS_CLASS, flags.ingressClass());
        keep(Flag.PROXY_BUFFER_SIZE, NginxUnits.size(flags.proxyBufferSize()));
        boolean detected = survey.configs()
                .parents()
                .controllerName(config.routes().gateway())
                .flatMap(GatewayImplementations::ofController)
                .filter(found -> found.name().equals(flags.provider()))
                .isPresent();
        keep(Flag.GATEWAY_PROVIDER, detected ? GatewayImplementations.AUTO : flags.provider());
    }

    private void keep(Flag flag, String value) {
        if (!value.equals(flag.defaultValue())) {
            report.values().withObject("/flags").put(flag.toString(), value);
        }
    }

    private List<ParentRef> parents() {
        return survey.configs().entries().stream()
                .map(RoutingConfigs.Entry::config)
                .flatMap(config -> config.mode().kinds().stream().map(config::parentRef))
                .distinct()
                .toList();
    }

    private Result proxy() {
        RouteParents known = survey.configs().parents();
        List<String> found = new ArrayList<>();
        for (ParentRef parent : parents()) {
            ConditionResult exists = known.exists(parent);
            if (!exists.isTrue()) {
                return Result.unmet(
                        exists.message(),
                        "kubectl get %s -A".formatted(parent.ref().kind().plural()));
            }
            Optional<Gateway> failed =
                    known.gateway(parent).filter(gateway -> gateway.programming() == Gateway.Programming.FAILED);
            if (failed.isPresent()) {
                return Result.unmet(
                        failed.get().whyNotProgrammed(),
                        Kubectl.describe(parent.ref()).line());
            }
            Optional<String> controller = known.controllerName(parent)
                    .or(() -> known.ingressClass(parent).map(IngressClass::controller));
            found.add(parent.ref() + controller.map(name -> ", of " + name).orElse(""));
        }
        return Result.met("The routes go to " + String.join(", and to ", found) + ".");
    }

    private Result probe() {
        List<ConditionResult> serving = survey.cluster().bindings().stream()
                .flatMap(binding -> Stream.ofNullable(binding.status()))
                .flatMap(status -> status.condition(Condition.SERVING).stream())
                .map(Condition::result)
                .toList();
        String byHand = "helm upgrade %s $CHART -n %s --reset-then-reuse-values --set flags.probe-address=HOST:PORT"
                .formatted(Installation.OUR_NAME, survey.installation().namespace());
        Optional<ConditionResult> unavailable = serving.stream()
                .filter(result -> result.hasReason(ServingReason.PROBE_UNAVAILABLE))
                .findFirst();
        if (unavailable.isPresent()) {
            return Result.unmet(unavailable.get().message() + " Let the operator's pods reach it.", byHand);
        }
        if (survey.probing() != Probing.Mode.FIND_PROXY) {
            return Result.met("The flag probe-address is set, so the operator does not look for the proxy.");
        }
        for (ParentRef parent : parents()) {
            List<Pod> pods = ServingKinds.proxyPods(
                    survey.pods(), parent.ref(), survey.configs().parents());
            if (pods.isEmpty()) {
                return Result.unmet(
                        "No pod of the proxy of %s was found, so no site can be probed. Start it, or give its address."
                                .formatted(parent.ref()),
                        byHand);
            }
            if (pods.stream().noneMatch(pod -> pod.is(Pod.State.READY))) {
                return Result.unmet(
                        "The proxy of " + parent.ref() + " has no ready pod.",
                        Kubectl.describe(pods.get(0).meta().ref()).line());
            }
        }
        return Result.met("The proxy has a ready pod, through which the operator can probe each site.");
    }
}
