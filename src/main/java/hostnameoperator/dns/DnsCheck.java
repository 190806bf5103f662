package hostnameoperator.dns;

import hostnameoperator.akash.GeneratedHostnames;
import hostnameoperator.api.CommonReason;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.Reason;
import hostnameoperator.core.ResolvedHostname;
import java.util.List;
import java.util.Optional;

/** Compares the answer for a hostname with the provider's names and addresses. */
record DnsCheck(ResolvedHostname host, Lookup found, ProviderTargets targets, Delegation delegation) {
    static final ConditionResult NO_ADDRESS = ConditionResult.unknown(
            CommonReason.AWAITING_CONTROLLER,
            "The route's controller has reported no address to compare with. If this lasts, set dns.expect.");

    private static final ConditionResult NO_PUBLIC_ADDRESS = ConditionResult.unknown(
            CommonReason.AWAITING_CONTROLLER,
            "The route's controller reports only private addresses, which the internet cannot reach. Set dns.expect to "
                    + "the provider's public name or addresses.");

    /** {@code DNSReady}, and who has a record to correct. */
    sealed interface Outcome {
        ConditionResult result();
    }

    record NoFault(ConditionResult result) implements Outcome {}

    record TenantFault(ConditionResult result) implements Outcome {}

    /** Whose fault it is has yet to be found out. */
    record Unanswered(ConditionResult result) implements Outcome {}

    record ProviderFault(String domain, ConditionResult result) implements Outcome {}

    Outcome outcome() {
        Optional<String> through = found.aliases().stream()
                .filter(name -> targets.answers().containsKey(name) || host.isGeneratedForItsLease(name))
                .findFirst();
        List<String> addresses = found.addresses();
        // Any address is fine behind one of the provider's names, because a load balancer may vary its answers.
        if (!addresses.isEmpty() && (through.isPresent() || targets.addresses().containsAll(addresses))) {
            String how = through.map(name -> "it is an alias of " + name).orElse(RecordAdvice.found(hostname(), found));
            return new NoFault(ConditionResult.ofTrue(
                    DnsReason.POINTS_HERE, hostname() + " points to this provider: " + how + "." + aboutFailedType()));
        }
        Optional<String> proxy = addresses.stream().allMatch(host.config().dns()::isProxy)
                ? Optional.of("a proxy such as Cloudflare")
                : Cdns.inFrontOf(hostname(), found).map(domain -> "a CDN at " + domain);
        if (!addresses.isEmpty() && proxy.isPresent()) {
            return new NoFault(ConditionResult.unknown(
                    DnsReason.PROXIED,
                    "%s is behind %s, so DNS does not show where its requests go. No record needs to change."
                            .formatted(hostname(), proxy.get())));
        }
        if (through.isPresent()) {
            return unresolved(through.get());
        }
        if (found.failure() != null) {
            return failed(found.failure());
        }
        ProviderTargets usable = targets.usable();
        if (host.generated() && addresses.isEmpty()) {
            return ownFault(DnsReason.NO_RECORD, "have no A or AAAA record. Create: %s.");
        }
        if (usable.isEmpty()) {
            return new NoFault(targets.isEmpty() ? NO_ADDRESS : NO_PUBLIC_ADDRESS);
        }
        if (addresses.isEmpty()) {
            return advise(DnsReason.NO_RECORD, "has no A or AAAA record", usable);
        }
        return usable.unresolved(found).map(this::unresolved).orElseGet(() -> pointsElsewhere(usable));
    }

    private String aboutFailedType() {
        return found.failedType() == null
                ? ""
                : " Looking up its " + found.failedType() + " records fails, which may delay some visitors.";
    }

    private String hostname() {
        return host.declaration().hostname();
    }

