package hostnameoperator.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.Mode;
import hostnameoperator.check.Report.Result;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Listener;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.dns.Lookup;
import hostnameoperator.kube.UnwatchedObjects;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.net.Addresses;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.tls.ClusterIssuer;
import hostnameoperator.tls.TlsPrerequisites;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the DNS check and HTTPS need. The values turn each on if all of that is met. */
public record DomainChecks(Survey survey, Report report) {
    private static final String CERT_MANAGER = "?labelSelector=app.kubernetes.io/name=cert-manager";

    /** The flag of cert-manager's solver for Gateways, and its two spellings in the configuration file. */
    private static final Pattern GATEWAY_SOLVER =
            Pattern.compile("enable-gateway-api(?!=false|-)|enableGatewayAPI: true|gatewayAPI:\\\\n\\s+enabled: true");

    public void run() {
        Optional<String> domain = ingressDomain();
        boolean dns = report.check("dns", () -> dns(domain));
        boolean https = report.check("cert-manager", this::certManager);
        List<String> issuers = usableIssuers();
        https &= report.add("issuer", issuer(issuers));
        if (survey.config().mode() != Mode.INGRESS) {
            https &= report.check("listener-sets", this::listenerSets);
        }
        List<HostnameOperator.Spec> configured = survey.cluster().operators().stream()
                .map(HostnameOperator::spec)
                .filter(spec -> !Json.MAPPER.valueToTree(spec).valueStream().allMatch(DomainChecks::isUnset))
                .filter(spec -> domain.isEmpty()
                        || !spec.equals(Json.MAPPER.convertValue(dnsOnly(domain.get()), HostnameOperator.Spec.class)))
                .toList();
        // What staff have configured is theirs to change. What an earlier run of this command wrote is not.
        if (dns && configured.isEmpty()) {
            addOperators(domain.orElseThrow(), https ? issuers.stream().findFirst() : Optional.empty());
        }
        if (configured.stream().anyMatch(spec -> spec.tls() != null)) {
            report.values().withObject("/rbac").put("tls", true);
        }
    }

    private static boolean isUnset(JsonNode field) {
        return field.isNull() || (field.isContainerNode() && field.isEmpty());
    }

    private void addOperators(String domain, Optional<String> issuer) {
        ObjectNode all = dnsOnly(domain);
        ObjectNode operators = report.values().withObject("/hostnameOperators").set(HostnameOperator.DEFAULT, all);
        if (issuer.isPresent()) {
            // The provider's own hostnames have its wildcard certificate.
            operators.set(
                    "wildcard", all.deepCopy().set("domains", all.arrayNode().add(domain)));
            all.withObject("/tls/issuerRef").put("name", issuer.get()).put("kind", "ClusterIssuer");
            report.values().withObject("/rbac").put("tls", true);
        }
    }

    private static ObjectNode dnsOnly(String domain) {
        ObjectNode spec = Json.object();
        spec.withArray("/dns/expect").add(target(domain));
        return spec;
    }

    private static String target(String domain) {
        return "cname." + domain;
    }

    /** The daemon's own setting. A tenant can declare a hostname that looks generated, so those prove nothing. */
    private Optional<String> ingressDomain() {
        try {
            return survey
                    .installation()
                    .objects()
                    .list(UnwatchedObjects.path("v1", survey.installation().namespace(), "configmaps"))
                    .stream()
                    .map(config ->
                            config.at("/data/AKASH_DEPLOYMENT_INGRESS_DOMAIN").asText())
                    .filter(Hostnames::isHostname)
                    .findFirst()
                    .or(this::wildcardListener);
        } catch (RequestFailedException e) {
            return wildcardListener();
        }
    }

    private Optional<String> wildcardListener() {
        return survey.gateway().stream()
                .flatMap(gateway -> gateway.listeners().stream())
                .map(Listener::hostname)
                .filter(hostname -> hostname.startsWith("*.ingress."))
                .map(hostname -> hostname.substring(2))
                .filter(Hostnames::isHostname)
                .findFirst();
    }

    private Result dns(Optional<String> domain) {
        Optional<String> name =
                survey.config().dns().expect().stream().findFirst().or(() -> domain.map(DomainChecks::target));
        if (name.isEmpty()) {
            return Result.unmet(
                    "The provider's domain is not known, so tenants' domains cannot be checked. Install the daemon "
                            + "first, or after our install name a host under your wildcard record.",
                    ("kubectl -n %s patch ho default --type merge"
                                    + " -p '{\"spec\":{\"dns\":{\"expect\":[\"cname.ingress.DOMAIN\"]}}}'")
                            .formatted(survey.flags().manifestNamespace()));
        }
        if (Addresses.parse(name.get()).isPresent()) {
            return Result.met("Tenants' domains must point to " + name.get() + ".");
        }
        Lookup found = survey.resolver().apply(name.get());
        return found.addresses().isEmpty()
                ? Result.unmet(
                        "%s, to which tenants would point their domains, has no address%s. Check your wildcard record."
                                .formatted(name.get(), found.failure() == null ? "" : " (" + found.failure() + ")"),
                        "dig " + name.get())
                : Result.met("Tenants can point their domains to %s, which is %s."
                        .formatted(name.get(), String.join(", ", found.addresses())));
    }

