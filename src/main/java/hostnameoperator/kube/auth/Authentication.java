package hostnameoperator.kube.auth;

import hostnameoperator.runtime.MonotonicClock;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import okhttp3.Interceptor;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Signs each request in. Credentials are fetched once, and again when they have expired or are rejected. */
final class Authentication implements Interceptor {
    /** Credentials must not expire on the way to the API server. */
    private static final Duration MARGIN = Duration.ofSeconds(10);

    private final Identity.Source source;
    private final ReloadingSslSocketFactory tls;
    private final Duration minAge;
    private Identity identity;
    private Instant fetched;

    /** Why the last renewal failed, if it did. */
    private @Nullable String failure;

    Authentication(Identity.Source source, ReloadingSslSocketFactory tls, Duration minAge) throws IOException {
        this.source = source;
        this.tls = tls;
        this.minAge = minAge;
        this.identity = source.fetch();
        this.fetched = MonotonicClock.SYSTEM.now();
        tls.present(identity);
    }

    static boolean hasPassed(Instant expiry) {
        return Clock.systemUTC().instant().plus(MARGIN).isAfter(expiry);
    }

    @Override
    public Response intercept(Chain chain) throws IOException {
        Identity used = current();
        Response response = chain.proceed(signed(chain.request(), used));
        if (response.code() != 401) {
            return response;
        }
        Identity renewed;
        try {
            renewed = afterRejection(used);
        } catch (IOException e) {
            response.close();
            throw e;
        }
        if (renewed.equals(used)) {
            return response;
        }
        response.close();
        return chain.proceed(signed(chain.request(), renewed));
    }

    private static Request signed(Request request, Identity identity) {
        return identity.authorization().isEmpty()
                ? request
                : request.newBuilder()
                        .header("Authorization", identity.authorization())
                        .build();
    }

    private synchronized Identity current() {
        if (hasPassed(identity.expiry())) {
            renew();
        }
        return identity;
    }

    private synchronized Identity afterRejection(Identity rejected) throws IOException {
        if (identity.equals(rejected)) {
            renew();
        }
        if (failure != null) {
            throw new IOException("the credentials cannot be renewed: " + failure);
        }
        return identity;
    }

    private void renew() {
        if (MonotonicClock.SYSTEM.now().isBefore(fetched.plus(minAge))) {
            return;
        }
        try {
            Identity fresh = source.fetch();
            tls.present(fresh);
            identity = fresh;
            failure = null;
        } catch (IOException e) {
            // A file may be half rotated, and the old credentials may still work. If not, the rejection says why.
            failure = e.getMessage();
        }
        fetched = MonotonicClock.SYSTEM.now();
    }
}
