package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.History;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.SharedSandbox;
import hostnameoperator.sandbox.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Gives a test class a provider with its own manifest namespace. After each test, it checks that every status follows
 * the {@link ConditionRules}, and that no log contains a secret or a stack trace.
 */
final class OperatorExtension implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {

    private final Supplier<Sandbox> ownSandbox;
    private final String namespace;
    private final List<History> statuses = new CopyOnWriteArrayList<>();
    private final List<Provider> providers = new CopyOnWriteArrayList<>();

    Sandbox sandbox;
    Kube kube;
    Provider provider;

    private OperatorExtension(String namespace, Supplier<Sandbox> ownSandbox) {
        this.namespace = namespace;
        this.ownSandbox = ownSandbox;
    }

    /** Uses the {@link SharedSandbox}. */
    static OperatorExtension shared(String namespace) {
        return new OperatorExtension(namespace, null);
    }

    /** Starts a cluster for this class alone, which needs other CRDs or affects the whole cluster. */
    static OperatorExtension dedicated(String namespace, UnaryOperator<Sandbox> setUp) {
        return new OperatorExtension(namespace, () -> setUp.apply(new Sandbox().start()));
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        if (isNested(context)) {
            return;
        }
        sandbox = ownSandbox != null ? ownSandbox.get() : SharedSandbox.get();
        kube = sandbox.kube();
        provider = newProvider(namespace);
    }

    /** Nested classes share the provider of the class around them. */
    private static boolean isNested(ExtensionContext context) {
        return context.getRequiredTestClass().isAnnotationPresent(Nested.class);
    }

    /** Adds a provider that gets the same checks, for a test that needs an operator of its own. */
    Provider newProvider(String manifestNamespace) {
        var added = new Provider(sandbox, manifestNamespace);
        providers.add(added);
        Stream.of("HostnameBinding", "HostnameOperator", "HostnamePolicy")
                .map(kind -> added.path(kind, ""))
                .filter(kube::exists)
                .forEach(collection -> statuses.add(kube.watch(collection)));
        return added;
    }

    /** Also checks the statuses of this kind. Call it after installing the CRD or restarting the API server. */
    void checkStatusesOf(String kind) {
        statuses.add(kube.watch(provider.path(kind, "")));
    }

    @Override
    public void afterEach(ExtensionContext context) {
        statuses.forEach(OperatorExtension::checkRules);
        for (Provider each : providers) {
            String log = each.log();
            Io.get(() -> Files.writeString(
                    Files.createDirectories(Path.of("target/operator-logs")).resolve(each.namespace() + ".log"), log));
            assertThat(log).doesNotContain(Lease.SECRET).doesNotContain("\tat ");
        }
    }

    /** Each history is checked separately, because writes can be missed between one watch and the next. */
    private static void checkRules(History history) {
        Map<String, JsonNode> last = new HashMap<>();
        for (History.Event event : history.events()) {
            JsonNode before = last.put(event.object().at("/metadata/uid").asText(), event.object());
            assertThat(ConditionRules.violations(requireNonNullElse(before, Yaml.object("{}")), event.object()))
                    .isEmpty();
            assertThat(event.object().toString()).doesNotContain(Lease.SECRET);
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        if (isNested(context)) {
            return;
        }
        statuses.forEach(History::close);
        providers.forEach(Provider::close);
        if (ownSandbox != null) {
            sandbox.close();
            return;
        }
        // Traefik writes only a few statuses a second, so leftover routes would slow down the next class.
        for (String kind : List.of("Ingress", "HTTPRoute")) {
            kube.list(Kube.path(kind, "", ""))
                    .forEach(route -> kube.delete(Kube.path(
                            kind,
                            route.at("/metadata/namespace").asText(),
                            route.at("/metadata/name").asText())));
        }
    }

    String bindingPath(String name) {
        return provider.path("HostnameBinding", name);
    }

    JsonNode binding(String name) {
        return kube.get(bindingPath(name));
    }

    void undeclare(String name) {
        kube.delete(provider.path("ProviderHost", name));
    }

    /** Creates or replaces a HostnameOperator. */
    void configure(String name, String spec, Object... values) {
        kube.put(
                "{apiVersion: hostname.akash.network/v1alpha1, kind: HostnameOperator, metadata: {name: %s, "
                        + "namespace: %s}, spec: %s}",
                name, namespace, spec.formatted(values));
    }

    /** Gives the domain NAME.test a HostnameOperator with these fields, and waits until that is accepted. */
    void configureDomain(String name, String fields) {
        configure(name, "{domains: [%s.test], %s}", name, fields);
        expectOperator(name, "Accepted", "True");
    }

    /** Creates or replaces a HostnamePolicy. */
    void applyPolicy(Provider of, String name, String spec, Object... values) {
        kube.put(
                "{apiVersion: hostname.akash.network/v1alpha1, kind: HostnamePolicy, metadata: {name: %s, "
                        + "namespace: %s}, spec: %s}",
                name, of.namespace(), spec.formatted(values));
    }

    /** Waits for a hostname's condition, given as {@code Status/Reason}, and returns it with its message. */
    String expect(String name, String type, String result) {
        return expectAt(bindingPath(name), type, result);
    }

    /** The same for a hostname of another provider. */
    String expect(Provider other, String name, String type, String result) {
        return expectAt(other.path("HostnameBinding", name), type, result);
    }

    String expectOperator(String name, String type, String result) {
        return expectAt(provider.path("HostnameOperator", name), type, result);
    }

    private String expectAt(String path, String type, String result) {
        var seen = new AtomicReference<String>();
        eventually(() -> {
            seen.set(Conditions.of(kube.get(path), type));
            assertThat(seen.get()).as("%s of %s", type, path).startsWith(result);
        });
        return seen.get();
    }

    /** Returns a hostname from the API of the packaged operator. */
    JsonNode reported(String name) {
        return provider.web().get("/api/v1/hostnames/" + name).json();
    }

    void expectServed(Lease lease) {
        lease.hosts()
                .forEach(host -> eventually(
                        () -> assertThat(sandbox.proxy().get(host, "/").summary())
                                .as(host)
                                .isEqualTo(lease.greeting())));
    }

    /** Waits until the object exists, and returns it. */
    JsonNode expectObject(String path) {
        return Await.patiently().alias(path + " exists").until(() -> kube.get(path), found -> !found.isMissingNode());
    }

    void expectGone(String path) {
        Await.patiently().alias(path + " is gone").until(() -> !kube.exists(path));
    }

    void expectField(String path, String pointer, String value) {
        eventually(() -> assertThat(kube.get(path).at(pointer).asText())
                .as("%s of %s", pointer, path)
                .isEqualTo(value));
    }

    String uid(String path) {
        return expectObject(path).at("/metadata/uid").asText();
    }

    /** The operator's writes to routes of this name. */
    List<String> routeWrites(String hostname) {
        return provider.writes().stream()
                .filter(write -> write.matches("\\w+ (ingresses|httproutes) \\S+/" + Pattern.quote(hostname) + " .*"))
                .toList();
    }

    /** Waits until the operator has had time to delete every route that is unwanted now. */
    void awaitDeletionGracePeriod() {
        Lease sentinel = provider.deploy(aLease().withHost("sentinel-" + UUID.randomUUID() + ".example"));
        expectObject(sentinel.path("Ingress"));
        undeclare(sentinel.host());
        expectGone(sentinel.path("Ingress"));
    }

    static String nginxAnnotation(String name) {
        return "/metadata/annotations/nginx.ingress.kubernetes.io~1" + name;
    }
}
