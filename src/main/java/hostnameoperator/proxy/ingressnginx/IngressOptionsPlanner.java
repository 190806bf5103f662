package hostnameoperator.proxy.ingressnginx;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.ProxyBuffers;
import hostnameoperator.cluster.Difference;
import hostnameoperator.cluster.ManagedAnnotations;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Loss;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.proxy.spi.Answer;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.proxy.spi.Limit;
import hostnameoperator.proxy.spi.NginxUnits;
import hostnameoperator.proxy.spi.SiteSettings;
import hostnameoperator.resource.Kind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Maps a tenant's options to the annotations of ingress-nginx. */
public final class IngressOptionsPlanner {
    static final String PREFIX = "nginx.ingress.kubernetes.io/";

    /** The annotations for {@code proxy_*} options. Staff may set the same keys, so we keep track of which are ours. */
    private static final ManagedAnnotations OPTIONAL =
            new ManagedAnnotations("hostname.akash.network/option-annotations");

    static final String SSL_REDIRECT = PREFIX + "ssl-redirect";

    /** The annotations that keep some clients out. A snippet may do so too. */
    private static final Pattern RESTRICTS_ACCESS = Pattern.compile(".*-source-range|auth-.*|.*-snippet");

    private static final Map<String, Limit> LIMITS = Map.of(
            "proxy-body-size", Limit.BODY_SIZE,
            "proxy-read-timeout", Limit.READ_TIMEOUT,
            "proxy-send-timeout", Limit.SEND_TIMEOUT,
            "proxy-buffer-size", Limit.BUFFER_SIZE);

    /** Annotations that are only valid together, and the options that they stand for. */
    private record Group(Set<HttpOption> options, Map<String, String> annotations) {}

    /** Whether an annotation of an Ingress may keep some clients out. */
    public static boolean restrictsAccess(String key) {
        return key.startsWith(PREFIX)
                && RESTRICTS_ACCESS.matcher(key.substring(PREFIX.length())).matches();
    }

    private IngressOptionsPlanner() {}

    public static Enforcement plan(SiteSettings settings, RouteTarget target) {
        var plan = new Enforcement.Builder(settings.host().options(), "");
        Map<String, String> byStaff = setByStaff(settings.host(), target.current());
        enforceOptions(settings, target, byStaff, plan);
        return plan.build(settings, new PolicyAnnotations(settings, target, byStaff).enforce(plan));
    }

    /** What the hostname would lose if only its HTTPRoute were left. */
    public static List<Loss> losses(ResolvedHostname host) {
        return host.target(Kind.HTTP_ROUTE).isEmpty()
                ? List.of()
                : staffAnnotations(host).entrySet().stream()
                        .map(group -> new Loss(
                                Kind.INGRESS,
                                "the annotations " + PREFIX + "{" + String.join(",", group.getValue()) + "}",
                                group.getKey()))
                        .toList();
    }

    /**
     * No Gateway reads these, even if they come from the HostnameOperator. They are split by {@link #RESTRICTS_ACCESS}.
     */
    private static Map<Boolean, List<String>> staffAnnotations(ResolvedHostname host) {
        Optional<Route> ingress = host.route(Kind.INGRESS);
        Set<String> keys = ingress.isPresent() || host.target(Kind.INGRESS).isPresent()
                ? setByStaff(host, ingress.orElse(null)).keySet()
                : Set.of();
        return keys.stream()
                .filter(key -> !basic(host.options()).containsKey(key))
                .map(key -> key.substring(PREFIX.length()))
                .sorted()
                .collect(Collectors.groupingBy(
                        key -> RESTRICTS_ACCESS.matcher(key).matches(), TreeMap::new, Collectors.toList()));
    }

    private static void enforceOptions(
            SiteSettings settings, RouteTarget target, Map<String, String> byStaff, Enforcement.Builder plan) {
        ResolvedHostname host = settings.host();
        HttpOptions options = host.options();

        plan.answer(HttpOption.BASIC, Answer.IN_FORCE);
        reportRounding(options, plan);

        Map<String, String> optional = new HashMap<>();
        for (Group group : groups(options)) {
            Optional<String> taken = group.annotations.keySet().stream()
                    .filter(byStaff::containsKey)
                    .sorted()
                    .findFirst();
            if (taken.isEmpty()) {
                optional.putAll(group.annotations);
            } else if (!byStaff.entrySet().containsAll(group.annotations.entrySet())) {
                plan.answer(group.options, Answer.cannot("the provider has set the annotation " + taken.get()));
            }
            plan.answer(group.options, Answer.IN_FORCE);
        }
        if (!byStaff.containsKey(SSL_REDIRECT) && avoidsRedirect(settings, target.current())) {
            optional.put(SSL_REDIRECT, "false");
        }
        plan.editRoute(route -> {
            PolicyAnnotations.clear(route);
            OPTIONAL.replace(route, optional);
            // That also removed a key which was ours, and which the HostnameOperator has just taken over.
            ObjectNode annotations = route.withObject("/metadata/annotations");
            byStaff.forEach(annotations::put);
            basic(options).forEach(annotations::put);
        });
    }

    /**
     * ingress-nginx redirects to HTTPS once an Ingress has a certificate. That loops behind a CDN that asks over HTTP.
     */
    private static boolean avoidsRedirect(SiteSettings settings, @Nullable Route route) {
        RoutingConfig config = settings.host().config();
        boolean before = route != null && OPTIONAL.keys(route.json()).contains(SSL_REDIRECT);
        return config.isKnown(settings.host().snapshot().capabilities())
                ? config.tls() != null && settings.proxied().orElse(before)
                : before;
    }

