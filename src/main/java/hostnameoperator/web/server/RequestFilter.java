package hostnameoperator.web.server;

import static java.util.Objects.requireNonNullElse;

import hostnameoperator.web.api.Problems;
import hostnameoperator.web.auth.SignIn;
import hostnameoperator.web.ui.HostnamePage;
import hostnameoperator.web.ui.Views;
import jakarta.inject.Inject;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Handles every request first: sets security headers, checks sign-in, and passes it to a view or to JAX-RS. */
@WebFilter("/*")
public class RequestFilter extends HttpFilter {
    private static final long serialVersionUID = 1L;
    private static final String CONTENT_SECURITY_POLICY =
            "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src 'self'; "
                    + "form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
    private static final Pattern RESOURCE = Pattern.compile("/ui/jakarta\\.faces\\.resource/[a-z]+\\.(css|js|svg)");
    private static final Pattern OVERVIEW = Pattern.compile("/(hostnames/?)?");
    private static final Pattern ENDPOINT =
            Pattern.compile("/(api|openapi|version|managed-hostnames|ignore-list)\\b.*");

    /** Liberty's own check is turned off in server.xml, because it answers with an exception page. */
    private static final Pattern ENCODED_SEPARATOR = Pattern.compile("(?i)%(2f|5c|2e|23)");

    private final transient SignIn signIn;

    @Inject
    public RequestFilter(SignIn signIn) {
        this.signIn = signIn;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        response.setHeader("Content-Security-Policy", CONTENT_SECURITY_POLICY);
        response.setHeader("X-Content-Type-Options", "nosniff");

        // Public paths are matched exactly as they were sent, so a path in any other encoding needs a token.
        String path = request.getRequestURI();
        boolean overview = OVERVIEW.matcher(path).matches();
        boolean view = overview || path.startsWith(HostnamePage.PREFIX);
        boolean wantsPage = fromBrowser(request) && !ENDPOINT.matcher(path).matches();
        request.setCharacterEncoding(StandardCharsets.UTF_8.name());
        if (ENCODED_SEPARATOR.matcher(path).find()) {
            refuse(
                    Response.Status.BAD_REQUEST,
                    "The path contains an encoded '/', '\\', '.' or '#'. To look up a URL, search for it.",
                    request,
                    response);
        } else if (!wellFormed(request)) {
            // Faces cannot render a view for such a request.
            Problems.send(
                    Response.Status.BAD_REQUEST,
                    "A query parameter is not correctly URL-encoded, or has a name that Jakarta Faces reserves.",
                    response);
        } else if (path.equals("/version") || RESOURCE.matcher(path).matches()) {
            chain.doFilter(request, response);
        } else if (!signIn.allow(request, response, view || wantsPage)) {
            response.flushBuffer();
        } else if (view) {
            Views.show(overview ? "overview" : "hostname", request, response);
        } else if (request.getServletPath().equals("/ui") || wantsPage) {
            refuse(Response.Status.NOT_FOUND, "There is no page at this address.", request, response);
        } else {
            chain.doFilter(request, response);
        }
    }

    private static void refuse(
            Response.Status status, String why, HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        if (fromBrowser(request) && wellFormed(request)) {
            Views.showError(status, why, request, response);
        } else {
            Problems.send(status, why, response);
        }
    }

    private static boolean fromBrowser(HttpServletRequest request) {
        return requireNonNullElse(request.getHeader("Accept"), "").contains("text/html");
    }

    /** Faces would treat one of its own parameters as a postback, and fail because no view state is kept. */
    private static boolean wellFormed(HttpServletRequest request) {
        try {
            return request.getParameterMap().keySet().stream().noneMatch(name -> name.startsWith("jakarta.faces."));
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
