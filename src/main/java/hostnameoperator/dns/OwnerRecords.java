package hostnameoperator.dns;

import static hostnameoperator.text.Text.quote;
import static java.util.stream.Collectors.joining;

import hostnameoperator.akash.Bech32;
import hostnameoperator.akash.LeaseId;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The TXT records that list who may use a domain. People type them by hand, so case and punctuation do not count. */
record OwnerRecords(List<DnsRecord.Txt> records) {
    private static final String PREFIX = "akash1";
    private static final Pattern SEPARATOR = Pattern.compile("[^a-z0-9]+");
    private static final int RECORDS_SHOWN = 3;

    /**
     * A wildcard TXT or CNAME record also answers for our name, with text such as {@code v=spf1 -all}. So a record
     * without any address is left out if it has that form, or was reached through a CNAME.
     */
    static OwnerRecords in(Lookup answer) {
        return new OwnerRecords(answer.records(DnsRecord.Txt.class).stream()
                .filter(record -> hasAddress(record)
                        || (answer.aliases().isEmpty() && !text(record).contains("=")))
                .toList());
    }

    private static boolean hasAddress(DnsRecord.Txt record) {
        return words(record).anyMatch(word -> word.startsWith(PREFIX) || Bech32.isValid(word));
    }

    /** False for text that could as well be a wildcard record for another purpose. */
    boolean deliberate() {
        return records.stream()
                .anyMatch(record -> hasAddress(record) || text(record).strip().equalsIgnoreCase("none"));
    }

    boolean list(String owner) {
        return words().anyMatch(owner::equals);
    }

    /** A sentence about the likely mistake in records that do not list the lease's owner. */
    String mistake(LeaseId lease) {
        if (list(lease.provider())) {
            return "It lists the provider's address, but must list that of the account which owns the deployment.";
        }
        // Each way of reading a record that has several strings also gives words that were never meant.
        return records.stream()
                .filter(record -> record.strings().size() == 1)
                .flatMap(OwnerRecords::words)
                .filter(word -> word.startsWith(PREFIX) && !Bech32.isValid(word))
                .findFirst()
                .map(word ->
                        quote(word) + " is not a valid address: it is mistyped, cut short or joined to other text.")
                .orElseGet(() -> words().anyMatch(word -> word.startsWith(PREFIX) && Bech32.isValid(word))
                        ? "It lists only other accounts."
                        : "It has no valid address that starts with " + PREFIX + ".");
    }

    String quoted() {
        return records.stream()
                        .limit(RECORDS_SHOWN)
                        .map(record -> quote(text(record)))
                        .collect(joining(", "))
                + (records.size() > RECORDS_SHOWN ? " and more" : "");
    }

    private Stream<String> words() {
        return records.stream().flatMap(OwnerRecords::words);
    }

    /** Several strings may be one address each, or one long text that was cut anywhere. Both readings count. */
    private static Stream<String> words(DnsRecord.Txt record) {
        return Stream.concat(Stream.of(String.join("", record.strings())), record.strings().stream())
                .flatMap(text -> SEPARATOR.splitAsStream(text.toLowerCase(Locale.ROOT)));
    }

    private static String text(DnsRecord.Txt record) {
        return String.join(" ", record.strings());
    }
}
