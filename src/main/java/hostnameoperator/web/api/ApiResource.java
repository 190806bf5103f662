package hostnameoperator.web.api;

import static hostnameoperator.text.Text.quote;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import hostnameoperator.controller.status.Overview;
import hostnameoperator.net.Hostnames;
import hostnameoperator.view.HostnameItem;
import hostnameoperator.web.Search;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Optional;

/** HostnameOperators and hostnames, with their conditions. */
@Path("/api/v1")
@Produces(MediaType.APPLICATION_JSON)
@Dependent
public class ApiResource {
    private static final int DEFAULT_LIMIT = 100;

    private final Overview overview;

    public record OperatorList(List<OperatorItem> items) {}

    public record FindingList(List<FindingItem> items) {}

    /** {@code total} counts the matches on all pages. */
    public record HostnameList(List<HostnameItem> items, int total) {}

    @Inject
    public ApiResource(Overview overview) {
        this.overview = overview;
    }

    @GET
    @Path("hostnameoperators")
    public OperatorList operators() {
        return new OperatorList(complete().operators().entrySet().stream()
                .map(entry -> OperatorItem.of(entry.getKey(), entry.getValue()))
                .toList());
    }

    @GET
    @Path("hostnameoperators/{name}")
    public OperatorItem operator(@PathParam("name") String name) {
        return Optional.ofNullable(complete().operators().get(name))
                .map(status -> OperatorItem.of(name, status))
                .orElseThrow(() ->
                        Problems.of(Response.Status.NOT_FOUND, "There is no HostnameOperator " + quote(name) + "."));
    }

    @GET
    @Path("hostnames")
    public StreamingOutput hostnames(@Context UriInfo uri) {
        Search search;
        try {
            search = Search.of(uri.getQueryParameters()::getFirst, DEFAULT_LIMIT);
        } catch (Search.InvalidParameterException e) {
            throw Problems.of(Response.Status.BAD_REQUEST, requireNonNull(e.getMessage()));
        }
        Search.Page page = search.apply(complete().hostnames(), comparing(Overview.Hostname::hostname));
        return JsonStreams.of(new HostnameList(
                page.items().stream()
                        .map(host -> HostnameItem.of(host.report()))
                        .toList(),
                page.total()));
    }

    @GET
    @Path("hostnames/{name}")
    public HostnameItem hostname(@PathParam("name") String name) {
        return complete()
                .hostname(Hostnames.fromUrl(name))
                .map(host -> HostnameItem.inFull(
                        host.report(), host.status().changes(), host.status().downtime()))
                .orElseThrow(() ->
                        Problems.of(Response.Status.NOT_FOUND, "There is no ProviderHost for " + quote(name) + "."));
    }

    @GET
    @Path("findings")
    public FindingList findings() {
        return new FindingList(
                complete().findings().stream().map(FindingItem::of).toList());
    }

    /** Until every hostname has been planned once, a response would wrongly leave some out. */
    private Overview complete() {
        if (!overview.complete()) {
            throw Problems.of(
                    Response.Status.SERVICE_UNAVAILABLE, "The operator is still starting. Try again in a moment.");
        }
        return overview;
    }
}
