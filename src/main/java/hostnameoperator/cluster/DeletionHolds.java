package hostnameoperator.cluster;

import static java.util.stream.Collectors.joining;

import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the deletion guard has decided about the routes that should go. A route that is neither held nor cleared
 * waits for a decision.
 *
 * @param enabled false if the guard is off, so that every route counts as cleared
 * @param bases for each held route, what identifies the HostnamePolicies that it was judged with
 * @param namespaceDeleted whether the manifest namespace is missing or terminating
 */
public record DeletionHolds(
        boolean enabled, Map<Ref, Cause> held, Map<Ref, String> bases, Set<Ref> cleared, boolean namespaceDeleted) {
    public static final DeletionHolds OFF = new DeletionHolds(false, Map.of(), Map.of(), Set.of(), false);
    public static final DeletionHolds UNDECIDED = new DeletionHolds(true, Map.of(), Map.of(), Set.of(), false);

    /** The label of a held route. Its value is a {@link Cause}, until staff change it to {@link #RELEASED}. */
    public static final String LABEL = "hostname.akash.network/deletion-held";

    public static final String RELEASED = "released";

    public enum Cause {
        CRD_DELETED("CrdDeleted", "the ProviderHost CRD was deleted or replaced"),
        NAMESPACE_DELETED("NamespaceDeleted", "the manifest namespace was deleted"),
        MASS_DELETION("MassDeletion", "over half of all hostnames vanished together"),
        MASS_REFUSAL(
                "MassDeletion",
                "a block, an allow-list or the ownership check would take over half of the hostnames down");

        private final String labelValue;
        private final String phrase;

        Cause(String labelValue, String phrase) {
            this.labelValue = labelValue;
            this.phrase = phrase;
        }

        /** A mistyped value still holds the route. */
        public static Cause ofLabel(String value) {
            return Stream.of(values())
                    .filter(cause -> cause.labelValue.equals(value))
                    .findFirst()
                    .orElse(MASS_DELETION);
        }

        public String labelValue() {
            return labelValue;
        }

        /** It follows "because". */
        public String phrase() {
            return phrase;
        }
    }

    /** The command that lets the operator delete the held routes of these kinds. */
    public static String releaseCommand(Stream<Kind> kinds) {
        return "kubectl label %s -A -l %s --overwrite %2$s=%s"
                .formatted(kinds.map(Kind::plural).distinct().sorted().collect(joining(",")), LABEL, RELEASED);
    }

    /** What staff must know, if anything. */
    public Optional<String> summary(String manifestNamespace) {
        List<String> sentences = new ArrayList<>();
        if (namespaceDeleted) {
            sentences.add("The manifest namespace %s is missing or being deleted, so no route is deleted."
                    .formatted(manifestNamespace));
        }
        if (!held.isEmpty()) {
            boolean vanished = held.values().stream().anyMatch(cause -> cause != Cause.MASS_REFUSAL);
            sentences.add("Routes that are kept%s: %d, because %s."
                    .formatted(
                            held.containsValue(Cause.MASS_REFUSAL) ? "" : " without a ProviderHost",
                            held.size(),
                            held.values().stream()
                                    .distinct()
                                    .sorted()
                                    .map(Cause::phrase)
                                    .collect(joining(", and "))));
            sentences.add((vanished
                            ? "Restore the ProviderHosts."
                            : "Correct the HostnamePolicy, or check the operator's DNS resolver.")
                    + " To delete the routes that are still held after that, run: "
                    + releaseCommand(held.keySet().stream().map(Ref::kind)));
        }
        return Optional.of(String.join(" ", sentences)).filter(text -> !text.isEmpty());
    }
}
