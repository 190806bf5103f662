package hostnameoperator.web.auth;

import static java.util.Objects.requireNonNullElse;

import hostnameoperator.config.Settings;
import hostnameoperator.kube.rbac.AuthResult;
import hostnameoperator.web.api.Problems;
import hostnameoperator.web.ui.Views;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides who may read. It takes a token from a header, or from the cookie that the sign-in form sets. */
@Dependent
public class SignIn {
    private static final String COOKIE = "hostname-operator-token";
    private static final String BEARER = "Bearer ";

    /** A cookie holds at most 4096 bytes, and cannot contain separators. */
    private static final Pattern COOKIE_VALUE = Pattern.compile("[-A-Za-z0-9._~+/=:]{1,4000}");

    /** The paths that the form may redirect to. This prevents an open redirect. */
    private static final Pattern REDIRECT_TARGET = Pattern.compile("/(hostnames(/[!-~&&[^?\\\\]]*)?)?(\\?[!-~]*)?");

    private final Settings.Auth auth;
    private final String portForward;
    private final TokenAuthorizer authorizer;

    @Inject
    SignIn(Settings settings, TokenAuthorizer authorizer) {
        this.auth = settings.web().auth();
        this.portForward = "kubectl -n %s port-forward service/operator-hostname 8080"
                .formatted(settings.instance().namespace());
        this.authorizer = authorizer;
    }

    /** Returns whether the request may continue. If not, the response has been written. */
    public boolean allow(HttpServletRequest request, HttpServletResponse response, boolean view)
            throws IOException, ServletException {
        boolean required = switch (auth) {
            case AUTO -> !LocalRequests.isLocal(request);
            case NONE -> false;
            case KUBERNETES -> true;
        };
        if (request.getRequestURI().matches("/sign-(in|out)/?")) {
            if (!required) {
                redirect("/", response);
            } else if (request.getMethod().equals("POST")
                    || request.getRequestURI().startsWith("/sign-out")) {
                submit(request, response);
            } else {
                openForm(request, response);
            }
            return false;
        }
        if (!required) {
            return true;
        }
        String token = token(request);
        AuthResult authResult = authorizer.authorize(token);
        if (authResult == AuthResult.GRANTED) {
            request.setAttribute("signedIn", true);
            return true;
        }
        Response.Status status = deny(authResult, response);
        if (view) {
            String query = request.getQueryString();
            showForm(
                    token.isEmpty() && authResult == AuthResult.UNAUTHENTICATED ? "" : explain(authResult),
                    request.getRequestURI() + (query == null ? "" : "?" + query),
                    request,
                    response);
        } else {
            Problems.send(status, explain(authResult) + withoutToken(), response);
        }
        return false;
    }

    private void openForm(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        if (authorizer.authorize(token(request)) == AuthResult.GRANTED) {
            redirect(next(request), response);
            return;
        }
        String problem = Stream.of(AuthResult.values())
                .filter(result -> result.name().equals(request.getParameter("refused")))
                .map(SignIn::explain)
                .findFirst()
                .orElse("");
        showForm(problem, next(request), request, response);
    }

    private static String next(HttpServletRequest request) {
        String next = requireNonNullElse(request.getParameter("next"), "/");
        return REDIRECT_TARGET.matcher(next).matches() ? next : "/";
    }

    /** It always ends in a redirect, because a browser cannot go back to the answer to a POST. */
    private void submit(HttpServletRequest request, HttpServletResponse response) {
        // same-site is not enough, because tenants' sites can be under the provider's own domain.
        if (!requireNonNullElse(request.getHeader("Sec-Fetch-Site"), "none").matches("same-origin|none")) {
            if (request.getMethod().equals("POST")) {
                response.setStatus(HttpServletResponse.SC_FORBIDDEN);
            } else {
                redirect("/", response);
            }
            return;
        }
        String token = "";
        if (request.getRequestURI().startsWith("/sign-in")) {
            token = requireNonNullElse(request.getParameter("token"), "").strip();
            AuthResult authResult =
                    COOKIE_VALUE.matcher(token).matches() ? authorizer.authorize(token) : AuthResult.UNAUTHENTICATED;
            if (authResult != AuthResult.GRANTED) {
                String next = URLEncoder.encode(next(request), StandardCharsets.UTF_8);
                redirect("/sign-in?refused=" + authResult.name() + "&next=" + next, response);
                return;
            }
        }
        // Lax lets a link from another site open signed in. That is safe, because no request changes anything.
        boolean secure = request.isSecure() || "https".equals(request.getHeader("X-Forwarded-Proto"));
        response.addHeader(
                "Set-Cookie",
                COOKIE + "=" + token + "; Path=/; HttpOnly; SameSite=Lax" + (secure ? "; Secure" : "")
                        + (token.isEmpty() ? "; Max-Age=0" : ""));
        redirect(next(request), response);
    }

    private static void redirect(String path, HttpServletResponse response) {
        response.setStatus(HttpServletResponse.SC_SEE_OTHER);
        response.setHeader("Location", path);
        response.setHeader("Cache-Control", "no-store");
    }

    private static String token(HttpServletRequest request) {
        String header = requireNonNullElse(request.getHeader("Authorization"), "");
        if (header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return header.substring(BEARER.length()).strip();
        }
        return Stream.of(requireNonNullElse(request.getCookies(), new Cookie[0]))
                .filter(cookie -> cookie.getName().equals(COOKIE))
                .map(Cookie::getValue)
                .findFirst()
                .orElse("");
    }

    private Response.Status deny(AuthResult authResult, HttpServletResponse response) {
        Response.Status status = switch (authResult) {
            case FORBIDDEN -> Response.Status.FORBIDDEN;
            // Under auto this is a way to run the operator. Under kubernetes it is a fault, because nobody can read.
            case CANNOT_REVIEW ->
                auth == Settings.Auth.AUTO ? Response.Status.FORBIDDEN : Response.Status.SERVICE_UNAVAILABLE;
            case UNKNOWN, BUSY -> Response.Status.SERVICE_UNAVAILABLE;
            default -> Response.Status.UNAUTHORIZED;
        };
        response.setStatus(status.getStatusCode());
        if (status == Response.Status.UNAUTHORIZED) {
            response.setHeader("WWW-Authenticate", BEARER.strip());
        }
        return status;
    }

    private static String explain(AuthResult authResult) {
        return switch (authResult) {
            case FORBIDDEN -> "This token may not list HostnameBindings in the manifest namespace.";
            case CANNOT_REVIEW ->
                "Tokens cannot be checked, because the operator may not create TokenReviews and SubjectAccessReviews.";
            case UNKNOWN -> "The API server is unreachable, so tokens cannot be checked. The operator's log says why.";
            case BUSY -> "Too many tokens wait for the API server, so this one cannot be checked. Try again.";
            default -> "A valid Kubernetes token is required.";
        };
    }

    private String withoutToken() {
        return auth == Settings.Auth.AUTO
                ? " To read without a token, use http://127.0.0.1:8080/ after you run: " + portForward
                : "";
    }

    private void showForm(String problem, String next, HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        request.setAttribute("problem", problem);
        request.setAttribute("next", next);
        request.setAttribute("portForward", auth == Settings.Auth.AUTO ? portForward : "");
        Views.show("signin", request, response);
    }
}
