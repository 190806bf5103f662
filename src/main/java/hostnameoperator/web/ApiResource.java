package hostnameoperator.web;

import static hostnameoperator.model.Text.quote;
import static java.util.Comparator.comparing;

import hostnameoperator.control.Overview;
import hostnameoperator.model.HostnameStatus;
import hostnameoperator.model.ProviderHost;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.json.JsonObject;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** HostnameOperators and hostnames, with their conditions. */
@Path("/api/v1")
@Produces(MediaType.APPLICATION_JSON)
@Dependent
public class ApiResource {
    private static final int MAX_LIMIT = 1000;

    private final Overview overview;

    @Inject
    public ApiResource(Overview overview) {
        this.overview = overview;
    }

    @GET
    @Path("hostnameoperators")
    public JsonObject operators() {
        return Bodies.object()
                .add(
                        "items",
                        Bodies.array(synced().operators().entrySet().stream()
                                .map(entry -> Bodies.operator(entry.getKey(), entry.getValue()))))
                .build();
    }

    @GET
    @Path("hostnameoperators/{name}")
    public JsonObject operator(@PathParam("name") String name) {
        return Optional.ofNullable(synced().operators().get(name))
                .map(status -> Bodies.operator(name, status).build())
                .orElseThrow(() ->
                        Problems.of(Response.Status.NOT_FOUND, "There is no HostnameOperator " + quote(name) + "."));
    }

    @GET
    @Path("hostnames")
    public JsonObject hostnames(
            @QueryParam("query") @DefaultValue("") String query,
            @QueryParam("state") @DefaultValue("") String state,
            @QueryParam("operator") @DefaultValue("") String operator,
            @QueryParam("offset") @DefaultValue("0") String offset,
            @QueryParam("limit") @DefaultValue("100") String limit) {
        if (!state.isEmpty()
                && Stream.of(HostnameStatus.State.values())
                        .noneMatch(known -> known.toString().equalsIgnoreCase(state))) {
            throw Problems.of(
                    Response.Status.BAD_REQUEST,
                    "state is " + quote(state) + ", but must be one of " + List.of(HostnameStatus.State.values())
                            + ".");
        }
        int skipped = number("offset", offset, 0, 999_999_999);
        int shown = number("limit", limit, 1, MAX_LIMIT);
        String sought = query.strip().toLowerCase(Locale.ROOT);
        List<Overview.Hostname> found = synced().hostnames().stream()
                .filter(host ->
                        state.isEmpty() || host.status().state().toString().equalsIgnoreCase(state))
                .filter(host -> operator.isEmpty() || host.operator().equals(operator))
                .filter(host -> mentions(host, sought))
                .toList();
        return Bodies.object()
                .add(
                        "items",
                        Bodies.array(found.stream().skip(skipped).limit(shown).map(Bodies::hostname)))
                .add("total", found.size())
                .build();
    }

    @GET
    @Path("hostnames/{name}")
    public JsonObject hostname(@PathParam("name") String name) {
        return synced().hostnames().stream()
                .filter(host ->
                        host.name().equalsIgnoreCase(name) || host.hostname().equalsIgnoreCase(name))
                .min(comparing(host -> !host.name().equalsIgnoreCase(name)))
                .map(host -> Bodies.hostname(host).build())
                .orElseThrow(
                        () -> Problems.of(Response.Status.NOT_FOUND, "No ProviderHost asks for " + quote(name) + "."));
    }

    private static boolean mentions(Overview.Hostname host, String sought) {
        ProviderHost.Declaration declared = host.declaration();
        return host.hostname().contains(sought)
                || host.name().contains(sought)
                || (declared != null
                        && (declared.lease().toString().contains(sought)
                                || declared.lease().namespace().contains(sought)));
    }

    private static int number(String parameter, String text, int least, int most) {
        int number = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : -1;
        if (number < least || number > most) {
            throw Problems.of(
                    Response.Status.BAD_REQUEST,
                    "%s is %s, but must be a whole number from %d to %d."
                            .formatted(parameter, quote(text), least, most));
        }
        return number;
    }

    /** Until each hostname has been looked at, a short answer would be a wrong one. */
    private Overview synced() {
        if (!overview.complete()) {
            throw Problems.of(Response.Status.SERVICE_UNAVAILABLE, "The operator has not read the cluster yet.");
        }
        return overview;
    }
}
