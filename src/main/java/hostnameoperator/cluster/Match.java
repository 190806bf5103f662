package hostnameoperator.cluster;

import java.util.stream.Stream;

/** The answer to a question about facts that may be incomplete. YES and NO hold whatever the missing facts are. */
public enum Match {
    NO,
    UNKNOWN,
    YES;

    static Match of(boolean holds) {
        return holds ? YES : NO;
    }

    public static Match any(Stream<Match> matches) {
        return matches.reduce(NO, Match::or);
    }

    static Match all(Stream<Match> matches) {
        return matches.reduce(YES, Match::and);
    }

    Match and(Match other) {
        return compareTo(other) <= 0 ? this : other;
    }

    public Match or(Match other) {
        return compareTo(other) >= 0 ? this : other;
    }

    Match not() {
        return this == UNKNOWN ? UNKNOWN : of(this == NO);
    }
}
