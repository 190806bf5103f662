package hostnameoperator.cli;

import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Guesses what a mistyped word was meant to be. picocli's own guess looks only at the first two letters. */
final class Suggestion {
    private static final double LIKELY = 0.4;

    private Suggestion() {}

    /** A sentence with a space before it, or nothing if no word is close. */
    static String of(String typed, List<String> known) {
        return known.stream()
                .filter(word -> !word.equals(typed) && likeness(typed, word) >= LIKELY)
                .max(Comparator.comparingDouble(word -> likeness(typed, word)))
                .map(word -> " Did you mean " + word + "?")
                .orElse("");
    }

    /** The share of letter pairs that the two have in common. */
    private static double likeness(String a, String b) {
        Set<String> inA = pairs(a);
        Set<String> inB = pairs(b);
        return 2.0 * inA.stream().filter(inB::contains).count() / (inA.size() + inB.size());
    }

    private static Set<String> pairs(String word) {
        String padded = " " + word.toLowerCase(Locale.ROOT).replaceAll("[-_]", "") + " ";
        return IntStream.range(1, padded.length())
                .mapToObj(i -> padded.substring(i - 1, i + 1))
                .collect(toSet());
    }
}
