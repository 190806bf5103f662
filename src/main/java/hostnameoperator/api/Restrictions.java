package hostnameoperator.api;

import hostnameoperator.net.Hostnames;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A hostname's block and lists of clients, as its binding records them. */
public record Restrictions(
        @Schema("The block, if it has one.") @Nullable Blocked block,
        @Schema("The allow-list, if it has one.") @Nullable AllowList allowFrom,
        @Schema("The deny-list, if it has one.") @Nullable AllowList denyFrom,

        @Schema(
                value = "For a generated hostname, the domains of its site that those policies select.",
                maxLength = Hostnames.MAX_LENGTH,
                maxSize = 3)
        @Nullable
        List<String> inheritedFrom) {

    public record Blocked(
            @Schema(value = "The HostnamePolicy that set it.", maxLength = Hostnames.MAX_LENGTH)
            String policy,

            @Schema("When that policy was created.") Instant policyCreated,

            @Schema(value = "Why.", maxLength = HostnamePolicy.MAX_TEXT)
            String reason,

            @Schema(value = "Who blocked it.", maxLength = HostnamePolicy.MAX_TEXT) @Nullable
            String by) {
        public Source source() {
            return new Source(policy, policyCreated);
        }
    }

    public record AllowList(
            @Schema(value = "The HostnamePolicy that set it.", maxLength = Hostnames.MAX_LENGTH)
            String policy,

            @Schema("When that policy was created.") Instant policyCreated,

            @Schema(value = "The clients in the list.", maxLength = 49, maxSize = HostnamePolicy.MAX_CIDRS)
            List<String> cidrs) {
        public Source source() {
            return new Source(policy, policyCreated);
        }
    }

    /** A policy that has set a restriction. {@code created} shows whether its CRD has been replaced since. */
    public record Source(String policy, Instant created) {}

    public Stream<Source> sources() {
        return Stream.concat(
                Stream.ofNullable(block).map(Blocked::source),
                Stream.concat(Stream.ofNullable(allowFrom), Stream.ofNullable(denyFrom))
                        .map(AllowList::source));
    }
}