    private Result certManager() throws RequestFailedException {
        boolean gateway = survey.config().mode() != Mode.INGRESS;
        String solver = gateway ? " --set config.enableGatewayAPI=true" : "";
        List<JsonNode> deployments = survey.list("apps/v1", "deployments" + CERT_MANAGER);
        if (deployments.isEmpty() || survey.cluster().capabilities().notInstalled(Kind.CERTIFICATE)) {
            return Result.unmet(
                    "cert-manager is not installed, so tenants' domains get no HTTPS.",
                    "helm install cert-manager jetstack/cert-manager -n cert-manager --create-namespace"
                            + " --set crds.enabled=true" + solver);
        }
        JsonNode deployment = deployments.get(0);
        String settings = deployment.at("/spec/template").toString() + survey.list("v1", "configmaps" + CERT_MANAGER);
        String version =
                deployment.at("/metadata/labels/app.kubernetes.io~1version").asText("VERSION");
        return gateway && !GATEWAY_SOLVER.matcher(settings).find()
                ? Result.unmet(
                        "cert-manager's solver for Gateways is off, so tenants' domains get no HTTPS.",
                        "helm upgrade cert-manager jetstack/cert-manager -n %s --version %s --reuse-values%s"
                                .formatted(Survey.namespaceOf(deployment), version, solver))
                : Result.met("cert-manager " + version + " is installed.");
    }

    /** With a private or a staging authority, sites that work over HTTP would redirect to an untrusted certificate. */
    private List<String> usableIssuers() {
        RoutingConfig config = survey.config();
        return survey.cluster().all(ClusterIssuer.KIND).stream()
                .map(ClusterIssuer.class::cast)
                .filter(issuer -> issuer.ready() != null && issuer.ready().isTrue())
                .filter(issuer -> issuer.solvers() != null && issuer.solvers().answerHttp(config))
                .filter(ClusterIssuer::publicForAll)
                .map(issuer -> issuer.meta().name())
                .sorted()
                .toList();
    }

    private Result issuer(List<String> usable) {
        RoutingConfig config = survey.config();
        HostnameOperator.IssuerRef configured = config.issuer();
        if (configured != null) {
            return new TlsPrerequisites(config, survey.configs().parents(), survey.cluster(), List.of(), List.of())
                    .issuer()
                    .filter(ConditionResult::isFalse)
                    .map(fault -> Result.unmet(fault.message(), "kubectl describe clusterissuer " + configured.name()))
                    .orElse(Result.met("Certificates come from the issuer " + configured.name() + "."));
        }
        return usable.stream()
                .findFirst()
                .map(name -> Result.met("ClusterIssuer " + name + " can issue for tenants' domains."))
                .orElseGet(() -> Result.unmet(
                        "No ready ClusterIssuer of a public authority answers HTTP-01 challenges for any domain "
                                + "through this proxy, so tenants' domains get no HTTPS. "
                                + "The command accepts the terms of Let's Encrypt.",
                        "echo '%s' | kubectl apply -f -".formatted(newIssuer(config))));
    }

    private static JsonNode newIssuer(RoutingConfig config) {
        ObjectNode issuer = JsonTrees.blank(new Ref(ClusterIssuer.KIND, "", "tenant-domains"));
        issuer.withObject("/metadata").remove("namespace");
        ObjectNode acme =
                issuer.withObject("/spec/acme").put("server", "https://acme-v02.api.letsencrypt.org/directory");
        acme.putObject("privateKeySecretRef").put("name", "tenant-domains-account");
        ObjectNode http = acme.putArray("solvers").addObject().putObject("http01");
        Ref parent = config.parentRef(config.mode() == Mode.INGRESS ? Kind.INGRESS : Kind.HTTP_ROUTE)
                .ref();
        if (config.mode() == Mode.INGRESS) {
            http.putObject("ingress").put("serviceType", "ClusterIP").put("ingressClassName", parent.name());
        } else {
            http.putObject("gatewayHTTPRoute")
                    .put("serviceType", "ClusterIP")
                    .putArray("parentRefs")
                    .addObject()
                    .put("kind", "Gateway")
                    .put("name", parent.name())
                    .put("namespace", parent.namespace());
        }
        return issuer;
    }

    private Result listenerSets() {
        Ref gateway = survey.config().routes().gateway().ref();
        if (survey.cluster().capabilities().notInstalled(Kind.LISTENER_SET)) {
            return Result.unmet(
                    "Gateway API has no ListenerSet before 1.5, so tenants' domains get no HTTPS.",
                    EnvoyChecks.UPGRADE_GATEWAY_API);
        }
        return survey.gateway().filter(found -> found.allowsListenersFrom(true)).isPresent()
                ? Result.met(gateway + " allows a ListenerSet for each certificate.")
                : Result.unmet(
                        gateway + " allows no ListenerSet, so tenants' domains get no HTTPS.",
                        "kubectl -n %s patch gateway %s --type merge -p '%s'"
                                .formatted(
                                        gateway.namespace(),
                                        gateway.name(),
                                        "{\"spec\":{\"allowedListeners\":{\"namespaces\":{\"from\":\"Same\"}}}}"));
    }
}
