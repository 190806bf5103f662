package hostnameoperator.plan;

import static hostnameoperator.model.Text.quote;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import hostnameoperator.model.Defaults;
import hostnameoperator.model.HostnameOperator;
import hostnameoperator.model.Hostnames;
import hostnameoperator.model.Meta;
import hostnameoperator.model.Reason;
import hostnameoperator.model.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides which HostnameOperators are usable, and which one each hostname falls to. */
public final class Policies {
    private final Defaults flags;
    private final List<Entry> entries = new ArrayList<>();

    /** A HostnameOperator's spec, and the verdict on it. */
    record Entry(List<String> domains, Policy policy, Verdict accepted) {}

    public Policies(List<HostnameOperator> operators, Defaults flags) {
        this.flags = flags;
        Map<String, String> claimed = new HashMap<>();
        for (HostnameOperator operator : operators.stream()
                .sorted(comparing(HostnameOperator::meta, Meta.OLDEST_FIRST))
                .toList()) {
            String name = operator.meta().name();
            List<String> domains = requireNonNullElse(operator.spec().domains(), List.of());
            Verdict accepted = judge(operator, domains, claimed);
            if (accepted.holds()) {
                domains.forEach(domain -> claimed.put(domain, name));
            }
            entries.add(new Entry(domains, Policy.of(name, operator.spec(), flags), accepted));
        }
        if (entries.stream().noneMatch(Policies::isDefault)) {
            entries.add(new Entry(List.of(), ofFlags(), Verdict.yes(Reason.ACCEPTED, "The flags apply.")));
        }
    }

    private static Verdict judge(HostnameOperator operator, List<String> domains, Map<String, String> claimed) {
        String held = " Until it is mended, its hostnames' routes keep their kind, class, Gateway and annotations.";
        if (operator.unreadable() != null) {
            return Verdict.no(Reason.INVALID_SPEC, "The spec cannot be read: " + operator.unreadable() + "." + held);
        }
        Optional<String> unclear = Stream.ofNullable(operator.spec().dns())
                .flatMap(dns -> Stream.ofNullable(dns.expect()))
                .flatMap(List::stream)
                .filter(text -> !Hostnames.isHostnameOrAddress(text))
                .findFirst();
        if (unclear.isPresent()) {
            return Verdict.no(
                    Reason.INVALID_SPEC,
                    "spec.dns.expect holds " + quote(unclear.get()) + ", which is neither a name nor an address."
                            + held);
        }
        if (domains.isEmpty() && !operator.meta().name().equals(HostnameOperator.DEFAULT)) {
            return Verdict.no(Reason.INVALID_SPEC, "spec.domains is empty, so no hostname falls to it. List some.");
        }
        return domains.stream()
                .filter(claimed::containsKey)
                .findFirst()
                .map(domain -> Verdict.no(
                        Reason.DOMAIN_CONFLICT,
                        "The older HostnameOperator %s also claims %s. Remove that domain from one of the two.%s"
                                .formatted(claimed.get(domain), domain, held)))
                .orElse(Verdict.yes(Reason.ACCEPTED, "The spec is usable."));
    }

    public Policy of(String hostname) {
        Comparator<Entry> best = Comparator.<Entry>comparingInt(entry -> match(entry, hostname))
                .thenComparing(entry -> entry.accepted.holds());
        List<Entry> matching =
                entries.stream().filter(entry -> match(entry, hostname) >= 0).toList();
        Entry chosen = Collections.max(matching, best);
        if (chosen.accepted.holds()) {
            return chosen.policy;
        }
        return matching.stream()
                .filter(entry -> entry.accepted.holds())
                .max(best)
                .map(Entry::policy)
                .orElseGet(this::ofFlags)
                .standingInFor(chosen.policy);
    }

    /** One for each HostnameOperator, and one for {@code default} even if there is no such object. */
    List<Entry> entries() {
        return entries;
    }

    /** The length of the longest domain that matches, or -1 if the hostname cannot fall to this entry. */
    private static int match(Entry entry, String hostname) {
        return entry.domains.stream()
                .filter(domain -> hostname.equals(domain) || hostname.endsWith("." + domain))
                .mapToInt(String::length)
                .max()
                .orElse(isDefault(entry) ? 0 : -1);
    }

    private static boolean isDefault(Entry entry) {
        return entry.policy.operator().equals(HostnameOperator.DEFAULT);
    }

    private Policy ofFlags() {
        return Policy.of(HostnameOperator.DEFAULT, HostnameOperator.Spec.of(List.of()), flags);
    }
}
