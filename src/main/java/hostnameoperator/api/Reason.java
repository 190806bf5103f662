package hostnameoperator.api;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.stream.Stream;

/**
 * A reason that our conditions give. The enums that implement it are the catalogue, from which docs/reference.md is
 * generated. Users' scripts match on the names, so none is ever renamed or removed.
 */
public sealed interface Reason
        permits CommonReason, ResolutionReason, RouteReason, DnsReason, TlsReason, ServingReason, OperatorReason {
    ReasonEntry entry();

    static String camelCase(String constant) {
        return Stream.of(constant.split("_"))
                .map(word -> word.equals("DNS") || word.equals("CAA")
                        ? word
                        : word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(joining());
    }
}
