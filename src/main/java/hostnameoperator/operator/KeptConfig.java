package hostnameoperator.operator;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.proxy.ingressnginx.IngressOptionsPlanner;
import hostnameoperator.proxy.ingressnginx.PolicyAnnotations;
import hostnameoperator.resource.Kind;
import hostnameoperator.tls.KeptCertificate;
import hostnameoperator.tls.TlsInputs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Adds to a hostname's configuration what it already has, and what nobody has asked to end: its certificate, and the
 * annotations that keep clients out. So a HostnameOperator that is deleted, or that takes the hostname over, removes
 * neither.
 *
 * @param routes the hostname's, in any lease
 */
public record KeptConfig(
        Optional<ProviderHost.Declaration> declared,
        List<Route> routes,
        HostnameRecord.Spec recorded,
        List<HostnameOperator> operators,
        Capabilities capabilities) {

    public RoutingConfig addTo(RoutingConfig config, TlsInputs tls, String manifestNamespace) {
        if (!decides(config)) {
            return config;
        }
        ProviderHost.Declaration declaration = declared.orElseThrow();
        List<Route> inLease = routes.stream()
                .filter(route ->
                        route.ref().namespace().equals(declaration.lease().namespace()))
                .toList();
        return withAnnotations(new KeptCertificate(declaration.hostname(), tls, inLease, manifestNamespace)
                .spec(config, recorded.issuerRef())
                .map(config::withTls)
                .orElse(config));
    }

    /** A configuration that is in doubt removes nothing anyway. */
    private boolean decides(RoutingConfig config) {
        return config.isKnown(capabilities) && declared.isPresent();
    }

    private RoutingConfig withAnnotations(RoutingConfig config) {
        HostnameRecord.RestrictedBy stored = recorded.restrictedBy();
        if (stored == null || !config.mode().kinds().contains(Kind.INGRESS)) {
            return config;
        }
        Map<String, String> annotations = new HashMap<>(onIngresses().orElse(stored.annotations()));
        annotations.keySet().removeIf(key -> !IngressOptionsPlanner.restrictsAccess(key));
        operators.stream()
                .filter(operator -> operator.meta().uid().equals(stored.uid()))
                .forEach(source ->
                        annotations.keySet().retainAll(annotationsOf(source).keySet()));
        annotations.putAll(config.routes().annotations());
        return annotations.equals(config.routes().annotations())
                ? config
                : config.withAnnotations(Map.copyOf(annotations));
    }

    /** While an Ingress exists it outranks the record, so that staff can remove an annotation from it. */
    private Optional<Map<String, String>> onIngresses() {
        List<Route> ingresses = routes.stream()
                .filter(route ->
                        route.ref().kind() == Kind.INGRESS && route.lease().isPresent())
                .toList();
        Map<String, String> found = new HashMap<>();
        for (Route ingress : ingresses) {
            JsonNode values = PolicyAnnotations.withoutPolicy(ingress.json()).at("/metadata/annotations");
            ingress.annotationsFromTheSpec().stream()
                    .filter(values::has)
                    .forEach(key -> found.put(key, values.get(key).asText()));
        }
        return ingresses.isEmpty() ? Optional.empty() : Optional.of(found);
    }

    /** What to store of the annotations in {@code config} that restrict access. */
    public Optional<HostnameRecord.RestrictedBy> restrictedBy(RoutingConfig config) {
        Optional<HostnameRecord.RestrictedBy> stored = Optional.ofNullable(recorded.restrictedBy());
        if (!decides(config)) {
            return stored;
        }
        Map<String, String> restricting = new HashMap<>(config.routes().annotations());
        restricting.keySet().removeIf(key -> !IngressOptionsPlanner.restrictsAccess(key));
        if (restricting.isEmpty()) {
            return Optional.empty();
        }
        return stored.filter(unused -> !config.keptAnnotations().isEmpty())
                .map(HostnameRecord.RestrictedBy::uid)
                .or(() -> sourceOf(config))
                .map(uid -> new HostnameRecord.RestrictedBy(uid, Map.copyOf(restricting)));
    }

    private Optional<String> sourceOf(RoutingConfig config) {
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
