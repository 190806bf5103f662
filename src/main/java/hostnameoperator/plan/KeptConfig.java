package hostnameoperator.plan;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.plan.route.Route;
import hostnameoperator.plan.route.ingress.IngressOptionsPlanner;
import hostnameoperator.plan.route.ingress.PolicyAnnotations;
import hostnameoperator.plan.tls.KeptCertificate;
import hostnameoperator.plan.tls.TlsInputs;
import hostnameoperator.resource.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Adds to a hostname's configuration what it already has, and what nobody has asked to end: its certificate, and the
 * annotations that keep clients out. So a HostnameOperator that is deleted, or that takes the hostname over, removes
 * neither.
 */
final class KeptConfig {
    private final Snapshot snapshot;
    private final HostnameRecord.Spec recorded;
    private final List<HostnameOperator> operators;

    /** Of the snapshot, only the routes, the claims and the tenure are read. */
    KeptConfig(Snapshot snapshot, List<HostnameOperator> operators) {
        this.snapshot = snapshot;
        this.recorded = snapshot.tenure().recorded();
        this.operators = operators;
    }

    /** A configuration that is in doubt removes nothing anyway. */
    RoutingConfig addTo(RoutingConfig config, TlsInputs tls) {
        if (!isKnown(config) || snapshot.declaration().isEmpty()) {
            return config;
        }
        String lease = snapshot.declaration().get().lease().namespace();
        List<Route> inLease = snapshot.routes().stream()
                .filter(route -> route.ref().namespace().equals(lease))
                .toList();
        return withAnnotations(new KeptCertificate(
                        snapshot.hostname(), tls, inLease, snapshot.flags().manifestNamespace())
                .spec(config, recorded.issuerRef())
                .map(config::withTls)
                .orElse(config));
    }

    private boolean isKnown(RoutingConfig config) {
        return config.isKnown(snapshot.capabilities());
    }

    private RoutingConfig withAnnotations(RoutingConfig config) {
        if (recorded.restrictedBy() == null) {
            return config;
        }
        Optional<HostnameOperator> source = operators.stream()
                .filter(operator -> operator.meta().uid().equals(recorded.restrictedBy()))
                .findFirst();
        Map<String, String> annotations = new HashMap<>();
        snapshot.routes().stream()
                .filter(route -> route.ref().kind() == Kind.INGRESS)
                .forEach(ingress -> {
                    JsonNode values =
                            PolicyAnnotations.withoutPolicy(ingress.json()).at("/metadata/annotations");
                    ingress.annotationsFromTheSpec().stream()
                            .filter(key -> IngressOptionsPlanner.restrictsAccess(key) && values.has(key))
                            .filter(key -> source.stream()
                                    .allMatch(
                                            operator -> annotationsOf(operator).containsKey(key)))
                            .forEach(key -> annotations.put(key, values.get(key).asText()));
                });
        annotations.putAll(config.routes().annotations());
        return annotations.equals(config.routes().annotations())
                ? config
                : config.withAnnotations(Map.copyOf(annotations));
    }

    /** The UID of the HostnameOperator that alone can remove the annotations which restrict access. */
    Optional<String> restrictedBy(RoutingConfig config) {
        if (!isKnown(config)
                || snapshot.declaration().isEmpty()
                || !config.keptAnnotations().isEmpty()) {
            return Optional.ofNullable(recorded.restrictedBy());
        }
        if (config.routes().annotations().keySet().stream().noneMatch(IngressOptionsPlanner::restrictsAccess)) {
            return Optional.empty();
        }
        return Stream.of(config.operator(), HostnameOperator.DEFAULT)
                .flatMap(name -> operators.stream()
                        .filter(operator -> operator.meta().name().equals(name)))
                .filter(operator -> operator.spec().annotations() != null)
                .map(operator -> operator.meta().uid())
                .findFirst();
    }

    private static Map<String, String> annotationsOf(HostnameOperator operator) {
        return requireNonNullElse(operator.spec().annotations(), Map.of());
    }
}
