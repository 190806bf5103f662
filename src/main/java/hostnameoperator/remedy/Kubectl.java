package hostnameoperator.remedy;

import static java.util.stream.Collectors.joining;

import hostnameoperator.core.RoutingConfig;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The commands for one hostname. They get pasted into a shell, so they contain only names that Kubernetes has
 * validated, and never a tenant's free text.
 *
 * @param providerHost its name, which is also that of its binding
 * @param leaseNamespace the manifest namespace, if no lease is known
 * @param ours the routes that exist and are ours
 */
public record Kubectl(
        String providerHost,
        String hostname,
        String leaseNamespace,
        List<Meta> ours,
        RoutingConfig config,
        String manifestNamespace) {

    public static Command read(String purpose, String namespace, String words) {
        return change(purpose, namespace, words, "");
    }

    public static Command change(String purpose, String namespace, String words, String effect) {
        return new Command(purpose, "kubectl " + (namespace.isEmpty() ? "" : "-n " + namespace + " ") + words, effect);
    }

    /** Describes all objects of the kind if the name is not a valid one, as a tenant's name for a service may be. */
    public static Command describe(Ref object) {
        String words = Hostnames.isDnsName(object.name()) ? name(object) : type(object.kind());
        return read("Inspect the " + object.kind(), object.namespace(), "describe " + words);
    }

    public static String name(Ref object) {
        return type(object.kind()) + " " + object.name();
    }

    private static String type(Kind kind) {
        return kind.toString().toLowerCase(Locale.ROOT);
    }

    public Command inLease(String purpose, String words) {
        return read(purpose, leaseNamespace, words);
    }

    public Command inManifestNamespace(String purpose, String words) {
        return read(purpose, manifestNamespace, words);
    }

    public List<Ref> routes() {
        return ours.stream().map(Meta::ref).toList();
    }

    public Ref gateway() {
        return config.parentRef(Kind.HTTP_ROUTE).ref();
    }

    /** The command that inspects the routes, and then one for each. */
    public List<Command> forEachRoute(Function<Ref, Command> command) {
        return Stream.concat(Stream.of(describeRoutes()), routes().stream().map(command))
                .toList();
    }

    public Command describeRoutes() {
        List<Kind> kinds = routes().isEmpty()
                ? List.copyOf(config.mode().kinds())
                : routes().stream().map(Ref::kind).distinct().toList();
        return read(
                "Inspect the route",
                routes().stream().findFirst().map(Ref::namespace).orElse(leaseNamespace),
                "describe " + kinds.stream().map(Kubectl::type).collect(joining(",")) + " " + hostname);
    }

    public Command describeProviderHost() {
        return inManifestNamespace("Inspect the ProviderHost and its Events", "describe providerhost " + providerHost);
    }

    public Command describeOperator() {
        return inManifestNamespace("Inspect the HostnameOperator", "describe ho " + operator());
    }

    public Command listWorkload() {
        return inLease("List the tenant's workload", "get pods,services,endpointslices");
    }

    public Command describePods() {
        return inLease("Inspect the tenant's pods and their Events", "describe pods");
    }

    public Command operatorLog() {
        return read(
                "Read the operator's log",
                "akash-services",
                "logs -l app.kubernetes.io/name=hostname --prefix --tail=100");
    }

    public Command deleteProviderHost(String when) {
        return change(
                "Delete the ProviderHost, only if " + when,
                manifestNamespace,
                "delete providerhost " + providerHost,
                routes().isEmpty()
                        ? "Any other lease can then take the hostname."
                        : "This takes the site down, because the operator then deletes its route.");
    }

    public Command retry() {
        return change(
                "Retry now, once the cause is fixed",
                manifestNamespace,
                "annotate --overwrite providerhost " + providerHost + " hostname.akash.network/retry=$(date +%s)",
                "This affects no other hostname.");
    }

    public Command editOperator(String purpose) {
        return change(
                purpose,
                manifestNamespace,
                "edit ho " + operator(),
                "This affects every hostname of HostnameOperator " + operator() + ".");
    }

    public Command resume() {
        return change(
                "Resume the HostnameOperator",
                manifestNamespace,
                "patch ho " + operator() + " --type merge -p '{\"spec\":{\"suspend\":false}}'",
                "The operator then makes every write and delete that is waiting, for all hostnames of "
                        + "HostnameOperator " + operator() + ". It also undoes manual edits to their routes.");
    }

    public Command editGateway(String purpose) {
        Ref gateway = gateway();
        return change(
                purpose,
                gateway.namespace(),
                "edit " + name(gateway),
                "This affects every route on the Gateway, including those of other tenants.");
    }

    private String operator() {
        return config.operator();
    }
}
