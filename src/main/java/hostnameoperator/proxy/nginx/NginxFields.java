package hostnameoperator.proxy.nginx;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.cluster.HttpRouteAdapter;
import hostnameoperator.core.PolicyField;
import hostnameoperator.net.Cidr;
import hostnameoperator.net.Clients;
import hostnameoperator.proxy.spi.Answer;
import hostnameoperator.proxy.spi.CorsFilter;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.proxy.spi.GatewayRoute;
import hostnameoperator.proxy.spi.SiteSettings;
import hostnameoperator.resource.Kind;
import hostnameoperator.text.Digests;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Answers for each field of a HostnamePolicy, and gives its directives. Those are made only of numbers and CIDRs. */
record NginxFields(GatewayRoute route, PolicyFilter filter) {
    private static final Pattern ACCESS = Pattern.compile("\\b(allow|deny|satisfy)\\s");
    private static final Pattern LIMITS = Pattern.compile("\\blimit_(req|conn)");

    /** nginx loads no configuration with a higher limit. */
    private static final int MAX_CONNECTIONS = 65_535;

    private static final int HASH_BYTES = 10;

    private static final String REDIRECT = """
set $hostname_operator_url $scheme:$uri;
if ($hostname_operator_url ~ "^http:(?!%s)") { return 308 https://$host$request_uri; }
""".formatted(HttpRouteAdapter.ACME_PATH.replace(".", "[.]"));

    private static final Pattern LIMIT = Pattern.compile("limit_(req|conn)(_status)? [\\w= ]+;");

    Function<PolicyField, Answer> enforce(Enforcement.Builder plan) {
        SiteSettings settings = route.settings();
        Answer written = write();
        Answer limited = limitsObstacle().map(Answer::cannot).orElse(written);
        Answer cors = CorsFilter.enforce(route, plan);
        return field -> switch (field) {
            case ALLOW_FROM, DENY_FROM ->
                filter.setElsewhere(ACCESS)
                        .filter(unused -> !settings.replacesListsByHand())
                        .map(Answer::cannot)
                        .orElse(written);
            case HTTPS_REDIRECT -> settings.aboutRedirect(Kind.HTTP_ROUTE, written);
            case RATE_LIMIT -> limited;
            case MAX_CONNECTIONS ->
                limited.isInForce() && !connections().equals(settings.value(HostnamePolicy.Spec::maxConnections))
                        ? Answer.adjusted("nginx counts at most " + MAX_CONNECTIONS)
                        : limited;
            case CORS -> cors;
            case BACKEND_PROTOCOL -> Answer.cannot("NGINX Gateway Fabric sends gRPC only through a GRPCRoute");
        };
    }

    private Answer write() {
        if (route.settings().wanted().allowsNobody()) {
            // The filter stays, because nginx might lose it before it learns that the route is closed.
            return SiteSettings.NO_VALID_CIDR;
        }
        if (location().isEmpty()) {
            filter.remove();
            return SiteSettings.NO_VALID_CIDR;
        }
        return filter.write(spec -> {
            NginxResource.putSnippet(spec, location());
            if (rate().isPresent() || connections().isPresent()) {
                spec.withArray("/snippets").addObject().put("context", "http").put("value", zones());
            }
        });
    }

    /** A second limit_req_status in one location would fail the reload for every tenant. */
    private Optional<String> limitsObstacle() {
        return filter.setElsewhere(LIMITS).or(filter::rateLimitPolicy);
    }

    private Optional<Integer> rate() {
        return route.host()
                .policy()
                .requestsPerSecond()
                .filter(unused -> limitsObstacle().isEmpty());
    }

    private Optional<Integer> connections() {
        return route.settings()
                .value(HostnamePolicy.Spec::maxConnections)
                .filter(unused -> limitsObstacle().isEmpty())
                .map(most -> Math.min(most, MAX_CONNECTIONS));
    }

    private String location() {
        return access(route.settings().wanted())
                + (route.settings().redirects(Kind.HTTP_ROUTE) ? REDIRECT : "")
                + rate().map(most -> "limit_req zone=" + name() + "_rate burst=" + most
                                + " nodelay;\nlimit_req_status 429;\n")
                        .orElse("")
                + connections()
                        .map(most -> "limit_conn " + name() + "_connections " + most + ";\n")
                        .orElse("");
    }

    private static String access(Clients clients) {
        return lines("deny %s;", clients.deny())
                + (clients.allow() == null ? "" : lines("allow %s;", clients.allow()) + "deny all;\n");
    }

    /**
     * nginx counts a request before it checks the client, so a refused client gets an empty key, which is not counted.
     * The key's name never changes, because a reload fails if a zone gets another key.
     */
    private String zones() {
        Clients clients = route.settings().wanted();
        return "geo $" + name() + " {\n"
                + (clients.allow() == null ? "default 1;\n" : lines("%s 1;", clients.allowedInPart()))
                + lines("%s \"\";", clients.deny()) + "}\n"
                + rate().map(most ->
                                "limit_req_zone $" + name() + " zone=" + name() + "_rate:1m rate=" + most + "r/s;\n")
                        .orElse("")
                + connections()
                        .map(most -> "limit_conn_zone $" + name() + " zone=" + name() + "_connections:1m;\n")
                        .orElse("");
    }

    /** All routes share nginx's zones and variables, and two leases have one hostname during a move. */
    private String name() {
        return "site_"
                + HexFormat.of().formatHex(Digests.of("SHA-256", route.ref().toString()), 0, HASH_BYTES);
    }

    private static String lines(String format, List<String> ranges) {
        return ranges.stream().map(range -> format.formatted(range) + "\n").collect(joining());
    }

    /** The clients that a filter serves. If it has anything that we do not write, that may be everyone. */
    static Clients served(JsonNode spec) {
        String text = spec.at("/snippets/0/value").asText();
        var clients = new Clients(text.contains("deny all;") ? ranges("allow ", text) : null, ranges("deny ", text));
        String access = access(clients);
        boolean ours = spec.at("/snippets/0/context").asText().equals(NginxResource.LOCATION)
                && text.startsWith(access)
                && text.substring(access.length()).replace(REDIRECT, "").lines().allMatch(LIMIT.asMatchPredicate())
                && spec.path("snippets")
                        .valueStream()
                        .skip(1)
                        .allMatch(other -> other.path("context").asText().equals("http"));
        return ours ? clients : Clients.EVERYONE;
    }

    private static List<String> ranges(String directive, String text) {
        return text.lines()
                .filter(line -> line.startsWith(directive) && line.endsWith(";"))
                .flatMap(line -> Cidr.canonical(line.substring(directive.length(), line.length() - 1)).stream())
                .toList();
    }
}
