package hostnameoperator.api;

/** Whether a hostname's site works, in the one word that every view uses. The worst comes first. */
public enum SiteState {
    DOWN,
    REMOVING,
    BLOCKED,
    STARTING,
    UNKNOWN,
    /** No fault was found, and no request is known to have reached the site. */
    UNVERIFIED,
    /** The last probe reached the site. */
    SERVING;

    private final String word = Reason.camelCase(name());

    public static SiteState of(HostnameStatus status) {
        return switch (status.state()) {
            case REMOVING -> REMOVING;
            case BLOCKED -> BLOCKED;
            case ACTIVE, PENDING, FAILED ->
                status.condition(Condition.SERVING)
                        .map(serving -> of(serving, status.probeSucceeded()))
                        .orElse(UNKNOWN);
        };
    }

    private static SiteState of(Condition serving, boolean verified) {
        return switch (serving.status()) {
            case TRUE -> verified ? SERVING : UNVERIFIED;
            case FALSE -> DOWN;
            case UNKNOWN -> serving.reason().equals(ServingReason.STARTING.toString()) ? STARTING : UNKNOWN;
        };
    }

    @Override
    public String toString() {
        return word;
    }
}
