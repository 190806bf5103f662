package hostnameoperator.core;

import static java.util.Objects.requireNonNullElse;

import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.Failure;
import hostnameoperator.cluster.Route;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The one place that decides whether a write may be planned now, and that says why if it may not. */
public record WriteGate(RoutingConfig config, Capabilities capabilities, RetryState retry) {

    /** Why a write is not planned. */
    public sealed interface Hold {
        /** A phrase that follows "because". */
        String why();
    }

    public record Suspended(String operator) implements Hold {
        @Override
        public String why() {
            return "HostnameOperator " + operator + " is suspended";
        }
    }

    public record Paused() implements Hold {
        @Override
        public String why() {
            return "the route is paused";
        }
    }

    /** What the HostnameOperator asks for is not known, so nothing that it may have asked for is changed. */
    public record ConfigUnknown(String why) implements Hold {}

    /** A CRD or an RBAC permission is missing. */
    public record Unavailable(String why) implements Hold {}

    /** The same write has already failed in this try. */
    public record Failed(Ref target, Failure failure) implements Hold {
        @Override
        public String why() {
            return "writing the " + target.kind() + " failed (" + failure.message() + ")";
        }
    }

    /** For creating or updating a route. Tenants' changes pass even while the HostnameOperator is not accepted. */
    public Optional<Hold> routeWrite(Ref target, @Nullable Route current) {
        return suspended().or(() -> paused(current)).or(() -> request(target));
    }

    /** For deleting a route. A pause does not stop that. */
    public Optional<Hold> routeDelete(Ref target) {
        return suspended().or(() -> request(target));
    }

    /** For deleting a route that must not serve. Neither a suspension nor a failed update of the route stops that. */
    public Optional<Hold> takedown(Ref target) {
        return request(target)
                .filter(hold ->
                        !(hold instanceof Failed) || retry.failedDeletes().contains(target));
    }

    /** For all policies and filters of a route. Each single write must also pass {@link #request}. */
    public Optional<Hold> extensions(@Nullable Route current) {
        return suspended().or(() -> paused(current)).or(() -> current == null ? Optional.empty() : notAccepted());
    }

    /** For all Certificates and ListenerSets of a hostname. Each single write must also pass {@link #request}. */
    public Optional<Hold> tls() {
        return tlsConfigUnknown().or(this::suspended);
    }

    /** HostnameOperators that cannot be read may well ask for TLS. */
    public Optional<Hold> tlsConfigUnknown() {
        return notAccepted()
                .or(() -> holdIf(
                        capabilities.hidden(Kind.OPERATOR), new ConfigUnknown("HostnameOperators cannot be read")));
    }

    /** For any write: whether the API server is known to refuse it. */
    public Optional<Hold> request(Ref target) {
        return capabilities.obstacle(target.kind()).<Hold>map(Unavailable::new).or(() -> failed(target));
    }

    public Optional<Hold> failed(Ref target) {
        return retry.failure(target).map(failure -> new Failed(target, failure));
    }

    public Optional<Hold> paused(@Nullable Route route) {
        boolean ignored = config.switches().contains(RoutingConfig.Switch.IGNORE_PAUSE);
        return holdIf(route != null && route.paused() && !ignored, new Paused());
    }

    private Optional<Hold> suspended() {
        return holdIf(config.suspended(), new Suspended(config.operator()));
    }

    private Optional<Hold> notAccepted() {
        return config.accepted()
                ? Optional.empty()
                : Optional.of(new ConfigUnknown(requireNonNullElse(
                        config.doubt(), "HostnameOperator " + config.operator() + " is not accepted")));
    }

    private static Optional<Hold> holdIf(boolean condition, Hold hold) {
        return condition ? Optional.of(hold) : Optional.empty();
    }
}
