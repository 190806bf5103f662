package hostnameoperator.serving;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.ServingReason;
import hostnameoperator.runtime.Memo;
import java.util.List;
import java.util.Optional;

/**
 * Whether a site works, and the evidence.
 *
 * @param result the {@code Serving} condition
 * @param links in the order of {@link Link}. Several may be broken, and {@code cause} names the one that counts.
 * @param cause present if and only if the condition is False
 */
public record ServingReport(ConditionResult result, List<LinkStatus> links, Optional<Cause> cause) {
    /** For a hostname whose chain has not been followed. */
    public static final ServingReport NONE = new ServingReport(
            ConditionResult.unknown(ServingReason.STARTING, "The site has not been checked yet."),
            List.of(),
            Optional.empty());

    public Optional<LinkStatus> link(Link link) {
        return links.stream().filter(status -> status.link() == link).findFirst();
    }

    /** Whether no probe was sent. It is read from the message, which a standby and a command have from the leader. */
    public boolean untried() {
        return result.message().contains(ProbeCheck.NOT_TRIED.replace(".", ""));
    }

    /** With the verdict of a replica that knows more, and the link that this names as broken. */
    public ServingReport withVerdict(ConditionResult verdict, Optional<Cause> found) {
        Optional<Link> broken = found.map(each -> each.fault().link());
        return new ServingReport(
                verdict,
                links.stream()
                        .map(link -> broken.equals(Optional.of(link.link()))
                                ? new LinkStatus(link.link(), LinkStatus.State.BROKEN, verdict.message())
                                : link)
                        .toList(),
                found);
    }

    /** Whether the last probe reached the site. Without that, True says only that no fault was found. */
    public boolean verified() {
        return result.isTrue()
                && link(Link.PROBE)
                        .filter(probe -> probe.state() == LinkStatus.State.OK)
                        .isPresent();
    }

    public ServingReport compacted() {
        return new ServingReport(
                Memo.shared(result),
                Memo.shared(links.stream().map(Memo::shared).toList()),
                cause);
    }
}