    private Outcome pointsElsewhere(ProviderTargets usable) {
        if (usable.hidesPublicAddress()) {
            return noPublicAddress();
        }
        if (host.generated()) {
            return ownFault(
                    DnsReason.POINTS_ELSEWHERE,
                    "point to an address that is not expected. If it is the proxy's, add it to dns.expect. "
                            + "Otherwise replace their record with: %s.");
        }
        String other = found.aliases().isEmpty()
                ? found.addresses().stream()
                        .filter(address -> !targets.addresses().contains(address))
                        .findFirst()
                        .orElseThrow()
                : found.aliases().get(0);
        return advise(DnsReason.POINTS_ELSEWHERE, "points to " + other + ", which is not this provider", usable);
    }

    /** What was found comes last, so that a long message still says what to do when it is cut. */
    private Outcome advise(Reason reason, String problem, ProviderTargets usable) {
        String name = nameToCorrect();
        String records = RecordAdvice.found(hostname(), found);
        String step = name.equals(hostname())
                ? (records.isEmpty() ? "create" : "in place of its A, AAAA and CNAME records, create")
                : "keep its CNAME record, and in place of the address records of " + name + ", create";
        String first = delegation
                .beforeMoving(name)
                .filter(unused -> !found.addresses().isEmpty())
                .map(start -> start + step)
                .orElse(Character.toUpperCase(step.charAt(0)) + step.substring(1));
        return RecordAdvice.toCreate(
                        name,
                        usable.names(),
                        usable.ownPublicAddresses(host.config().dns()))
                .<Outcome>map(wanted -> new TenantFault(ConditionResult.ofFalse(
                        reason,
                        "%s %s. %s: %s.%s"
                                .formatted(
                                        hostname(),
                                        problem,
                                        first,
                                        wanted,
                                        records.isEmpty() ? "" : " Found: " + records + "."))))
                .orElseGet(this::noPublicAddress);
    }

    /** An alias of another of the lease's domains, as www often is, becomes right when that does. */
    private String nameToCorrect() {
        return found.aliases().stream()
                .findFirst()
                .filter(alias -> host.snapshot()
                        .manifest(host.declaration().lease().namespace())
                        .filter(manifest -> manifest.lists(alias))
                        .isPresent())
                .orElse(hostname());
    }

    private Outcome noPublicAddress() {
        return new ProviderFault(
                "dns.expect",
                ConditionResult.unknown(
                        DnsReason.NO_PUBLIC_ADDRESS,
                        "The hostname cannot be checked, because dns.expect gives the operator no "
                                + "public address of the provider. Add that address to dns.expect."));
    }

    /** The message names the domain and not the hostname, so that it is the same for all of them. */
    private Outcome ownFault(Reason reason, String problem) {
        String domain = GeneratedHostnames.domainOf(hostname());
        return new ProviderFault(
                domain,
                ConditionResult.ofFalse(
                        reason,
                        "The provider's own hostnames in " + domain + " "
                                + problem.formatted(RecordAdvice.wildcard(domain, targets.usable()))));
    }

    private Outcome failed(String why) {
        String advice = "Looking up %s failed: %s. If this lasts, check the domain's name servers and records.";
        if (host.generated()) {
            String domain = GeneratedHostnames.domainOf(hostname());
            String subject = "the provider's own hostnames in " + domain;
            return new ProviderFault(
                    domain, ConditionResult.unknown(DnsReason.LOOKUP_FAILED, advice.formatted(subject, why)));
        }
        return targets.allFailed()
                ? unresolved(targets.names().get(0))
                : new Unanswered(ConditionResult.unknown(DnsReason.LOOKUP_FAILED, advice.formatted(hostname(), why)));
    }

    /** One of the provider's names gave no address. */
    private Outcome unresolved(String name) {
        boolean expected = targets.answers().containsKey(name);
        String domain = GeneratedHostnames.domainOf(name);
        return new ProviderFault(
                domain,
                ConditionResult.unknown(
                        DnsReason.LOOKUP_FAILED,
                        "Looking up the provider's own name (%s) gave no address. The provider must fix this."
                                .formatted(expected ? name : "*." + domain)));
    }
}
