package hostnameoperator.web.auth;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.rbac.AuthResult;
import hostnameoperator.kube.rbac.TokenReviewer;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Ticker;
import hostnameoperator.runtime.Timings;
import hostnameoperator.text.Digests;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;

/** Decides whether a token may read the page and the API. Access is denied unless the API server allows it. */
@Component
final class TokenAuthorizer {
    private static final Logger LOG = Logger.getLogger(TokenAuthorizer.class.getName());
    private static final int MAX_CACHED = 1000;
    private static final Duration WARNING_INTERVAL = Duration.ofMinutes(1);

    /** Few, so that a flood of invalid tokens leaves threads for the other requests. */
    private final Semaphore concurrentReviews = new Semaphore(4, true);

    /** By the token's SHA-256 digest, so that no token is kept in memory. */
    private final Cache<String, AuthResult> results;

    private final TokenReviewer reviewer;
    private final MonotonicClock clock;
    private volatile Instant lastWarning = Instant.EPOCH;

    @Inject
    TokenAuthorizer(TokenReviewer reviewer, MonotonicClock clock, Ticker ticker, Timings timings) {
        this.reviewer = reviewer;
        this.clock = clock;
        this.results = Caffeine.newBuilder()
                .maximumSize(MAX_CACHED)
                .expireAfterWrite(timings.web().tokenTtl())
                .ticker(ticker::nanoTime)
                .executor(Runnable::run)
                .build();
    }

    /** The token is empty if the request has none. */
    AuthResult authorize(String token) {
        String key = HexFormat.of().formatHex(Digests.of("SHA-256", token));
        // Not Cache.get with a loader: requests with the same token would wait for a slow review without a limit.
        AuthResult result = results.getIfPresent(key);
        if (result == null) {
            result = review(token);
            if (result.isAnswer()) {
                results.put(key, result);
            }
        }
        return token.isEmpty() && !result.isAnswer() ? AuthResult.UNAUTHENTICATED : result;
    }

    private AuthResult review(String token) {
        try {
            if (!concurrentReviews.tryAcquire(250, TimeUnit.MILLISECONDS)) {
                warn("too many are being checked at once");
                return AuthResult.BUSY;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return AuthResult.UNKNOWN;
        }
        try {
            AuthResult result = reviewer.review(token);
            if (result == AuthResult.CANNOT_REVIEW) {
                warn("the operator may not create TokenReviews and SubjectAccessReviews");
            }
            return result;
        } catch (RequestFailedException e) {
            warn(e.failure().message());
            return AuthResult.UNKNOWN;
        } finally {
            concurrentReviews.release();
        }
    }

    private void warn(String cause) {
        Instant now = clock.now();
        if (now.isAfter(lastWarning.plus(WARNING_INTERVAL))) {
            lastWarning = now;
            LOG.warning("Nobody can sign in, because tokens cannot be checked: " + cause);
        }
    }
}
