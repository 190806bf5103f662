package hostnameoperator.dns;

import static hostnameoperator.text.Text.quote;
import static java.util.stream.Collectors.joining;

import hostnameoperator.text.Text;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The CAA records of one name, as RFC 8659 reads them. No hostname is a wildcard, so {@code issuewild} is ignored. */
record CaaRecords(List<DnsRecord.Caa> records, String challenge) {
    private static final int CRITICAL = 128;
    private static final Set<String> KNOWN_TAGS = Set.of("issue", "issuewild", "iodef", "issuemail", "issuevmc");
    private static final Pattern PARAMETER = Pattern.compile("([A-Za-z0-9][-A-Za-z0-9]*)[ \t]*=[ \t]*([!-~]*)");

    private static final int RECORDS_SHOWN = 4;
    private static final int MAX_TAG_LENGTH = 32;

    /** Why the issuer may not issue, and what to change at {@code name}. It is empty if the issuer may. */
    Optional<String> objection(String identity, String name) {
        Optional<DnsRecord.Caa> critical = records.stream()
                .filter(record -> (record.flags() & CRITICAL) != 0 && !KNOWN_TAGS.contains(tag(record)))
                .findFirst();
        if (critical.isPresent()) {
            return Optional.of(("A CAA record has the critical flag on a tag that issuers do not know, which forbids "
                            + "every certificate. Delete it, or set its flag to 0: %s CAA %s.")
                    .formatted(name, spell(critical.get())));
        }
        List<DnsRecord.Caa> issue =
                records.stream().filter(record -> tag(record).equals("issue")).toList();
        List<List<String>> ours = issue.stream()
                .map(record -> Stream.of(record.value().split(";", -1))
                        .map(String::strip)
                        .toList())
                .filter(parts -> parts.get(0).equalsIgnoreCase(identity))
                .map(parts -> parts.subList(1, parts.size()))
                .toList();
        if (issue.isEmpty() || ours.stream().anyMatch(this::allow)) {
            return Optional.empty();
        }
        String problem = ours.isEmpty()
                ? "The domain's CAA records do not allow %s to issue a certificate.".formatted(identity)
                : "The domain's CAA record for %s has parameters that are malformed or exclude the %s challenge."
                        .formatted(identity, challenge);
        return Optional.of("%s Add: %s CAA 0 issue \"%s\". Found: %s."
                .formatted(
                        problem,
                        name,
                        identity,
                        issue.stream()
                                .limit(RECORDS_SHOWN)
                                .map(CaaRecords::spell)
                                .collect(joining(", "))));
    }

    /** Only the issuer knows our account, so {@code accounturi} is left to it, as is any parameter of its own. */
    private boolean allow(List<String> parameters) {
        return parameters.equals(List.of("")) || parameters.stream().allMatch(this::allows);
    }

    private boolean allows(String parameter) {
        Matcher parts = PARAMETER.matcher(parameter);
        return parts.matches()
                && (!parts.group(1).equalsIgnoreCase("validationmethods")
                        || List.of(parts.group(2).split(",", -1)).contains(challenge));
    }

    private static String tag(DnsRecord.Caa record) {
        return record.tag().toLowerCase(Locale.ROOT);
    }

    private static String spell(DnsRecord.Caa record) {
        return record.flags() + " " + Text.line(record.tag(), MAX_TAG_LENGTH) + " " + quote(record.value());
    }
}
