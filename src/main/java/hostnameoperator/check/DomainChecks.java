package hostnameoperator.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.Mode;
import hostnameoperator.check.Report.Result;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.Listener;
import hostnameoperator.dns.Delegation;
import hostnameoperator.dns.Lookup;
import hostnameoperator.kube.UnwatchedObjects;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.net.Addresses;
import hostnameoperator.net.Hostnames;
import hostnameoperator.operator.RoutingConfigs;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.tls.ClusterIssuer;
import hostnameoperator.tls.TlsPrerequisites;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the DNS check and HTTPS need. The values turn each on if all of that is met. */
public record DomainChecks(Survey survey, Report report) {
    private static final String CERT_MANAGER = "?labelSelector=app.kubernetes.io/name=cert-manager";

    /** The flag of cert-manager's solver for Gateways, and its two spellings in the configuration file. */
    private static final Pattern GATEWAY_SOLVER =
            Pattern.compile("enable-gateway-api(?!=false|-)|enableGatewayAPI: true|gatewayAPI:\\\\n\\s+enabled: true");

    static final String OUR_ISSUER = "tenant-domains";

    private static final String INGRESS = "ingress.";

    public void run() {
        Optional<String> domain = ingressDomain();
        boolean dns = report.check("dns", () -> dns(domain));
        boolean https = report.check("cert-manager", this::certManager);
        Optional<String> usable = usableIssuer();
        https &= report.add("issuer", issuer(usable));
        if (survey.config().mode() != Mode.INGRESS) {
            https &= report.check("listener-sets", this::listenerSets);
        }
        Optional.ofNullable(survey.config().delegation()).ifPresent(spec -> report.add("delegation", delegation(spec)));
        survey.configs().entries().forEach(this::otherOperator);
        // What staff have configured is theirs to change. What this command or the value domain has set is not.
        List<HostnameOperator.Spec> configured = survey.cluster().operators().stream()
                .map(HostnameOperator::spec)
                .filter(spec -> !Json.MAPPER.valueToTree(spec).valueStream().allMatch(DomainChecks::isUnset))
                .filter(spec -> domain.isEmpty()
                        || !spec.equals(Json.MAPPER.convertValue(dnsOnly(domain.get()), HostnameOperator.Spec.class)))
                .toList();
        if (dns && configured.isEmpty()) {
            setDomain(domain.orElseThrow());
            if (https) {
                ObjectNode values = report.values().withObject("/https").put("enabled", true);
                usable.ifPresent(name -> values.put("issuer", name));
            }
        }
        if (!report.values().at("/https/enabled").asBoolean()
                && configured.stream().anyMatch(spec -> spec.tls() != null)) {
            report.values().withObject("/rbac").put("tls", true);
        }
    }

    /** The other items are about the HostnameOperator default. */
    private void otherOperator(RoutingConfigs.Entry entry) {
        String name = entry.config().operator();
        if (entry.config().tls() == null || name.equals(HostnameOperator.DEFAULT)) {
            return;
        }
        List<String> faults = new TlsPrerequisites(
                        entry.config(),
                        entry.domains(),
                        survey.configs().parents(),
                        survey.cluster(),
                        List.of(),
                        List.of())
                .findings().stream()
                        .filter(ConditionResult::isFalse)
                        .map(ConditionResult::message)
                        .toList();
        report.add(
                "https-" + name,
                faults.isEmpty()
                        ? Result.met("HostnameOperator " + name + " has what HTTPS needs.")
                        : Result.unmet(
                                String.join(" ", faults),
                                "kubectl -n %s describe ho %s"
                                        .formatted(survey.flags().manifestNamespace(), name)));
    }

    private static boolean isUnset(JsonNode field) {
        return field.isNull() || (field.isContainerNode() && field.isEmpty());
    }

    /** The daemon can be given a wildcard domain of another form than that of Akash's charts. */
    private void setDomain(String wildcard) {
        if (wildcard.startsWith(INGRESS)) {
            report.values().put("domain", wildcard.substring(INGRESS.length()));
        } else {
            report.values().withObject("/hostnameOperators").set(HostnameOperator.DEFAULT, dnsOnly(wildcard));
        }
    }

    private static ObjectNode dnsOnly(String domain) {
        ObjectNode spec = Json.object();
        spec.withArray("/dns/expect").add(target(domain));
        return spec;
    }

