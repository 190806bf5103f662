package hostnameoperator.tls;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.TlsReason;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.core.Dependent;
import hostnameoperator.resource.Kind;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Certificate's progress with its issuer, from cert-manager's status and our own annotations. */
record Order(TlsResource certificate) {
    /** cert-manager retries a failing self-check for ever, and the Challenge keeps its place all that time. */
    static final Duration STUCK_AFTER = Duration.ofHours(1);

    private static final Duration FIRST_BACKOFF = Duration.ofHours(1);
    private static final int MAX_DOUBLINGS = 3;

    private static final Duration OVERDUE_WITH = Duration.ofDays(14);

    /** How Let's Encrypt says when a limit has room again. */
    private static final Pattern RETRY_AFTER =
            Pattern.compile("retry after (\\d{4}-\\d\\d-\\d\\d) (\\d\\d:\\d\\d:\\d\\d) UTC");

    private static final String STUCK_ORDERS = "hostname.akash.network/stuck-orders";
    private static final String STUCK_REASON = "hostname.akash.network/stuck-reason";

    /** The issuer from before the pause, as {@code group/kind/name}. */
    private static final String ISSUER = "hostname.akash.network/issuer";

    /** Reasons of {@code Ready} that say that the Secret cannot be served, whatever its expiry. */
    private static final Set<String> BROKEN_SECRET =
            Set.of("DoesNotExist", "MissingData", "InvalidKeyPair", "InvalidCertificate");

    private static final HostnameOperator.IssuerRef PAUSED =
            new HostnameOperator.IssuerRef(TlsMarks.PAUSED_ISSUER, null, null);

    boolean isPaused() {
        return certificate.json().at("/spec/issuerRef/name").asText().equals(TlsMarks.PAUSED_ISSUER);
    }

    boolean isPausedRenewal() {
        return isPaused() && isRenewal();
    }

    boolean isRenewal() {
        return certificate.expiry().isPresent();
    }

    /** cert-manager renews with a third of the lifetime left. A short-lived certificate is overdue at a fifth. */
    Optional<Instant> overdueAt() {
        return certificate
                .expiry()
                .map(expiry -> expiry.minus(certificate
                        .validFrom()
                        .map(start -> Duration.between(start, expiry).dividedBy(5))
                        .filter(fifth -> fifth.compareTo(OVERDUE_WITH) < 0)
                        .orElse(OVERDUE_WITH)));
    }

    /** The issuer that it has, or had before the pause. */
    Optional<HostnameOperator.IssuerRef> issuer() {
        if (isPaused()) {
            return certificate
                    .annotation(ISSUER)
                    .map(text -> text.split("/", 3))
                    .filter(parts -> parts.length == 3)
                    .map(parts -> new HostnameOperator.IssuerRef(parts[2], parts[1], parts[0]));
        }
        JsonNode ref = certificate.json().at("/spec/issuerRef");
        return Optional.of(new HostnameOperator.IssuerRef(
                ref.path("name").asText(),
                ref.path("kind").asText("Issuer"),
                ref.path("group").asText(Kind.CERTIFICATE.group())));
    }

    boolean isReady() {
        return certificate.condition(Condition.READY).isTrue();
    }

    boolean hasExpired(Instant wallTime) {
        return certificate.expiry().filter(expiry -> !expiry.isAfter(wallTime)).isPresent();
    }

    /** Whether its Secret can be served. That holds during a pause and a change of issuer, when it is not Ready. */
    boolean isValid(Instant wallTime) {
        return !hasExpired(wallTime)
                && (isReady()
                        || (certificate.expiry().isPresent()
                                && !BROKEN_SECRET.contains(
                                        certificate.condition(Condition.READY).reason())));
    }

