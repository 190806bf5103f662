package hostnameoperator.dns;

import hostnameoperator.api.ReasonEntry.Actor;
import java.util.stream.Stream;

/** Why a look-up fails, and who must act. It is read from a condition's message, which outlasts a restart. */
public enum LookupFault {
    ALIAS_LOOP(NameServer.ALIAS_LOOP, Actor.TENANT),
    TOO_MANY_RECORDS(NameServer.TOO_LARGE, Actor.TENANT),
    SERVER_FAILURE(NameServer.ANSWERED + "SERVFAIL", Actor.TENANT),
    /** A timeout, a refusal or a referral shows only that the operator's own resolver is of no help. */
    NO_ANSWER("", Actor.PROVIDER);

    private final String words;
    private final Actor actor;

    LookupFault(String words, Actor actor) {
        this.words = words;
        this.actor = actor;
    }

    public static LookupFault in(String message) {
        return Stream.of(values())
                .filter(fault -> message.contains(fault.words))
                .findFirst()
                .orElseThrow();
    }

    public Actor actor() {
        return actor;
    }
}
