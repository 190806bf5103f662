package hostnameoperator.operator;

import static hostnameoperator.text.Text.quote;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.OperatorReason;
import hostnameoperator.api.ResolutionReason;
import hostnameoperator.net.Cidr;
import hostnameoperator.net.Hostnames;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.resource.Meta;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides which HostnameOperators are accepted, and finds them by domain. It depends only on their specs. */
public final class OperatorIndex {
    private static final String MEANWHILE =
            " Until this is fixed, its hostnames' routes keep their kind, class, Gateway and annotations.";

    /** Stands for the flags, where no HostnameOperator is named {@code default}. */
    private static final Operator FLAGS = new Operator(
            HostnameOperator.DEFAULT,
            HostnameOperator.Spec.of(List.of()),
            ConditionResult.ofTrue(CommonReason.ACCEPTED, "The flags apply."));

    /** The domain that every hostname is in. */
    private static final String ROOT = "";

    private final Map<String, Long> generations = new HashMap<>();
    private final List<Operator> all = new ArrayList<>();
    /** For each domain, the operator that is accepted for it, or else the oldest that lists it. */
    private final Map<String, Operator> byDomain = new HashMap<>();

    /** One HostnameOperator, with its {@code Accepted} condition. */
    public record Operator(String name, HostnameOperator.Spec spec, ConditionResult accepted) {
        List<String> domains() {
            return requireNonNullElse(spec.domains(), List.of());
        }
    }

    public OperatorIndex(List<HostnameOperator> operators) {
        Map<String, String> claimed = new HashMap<>();
        Optional<HostnameOperator> defaults = operators.stream()
                .filter(object -> object.meta().name().equals(HostnameOperator.DEFAULT))
                .findFirst();
        for (HostnameOperator object : operators.stream()
                .sorted(comparing(HostnameOperator::meta, Meta.OLDEST_FIRST))
                .toList()) {
            List<String> domains = requireNonNullElse(object.spec().domains(), List.of());
            Optional<HostnameOperator> parent =
                    defaults.filter(unused -> Boolean.TRUE.equals(object.spec().inherit()));
            var operator = new Operator(
                    object.meta().name(),
                    parent.map(found -> Inheritance.merge(object.spec(), found.spec()))
                            .orElse(object.spec()),
                    validate(object, parent, claimed));
            for (String domain : domains) {
                if (operator.accepted.isTrue()) {
                    claimed.put(domain, operator.name);
                    byDomain.put(domain, operator);
                } else {
                    byDomain.putIfAbsent(domain, operator);
                }
            }
            if (operator.name.equals(HostnameOperator.DEFAULT)) {
                byDomain.put(ROOT, operator);
            }
            all.add(operator);
            generations.put(object.meta().uid(), object.meta().generation());
        }
        if (byDomain.putIfAbsent(ROOT, FLAGS) == null) {
            all.add(FLAGS);
        }
    }

    /** This index, if only statuses have changed since it was built. Otherwise a new one. */
    public OperatorIndex updatedTo(List<HostnameOperator> operators) {
        boolean current = operators.size() == generations.size()
                && operators.stream()
                        .map(HostnameOperator::meta)
                        .allMatch(meta -> Objects.equals(generations.get(meta.uid()), meta.generation()));
        return current ? this : new OperatorIndex(operators);
    }

    /** Oldest first. It includes {@code default} even if that object does not exist. */
    List<Operator> all() {
        return all;
    }

    /** The operators that apply to a hostname, from the longest domain to {@code default}. It is never empty. */
    public List<Operator> matching(String hostname) {
        List<Operator> matching = new ArrayList<>();
        String domain = hostname;
        while (true) {
            Optional.ofNullable(byDomain.get(domain)).ifPresent(matching::add);
            if (domain.equals(ROOT)) {
                return matching;
            }
            int dot = domain.indexOf('.');
            domain = dot < 0 ? ROOT : domain.substring(dot + 1);
        }
    }

    private static ConditionResult validate(
            HostnameOperator operator, Optional<HostnameOperator> parent, Map<String, String> claimed) {
        List<String> domains = requireNonNullElse(operator.spec().domains(), List.of());
        Optional<String> invalid = invalidField(operator)
                .or(() -> parent.flatMap(OperatorIndex::invalidField)
                        .map(why -> "It inherits from HostnameOperator default, which is invalid: " + why));
        if (invalid.isPresent()) {
            return ConditionResult.ofFalse(ResolutionReason.INVALID_SPEC, invalid.get() + "." + MEANWHILE);
        }
        if (domains.isEmpty() && !operator.meta().name().equals(HostnameOperator.DEFAULT)) {
            return ConditionResult.ofFalse(
                    ResolutionReason.INVALID_SPEC,
                    "spec.domains is empty, so it applies to no hostname. Add a domain.");
        }
        return domains.stream()
                .filter(claimed::containsKey)
                .findFirst()
                .map(domain -> ConditionResult.ofFalse(
                        OperatorReason.DOMAIN_CONFLICT,
                        "The older HostnameOperator %s also claims %s. Remove that domain from one of the two.%s"
                                .formatted(claimed.get(domain), domain, MEANWHILE)))
                .orElse(ConditionResult.ofTrue(CommonReason.ACCEPTED, "The spec is valid."));
    }

    private static Optional<String> invalidField(HostnameOperator operator) {
        HostnameOperator.Spec spec = operator.spec();
        return Optional.ofNullable(operator.unreadable())
                .map(why -> "The spec cannot be read: " + why)
                .or(() -> Optional.ofNullable(spec.tls())
                        .filter(tls -> tls.issuerRef() == null && !tls.turnedOff())
                        .map(tls -> "spec.tls needs issuerRef, unless spec.tls.enabled is false"))
                .or(() -> Optional.ofNullable(spec.gateway())
                        .map(HostnameOperator.GatewaySpec::provider)
                        .filter(provider -> !GatewayImplementations.names().contains(provider))
                        .map(provider -> "spec.gateway.provider is %s, but must be one of %s"
                                .formatted(quote(provider), String.join(", ", GatewayImplementations.names()))))
                .or(() -> Stream.ofNullable(spec.dns())
                        .flatMap(dns -> Stream.ofNullable(dns.expect()))
                        .flatMap(List::stream)
                        .filter(text -> !Hostnames.isHostnameOrAddress(text))
                        .findFirst()
                        .map(text ->
                                "spec.dns.expect contains " + quote(text) + ", which is neither a name nor an address"))
                .or(() -> Stream.ofNullable(spec.dns())
                        .flatMap(dns -> Stream.ofNullable(dns.proxies()))
                        .flatMap(List::stream)
                        .filter(text -> Cidr.parse(text).isEmpty())
                        .findFirst()
                        .map(text -> "spec.dns.proxies contains " + quote(text)
                                + ", which is not an address range such as 203.0.113.0/24"));
    }
}
