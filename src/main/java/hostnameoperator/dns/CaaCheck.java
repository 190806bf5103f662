package hostnameoperator.dns;

import hostnameoperator.akash.GeneratedHostnames;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.core.Effects;
import hostnameoperator.core.ResolvedHostname;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Whether a hostname's CAA records let an issuer issue its certificate.
 *
 * @param obstacle why nothing may be ordered, with the reason {@code CAAForbids}, {@code LookingUp} or {@code
 *     LookupFailed}. It is never a reason to remove a certificate.
 */
public record CaaCheck(Optional<ConditionResult> obstacle) {
    private static final CaaCheck ALLOWED = new CaaCheck(Optional.empty());

    /**
     * Also asks for the look-ups, and tells whoever has to correct a record. {@code challenge} is ACME's name for it.
     */
    public static CaaCheck run(ResolvedHostname host, Effects.Builder effects, String identity, String challenge) {
        List<Query> queries = NearestRecords.domains(host.declaration().hostname()).stream()
                .map(domain -> new Query(domain, Query.Type.CAA))
                .toList();
        NearestRecords nearest = NearestRecords.search(
                effects, queries, answer -> !answer.records().isEmpty());
        if (nearest instanceof NearestRecords.Pending) {
            return new CaaCheck(Optional.of(lastKnown(host)));
        }
        // Neither tenant nor staff can fix a top-level domain, and the issuer makes its own check.
        if (nearest instanceof NearestRecords.Failed failed
                && failed.query().name().contains(".")) {
            ConditionResult result = ConditionResult.unknown(
                    DnsReason.LOOKUP_FAILED,
                    ("Looking up the CAA records of %s failed: %s. An issuer refuses a certificate while that lasts. "
                                    + "Check the domain's name servers.")
                            .formatted(failed.query().name(), failed.why()));
            return host.generated()
                    ? report(host, effects, result, List.of(failed.query()), List.of())
                    : new CaaCheck(Optional.of(
                            FailedLookup.report(host, effects, Condition.CERTIFICATE_READY, failed.query(), result)));
        }
        if (nearest instanceof NearestRecords.Found found) {
            return new CaaRecords(found.answer().records(DnsRecord.Caa.class), challenge)
                    .objection(identity, found.holder())
                    .map(objection -> ConditionResult.ofFalse(DnsReason.CAA_FORBIDS, objection + aboutAlias(found)))
                    .map(result -> report(
                            host, effects, result, queries, found.answer().aliases()))
                    .orElse(ALLOWED);
        }
        return ALLOWED;
    }

    private static String aboutAlias(NearestRecords.Found found) {
        return found.answer().aliases().isEmpty()
                ? ""
                : " These records apply because %s is an alias of %s."
                        .formatted(found.query().name(), found.holder());
    }

    /** Records behind a CNAME to one of the provider's names are the provider's. */
    private static CaaCheck report(
            ResolvedHostname host,
            Effects.Builder effects,
            ConditionResult result,
            List<Query> wrong,
            List<String> aliases) {
        effects.markWrong(wrong);
        Stream.concat(
                        Stream.of(host.declaration().hostname()).filter(hostname -> host.generated()),
                        aliases.stream()
                                .filter(name -> host.config().dns().expect().contains(name)
                                        || host.isGeneratedForItsLease(name)))
                .findFirst()
                .map(GeneratedHostnames::domainOf)
                .ifPresentOrElse(
                        domain -> effects.reportToStaff(Condition.CERTIFICATE_READY, domain),
                        () -> effects.adviseTenant(result));
        return new CaaCheck(Optional.of(result));
    }

    /** After a start, the stored condition is kept until the answers arrive. */
    private static ConditionResult lastKnown(ResolvedHostname host) {
        return host.previous(Condition.CERTIFICATE_READY)
                .filter(stored -> stored.hasReason(DnsReason.CAA_FORBIDS) || stored.hasReason(DnsReason.LOOKUP_FAILED))
                .orElse(ConditionResult.unknown(DnsReason.LOOKING_UP, "The domain's CAA records are being looked up."));
    }
}
