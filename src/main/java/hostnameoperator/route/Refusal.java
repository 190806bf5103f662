package hostnameoperator.route;

import hostnameoperator.net.Hostnames;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What has refused a write. A quota, an admission policy and RBAC all answer with the same status and reason, so only
 * the API server's own words tell them apart. A condition quotes those words, which lets a standby read them too.
 */
public record Refusal(Source source, String name) {
    public enum Source {
        QUOTA("is forbidden: (?:exceeded|failed) quota: %s", ""),
        ADMISSION_POLICY("ValidatingAdmissionPolicy '%s'", "ValidatingAdmissionPolicy"),
        DUPLICATE_HOST("is already defined in ingress %s/", ""),
        WEBHOOK_DENIES("admission webhook \"%s\" denied", "admission webhook"),
        WEBHOOK_DOWN("failed calling webhook \"%s\"", "admission webhook"),
        PERMISSION("cannot [a-z]+ resource \"%s\"", "permission for");

        private final Pattern pattern;

        /** What the name is of, if that is the same thing for every hostname. */
        private final String shared;

        Source(String words, String shared) {
            this.pattern = Pattern.compile(words.formatted("([-.a-z0-9]+)"));
            this.shared = shared;
        }
    }

    public static Optional<Refusal> of(String message) {
        return Stream.of(Source.values())
                .flatMap(source -> source.pattern
                        .matcher(message)
                        .results()
                        .map(found -> found.group(1))
                        .filter(Hostnames::isDnsName)
                        .map(name -> new Refusal(source, name)))
                .findFirst();
    }

    /** Empty for what each hostname has of its own, such as the quota of its lease. */
    public Optional<String> sharedSubject() {
        return source.shared.isEmpty() ? Optional.empty() : Optional.of(source.shared + " " + name);
    }
}
