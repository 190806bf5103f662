package hostnameoperator.api;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks up the catalogue. */
public final class Reasons {
    public static final List<Reason> ALL = Stream.of(Reason.class.getPermittedSubclasses())
            .flatMap(part -> Stream.of(part.getEnumConstants()))
            .map(Reason.class::cast)
            .toList();

    private static final Map<String, Reason> BY_NAME = ALL.stream().collect(toMap(Reason::toString, reason -> reason));

    private Reasons() {}

    /** Empty for a reason that is copied from another controller. */
    public static Optional<Reason> named(String name) {
        return Optional.ofNullable(BY_NAME.get(name));
    }
}
