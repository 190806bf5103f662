package hostnameoperator.view;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.status.HostnameReport;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The parts of a lease's ID that a text gives: as a path, as the flags of Akash's commands, as JSON, or as plain words.
 *
 * @param parts empty if the text names no lease
 */
record LeaseQuery(Map<Part, String> parts) {
    static final LeaseQuery NONE = new LeaseQuery(Map.of());

    private static final Pattern SEPARATOR = Pattern.compile("[\\s\\u00a0/,:=#\"'{}\\\\]+");
    private static final Pattern ELLIPSIS = Pattern.compile("\u2026|\\.{3}");
    private static final Pattern NUMBER = Pattern.compile("[0-9]+");

    /** A shorter prefix of an address or a namespace would match by chance. */
    private static final int MIN_PREFIX = 8;

    private static final Pattern NAMESPACE_PREFIX = Pattern.compile("[0-9a-v]{" + MIN_PREFIX + ",}");

    enum Part {
        OWNER,
        DSEQ,
        GSEQ,
        OSEQ,
        PROVIDER,
        NAMESPACE
    }

    /** Other words are skipped, so that a whole command line can be pasted. The text must be in lower case. */
    static LeaseQuery of(String text) {
        Map<Part, String> parts = new EnumMap<>(Part.class);
        Optional<Part> labelled = Optional.empty();
        for (String word : SEPARATOR.splitAsStream(text).toList()) {
            Optional<Part> label = label(word);
            if (label.isEmpty()) {
                labelled.or(() -> partOf(word, parts)).ifPresent(part -> parts.putIfAbsent(part, word));
            }
            labelled = label;
        }
        if (parts.isEmpty() && NAMESPACE_PREFIX.matcher(text).matches()) {
            parts.put(Part.NAMESPACE, text);
        }
        return Stream.of(Part.OWNER, Part.DSEQ, Part.NAMESPACE).anyMatch(parts::containsKey)
                ? new LeaseQuery(Map.copyOf(parts))
                : NONE;
    }

    private static Optional<Part> label(String word) {
        String name = word.replaceFirst("^--?", "").replaceFirst("^(n|ns|namespaces)$", "namespace");
        return Stream.of(Part.values())
                .filter(part -> part.name().toLowerCase(Locale.ROOT).equals(name))
                .findFirst();
    }

    /** Numbers and addresses without a label come in the order of a lease's ID. */
    private static Optional<Part> partOf(String word, Map<Part, String> known) {
        if (LeaseId.isNamespace(word)) {
            return Optional.of(Part.NAMESPACE);
        }
        if (word.startsWith("akash1")) {
            return Optional.of(
                    known.containsKey(Part.OWNER) || known.containsKey(Part.OSEQ) ? Part.PROVIDER : Part.OWNER);
        }
        return Stream.of(Part.DSEQ, Part.GSEQ, Part.OSEQ)
                .filter(part -> NUMBER.matcher(word).matches() && !known.containsKey(part))
                .findFirst();
    }

    boolean matches(HostnameReport report) {
        return !parts.isEmpty()
                && parts.entrySet().stream().allMatch(part -> matches(part.getKey(), part.getValue(), report));
    }

    private static boolean matches(Part part, String typed, HostnameReport report) {
        Optional<LeaseId> lease = report.subject().lease();
        Optional<String> found = switch (part) {
            case OWNER -> report.owner().filter(owner -> abbreviates(typed, owner));
            case DSEQ -> lease.map(id -> id.dseq().toString()).filter(typed::equals);
            case GSEQ -> lease.map(id -> Long.toString(id.gseq())).filter(typed::equals);
            case OSEQ -> lease.map(id -> Long.toString(id.oseq())).filter(typed::equals);
            case PROVIDER -> lease.map(LeaseId::provider).filter(provider -> abbreviates(typed, provider));
            case NAMESPACE -> lease.map(LeaseId::namespace).filter(namespace -> abbreviates(typed, namespace));
        };
        return found.isPresent();
    }

    /** Whether it is the start of the whole, or its start and its end around an ellipsis. */
    private static boolean abbreviates(String typed, String whole) {
        if (whole.startsWith(typed)) {
            return typed.length() >= MIN_PREFIX;
        }
        String[] ends = ELLIPSIS.split(typed, 2);
        return ends.length == 2
                && ends[0].length() + ends[1].length() >= MIN_PREFIX
                && whole.startsWith(ends[0])
                && whole.endsWith(ends[1]);
    }
}