    /** When the order under way began. It is empty until cert-manager has begun it. */
    Optional<Instant> started() {
        JsonNode issuing = JsonTrees.condition(certificate.json().path("status"), "Issuing");
        if (isPaused() || !JsonTrees.result(issuing).isTrue()) {
            return Optional.empty();
        }
        // cert-manager's condition stays True from one issuer to the next.
        return Stream.of(TlsResource.time(issuing.path("lastTransitionTime")), certificate.timeOf(TlsMarks.ORDERED_AT))
                .flatMap(Optional::stream)
                .max(Instant::compareTo)
                .or(() -> Optional.of(certificate.meta().created()));
    }

    /** When the operator asked for the order under way. */
    Instant asked() {
        return certificate.timeOf(TlsMarks.ORDERED_AT).orElse(certificate.meta().created());
    }

    /** Whether its last order was given up or has failed, and none has succeeded since. */
    boolean isStuck() {
        return stuckOrders() > 0 || failure().isPresent();
    }

    /** With server-side apply, cert-manager reports success as {@code Issuing=False} too. */
    Optional<ConditionResult> failure() {
        return Optional.of(certificate.condition("Issuing"))
                .filter(issuing -> !isPaused() && issuing.isFalse() && !issuing.hasReason(TlsReason.ISSUED));
    }

    int stuckOrders() {
        return certificate
                .annotation(STUCK_ORDERS)
                .filter(text -> text.matches("[0-9]{1,9}"))
                .map(Integer::parseInt)
                .orElse(0);
    }

    Optional<Instant> stuckAt() {
        return certificate.timeOf(TlsMarks.STUCK_AT);
    }

    Optional<String> stuckReason() {
        return certificate.annotation(STUCK_REASON);
    }

    Optional<Instant> retryAt() {
        int doublings = Math.min(Math.max(stuckOrders() - 1, 0), MAX_DOUBLINGS);
        Optional<Instant> asked = stuckReason()
                .map(RETRY_AFTER::matcher)
                .filter(Matcher::find)
                .flatMap(found -> Json.time(found.group(1) + "T" + found.group(2) + "Z"));
        return stuckAt()
                .map(time ->
                        asked.filter(time::isBefore).orElse(time.plus(FIRST_BACKOFF.multipliedBy(1L << doublings))));
    }

    /** Whether the issuer refused its last order because of a rate limit. */
    boolean wasRateLimited() {
        return stuckReason()
                .filter(reason -> reason.contains("urn:ietf:params:acme:error:rateLimited"))
                .isPresent();
    }

    Dependent.Shape pause() {
        return TlsResource.issuer(PAUSED)
                .and(TlsResource.annotation(
                        ISSUER,
                        issuer().map(ref -> ref.group() + "/" + ref.kind() + "/" + ref.name())
                                .orElse(null)))
                .and(without(TlsMarks.ORDERED_AT));
    }

    Dependent.Shape giveUp(Instant wallTime, Optional<String> reason) {
        return pause().and(TlsResource.annotation(TlsMarks.STUCK_AT, seconds(wallTime)))
                .and(TlsResource.annotation(STUCK_ORDERS, stuckOrders() + 1))
                .and(TlsResource.annotation(STUCK_REASON, reason.orElse(null)));
    }

    static Dependent.Shape restart(HostnameOperator.IssuerRef issuer, Instant wallTime) {
        return TlsResource.issuer(issuer)
                .and(TlsResource.annotation(TlsMarks.ORDERED_AT, seconds(wallTime)))
                .and(without(ISSUER, TlsMarks.STUCK_AT, STUCK_REASON));
    }

    /** Forgets the earlier orders, once one has succeeded. */
    static Dependent.Shape finish() {
        return without(TlsMarks.ORDERED_AT, ISSUER, TlsMarks.STUCK_AT, STUCK_ORDERS, STUCK_REASON);
    }

    private static Dependent.Shape without(String... annotations) {
        return object -> object.withObject("/metadata/annotations").remove(List.of(annotations));
    }

    private static Instant seconds(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS);
    }
}