    static String target(String domain) {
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
        List<String> expected = survey.config().dns().expect().isEmpty()
                ? List.of(name.get())
                : survey.config().dns().expect();
        List<String> addresses = new ArrayList<>();
        for (String each : expected) {
            if (Addresses.parse(each).isPresent()) {
                addresses.add(each);
                continue;
            }
            Lookup found = survey.resolver().apply(each);
            if (found.addresses().isEmpty()) {
                return Result.unmet(
                        "%s, to which tenants would point their domains, has no address%s. Check your wildcard record."
                                .formatted(each, found.failure() == null ? "" : " (" + found.failure() + ")"),
                        "dig " + each);
            }
            addresses.addAll(found.addresses());
        }
        return Result.met("Tenants can point their domains to %s, which is %s."
                        .formatted(name.get(), String.join(", ", addresses))
                + (addresses.stream().anyMatch(Addresses::isPublic)
                        ? ""
                        : " That is a private address. If the internet sees another, add it to "
                                + "dns.expect, or only domains with a CNAME get HTTPS."));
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
    private Optional<String> usableIssuer() {
        return survey.cluster().all(ClusterIssuer.KIND).stream()
                .map(ClusterIssuer.class::cast)
                .filter(issuer ->
                        issuer.servesAnyTenant(survey.config(), survey.configs().parents()))
                .map(issuer -> issuer.meta().name())
                .sorted()
                .findFirst();
    }

    private TlsPrerequisites prerequisites() {
        return new TlsPrerequisites(
                survey.config(), List.of(), survey.configs().parents(), survey.cluster(), List.of(), List.of());
    }

    private static Optional<Result> unmet(Optional<ConditionResult> finding, HostnameOperator.IssuerRef issuer) {
        return finding.filter(ConditionResult::isFalse)
                .map(fault -> Result.unmet(fault.message(), "kubectl describe clusterissuer " + issuer.name()));
    }

    private Result issuer(Optional<String> usable) {
        HostnameOperator.IssuerRef configured = survey.config().issuer();
        if (configured != null) {
            return unmet(prerequisites().issuer(), configured)
                    .orElse(Result.met("Certificates come from the issuer " + configured.name() + "."));
        }
        if (usable.isPresent()) {
            return Result.met("ClusterIssuer " + usable.get() + " can issue for tenants' domains.");
        }
        return survey.cluster().get(new Ref(ClusterIssuer.KIND, "", OUR_ISSUER)).isPresent()
                ? Result.unmet(
                        "ClusterIssuer " + OUR_ISSUER
                                + " has the name that the chart needs, but it is not Ready, is not of a public "
                                + "authority, or has no HTTP-01 solver for any domain through this proxy.",
                        "kubectl describe clusterissuer " + OUR_ISSUER)
                : Result.met("With https.enabled, the chart creates the ClusterIssuer " + OUR_ISSUER
                        + ". That accepts the subscriber agreement of Let's Encrypt.");
    }

    /** A wildcard CNAME above the domain would cover each tenant's name in it. */
    private Result delegation(HostnameOperator.DelegationSpec spec) {
        String sample = Delegation.target("", "", spec.domain());
        return unmet(prerequisites().delegation(), spec.issuerRef())
                .orElseGet(() -> survey.resolver().apply(sample).aliases().isEmpty()
                        ? Result.met("Tenants can delegate their challenges to " + spec.domain() + ".")
                        : Result.unmet(
                                ("A CNAME record covers the names in %s, so cert-manager would answer in the "
                                                + "wrong place. Give %1$s a TXT record of its own, so that no "
                                                + "wildcard above it applies.")
                                        .formatted(spec.domain()),
                                "dig " + sample));
    }

    private Result listenerSets() {
        Ref gateway = survey.config().routes().gateway().ref();
        if (survey.cluster().capabilities().notInstalled(Kind.LISTENER_SET)) {
            return Result.unmet(
                    "Gateway API has no ListenerSet before 1.5, so tenants' domains get no HTTPS.",
                    EnvoyChecks.UPGRADE_GATEWAY_API);
        }
        boolean inLeases = survey.config().placesInLease()
                || survey.cluster().documents(Kind.LISTENER_SET).stream()
                        .anyMatch(set -> LeaseId.isNamespace(set.meta().namespace()));
        return survey.gateway()
                        .filter(found -> found.allowsListenersFrom(!inLeases))
                        .isPresent()
                ? Result.met(gateway + " allows a ListenerSet for each certificate.")
                : Result.unmet(
                        gateway + " allows no ListenerSet, so tenants' domains get no HTTPS.",
                        "kubectl -n %s patch gateway %s --type merge -p '%s'"
                                .formatted(
                                        gateway.namespace(),
                                        gateway.name(),
                                        "{\"spec\":{\"allowedListeners\":{\"namespaces\":{\"from\":\"All\"}}}}"));
    }
}