    /** The annotations that the route will have from its HostnameOperator, or that someone added by hand. */
    private static Map<String, String> setByStaff(ResolvedHostname host, @Nullable Route route) {
        RoutingConfig config = host.config();
        Map<String, String> annotations = new HashMap<>();
        host.target(Kind.INGRESS).ifPresent(target -> annotations.putAll(target.inheritedAnnotations()));
        boolean followsSpec = route == null || config.accepted();
        if (route != null) {
            PolicyAnnotations.withoutPolicy(route.json())
                    .at("/metadata/annotations")
                    .forEachEntry((key, value) -> annotations.put(key, value.asText()));
            annotations.keySet().removeAll(OPTIONAL.keys(route.json()));
            annotations.keySet().removeAll(followsSpec ? route.annotationsFromTheSpec() : Set.of());
        }
        annotations.putAll(followsSpec ? config.routes().annotations() : Map.of());
        annotations.keySet().removeIf(key -> !key.startsWith(PREFIX));
        return annotations;
    }

    /** These six are always written, as the Go operator does. */
    private static Map<String, String> basic(HttpOptions options) {
        Map<String, String> annotations = new TreeMap<>();
        HttpOption.BASIC.forEach(option -> annotations.putAll(annotationsOf(option, options)));
        return annotations;
    }

    private static List<Group> groups(HttpOptions options) {
        Map<Map<String, String>, Set<HttpOption>> byAnnotations = new LinkedHashMap<>();
        for (HttpOption option : HttpOption.values()) {
            if (!HttpOption.BASIC.contains(option) && options.isCustom(option)) {
                byAnnotations
                        .computeIfAbsent(annotationsOf(option, options), unused -> new HashSet<>())
                        .add(option);
            }
        }
        return byAnnotations.entrySet().stream()
                .map(group -> new Group(group.getValue(), group.getKey()))
                .toList();
    }

    private static Map<String, String> annotationsOf(HttpOption option, HttpOptions options) {
        return switch (option) {
            case MAX_BODY_SIZE -> Map.of(PREFIX + "proxy-body-size", Long.toString(options.get(option)));
            case READ_TIMEOUT -> Map.of(PREFIX + "proxy-read-timeout", seconds(options, option));
            case SEND_TIMEOUT -> Map.of(PREFIX + "proxy-send-timeout", seconds(options, option));
            case NEXT_TIMEOUT -> Map.of(PREFIX + "proxy-next-upstream-timeout", seconds(options, option));
            case NEXT_TRIES -> Map.of(PREFIX + "proxy-next-upstream-tries", Long.toString(options.get(option)));
            case NEXT_CASES -> Map.of(PREFIX + "proxy-next-upstream", NginxUnits.nextUpstream(options.nextCases()));
            case PROXY_CONNECT_TIMEOUT -> Map.of(PREFIX + "proxy-connect-timeout", seconds(options, option));
            case PROXY_BUFFERING_DISABLE -> Map.of(PREFIX + "proxy-buffering", "off");
            // The flag applies only to Gateways.
            case PROVIDER_BUFFER_SIZE -> Map.of();
            case PROXY_BUFFER_SIZE, PROXY_BUFFERS_NUMBER, PROXY_BUFFERS_SIZE, PROXY_BUSY_BUFFERS_SIZE -> {
                ProxyBuffers buffers = uniform(requireNonNull(options.buffers()));
                yield Map.of(
                        PREFIX + "proxy-buffer-size",
                        Long.toString(buffers.size()),
                        PREFIX + "proxy-buffers-number",
                        Long.toString(buffers.count()),
                        PREFIX + "proxy-busy-buffers-size",
                        Long.toString(buffers.busySize()));
            }
        };
    }

    private static void reportRounding(HttpOptions options, Enforcement.Builder plan) {
        Stream.of(
                        HttpOption.READ_TIMEOUT,
                        HttpOption.SEND_TIMEOUT,
                        HttpOption.NEXT_TIMEOUT,
                        HttpOption.PROXY_CONNECT_TIMEOUT)
                .forEach(option -> plan.applies(
                        option, Long.parseLong(seconds(options, option)) * 1000, "an Ingress takes whole seconds"));
        if (options.buffers() != null) {
            plan.applies(uniform(options.buffers()), "ingress-nginx has at least three buffers, all of one size");
        }
    }

    /**
     * ingress-nginx has one size for all buffers. Older versions ignore the busy size, and
     * nginx's default for that needs three buffers.
     */
    private static ProxyBuffers uniform(ProxyBuffers asked) {
        long size = Math.max(asked.headerSize(), asked.size());
        return new ProxyBuffers(size, Math.max(asked.count(), 3), size, asked.busySize());
    }

    private static String seconds(HttpOptions options, HttpOption option) {
        return Long.toString((options.get(option) + 999) / 1000);
    }

    public static List<String> loweredLimits(List<Difference> changes) {
        return changes.stream()
                .flatMap(change ->
                        limitOf(change).flatMap(limit -> limit.lowered(change, limit.nginxDefault())).stream())
                .toList();
    }

    public static Map<HttpOption, Long> limitsToKeep(Difference change) {
        return limitOf(change)
                .map(limit -> limit.toKeep(change.from(), change.to()))
                .orElse(Map.of());
    }

    private static Optional<Limit> limitOf(Difference change) {
        return LIMITS.entrySet().stream()
                .filter(limit -> change.path().equals("metadata.annotations[" + PREFIX + limit.getKey() + "]"))
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
