package hostnameoperator.status.advice;

import static java.util.stream.Collectors.joining;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.status.HostnameReport;
import java.util.List;
import java.util.Locale;

/**
 * The commands for one hostname. They get pasted into a shell, so they contain only names that Kubernetes has
 * validated, and never a tenant's free text.
 */
record Kubectl(HostnameReport report, String manifestNamespace) {

    static Command read(String purpose, String namespace, String words) {
        return change(purpose, namespace, words, "");
    }

    static Command change(String purpose, String namespace, String words, String effect) {
        return new Command(purpose, "kubectl " + (namespace.isEmpty() ? "" : "-n " + namespace + " ") + words, effect);
    }

    /** Describes all objects of the kind if the name is not a valid one, as a tenant's name for a service may be. */
    static Command describe(Ref object) {
        String words = Hostnames.isDnsName(object.name()) ? name(object) : type(object.kind());
        return read("Inspect the " + object.kind(), object.namespace(), "describe " + words);
    }

    static String name(Ref object) {
        return type(object.kind()) + " " + object.name();
    }

    private static String type(Kind kind) {
        return kind.toString().toLowerCase(Locale.ROOT);
    }

    String leaseNamespace() {
        return report.subject().lease().map(LeaseId::namespace).orElse(manifestNamespace);
    }

    Command inLease(String purpose, String words) {
        return read(purpose, leaseNamespace(), words);
    }

    Command inManifestNamespace(String purpose, String words) {
        return read(purpose, manifestNamespace, words);
    }

    /** The routes that exist and are ours. */
    List<Ref> routes() {
        return report.subject().routes().stream().map(Meta::ref).toList();
    }

    /** The IngressClass or Gateway of each kind of route that the mode asks for. */
    List<ParentRef> parents() {
        return report.config().mode().kinds().stream()
                .map(report.config()::parentRef)
                .toList();
    }

    Command describeRoutes() {
        List<Kind> kinds = routes().isEmpty()
                ? List.copyOf(report.config().mode().kinds())
                : routes().stream().map(Ref::kind).distinct().toList();
        return read(
                "Inspect the route",
                routes().stream().findFirst().map(Ref::namespace).orElseGet(this::leaseNamespace),
                "describe " + kinds.stream().map(Kubectl::type).collect(joining(",")) + " " + report.hostname());
    }

    Command describeProviderHost() {
        return inManifestNamespace("Inspect the ProviderHost and its Events", "describe providerhost " + report.name());
    }

    Command describeOperator() {
        return inManifestNamespace("Inspect the HostnameOperator", "describe ho " + operator());
    }

    Command listWorkload() {
        return inLease("List the tenant's workload", "get pods,services,endpointslices");
    }

    Command describePods() {
        return inLease("Inspect the tenant's pods and their Events", "describe pods");
    }

    Command operatorLog() {
        return read(
                "Read the operator's log",
                "akash-services",
                "logs -l app.kubernetes.io/name=hostname --prefix --tail=100");
    }

    Command deleteProviderHost(String when) {
        return change(
                "Delete the ProviderHost, only if " + when,
                manifestNamespace,
                "delete providerhost " + report.name(),
                routes().isEmpty()
                        ? "Any other lease can then take the hostname."
                        : "This takes the site down, because the operator then deletes its route.");
    }

    Command retry() {
        return change(
                "Retry now, once the cause is fixed",
                manifestNamespace,
                "annotate --overwrite providerhost " + report.name() + " hostname.akash.network/retry=$(date +%s)",
                "This affects no other hostname.");
    }

    Command editOperator(String purpose) {
        return change(
                purpose,
                manifestNamespace,
                "edit ho " + operator(),
                "This affects every hostname of HostnameOperator " + operator() + ".");
    }

    Command resume() {
        return change(
                "Resume the HostnameOperator",
                manifestNamespace,
                "patch ho " + operator() + " --type merge -p '{\"spec\":{\"suspend\":false}}'",
                "The operator then makes every write and delete that is waiting, for all hostnames of "
                        + "HostnameOperator " + operator() + ". It also undoes manual edits to their routes.");
    }

    Command editGateway(String purpose) {
        Ref gateway = report.config().parentRef(Kind.HTTP_ROUTE).ref();
        return change(
                purpose,
                gateway.namespace(),
                "edit " + name(gateway),
                "This affects every route on the Gateway, including those of other tenants.");
    }

    private String operator() {
        return report.config().operator();
    }
}
