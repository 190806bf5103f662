package hostnameoperator.web;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Gives the root to the page, which JAX-RS would otherwise take, and forbids scripts from anywhere but here. */
@WebFilter("/*")
public class FrontFilter extends HttpFilter {
    private static final long serialVersionUID = 1L;

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        response.setHeader(
                "Content-Security-Policy",
                "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; base-uri 'none'; frame-ancestors 'none'");
        response.setHeader("X-Content-Type-Options", "nosniff");
        if (request.getRequestURI().equals("/")) {
            response.setHeader("Cache-Control", "no-store");
            request.getRequestDispatcher("/ui/index.xhtml").forward(request, response);
        } else {
            chain.doFilter(request, response);
        }
    }
}
